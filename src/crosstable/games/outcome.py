"""How a game ended."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

_TWO_SEATS = {0: ((1, 2), (1.0, 0.0)), 1: ((2, 1), (0.0, 1.0)), None: ((1, 1), (0.5, 0.5))}

_WINS = {
    "line": "{winner} wins by a line.",
    "losing_line": "{winner} wins: {loser} completed a line.",
    "full_board": "{winner} wins: the board is full.",
    "stuck": "{winner} wins: no move is left.",
    "score": "{winner} wins on points.",
    "cash": "{winner} wins with the most cash.",
    "resigned": "{winner} wins by resignation.",
    "timeout": "{winner} wins on time.",
    "illegal_move": "{winner} wins: {loser} made an illegal move.",
    "crashed": "{winner} wins: {loser} crashed.",
    "disconnected": "{winner} wins: {loser} was disconnected.",
    "no_show": "{winner} wins: {loser} did not show up.",
    "exited": "{winner} wins: {loser} left the tournament.",
    "kicked": "{winner} wins: {loser} was removed by the director.",
}
_NO_WINNER = {
    "full_board": "Draw: the board is full.",
    "stuck": "Draw: no move is left.",
    "move_limit": "Draw: the move limit is reached.",
    "score": "Draw: the scores are level.",
    "cash": "Draw: the richest have the same cash.",
    "abandoned": "Nobody wins: every player has left.",
    "cancelled": "The game was cancelled.",
}


@dataclass(frozen=True)
class Outcome:
    """`winner` is a seat, or None for a draw. `line` holds the cells that decided the game, if any.

    `places` and `scores` have one entry a seat. A game for two can leave them out.
    """

    winner: int | None
    reason: str
    line: tuple[int, ...] = ()
    _: KW_ONLY
    places: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if not self.places:
            if self.winner not in _TWO_SEATS:
                raise ValueError(f"the winner is seat 0, seat 1 or None, not {self.winner!r}")
            places, scores = _TWO_SEATS[self.winner]
            vars(self).update(places=places, scores=scores, line=tuple(self.line))

    def describe(self, names: Sequence[str]) -> str:
        if self.winner is None:
            return _NO_WINNER.get(self.reason, "Draw.")
        loser = names[self.places.index(max(self.places))]
        return _WINS.get(self.reason, "{winner} wins.").format(winner=names[self.winner], loser=loser)
