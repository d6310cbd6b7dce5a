"""Reading a class list, as spreadsheets and course systems export it. Nothing here changes anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from crosstable.class_lists.headings import (
    ROWS_SEARCHED,
    Wanted,
    cell_at,
    choose_columns,
    find_header,
    identifying_columns,
    is_canvas,
)
from crosstable.class_lists.identity import Identity
from crosstable.errors import CrosstableError
from crosstable.protocol.names import clean_name, name_key
from crosstable.sheets import reading
from crosstable.sheets.reading import Row
from crosstable.text import counted, listed

MAX_REAL_NAME = 100
MAX_STUDENT_ID = 100

# What Canvas and Google Classroom put among the students.
_NOT_STUDENTS = {"pointspossible", "points", "date", "classaverage", "average", "total"}
_SYSTEM_ACCOUNT = re.compile(r"Test Student|.*_PreviewUser")  # Canvas's and Blackboard's.
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_SPOILT_ID = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+|[\d-]{10} [\d:]{8}|#(N/A|[A-Z/0]+[!?])")
_WESTERN = (
    "The file does not name its encoding, and was read as Western European text; "
    "if names look wrong, save it as xlsx or as CSV UTF-8."
)


@dataclass(frozen=True)
class ClassListRow:
    """One student of a class list.

    `nickname` is only a wish, as the sheet spells it: it may be taken, or not allowed.
    `described` has all the IDs on the student's line.
    """

    line: int
    student_id: str | None
    real_name: str
    nickname: str | None = None
    described: Identity | None = field(default=None, compare=False, repr=False)

    @property
    def identity(self) -> Identity:
        known = self.described or Identity(self.real_name, self.student_id)
        others = dict.fromkeys(filter(None, (self.student_id, *known.other_ids)))
        return replace(known, name=self.real_name, other_ids=tuple(others))


class LineProblem(NamedTuple):
    """What is wrong with a line."""

    line: int
    message: str


@dataclass(frozen=True)
class ClassList:
    """A class list, as it was read.

    `columns` gives the heading taken for each of student_id, real_name (or first_name and last_name) and
    nickname. `headings` has them all, to choose others from. `note` is a caution for the preview.
    """

    rows: tuple[ClassListRow, ...]
    problems: tuple[LineProblem, ...]
    columns: dict[str, str]
    headings: tuple[str, ...] = ()
    note: str = ""


def read_class_list(
    data: bytes,
    filename: str,
    *,
    id_column: str | None = None,
    name_columns: Sequence[str] = (),
    sheet: str | None = None,
) -> ClassList:
    """Raises CrosstableError for a file that is unreadable, too large or ambiguous.

    `id_column` is a heading, or "" for none. `name_columns` is one heading, or those of the first and the
    last name. `sheet` is a title in a workbook. It can take seconds, so keep it off the event loop.
    """
    wanted = Wanted(id_column, name_columns)
    if len(wanted.name_columns) > 2:
        raise CrosstableError("Give one name column, or two: the first name, then the last name.")
    reading.check_upload(data, filename)
    if reading.is_workbook(data):
        rows, note = _class_sheet(reading.workbook_rows(data, filename), sheet, wanted, filename), ""
    else:
        text, encoding = reading.decode(data, filename)
        rows, note = (
            _class_text(text, wanted, filename),
            _WESTERN * (encoding == "cp1252" and not data.isascii()),
        )
    recognised, index = find_header(rows, wanted)
    has_header = recognised or wanted.id_column or wanted.name_columns
    body = rows[index + 1 :] if has_header else rows
    if not body:
        raise CrosstableError(f"{filename} lists no students.")
    if has_header:
        headings = rows[index].cells
        body = [row for row in body if row.cells != headings]
        people = [row for row in body if not is_system_account(row.cells)] or body
        columns = choose_columns(rows[index], people, wanted, filename)
    else:
        columns = _columns_by_content(body, filename)
        headings = [f"column {n + 1}" for n in range(max(columns.values()) + 1)]
    students, problems = _students(body, columns, None if reading.is_workbook(data) else len(headings))
    if has_header:
        described = dict(zip((row.line for row in body), identities(headings, body), strict=True))
        students = [replace(each, described=described[each.line]) for each in students]
        if wanted.id_column is None and "student_id" in columns:
            note += _note_on_ids(students, headings[columns["student_id"]])
    taken = {role: headings[column] for role, column in columns.items()}
    if len(halves := taken.keys() & {"first_name", "last_name"}) == 1:
        note += f" Only the column {taken[halves.pop()]!r} was found to give names."
    offered = tuple(filter(None, headings)) if has_header else ()
    return ClassList(tuple(students), tuple(problems), taken, offered, note.strip())


def identities(headings: Sequence[str], rows: Sequence[Row]) -> list[Identity]:
    """Who is on each row, by every column that tells."""
    columns = identifying_columns(headings)
    system = "Canvas" if is_canvas(headings) else "Moodle" if headings[0] == "Identifier" else None

    def identity(row: Row) -> Identity:
        cells = [(role, _unwrapped(cell_at(row, index))) for role, index in columns]
        cells = [(role, cell) for role, cell in cells if any(map(str.isalnum, cell))]
        surest = dict(reversed(cells))
        halves = [surest[role] for role in ("first_name", "last_name") if role in surest]
        name = " ".join(halves) if halves[1:] else _first_name_first(surest.get("real_name", "".join(halves)))
        # Moodle's worksheet has "Participant 71".
        number = re.search(r"\d+$", surest.get("system_id", "")) if system else None
        school_ids = ("student_id", "user_name", "email")
        return Identity(
            name,
            **{sort: surest.get(sort) for sort in school_ids},
            system_id=number and number[0],
            system=system,
            other_ids=tuple(cell for role, cell in cells if role in school_ids),
        )

    return list(map(identity, rows))


def is_system_account(cells: Sequence[str]) -> bool:
    """Whether a row is of the student that a course system makes for a teacher to try things with."""
    first = ", ".join(filter(None, cells[:2]))
    return any(_SYSTEM_ACCOUNT.fullmatch(_first_name_first(each)) for each in (*cells[:3], first))


def _note_on_ids(students: Sequence[ClassListRow], heading: str) -> str:
    surest = [each.identity.student_id for each in students]
    if None not in surest or not any(surest):
        return ""
    lacking = counted(surest.count(None), "student")
    return f" The student ID is missing for {lacking}, so everyone's is taken from {heading!r}."


def _class_sheet(
    workbook: dict[str, list[Row]], title: str | None, wanted: Wanted, filename: str
) -> list[Row]:
    if title is not None:
        if title not in workbook:
            raise CrosstableError(f"{filename} has no sheet {title!r}, only {listed(map(repr, workbook))}.")
        return workbook[title]
    filled = [title for title, rows in workbook.items() if rows]
    lists = [title for title in filled if find_header(workbook[title], wanted)[0]] or filled
    if len(lists) > 1:
        titles = listed(map(repr, lists))
        raise CrosstableError(
            f"In {filename}, the sheets {titles} could each be the class; say which to use."
        )
    return workbook[lists[0]] if lists else []


def _class_text(text: str, wanted: Wanted, filename: str) -> list[Row]:
    text = re.sub(r"(?i)\A\"?sep=.\"?(?=[\r\n])", "", text)  # A hint to Excel, and no row.

    def fit(separator: str) -> tuple[int, bool, int]:
        top = list(islice(reading.text_rows(text, separator, filename, strict=False), ROWS_SEARCHED))
        recognised, index = find_header(top, wanted)
        splits = sum(len(row.cells) > 1 for row in top[index:])
        return recognised, splits > 0 and len(top[index].cells) > 1, splits

    # Commas come last, so that they lose a tie: names have them too.
    separator = max(reversed(reading.SEPARATORS), key=fit)
    rows = list(reading.text_rows(text, separator, filename))
    recognised, index = find_header(rows, wanted)
    if recognised:
        one_column = len(rows[index].cells) == 1 and not any(any(row.cells[2:]) for row in rows[index:])
    else:
        one_column = not re.search(r",\S|\d", text) and not wanted.name_columns
    if one_column and separator == ",":  # Typed as Lovelace, Ada with no quotation marks.
        return [Row(row.line, [", ".join(filter(None, row.cells))]) for row in rows]
    return rows


def _columns_by_content(rows: Sequence[Row], filename: str) -> dict[str, int]:
    """With no headings, only names alone, or names beside IDs, are beyond doubt."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    numeric = [index for index in used if all(re.search(r"\d", cell_at(row, index)) for row in rows)]
    if len(used) == 1:
        return {"real_name": used[0]}
    if len(used) == 2 and len(numeric) == 1:
        return {"student_id": numeric[0], "real_name": sum(used) - numeric[0]}
    raise CrosstableError(
        f"{filename} has several columns, but no headings that Crosstable knows; "
        "head them Student ID and Name (or First name and Last name), or say which columns to use."
    )


