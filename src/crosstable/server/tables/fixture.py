"""A match that is to be played, or to be continued if the store has it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.errors import VariationError
from crosstable.games.game import Game, GameSpec
from crosstable.games.rules import Request
from crosstable.referee.events import Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
from crosstable.server.tables.attendance import Presence
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import PERSON_SECONDS, Settings

DICE_BITS = 128


@dataclass(frozen=True)
class Fixture:
    """`game` is the variation, where there is a board. `settings` gives the clocks and the pace.

    `room_setup` is stored with the match, for its room to be set up again after a restart.
    """

    match: str
    spec: GameSpec
    game: Game | None
    players: Sequence[Entrant]
    presence: Sequence[Presence]
    settings: Settings
    opening: Sequence[Request] = ()
    tournament: str | None = None
    room: str | None = None
    room_setup: dict[str, Any] | None = None

    def seat_for(self, player: Entrant, name: str) -> Seat:
        # House bots queue for the server's few threads, which must not cost them a game.
        seconds = {
            "person": self.settings.person_seconds,
            "bot": self.settings.bot_seconds,
            "house": max(self.settings.bot_seconds, PERSON_SECONDS),
        }
        return Seat(name, player.kind, seconds[player.kind])

    def new_match(self) -> Match[Any]:
        names = distinct_names([player.name for player in self.players])
        seats = tuple(map(self.seat_for, self.players, names))
        started = Started(
            self.spec, seats, None if self.game else secrets.randbits(DICE_BITS), len(self.opening)
        )
        rules = rules_for(started, lambda _: self.game)
        assert rules is not None
        match = Match(rules, started)
        for request in self.opening:
            assert match.awaited is not None
            match.submit(match.awaited, match.turn, request, 0)
            if match.outcome:
                raise VariationError(
                    f"The opening that was drawn no longer fits the rules of {self.spec.name}."
                )
        return match
