"""A class's marks as a gradebook, and as the top of the teacher's report."""

from collections.abc import Sequence
from pathlib import Path

from crosstable.grading.marks import Grades, StudentMark, part_titles
from crosstable.league.exports import save_page, save_sheets
from crosstable.league.report import LeagueReport
from crosstable.sheets.writing import Cell, to_csv, to_xlsx
from crosstable.text import one_line, write_bytes


def save_grades(grades: Grades, report: LeagueReport | None, folder: Path) -> list[str]:
    """Returns the names of the files."""
    rows = gradebook(grades.students)
    write_bytes(folder / "grades.csv", to_csv(rows))
    write_bytes(folder / "grades.xlsx", to_xlsx(rows))
    titles = part_titles(grades.students)
    page = save_page("marks-report.html", grades.title, report, folder, grades=grades, titles=titles)
    return ["grades.csv", "grades.xlsx", page, *(save_sheets(report, folder) if report else [])]


def gradebook(students: Sequence[StudentMark]) -> list[list[Cell]]:
    titles = part_titles(students)
    words = ["Reason", "Flags", "Same files as", "Submission"]
    rows: list[list[Cell]] = [["Student ID", "Name", "Mark", "Out of", "Status", *titles, *words]]
    for each in students:
        status = each.status + ", late" * each.late
        said = (each.reason, " ".join(each.flags), ", ".join(each.twins), each.submission or "")
        parts = [each.earned(title) for title in titles]
        rows.append([each.student_id, each.name, each.mark, each.out_of, status, *parts, *said])
    return [[one_line(cell) or None if isinstance(cell, str) else cell for cell in row] for row in rows]
