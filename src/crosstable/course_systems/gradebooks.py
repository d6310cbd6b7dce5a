"""Writing marks into a copy of a course system's gradebook export, for that system to import."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from crosstable.class_lists.headings import ROWS_SEARCHED, identifying_columns
from crosstable.class_lists.identity import Directory, Identity
from crosstable.class_lists.reading import identities, is_system_account
from crosstable.course_systems.gradebook_formats import FORMATS, GradebookFormat, MarkColumn, Table
from crosstable.errors import CrosstableError
from crosstable.sheets import reading
from crosstable.sheets.reading import Row
from crosstable.text import counted, listed, one_line

DEFAULT_COLUMN = "Crosstable"
_FORMULA = re.compile(r"[-=+@].", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"\d+,(\d\d?|\d{4,})")


@dataclass(frozen=True)
class MarkedGradebook:
    """A file for a course system to import, with `written` marks under the heading `column`.

    `notes` are sentences for the teacher: who has no mark, which marks have no student, and how to import it.
    """

    data: bytes
    filename: str
    system: str
    column: str
    written: int
    notes: list[str]


class _Export(NamedTuple):
    """A gradebook export as it was read. A workbook has no separator or encoding."""

    format: GradebookFormat
    rows: list[Row]
    separator: str
    encoding: str


def course_system_of(data: bytes, filename: str) -> str | None:
    export = _read(data, filename)
    return export.format.system if export else None


def write_marks(
    data: bytes,
    filename: str,
    marks: Sequence[tuple[Identity, float]],
    *,
    column: str | None = None,
    out_of: float | None = None,
) -> MarkedGradebook:
    """`column` is the title of a column of the export, or of one to add.

    Marks that are `out_of` another maximum than the column's are scaled to it.
    """
    if not (export := _read(data, filename)):
        raise CrosstableError(
            f"{filename} is not a gradebook export of Canvas, Moodle, Blackboard or Brightspace, in English."
        )
    form, table = export.format, _table(export.rows, filename)
    people = identities(table[0], export.rows)
    students, unusable = [], []
    for person, row, (line, _) in zip(people[1:], table[1:], export.rows[1:], strict=True):
        if not (person.other_ids or person.system_id):
            if not form.has_special_rows:
                table.remove(row)
                unusable.append(f"Line {line} has no ID, and is left out.")
        elif not is_system_account(row):
            students.append((person, row))
    comma = form.takes_decimal_comma and any(_DECIMAL_COMMA.fullmatch(cell) for row in table for cell in row)
    width = len(table[0])
    target = form.fixed_column(table) or _column(form, table, column, out_of)
    is_new, heading = len(table[0]) > width, table[0][target.position]
    maximum = _maximum(target)
    factor = maximum / out_of if maximum and out_of else 1
    notes = (
        [f"{target.title} is out of {maximum:g}, so the marks are scaled from {out_of:g}."]
        if factor != 1
        else []
    )
    placed, problems = _place(marks, [person for person, _ in students])
    remarks: dict[str, list[Identity]] = defaultdict(list)
    written = 0
    for n, (person, row) in enumerate(students):
        before = row[target.position]
        if n not in placed:
            remarks["No mark, so left as they were"].append(person)
        elif before.upper() == "EX":
            remarks["Excused, so left as they were"].append(person)
        else:
            mark = round(placed[n] * factor, 2)
            row[target.position] = f"{mark:.15g}".replace(".", "," if comma else ".")
            written += 1
            if _number(before) not in (None, mark):
                remarks["An earlier mark is replaced"].append(person)
            if maximum and mark > maximum:
                remarks[f"Above the column's maximum of {maximum:g}"].append(person)
    notes += [*unusable, *problems, *(f"{remark}: {listed(who)}." for remark, who in remarks.items())]
    where = f"the new column {heading!r}" if is_new else f"the column {heading!r}"
    notes.append(f"It has {counted(written, 'mark')} in {where}. {form.instructions(table, is_new)}")
    content, suffix = _save(export, table, target.position)
    name = f"grades-for-{form.system.lower()}.{suffix}"
    return MarkedGradebook(content, name, form.system, heading, written, list(map(one_line, notes)))


def _read(data: bytes, filename: str) -> _Export | None:
    reading.check_upload(data, filename)
    if reading.is_workbook(data):
        for rows in reading.workbook_rows(data, filename).values():
            if found := _recognise(rows):
                return _Export(found[0], rows[found[1] :], "", "")
        return None
    text, encoding = reading.decode(data, filename)
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else codecs.lookup(encoding).name
    for separator in reading.SEPARATORS:
        if found := _recognise(reading.text_rows(text, separator, filename, strict=False)):
            rows = list(reading.text_rows(text, separator, filename))
            return _Export(found[0], rows[found[1] :], separator, encoding)
    return None


def _recognise(rows: Iterable[Row]) -> tuple[GradebookFormat, int] | None:
    """The format, and the index of its row of headings."""
    top = enumerate(islice(rows, ROWS_SEARCHED))
    return next(((form, n) for n, row in top for form in FORMATS if form.recognises(row.cells)), None)


def _table(rows: list[Row], filename: str) -> Table:
    width = len(rows[0].cells)
    for row in rows:
        if any(row.cells[width:]):
            raise CrosstableError(f"Line {row.line} of {filename} has more cells than there are headings.")
    return [[*row.cells, *[""] * width][:width] for row in rows]


def _column(form: GradebookFormat, table: Table, wanted: str | None, out_of: float | None) -> MarkColumn:
    """Adds it to the table if it is new."""
    title = one_line(wanted or "") or DEFAULT_COLUMN
    columns, headings = form.mark_columns(table), [heading.casefold() for heading in table[0]]
    found = [each for each in columns if title.casefold() in (each.title.casefold(), headings[each.position])]
    if len(found) > 1:
        whole = listed((repr(table[0][each.position]) for each in found), "or")
        raise CrosstableError(f"The column {title!r} could be {whole}; give its whole heading.")
    if found:
        return found[0]
    if title.casefold() in headings:
        raise CrosstableError(f"The column {title!r} does not take marks; choose another title.")
    if _FORMULA.match(title):
        raise CrosstableError(f"A spreadsheet would take {title!r} for a formula; choose another title.")
    form.add_column(table, title, f"{out_of:g}" if out_of else "")
    return MarkColumn(len(table[0]) - 1, title)


def _number(cell: str) -> float | None:
    """The last point or comma is the decimal one, as in Canvas's importer."""
    digits = re.sub(r"[.,](?=.*[.,])", "", cell).replace(",", ".")
    return float(digits) if re.fullmatch(r"-?\d+(\.\d+)?", digits) else None


