"""The cells of an uploaded CSV or xlsx file, as the text that a spreadsheet shows."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from crosstable.errors import CrosstableError

MAX_BYTES = 2 * 1024 * 1024
MAX_LINES = 5000
MAX_COLUMNS = 1000
MAX_CELLS = 2_000_000
MAX_CHARACTERS = 10_000_000
SEPARATORS = ",;\t|"

_SAVE_AGAIN = "save it as xlsx or as CSV UTF-8"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
# Zero-width spaces and marks of direction come along unseen when names are pasted from a page.
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff\xad]")


class Row(NamedTuple):
    """A row of a sheet, with the number of the line on which it starts."""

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


def read_sheet(path: Path) -> bytes:
    """Reads no more of a file than the limit allows. Raises CrosstableError."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CrosstableError(f"Cannot read {path}: {error.strerror}.") from None
    check_upload(data, path.name)
    return data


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
    from crosstable.sheets.xlsx import open_workbook, shown

    sheets: dict[str, list[Row]] = {}
    spanned = characters = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            for sheet in open_workbook(data, filename).worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
                rows = sheets[sheet.title] = []
                for line, cells in enumerate(sheet.iter_rows(), start=1):
                    spanned += len(cells) or 1
                    if cells:
                        texts = list(map(shown, cells))
                        characters += sum(map(len, texts))  # Any number of cells can share one long text.
                        rows += _unless_empty(line, texts, filename)
                    _check_extent(spanned, characters, filename)
        return sheets
    except CrosstableError:
        raise
    except Exception:  # openpyxl lets through whatever the zip and XML readers raise.
        raise CrosstableError(f"{filename} is damaged, or is not an xlsx workbook; {_SAVE_AGAIN}.") from None


def _check_extent(cells: int, characters: int, filename: str) -> None:
    if cells > MAX_CELLS:
        raise CrosstableError(f"{filename} spans more than the limit of {MAX_CELLS:,} cells.")
    if characters > MAX_CHARACTERS:
        raise CrosstableError(f"{filename} has more than the limit of {MAX_CHARACTERS:,} characters.")


def _unless_empty(line: int, cells: Iterable[str], filename: str) -> list[Row]:
    tidy = [cell and " ".join(_UNSEEN.sub("", cell).split()) for cell in cells]
    if not any(tidy):
        return []
    _check_line(line, filename)
    if any(tidy[MAX_COLUMNS:]):
        raise CrosstableError(f"{filename} has more than the limit of {MAX_COLUMNS:,} columns.")
    return [Row(line, tidy[:MAX_COLUMNS])]


def _check_line(line: int, filename: str) -> None:
    if line > MAX_LINES:
        raise CrosstableError(f"{filename} has more than the limit of {MAX_LINES:,} lines.")
