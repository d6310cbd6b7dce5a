"""The cells of an uploaded CSV or xlsx file, as the text that a spreadsheet shows."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from zipfile import ZipFile

from charset_normalizer import from_bytes

from crosstable.errors import CrosstableError

MAX_BYTES = 2 * 1024 * 1024
MAX_UNZIPPED_BYTES = 16 * 1024 * 1024
MAX_LINES = 5000
MAX_COLUMNS = 1000
MAX_CELLS = 2_000_000
SEPARATORS = ",;\t|"

_SAVE_AGAIN = "save it as xlsx or as CSV UTF-8"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
# A spreadsheet keeps only 15 digits of a number.
_LARGEST_EXACT = 10**15 - 1


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_workbook(data: bytes) -> bool:
    """By content: Blackboard, for one, gives a text file the ending .xls."""
    return data.startswith(b"PK\x03\x04")


def check_upload(data: bytes, filename: str) -> None:
    if len(data) > MAX_BYTES:
        raise CrosstableError(f"{filename} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
    if data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise CrosstableError(f"{filename} is an old .xls workbook, or has a password; {_SAVE_AGAIN}.")


def decode(data: bytes, filename: str) -> tuple[str, str]:
    """The text and its encoding. Given a free choice, the library misjudges most short lists of names."""
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=0.5).best()
    if text is None or "\0" in str(text) or data.startswith((b"%PDF", b"{\\rtf")):
        raise CrosstableError(f"{filename} is not UTF-8, UTF-16 or Western European text; {_SAVE_AGAIN}.")
    # A sheet that was formatted to its end is saved with thousands of rows of bare separators.
    filled = str(text).removeprefix("\ufeff").rstrip(SEPARATORS + " \r\n")
    _check_line(max(filled.count("\n"), filled.count("\r")) + 1, filename)
    return filled, text.encoding


def text_rows(text: str, separator: str, filename: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that are not empty, each numbered by the line on which it starts."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield from _unless_empty(line, cells, filename)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "is too long, or has" if "limit" in str(error) else "has"
        raise CrosstableError(
            f"Line {line} of {filename} {cause} a stray or unclosed quotation mark."
        ) from None


def workbook_rows(data: bytes, filename: str) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its title."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNZIPPED_BYTES:
            raise CrosstableError(
                f"{filename} unzips to more than the limit of {MAX_UNZIPPED_BYTES // 2**20} MiB."
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _sheets((each for each in workbook.worksheets if each.sheet_state == "visible"), filename)
    except CrosstableError:
        raise
    except Exception:  # openpyxl lets through whatever the zip and XML readers raise.
        raise CrosstableError(f"{filename} is damaged, or is not an xlsx workbook; {_SAVE_AGAIN}.") from None


def _sheets(sheets: Iterable[Any], filename: str) -> dict[str, list[Row]]:
    read: dict[str, list[Row]] = {}
    seen = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
        rows = read[sheet.title] = []
        for line, cells in enumerate(sheet.iter_rows(), start=1):
            seen += len(cells) or 1
            if seen > MAX_CELLS:
                raise CrosstableError(f"{filename} spans more than the limit of {MAX_CELLS:,} cells.")
            if cells:
                rows += _unless_empty(line, map(_shown, cells), filename)
    return read


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if type(value) not in (int, float) or value % 1:
        return str(value)
    if value > _LARGEST_EXACT:
        return f"{value:E}"
    # A format such as 000000, 00\-0000 or "S"00000 is how a number keeps its leading zeros.
    form = re.sub(r"\[.*?\]|_.", "", cell.number_format.split(";")[0])
    parts = re.findall(r'"[^"]*"|\\.|.', form)
    if "0" not in parts or any(part not in "0- " and part[0] not in '"\\' for part in parts):
        return str(int(value))
    digits = str(int(value)).zfill(parts.count("0"))
    spare = len(digits) - parts.count("0")
    places = iter([digits[: spare + 1], *digits[spare + 1 :]])
    return "".join(next(places) if part == "0" else part.strip('"\\') for part in parts)


def _unless_empty(line: int, cells: Iterable[str], filename: str) -> list[Row]:
    # Zero-width spaces and marks of direction come along unseen when names are pasted from a page.
    tidy = [
        cell and " ".join(re.sub("[\u200b\u200e\u200f\u202a-\u202e\ufeff\xad]", "", cell).split())
        for cell in cells
    ]
    if not any(tidy):
        return []
    _check_line(line, filename)
    if any(tidy[MAX_COLUMNS:]):
        raise CrosstableError(f"{filename} has more than the limit of {MAX_COLUMNS:,} columns.")
    return [Row(line, tidy[:MAX_COLUMNS])]


def _check_line(line: int, filename: str) -> None:
    if line > MAX_LINES:
        raise CrosstableError(f"{filename} has more than the limit of {MAX_LINES:,} lines.")
