"""A game as its seed and its players' moves, which is all that the page keeps of it and sends to the hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.rules import Fault
from crosstable.games.turns import MoveRequest
from crosstable.players.kinds import bots_for
from crosstable.players.warming_up import not_waiting_for_the_compiler
from crosstable.referee.events import Entry, Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.record import Record, rules_of
from crosstable.text import suggestion

# A seat and its move, or a seat and the reason and the detail of its fault.
Step = tuple[int, str] | tuple[int, str, str]


@dataclass(frozen=True)
class Transcript:
    """What the referee needs to play a game again. Unlike a record, it is read without pydantic."""

    seed: int
    names: Sequence[str]
    steps: Sequence[Step]

    @classmethod
    def of(cls, match: Match[Any]) -> Self:
        rules = match.rules
        causes = (rules.cause(event) for _, _, event in match.log if event.type in rules.events)
        steps: list[Step] = [
            (seat, cause.reason, cause.detail) if isinstance(cause, Fault) else (seat, vars(cause)["move"])
            for seat, cause in filter(None, causes)
        ]
        return cls(match.started.seed or 0, match.names, steps)

    def match(self, game: BaseGame) -> Match[Any]:
        """Raises CrosstableError if the steps are not a game of these rules."""
        spec = game.spec_for(len(self.names), self.seed)
        started = Started(spec, tuple(map(Seat, self.names)), self.seed)
        match = Match(rules_of(Record([Entry(1, 0, started)]), game), started)
        match.begin(0)
        for step in self.steps:
            take_step(match, step)
        return match


def take_step(match: Match[Any], step: Step) -> list[Entry]:
    if len(step) == 2:
        return match.submit(step[0], match.turn, MoveRequest(step[1]), 0)
    return match.fault(step[0], Fault(*step[1:]), 0)


def searching_bots(game: BaseGame) -> list[str]:
    """The house bots that play from the hall, since a browser is too slow for their searches."""
    return [name for name, bot in bots_for(game).house.items() if hasattr(bot, "_crosstable_searches")]


@not_waiting_for_the_compiler()
def house_move(game: BaseGame, played: Transcript, seat: int, bot: str) -> str:
    """That of a searching bot, which is told only what its seat has seen. Raises CrosstableError."""
    if bot not in (known := searching_bots(game)):
        advice = suggestion(bot, known) if known else "this game has none."
        raise RefusedError("unknown_player", f"There is no searching house bot called {bot!r}; {advice}")
    match, bots = played.match(game), bots_for(game)
    if seat not in match.movers:
        raise RefusedError("not_your_turn", f"Seat {seat} is not to move.")
    adapter = bots.adapter(bots.load(bot), seat, match.started, game, seed=None)
    for entry in match.seen_by(seat):
        adapter.tell(entry.event, match.state)
    return str(vars(adapter.answer(match.state))["move"])
