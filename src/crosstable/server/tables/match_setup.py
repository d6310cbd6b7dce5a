"""A match that is to be played, or to be continued if the store has it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.rules import Request
from crosstable.games.spec import GameSpec
from crosstable.referee.events import Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
from crosstable.server.kinds import kind_for
from crosstable.server.tables.presence import Presence
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import PERSON_SECONDS, Settings

SEED_BITS = 128


@dataclass(frozen=True)
class MatchSetup:
    """All that a table needs to begin a match, or to continue it.

    `spec` is what its log says of the `game`. `settings` gives the clocks and the pace.

    `room_setup` is stored with the match, for its room to be set up again after a restart. `sponsor` is
    whose share of the processor its house bots use, if that is limited.
    """

    match: str
    spec: GameSpec
    game: BaseGame
    players: Sequence[Entrant]
    presence: Sequence[Presence]
    settings: Settings
    opening: Sequence[Request] = ()
    tournament: str | None = None
    room: str | None = None
    room_setup: dict[str, Any] | None = None
    sponsor: str | None = None

    def seat_for(self, player: Entrant, name: str) -> Seat:
        if player.version:  # Its process is timed instead, by the CPU time that it uses.
            return Seat(name, player.kind, None)
        # House bots share the processor with everything else, which must not cost them a game.
        seconds = {
            "person": self.settings.person_seconds,
            "bot": self.settings.bot_seconds,
            "house": max(self.settings.bot_seconds, PERSON_SECONDS),
        }
        return Seat(name, player.kind, seconds[player.kind])

    def started(self) -> Started:
        names = distinct_names([player.name for player in self.players])
        seed = secrets.randbits(SEED_BITS) if kind_for(self.spec).has_chance else None
        return Started(self.spec, tuple(map(self.seat_for, self.players, names)), seed, len(self.opening))

    def begin(self, started: Started) -> Match[Any]:
        """The match after all that comes before anyone is asked. This runs the game's code."""
        rules = rules_for(started, lambda _: self.game)
        assert rules is not None
        match = Match(rules, started)
        match.begin(0)
        for request in self.opening:
            assert match.awaited is not None
            match.submit(match.awaited, match.turn, request, 0)
            if match.outcome:
                raise VariationError(
                    f"The opening that was drawn no longer fits the rules of {self.spec.name}."
                )
        return match