def _students(
    body: Sequence[Row], columns: dict[str, int], width: int | None
) -> tuple[list[ClassListRow], list[LineProblem]]:
    """`width` is the number of headings in a text file, where a stray separator shifts a row's cells."""
    students: dict[str, ClassListRow] = {}
    problems = []
    for row in body:
        cells = {role: cell_at(row, index) for role, index in columns.items()}
        labels = {name_key(cell) for cell in cells.values() if cell}
        if labels <= _NOT_STUDENTS and (labels or not students):
            continue
        try:
            if width and any(row.cells[width:]):
                raise CrosstableError(
                    "It has more cells than there are headings; a name may need quotation marks."
                )
            student = _student(row.line, cells)
            first = students.setdefault(name_key(student.student_id or student.real_name), student)
            if first is not student:
                raise CrosstableError(_repeat(student, first))
        except CrosstableError as error:
            problems.append(LineProblem(row.line, str(error)))
    return list(students.values()), problems


def _student(line: int, cells: dict[str, str]) -> ClassListRow:
    halves = (cells.get("first_name"), cells.get("last_name"))
    name = _first_name_first(cells["real_name"]) if "real_name" in cells else " ".join(filter(None, halves))
    if not name:
        raise CrosstableError("It has no name.")
    name = clean_name(name, MAX_REAL_NAME)
    if _SYSTEM_ACCOUNT.fullmatch(name):
        raise CrosstableError(f"{name} is the course system's own account.")
    known_by_id = name == cells.get("student_id")
    if not (known_by_id or any(map(str.isalpha, name))) or _SPOILT_ID.fullmatch(name):
        raise CrosstableError(f"{name} is not a name.")
    student_id = _student_id(cells["student_id"], name) if "student_id" in cells else None
    return ClassListRow(line, student_id, name, cells.get("nickname", "").removeprefix("#") or None)


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part and part not in suffixes]
    return ", ".join([f"{names[1]} {names[0]}", *suffixes]) if len(names) == 2 else name


