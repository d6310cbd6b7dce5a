"""The rows of a gradebook: results keyed by student ID."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from crosstable.class_lists.identity import Identity
from crosstable.course_systems.gradebooks import MarkedGradebook, write_marks
from crosstable.errors import CrosstableError
from crosstable.sheets.writing import Cell
from crosstable.text import listed, one_line
from crosstable.tournaments.document import Export, read_export
from crosstable.tournaments.results import WORDS, Mark
from crosstable.tournaments.standings import Standing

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


@dataclass(frozen=True)
class GradedStudent:
    """A student in a gradebook.

    `player` is the student's number in the run, or None for one who was not in it.
    """

    student_id: str | None
    real_name: str | None
    name: str
    player: int | None


def with_other_entrants(
    students: Sequence[GradedStudent], entrants: Mapping[int, tuple[str, str | None]]
) -> list[GradedStudent]:
    """`entrants` has each player's name and kind. House bots are left out."""
    listed = {student.player for student in students}
    if unknown := listed - {None, *entrants}:
        raise CrosstableError(f"A student is given as player {unknown.pop()}, who is not in this run.")
    others = [
        GradedStudent(None, None, name, player)
        for player, (name, _) in entrants.items()
        if player not in listed
    ]
    return [
        each for each in (*students, *others) if each.player is None or entrants[each.player][1] != "house"
    ]


def identifying(student: GradedStudent) -> list[Cell]:
    texts = (student.student_id, student.real_name, student.name)
    return [text and one_line(text) for text in texts]


def swiss_rows(document: Mapping[str, Any], students: Sequence[GradedStudent]) -> list[list[Cell]]:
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


def write_points(
    rows: Sequence[list[Cell]], export: bytes, filename: str, column: str | None, out_of: float | None
) -> MarkedGradebook:
    """A course system's gradebook with the points of these rows as marks."""
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    if not any(each["Rank"] for each in records):
        raise CrosstableError("Nobody has a result in this run.")
    marks, remarks = [], defaultdict(list)
    for each in records:
        # A name in the hall proves nothing: anyone can choose a student's.
        if not each["Real name"]:
            remarks["On no class list, so left out"].append(str(each["Name"]))
            continue
        student = Identity(str(each["Real name"]), str(each["Student ID"] or "") or None)
        if each["Attendance"] == "not selected":
            remarks["Not selected to play, so given no mark"].append(str(student))
            continue
        if each["Attendance"] == "absent":
            remarks["Absent, so given 0"].append(str(student))
        marks.append((student, float(each["Points"] or 0)))
    copy = write_marks(export, filename, marks, column=column, out_of=out_of)
    return replace(
        copy, notes=[*(f"{remark}: {listed(who)}." for remark, who in remarks.items()), *copy.notes]
    )


def _attendance(marks: set[Mark | None]) -> str:
    if marks - {"absent", "forfeit_loss", None}:
        return "took part"
    if marks == {"absent"}:
        return "absent"
    return "only forfeited" if marks and None not in marks else "finished no game"


def _row(student: GradedStudent, standing: Standing | None, read: Export) -> list[Cell]:
    marks: list[Mark | None]
    figures: list[Cell] = [0 if figure == "points" else None for figure in _FIGURES.values()]
    if standing is None:
        marks = ["absent"] * len(read.rounds)
        attendance = "not selected" if student.name == read.not_selected else "absent"
    else:
        marks = [each.line.mark for each in standing.rounds]
        attendance = _attendance(set(marks))
        if read.has_results:
            figures = [getattr(standing, figure) for figure in _FIGURES.values()]
    times = Counter(marks)
    return [
        *identifying(student),
        attendance,
        *figures,
        *(sum(times[mark] for mark in counted) for counted in _COUNTS.values()),
        *(WORDS[mark] for mark in marks),
    ]
