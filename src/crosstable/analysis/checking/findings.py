"""What `check` found, in words."""

from textwrap import indent

from crosstable.analysis.checking.report import Problem, Quality, Report
from crosstable.text import counted


def findings(report: Report, move_time: float, remedy: str = "") -> str:
    """`remedy` is a clause that says how to allow the check more time."""
    if report.problem:
        return _tell_problem(report.problem)
    lines = [
        f"Against {opponent}: {', '.join(f'{word} {count}' for word, count in results.items())}."
        for opponent, results in report.results.items()
    ]
    lines.append(f"Its slowest answer took {report.slowest_ms / 1000:g} s of the {move_time:g} s allowed.")
    if report.opponents_fault:
        lines.append(f"An opponent had a fault, which flatters these results. {report.opponents_fault}")
    if report.quality and report.unsolved:
        lines.append("This game was not solved in time, so only some positions of those games are judged.")
        lines += _tell_moves(report.quality)
    elif report.quality:
        lines += _tell_moves(report.quality) + _tell_lines(report.quality, remedy)
    elif report.unsolved:
        lines.append("This game was not solved in time, so its moves are not judged.")
    return "\n".join([*lines, *report.advice, ""])


def _tell_problem(problem: Problem) -> str:
    printed = problem.printed and f"It printed:\n{indent(problem.printed, '  ')}"
    said = problem.detail and f"The referee says: {problem.detail}"
    parts = (problem.explanation, problem.position, said, printed, problem.traceback)
    return "".join(f"{part.rstrip()}\n\n" for part in parts if part).removesuffix("\n")


def _tell_moves(quality: Quality) -> list[str]:
    lines = [
        f"It threw away a {prize} in {thrown:,} of {held:,} positions that held one ({thrown / held:.0%})."
        for prize, thrown, held in (
            ("win", quality.wins_thrown, quality.wins_held),
            ("draw", quality.draws_thrown, quality.draws_held),
        )
        if held
    ]
    if blunder := quality.first_blunder:
        lines.append(f"Here it played {blunder.played}, but {blunder.better} keeps the {blunder.threw_away}:")
        lines.append(f"\n{indent(blunder.position, '  ')}\n")
    return lines


def _tell_lines(quality: Quality, remedy: str) -> list[str]:
    lines = []
    if quality.beaten_by:
        which = "The shortest line that beats it" if quality.shortest else "The shortest found that beats it"
        side = "second" if quality.beaten_at_seat else "first"
        length = counted(len(quality.beaten_by), "move")
        lines.append(f"{which}, when it moves {side}, has {length}: {' '.join(quality.beaten_by)}")
    elif quality.beaten_by is not None:
        lines.append("It resigns before a move has been made.")
    else:
        lines.append("No line beats it." if quality.complete else "No line that beats it was found in time.")
    if not quality.complete:
        lines.append(f"Time ran out before every line was tried{remedy and f'; {remedy}'}.")
    return lines
