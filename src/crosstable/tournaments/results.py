"""What a round comes to. Scores are whole numbers of half points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Result = Literal[
    "first_wins", "second_wins", "draw", "first_wins_by_forfeit", "second_wins_by_forfeit", "double_forfeit"
]
Unpaired = Literal["pairing_bye", "half_point_bye", "absent"]
# One player's side of a result.
Mark = Literal[
    "win", "draw", "loss", "forfeit_win", "forfeit_loss", "pairing_bye", "half_point_bye", "absent"
]

MARKS: dict[Result, tuple[Mark, Mark]] = {
    "first_wins": ("win", "loss"),
    "second_wins": ("loss", "win"),
    "draw": ("draw", "draw"),
    "first_wins_by_forfeit": ("forfeit_win", "forfeit_loss"),
    "second_wins_by_forfeit": ("forfeit_loss", "forfeit_win"),
    "double_forfeit": ("forfeit_loss", "forfeit_loss"),
}
HALF_POINTS: dict[Mark, int] = {
    "win": 2,
    "draw": 1,
    "loss": 0,
    "forfeit_win": 2,
    "forfeit_loss": 0,
    "pairing_bye": 2,
    "half_point_bye": 1,
    "absent": 0,
}
PLAYED: frozenset[Mark] = frozenset({"win", "draw", "loss"})
WORDS: dict[Mark | None, str] = {
    "win": "win",
    "draw": "draw",
    "loss": "loss",
    "forfeit_win": "forfeit win",
    "forfeit_loss": "forfeit loss",
    "pairing_bye": "bye",
    "half_point_bye": "half-point bye",
    "absent": "absent",
    None: "unfinished",
}


@dataclass(frozen=True)
class Pairing:
    """Two players' meeting in one round.

    `result` is None while play goes on. `game_points` is given where a round has several games.
    """

    first: int
    second: int
    result: Result | None
    game_points: tuple[int, int] | None = None


@dataclass(frozen=True)
class RoundResults:
    """The results of one round.

    A player who is named in neither part was absent.

    `bye_half_points` is what a pairing bye earns, or None while it does not count yet.
    """

    pairings: Sequence[Pairing]
    unpaired: Mapping[int, Unpaired]
    games_per_round: int = 1
    bye_half_points: int | None = HALF_POINTS["pairing_bye"]


@dataclass(frozen=True)
class Line:
    """One round of one player's score sheet. `mark` is None while play goes on."""

    mark: Mark | None
    opponent: int | None = None
    side: int | None = None
    game_points: int = 0
    bye_half_points: int = HALF_POINTS["pairing_bye"]

    @property
    def half_points(self) -> int:
        if self.mark == "pairing_bye":
            return self.bye_half_points
        return HALF_POINTS[self.mark] if self.mark else 0


def score_sheets(players: Sequence[int], rounds: Sequence[RoundResults]) -> dict[int, list[Line]]:
    sheets: dict[int, list[Line]] = {player: [] for player in players}
    for results in rounds:
        lines = {player: _unpaired_line(kind, results) for player, kind in results.unpaired.items()}
        for pairing in results.pairings:
            seated = (pairing.first, pairing.second)
            for side, player in enumerate(seated):
                mark = MARKS[pairing.result][side] if pairing.result else None
                points = (
                    pairing.game_points[side]
                    if pairing.game_points
                    else Line(mark).half_points * results.games_per_round
                )
                lines[player] = Line(mark, seated[1 - side], side, points)
        for player, sheet in sheets.items():
            sheet.append(lines.get(player) or Line("absent"))
    return sheets


def _unpaired_line(kind: Unpaired, results: RoundResults) -> Line:
    if kind != "pairing_bye":
        return Line(kind, game_points=HALF_POINTS[kind] * results.games_per_round)
    if (earned := results.bye_half_points) is None:
        return Line(None)
    return Line(kind, game_points=earned * results.games_per_round, bye_half_points=earned)
