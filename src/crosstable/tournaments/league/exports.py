"""A league's report as CSV and as one self-contained page."""

from math import ceil, floor
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from crosstable.text import write_text
from crosstable.tournaments.league.ratings import AVERAGE
from crosstable.tournaments.league.report import Report
from crosstable.tournaments.sheet_writing import Cell, one_line, to_csv

_MOST_TICKS = 5


def save_report(report: Report, folder: Path) -> list[str]:
    """Returns the files' names."""
    sheets = {"ratings": _ratings(report), "crosstable": _crosstable(report), "faults": _faults(report)}
    texts = {"report.html": _page(report)} | {
        f"{name}.csv": to_csv(rows).decode() for name, rows in sheets.items()
    }
    for name, text in texts.items():
        write_text(folder / name, text)
    return list(texts)


def _ratings(report: Report) -> list[list[Cell]]:
    headings = ["Player", "Rank", "Rating", "Low", "High", "Games", "Won", "Drawn", "Lost", "Score", "Faults"]
    rows: list[list[Cell]] = [[*headings, *["Mean cash"] * report.has_cash]]
    for each in report.standings:
        rating = (each.rank, each.rating, each.low, each.high)
        results = (each.games, each.won, each.drawn, each.lost, round(each.share, 4), each.faulty_games)
        rows.append([each.name, *rating, *results, *[each.mean_cash] * report.has_cash])
    return rows


def _crosstable(report: Report) -> list[list[Cell]]:
    names = [each.name for each in report.standings]
    rows: list[list[Cell]] = [["Player", *names]]
    for name, scores in zip(names, report.crosstable, strict=True):
        rows.append([name, *(None if each is None else round(each.share, 4) for each in scores)])
    return rows


def _faults(report: Report) -> list[list[Cell]]:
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


def _page(report: Report) -> str:
    """The scale fits those in the average, or one broken bot would squeeze everyone else together."""
    measured = [each for each in report.standings if each.in_average]
    low, high = min(each.low for each in measured), max(each.high for each in measured)
    step = next(
        step for n in range(9) for step in (10**n, 2 * 10**n, 5 * 10**n) if step * _MOST_TICKS > high - low
    )
    margin = max(high - low, 1) / 12
    start, end = low - margin, high + margin
    ticks = range(step * ceil(low / step), step * floor(high / step) + 1, step)
    pages = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )

    def along(rating: int) -> str:
        return f"{min(max((rating - start) / (end - start), 0.02), 0.98):.2%}"

    pages.filters.update(one_line=one_line, along=along)
    return pages.get_template("report.html").render(
        report=report, ticks=ticks, low=low, high=high, average=AVERAGE
    )
