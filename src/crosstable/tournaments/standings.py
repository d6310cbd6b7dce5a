"""Standings, derived from results alone. Tie-breaks follow FIDE's C.07, in the edition of March 2026."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosstable.tournaments.results import PLAYED, Line, RoundResults, score_sheets

# Rounds that FIDE calls voluntarily unplayed.
_GIVEN_UP = ("absent", "half_point_bye", "forfeit_loss")


@dataclass(frozen=True)
class RoundValue:
    """What one round adds to a player's tie-breaks. `cut` marks the one that Buchholz cut 1 drops.

    `uncapped` is the opponent's adjusted score, or half the number of rounds if there was no opponent.
    """

    round: int
    line: Line
    value: float = 0.0
    uncapped: float = 0.0
    opponent_points: float | None = None
    cut: bool = False

    @property
    def sonneborn_berger(self) -> float:
        return self.value * self.line.half_points / 2


@dataclass(frozen=True)
class Standing:
    """One player's place, points and tie-breaks.

    Halves and quarters are exact in floating point, so these compare safely.
    """

    player: int
    rank: int
    points: float
    sonneborn_berger: float
    buchholz: float
    buchholz_cut1: float
    game_points: float
    rounds: tuple[RoundValue, ...]

    @property
    def merit(self) -> tuple[float, ...]:
        return (self.points, self.sonneborn_berger, self.buchholz, self.buchholz_cut1, self.game_points)

    def figures(self) -> dict[str, float]:
        return {name: value for name, value in vars(self).items() if name != "rounds"}


def standings(players: Sequence[int], rounds: Sequence[RoundResults]) -> list[Standing]:
    """Best first. Players who are level on everything share the best place of their group."""
    sheets = score_sheets(players, rounds)
    adjusted = {player: _adjusted_score(sheet) for player, sheet in sheets.items()}
    scores = {player: sum(line.half_points for line in sheet) for player, sheet in sheets.items()}
    unranked = [_standing(player, sheet, scores, adjusted) for player, sheet in sheets.items()]
    ranked: list[Standing] = []
    for place, each in enumerate(sorted(unranked, key=lambda each: each.merit, reverse=True), start=1):
        level = ranked and ranked[-1].merit == each.merit
        ranked.append(replace(each, rank=ranked[-1].rank if level else place))
    return ranked


def _adjusted_score(sheet: list[Line]) -> int:
    """The score that opponents count: an absence is worth a draw if the player never played again."""
    score, gone = 0, True
    for line in reversed(sheet):
        gone = gone and line.mark in _GIVEN_UP
        score += 1 if gone and line.mark != "forfeit_loss" else line.half_points
    return score


def _standing(player: int, sheet: list[Line], scores: dict[int, int], adjusted: dict[int, int]) -> Standing:
    score = scores[player]

    def valued(number: int, line: Line) -> RoundValue:
        if line.mark is None:
            return RoundValue(number, line)
        uncapped = len(sheet) if line.opponent is None else adjusted[line.opponent]
        value = uncapped if line.mark in PLAYED else min(score, uncapped)
        opponent_points = None if line.opponent is None else scores[line.opponent] / 2
        return RoundValue(number, line, value / 2, uncapped / 2, opponent_points)

    values = [valued(number, line) for number, line in enumerate(sheet, start=1)]
    finished = [each for each in values if each.line.mark]
    given_up = [each for each in values if each.line.mark in _GIVEN_UP]
    cut = min(given_up or finished, key=lambda each: each.value, default=None)
    return Standing(
        player=player,
        rank=0,
        points=score / 2,
        sonneborn_berger=sum((each.sonneborn_berger for each in values), 0.0),
        buchholz=sum((each.value for each in values), 0.0),
        buchholz_cut1=sum((each.value for each in values if each is not cut), 0.0),
        game_points=sum(line.game_points for line in sheet) / 2,
        rounds=tuple(replace(each, cut=True) if each is cut else each for each in values),
    )
