"""Results keyed by student ID, as CSV or xlsx."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.text import printable
from crosstable.tournaments.document import Export, read_export
from crosstable.tournaments.results import WORDS, Mark
from crosstable.tournaments.standings import Standing

Cell = str | float | None

_FIGURES = {
    "Rank": "rank",
    "Points": "points",
    "Sonneborn-Berger": "sonneborn_berger",
    "Buchholz": "buchholz",
    "Buchholz cut 1": "buchholz_cut1",
    "Game points": "game_points",
}
_COUNTS: dict[str, tuple[Mark, ...]] = {
    "Wins": ("win",),
    "Draws": ("draw",),
    "Losses": ("loss",),
    "Byes": ("pairing_bye", "half_point_bye"),
    "Forfeit wins": ("forfeit_win",),
    "Forfeit losses": ("forfeit_loss",),
    "Absences": ("absent",),
}

# Where a semicolon is the list separator, a spreadsheet starts a new cell after each one.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[-=+@\uff1d\uff0b\uff0d\uff20])')
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_CONVERTED = (
    r"\d{1,4}[-/.]\d{1,2}([-/.]\d{1,4})?",  # 3-4, 2026-10-05
    r"\d{1,2}[-/.]\d{4}",  # 10/2026
    r"(\d{1,2}[-/ ]?)?" + _MONTH + r"[-/ ]?\d{1,4}",  # May 5
    r"\d{1,2}[-/ ]?" + _MONTH,  # 5 May
    r"\d+:\d+(:\d+)?|\d{1,2}(:\d+)? [ap]m?",  # 1:30, 5 pm
    r"[$(]?\d[\d.,]*(e[-+]?\d+)?[%)]?",  # 007, 1e5, 100%
    "true|false",
)
_DATE_OR_NUMBER = re.compile("|".join(_CONVERTED), re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    """`player` is the student's number in the run, or None for one who was not in it."""

    student_id: str | None
    real_name: str | None
    name: str
    player: int | None


def to_csv(rows: Sequence[list[Cell]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles names."""
    text = io.StringIO()
    writer = csv.writer(text)
    for student_id, *cells in rows:
        # An ID of digits is left exact, to match the course system's. CSV has no way to call it text.
        key = student_id if str(student_id).isdecimal() else _kept_as_text(student_id)
        writer.writerow([key, *map(_kept_as_text, cells)])
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(rows: Sequence[list[Cell]]) -> bytes:
    from openpyxl import Workbook

    workbook, saved = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append(row)
    for column in sheet.iter_cols():
        for cell in column:
            if isinstance(cell.value, str):  # Otherwise openpyxl takes a leading = for a formula.
                cell.data_type, cell.number_format = "s", "@"
        width = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = width + 2
    sheet.title, sheet.freeze_panes = "Results", "A2"
    workbook.save(saved)
    return saved.getvalue()


def with_other_entrants(
    students: Sequence[Student], entrants: Mapping[int, tuple[str, str | None]]
) -> list[Student]:
    """`entrants` has each player's name and kind. House bots are left out."""
    listed = {student.player for student in students}
    if unknown := listed - {None, *entrants}:
        raise CrosstableError(f"A student is given as player {unknown.pop()}, who is not in this run.")
    others = [
        Student(None, None, name, player) for player, (name, _) in entrants.items() if player not in listed
    ]
    return [
        each for each in (*students, *others) if each.player is None or entrants[each.player][1] != "house"
    ]


def identifying(student: Student) -> list[Cell]:
    texts = (student.student_id, student.real_name, student.name)
    return [text and printable(" ".join(text.split())) for text in texts]


def swiss_rows(document: Mapping[str, Any], students: Sequence[Student]) -> list[list[Cell]]:
    """Headings, the students in the order given, then any other entrants but house bots."""
    read = read_export(document)
    standings = {each.player: each for each in read.standings}
    kinds = {each.player: each.kind for each in read.entrants}
    entrants = {player: (name, kinds.get(player)) for player, name in read.names.items()}
    rounds = [f"Round {number}" for number in range(1, len(read.rounds) + 1)]
    rows: list[list[Cell]] = [["Student ID", "Real name", "Name", "Attendance", *_FIGURES, *_COUNTS, *rounds]]
    for student in with_other_entrants(students, entrants):
        rows.append(_row(student, None if student.player is None else standings[student.player], read))
    return rows


def _row(student: Student, standing: Standing | None, read: Export) -> list[Cell]:
    marks: list[Mark | None]
    if standing is None:
        marks = ["absent"] * len(read.rounds)
        attendance = "not selected" if student.name == read.not_selected else "absent"
        figures: list[Cell] = [0 if figure == "points" else None for figure in _FIGURES.values()]
    else:
        marks = [each.line.mark for each in standing.rounds]
        attendance = "only forfeited" if marks and set(marks) <= {"absent", "forfeit_loss"} else "took part"
        figures = [getattr(standing, figure) for figure in _FIGURES.values()]
    times = Counter(marks)
    return [
        *identifying(student),
        attendance,
        *figures,
        *(sum(times[mark] for mark in counted) for counted in _COUNTS.values()),
        *(WORDS[mark] for mark in marks),
    ]


def _kept_as_text(cell: Cell) -> str:
    """An apostrophe goes before whatever a spreadsheet would work out or convert."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:.15g}"
    return f"'{cell}" if _DATE_OR_NUMBER.fullmatch(cell) else _FORMULA_START.sub(r"\1'", cell)
