"""A league's report, for the terminal."""

from pathlib import Path

from crosstable.cli.output import say, say_table
from crosstable.league.report import LeagueReport
from crosstable.text import as_typed, one_line

_MOST_FULL_COLUMNS = 12


def show_ratings(report: LeagueReport, folder: Path) -> None:
    say(f"{report.title}. {report.description}\n")
    headings = ["Rank", "Player", "Rating", f"{report.confidence:.0%} interval", "Score", "W-D-L", "Faults"]
    rows = [
        [
            *(each.rank, each.name, each.rating, f"{each.low} to {each.high}", f"{each.share:.0%}"),
            *(f"{each.won}-{each.drawn}-{each.lost}", each.faulty_games),
            *([report.written_mean(each)] if report.score_name else []),
        ]
        for each in report.standings
    ]
    say_table([*headings, *[f"Mean {report.score_name}"] * bool(report.score_name)], rows)
    for note in report.notes:
        say(note)
    _show_crosstable(report)
    for player in report.standings:
        for each in player.faults:
            reason = each.reason.replace("_", " ")
            say(f"\n{player.name}: {reason} in {each.games:,} of {player.games:,} games.")
            replay = as_typed(["crosstable", "replay", str(folder / each.record)])
            say(f"  First: {one_line(each.detail)}\n  To see it: {replay}")
    for sentence in report.not_entered:
        say(f"\nNot entered: {one_line(sentence)}")


def _show_crosstable(report: LeagueReport) -> None:
    numbers = range(1, len(report.standings) + 1)
    if len(numbers) <= _MOST_FULL_COLUMNS:
        say("\nThe percentage of the points that each row took from each column:")
        headings = list(map(str, numbers))
        cells = [[f"{100 * each.share:.0f}" if each else "." for each in row] for row in report.crosstable]
    else:
        say("\nThe tenths of the points that each row took from each column, with + for all:")
        headings = ["".join(str(number % 10) for number in numbers)]
        cells = [
            ["".join("0123456789+"[int(10 * each.points // each.total)] if each else "." for each in row)]
            for row in report.crosstable
        ]
    rows = zip(numbers, report.standings, cells, strict=True)
    say_table(["", "Player", *headings], [[number, each.name, *row] for number, each, row in rows])
