"""What each course system's gradebook export looks like, and what its importer wants back."""

import csv
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from crosstable.class_lists.headings import identifying_columns, is_canvas
from crosstable.errors import CrosstableError

Table = list[list[str]]


class MarkColumn(NamedTuple):
    """A column that takes marks. `out_of` is its maximum as the export writes it, or empty."""

    position: int
    title: str
    out_of: str = ""


class GradebookFormat:
    """One course system's export. A `Table` has the headings as its first row."""

    system: str
    # The first is written unless the export has another of them.
    separators = ","
    encodings: Sequence[str] = ("utf-8", "utf-8-sig")
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL
    takes_decimal_comma = False
    no_mark = ""
    has_special_rows = False
    # A heading of marks, with the groups `title` and perhaps `out_of`.
    mark_heading: re.Pattern[str]

    def recognises(self, headings: list[str]) -> bool:
        raise NotImplementedError

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        found = enumerate(self.mark_heading.fullmatch(heading) for heading in table[0])
        return [
            MarkColumn(n, each["title"], each.groupdict("").get("out_of", "")) for n, each in found if each
        ]

    def fixed_column(self, table: Table) -> MarkColumn | None:
        """The column to fill, where the export is of one assignment."""
        return None

    def add_column(self, table: Table, title: str, out_of: str) -> None:
        for row in table:
            row.append(title if row is table[0] else self.no_mark)

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        """Other marks are left out, since importing them would undo changes made after the export."""
        raise NotImplementedError

    def instructions(self, table: Table, is_new: bool) -> str:
        raise NotImplementedError


class _Canvas(GradebookFormat):
    system = "Canvas"
    separators = ",;"
    has_special_rows = True
    encodings = ("utf-8",)  # Its importer knows the heading LastName only with nothing before it.
    mark_heading = re.compile(r"(?P<title>.*) \(\d+\)")

    def recognises(self, headings: list[str]) -> bool:
        return is_canvas(headings)

    def mark_columns(self, table: Table) -> list[MarkColumn]:
        points = self._points_possible(table) or [""] * len(table[0])
        columns = [each._replace(out_of=points[each.position]) for each in super().mark_columns(table)]
        return [each for each in columns if "read only" not in each.out_of]

    def add_column(self, table: Table, title: str, out_of: str) -> None:
        if re.search(r"\(\d+\)$|(Current|Final|Override) (Score|Points|Grade)", title):
            raise CrosstableError(f"Canvas would take {title!r} for another column; choose another title.")
        if not (points := self._points_possible(table)):
            table.insert(1, points := ["Points Possible", *[""] * (len(table[0]) - 1)])
        super().add_column(table, title, out_of)
        points[-1] = out_of

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        return [*range(headings.index("Section") + 1), marks]

    def instructions(self, table: Table, is_new: bool) -> str:
        return "In Canvas, choose Grades, then Import." + " It will ask about the new assignment." * is_new

    def _points_possible(self, table: Table) -> list[str] | None:
        return next((row for row in table if "Points Possible" in row[0]), None)


class _MoodleWorksheet(GradebookFormat):
    """Moodle's grading worksheet, which is for one assignment."""

    system = "Moodle"

    def recognises(self, headings: list[str]) -> bool:
        return {"Identifier", "Grade", "Last modified (grade)"} <= set(headings)

    def fixed_column(self, table: Table) -> MarkColumn:
        headings = [heading.casefold() for heading in table[0]]
        if "scale" in headings:
            raise CrosstableError("This assignment is graded on a scale; set it to points, and export again.")
        out_of = table[-1][headings.index("maximum grade")] if "maximum grade" in headings else ""
        return MarkColumn(headings.index("grade"), "Grade", out_of)

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        return list(range(len(headings)))

    def instructions(self, table: Table, is_new: bool) -> str:
        return "In the Moodle assignment, choose Upload grading worksheet."


class _Moodle(GradebookFormat):
    """Moodle's export of a whole course's grades."""

    system = "Moodle"
    no_mark = "-"
    mark_heading = re.compile(r"(?!.* total \()(?:[^:]+: )?(?P<title>.*) \(Real\)")
    # With it, Moodle refuses to replace a mark that was changed after the export.
    _EXPORTED = "Last downloaded from this course"

    def recognises(self, headings: list[str]) -> bool:
        return self._EXPORTED in headings or {"First name", "ID number", "Email address"} <= set(headings)

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        exported = [n for n, heading in enumerate(headings) if heading == self._EXPORTED]
        return [*sorted(n for _, n in identifying_columns(headings)), marks, *exported]

    def instructions(self, table: Table, is_new: bool) -> str:
        # Its importer gives the mark on a row with no ID to the student on the row before.
        for sort, n in identifying_columns(table[0]):
            if sort in ("student_id", "email", "user_name") and all(row[n].strip() for row in table):
                item = "a new grade item" if is_new else "its grade item"
                return (
                    f"In Moodle, choose Grades, Import, CSV file. Identify users by {table[0][n]}, "
                    f"and map the column of marks to {item}."
                )
        raise CrosstableError("No column of IDs or email addresses is full, so Moodle could not import this.")


class _Blackboard(GradebookFormat):
    system = "Blackboard"
    separators = ",\t"
    encodings = ("utf-8-sig", "utf-8", "utf-16")
    quoting = csv.QUOTE_ALL
    takes_decimal_comma = True
    mark_heading = re.compile(r"(?P<title>.*?) ?(\[[^\[\d]*(?P<out_of>[\d.,]*)[^\[]*\] ?)?\|\d+")

    def recognises(self, headings: list[str]) -> bool:
        own = {"Last Access", "Availability"} & set(headings) or any(
            map(self.mark_heading.fullmatch, headings)
        )
        return "Username" in headings and bool(own)

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        first = next((n for n, each in enumerate(headings) if self.mark_heading.fullmatch(each)), marks)
        return [*sorted({*range(first), headings.index("Username")}), marks]

    def instructions(self, table: Table, is_new: bool) -> str:
        after = " The new column arrives as text: edit it to show a score, and give it its points."
        return "In Blackboard's gradebook, choose Upload." + after * is_new


class _Brightspace(GradebookFormat):
    system = "Brightspace"
    takes_decimal_comma = True
    mark_heading = re.compile(r"(?P<title>.*) Points Grade( <(.*?MaxPoints:(?P<out_of>[\d.,]+))?.*>)?")
    _END = "End-of-Line Indicator"

    def recognises(self, headings: list[str]) -> bool:
        return self._END in headings and bool(self._keys(headings))

    def add_column(self, table: Table, title: str, out_of: str) -> None:
        super().add_column(table, f"{title} Points Grade", out_of)

    def kept_columns(self, headings: list[str], marks: int) -> list[int]:
        return [*self._keys(headings), marks, headings.index(self._END)]

    def instructions(self, table: Table, is_new: bool) -> str:
        after = " Let it create the new grade item, and give that its maximum."
        return "In Brightspace, choose Grades, Enter Grades, Import." + after * is_new

    def _keys(self, headings: list[str]) -> list[int]:
        keys = ("orgdefinedid", "username")
        return [n for n, heading in enumerate(headings) if heading.replace(" ", "").lower() in keys]


FORMATS = (_Canvas(), _Brightspace(), _Blackboard(), _MoodleWorksheet(), _Moodle())