def _student_id(cell: str, name: str) -> str:
    if _SPOILT_ID.fullmatch(cell):
        raise CrosstableError(
            f"A spreadsheet has turned the ID of {name} into {cell}; enter it again as text."
        )
    student_id = _unwrapped(cell)
    if not any(map(str.isalnum, student_id)):
        raise CrosstableError(f"{name} has no student ID.")
    if len(student_id) > MAX_STUDENT_ID or not student_id.isprintable():
        raise CrosstableError(f"The ID of {name} must be at most {MAX_STUDENT_ID} visible characters.")
    return student_id


def _unwrapped(cell: str) -> str:
    # ="007", '007 and #007 are ways to keep the zeros; 7.0 is an ID that a program took for a number.
    wrapped = re.fullmatch(r"""="(.*)"|['#](.*)|(\d+)[.,]0""", cell)
    return "".join(wrapped.groups("")) if wrapped else cell


def _repeat(student: ClassListRow, first: ClassListRow) -> str:
    if student.student_id is None:
        return f"{student.real_name} is already on line {first.line}; two of one name need student IDs."
    if name_key(student.real_name) == name_key(first.real_name):
        return f"{student.real_name} is already on line {first.line}."
    return f"{student.real_name} has the same ID as {first.real_name} on line {first.line}."
