"""Rows as a CSV or xlsx file, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Sequence

Cell = str | float | None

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


def _kept_as_text(cell: Cell) -> str:
    """An apostrophe goes before whatever a spreadsheet would work out or convert."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:.15g}"
    return f"'{cell}" if _DATE_OR_NUMBER.fullmatch(cell) else _FORMULA_START.sub(r"\1'", cell)