def _maximum(column: MarkColumn) -> float | None:
    # A maximum is never given to three decimals, so 1,000 is a thousand.
    return _number(re.sub(r"[.,](?=\d{3}$)", "", column.out_of))


def _place(
    marks: Sequence[tuple[Identity, float]], people: list[Identity]
) -> tuple[dict[int, float], list[str]]:
    """The mark of each of the people, and sentences on those that went to nobody."""
    theirs: dict[int, list[tuple[Identity, float]]] = defaultdict(list)
    absent, problems = [], []
    for (who, mark), lookup in zip(
        marks, Directory(people).look_up_all([who for who, _ in marks]), strict=True
    ):
        if lookup.found is not None:
            theirs[lookup.found].append((who, mark))
        elif lookup.problem:
            problems.append(f"A mark is left out: {lookup.problem}")
        else:
            absent.append(who)
    if absent:
        problems.append(f"Not in the gradebook, so their marks are left out: {listed(absent)}.")
    problems += [
        f"The marks of {listed(who for who, _ in each)} are left out: each could be that of {people[n]}."
        for n, each in theirs.items()
        if each[1:]
    ]
    return {n: each[0][1] for n, each in theirs.items() if not each[1:]}, problems


def _save(export: _Export, table: Table, marks: int) -> tuple[bytes, str]:
    """The file's content and suffix."""
    form = export.format
    separator = export.separator if export.separator in set(form.separators) else form.separators[0]
    encoding = export.encoding if export.encoding in form.encodings else form.encodings[0]
    # Importers go by IDs, so a name may be kept from being a formula.
    names = {
        n for role, n in identifying_columns(table[0]) if role in ("real_name", "first_name", "last_name")
    }
    kept, text = form.kept_columns(table[0], marks), io.StringIO()
    csv.writer(text, delimiter=separator, quoting=form.quoting).writerows(
        ["'" * bool(n in names and _FORMULA.match(row[n])) + row[n] for n in kept] for row in table
    )
    return text.getvalue().encode(encoding), "xls" if separator == "\t" else "csv"
