"""A league's report as CSV and as one self-contained page."""

from math import ceil
from pathlib import Path

from crosstable.league.ratings import AVERAGE
from crosstable.league.report import LeagueReport
from crosstable.league.totals import LeagueStanding
from crosstable.sheets.writing import Cell, to_csv
from crosstable.text import one_line, write_bytes, write_text
from crosstable.web.templating import templates

_PAGE = "report.html"
_MOST_TICKS = 5


def save_report(report: LeagueReport, folder: Path) -> list[str]:
    """Returns the names of the files."""
    return [save_page("league-report.html", report.title, report, folder), *save_sheets(report, folder)]


def save_page(template: str, title: str, report: LeagueReport | None, folder: Path, **more: object) -> str:
    """Returns the name of the file. The template is league-report.html, or one that extends it."""
    scale = _Scale(report.standings if report else [])
    page = templates.get_template(template).render(
        title=title, report=report, scale=scale, average=AVERAGE, **more
    )
    write_text(folder / _PAGE, page)
    return _PAGE


def save_sheets(report: LeagueReport, folder: Path) -> list[str]:
    """Returns the names of the files."""
    sheets = {"ratings.csv": _ratings, "crosstable.csv": _crosstable, "faults.csv": _faults}
    for name, rows_of in sheets.items():
        write_bytes(folder / name, to_csv(rows_of(report)))
    return list(sheets)


def _ratings(report: LeagueReport) -> list[list[Cell]]:
    headings = ["Player", "Rank", "Rating", "Low", "High", "Games", "Won", "Drawn", "Lost", "Score", "Faults"]
    rows: list[list[Cell]] = [[*headings, *[f"Mean {report.score_name}"] * bool(report.score_name)]]
    for each in report.standings:
        rating = (each.rank, each.rating, each.low, each.high)
        results = (each.games, each.won, each.drawn, each.lost, round(each.share, 4), each.faulty_games)
        rows.append([each.name, *rating, *results, *[report.mean(each)] * bool(report.score_name)])
    return rows


def _crosstable(report: LeagueReport) -> list[list[Cell]]:
    names = [each.name for each in report.standings]
    rows: list[list[Cell]] = [["Player", *names]]
    for name, scores in zip(names, report.crosstable, strict=True):
        rows.append([name, *(None if each is None else round(each.share, 4) for each in scores)])
    return rows


def _faults(report: LeagueReport) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["Player", "Reason", "Games", "First time", "Record"]]
    for player in report.standings:
        rows += [
            [player.name, each.reason, each.games, one_line(each.detail), each.record]
            for each in player.faults
        ]
    for sentence in report.not_entered:
        name, _, why = one_line(sentence).partition(": ")
        rows.append([name, "not_entered", None, why, None])
    return rows


class _Scale:
    """The axis on which ratings are plotted.

    It spans only those in the average, since one broken bot would squeeze everyone else together.
    """

    def __init__(self, standings: list[LeagueStanding]) -> None:
        self.low = min((each.low for each in standings if each.in_average), default=AVERAGE)
        self.high = max((each.high for each in standings if each.in_average), default=AVERAGE)
        steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        step = next(each for each in steps if each * _MOST_TICKS > self.high - self.low)
        self.ticks = range(step * ceil(self.low / step), self.high + 1, step)

    def share(self, rating: int) -> float:
        """How far along the axis a rating is drawn, from 0 to 1."""
        margin = max(self.high - self.low, 1) / 12
        along = (rating - self.low + margin) / (self.high - self.low + 2 * margin)
        return min(max(along, 0.02), 0.98)
