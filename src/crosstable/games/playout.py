"""Playing a game of any kind by its referee's rules, with no clock and no log."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from random import Random
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.kinds import rules_type
from crosstable.games.moves import Move
from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event, Rules
from crosstable.games.turns import MoveRequest

_SAMPLE_MOVES = 60


class Playout:
    """One game in progress. Chance is drawn from the seed, and moves that are made at once stay sealed."""

    def __init__(self, game: BaseGame, seats: int, seed: int) -> None:
        spec, players = game.spec_for(seats, seed), [(f"Player {n + 1}", False) for n in range(seats)]
        rules = rules_type(spec).for_match(game, spec, players, seed)
        assert rules is not None
        self.rules: Rules[Any] = rules
        self.state = rules.start()
        self._apply(rules.begin(self.state))

    @property
    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.state)

    @property
    def mover(self) -> int | None:
        """Of several who move at once, the first who has not yet."""
        return self.rules.awaited(self.state)

    def view(self, seat: int | None) -> dict[str, Any]:
        return self.rules.view_for(self.state, seat)

    def play(self, move: Move) -> None:
        """The mover's move. An illegal one forfeits."""
        assert self.mover is not None
        self._apply(self.rules.decide(self.state, self.mover, MoveRequest(str(move))))

    def at_random(self, random: Random) -> Iterator[dict[str, Any]]:
        """Plays on by random moves. Before each, it yields the mover's view."""
        while self.mover is not None and (moves := (view := self.view(self.mover)).get("legal_moves")):
            yield view
            self.play(moves[int(random.random() * len(moves))])

    def _apply(self, events: Iterable[Event]) -> None:
        for event in events:
            self.state = self.rules.apply(self.state, event)


def sample_view(game: BaseGame, seconds: float = 0.3) -> dict[str, Any]:
    """What a game looks like to a spectator: a board at its end, or a picture at its fullest.

    A slow game is shown as far as it has come in so many seconds.
    """
    deadline = time.monotonic() + seconds
    playout = Playout(game, game.seats[0], seed=0)

    def view() -> dict[str, Any]:
        return playout.view(None) | {"to_move": playout.mover, "outcome": playout.outcome}

    views: list[dict[str, Any]] = [view()]
    with suppress(Exception, SystemExit):  # Code that passed its trial may still fail later.
        moves = takewhile(lambda _: time.monotonic() < deadline, playout.at_random(Random(0)))
        if "picture" in views[0]:
            views += (view() for _ in islice(moves, _SAMPLE_MOVES))
            return sorted(views, key=_faces)[-1]
        if sum(1 for _ in islice(moves, MAX_MOVES)):
            return view()
    return views[0]


def _faces(view: dict[str, Any]) -> int:
    return sum(item["face"] is not None for part in view["picture"] for item in part["items"])
