"""How a game ended."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import isfinite
from typing import Literal, Self

from crosstable.errors import VariationError
from crosstable.text import counted, listed

_TWO_SEATS = {0: ((1, 2), (1.0, 0.0)), 1: ((2, 1), (0.0, 1.0)), None: ((1, 1), (0.5, 0.5))}

_WINS = {
    "line": "{winner} wins by a line.",
    "losing_line": "{winner} wins: {loser} completed a line.",
    "losing_run": "{winner} wins: {loser} made a losing run.",
    "full_board": "{winner} wins: the board is full.",
    "stuck": "{winner} wins: no move is left.",
    "score": "{winner} wins on points.",
    "cash": "{winner} wins with the most cash.",
    "resigned": "{winner} wins by resignation.",
    "timeout": "{winner} wins on time.",
}
_FORFEITS = {
    "resigned": "resigned",
    "timeout": "ran out of time",
    "illegal_move": "made an illegal move",
    "crashed": "crashed",
    "disconnected": "was disconnected",
    "no_show": "did not show up",
    "exited": "left the tournament",
    "kicked": "was removed by the director",
}
_NO_WINNER = {
    "full_board": "Draw: the board is full.",
    "stuck": "Draw: no move is left.",
    "move_limit": "Draw: the move limit is reached.",
    "score": "Draw: the scores are level.",
    "cash": "Draw: the richest have the same cash.",
    "abandoned": "Nobody wins: every player is out.",
    "cancelled": "The game was cancelled.",
}


@dataclass(frozen=True)
class Outcome:
    """How a game ended.

    `winner` is a seat, or None for a draw. `line` holds the cells that decided the game, if any.

    `places` and `scores` have one entry a seat. A game for two can leave them out. Points come from the
    places; the scores are the game's own.
    """

    winner: int | None
    reason: str
    line: tuple[int, ...] = ()
    _: KW_ONLY
    places: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        places, scores = tuple(self.places), tuple(map(float, self.scores))
        if not places:
            if self.winner not in _TWO_SEATS:
                raise ValueError(
                    f"without places, the winner is seat 0, seat 1 or None, not {self.winner!r}; "
                    "for more seats, use Outcome.from_scores"
                )
            places, usual = _TWO_SEATS[self.winner]
            scores = scores or usual
        vars(self).update(line=tuple(self.line), places=places, scores=scores or shares(places))

    @classmethod
    def from_scores(cls, scores: Iterable[float], reason: str = "score") -> Self:
        """The highest score wins, and equal scores share a place."""
        scores = tuple(scores)
        places = tuple(1 + sum(bool(other > own) for other in scores) for own in scores)
        winner = places.index(1) if places.count(1) == 1 and places[1:] else None
        return cls(winner, reason, places=places, scores=scores)

    def describe(self, names: Sequence[str]) -> str:
        """The verdict, in a sentence."""
        placed = list(zip(names, self.places, strict=False))
        first = listed(name for name, place in placed if place == min(self.places))
        last = listed(name for name, place in placed if place == max(self.places))
        aside = f" ({self.reason.replace('_', ' ')})" if self.reason else ""
        if self.winner is not None:
            winner = names[self.winner]
            if self.reason in _FORFEITS and len(self.places) > 2:  # The reason is only the last one's.
                return f"{winner} wins: {last} forfeited."
            if self.reason in _WINS:
                return _WINS[self.reason].format(winner=winner, loser=last)
            if self.reason in _FORFEITS:
                return f"{winner} wins: {last} {_FORFEITS[self.reason]}."
            return f"{winner} wins{aside}."
        if len(self.places) == 1 and self.reason not in ("abandoned", "cancelled"):
            if self.reason == "move_limit":
                return "The move limit is reached."
            return f"{names[0]} {_FORFEITS.get(self.reason, f'scores {self.scores[0]:,.10g}')}."
        if len(set(self.places)) > 1:
            return f"{first} share first place."
        return _NO_WINNER.get(self.reason, f"Draw{aside}.")


def check_outcome(outcome: object, seats: int) -> None:
    """Raises VariationError unless a game for so many can end with what its code has returned."""
    if not isinstance(outcome, Outcome):
        raise VariationError(f"judge must return an Outcome or None, not {outcome!r:.40}.")
    places, scores = outcome.places, outcome.scores
    if not isinstance(outcome.reason, str):
        problem = f'a word such as "score" for its reason, not {outcome.reason!r:.40}'
    elif seats == 2 and _TWO_SEATS.get(outcome.winner) == (places, scores):
        return
    elif len(places) != seats or 1 not in places or not set(places) <= {*range(1, seats + 1)}:
        problem = f"a place for each of {counted(seats, 'seat')}, counting from 1, not {places!r:.60}"
    elif len(scores) != seats or not all(map(isfinite, scores)):
        problem = f"a finite score for each of {counted(seats, 'seat')}, not {scores!r:.60}"
    elif outcome.winner != (due := places.index(1) if places.count(1) == 1 else None) and (
        seats > 1 or outcome.winner is not None
    ):
        problem = f"the winner {due} to go with the places {places}, not {outcome.winner!r:.20}"
    else:
        return
    raise VariationError(f"An Outcome needs {problem}; Outcome.from_scores(scores) makes a sound one.")


def result_for(outcome: Outcome, seat: int) -> Literal["won", "drawn", "lost"]:
    """A shared first place is a draw, and any other place a loss."""
    return "lost" if outcome.places[seat] > 1 else "won" if outcome.winner == seat else "drawn"


def is_unscored(outcome: Outcome) -> bool:
    """Whether forfeits ended the game, and its scores only stand for its places."""
    return outcome.reason in (*_FORFEITS, "abandoned") and outcome.scores == shares(outcome.places)


def shares(places: Sequence[int]) -> tuple[float, ...]:
    """For each seat, the share of the others that it beat, a tie counting half: 1, 0.5 or 0 between two."""
    beaten = (sum(1 if other > own else (other == own) / 2 for other in places) - 0.5 for own in places)
    return tuple(each / max(1, len(places) - 1) for each in beaten)
