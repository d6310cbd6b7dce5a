"""Opens an xlsx workbook with openpyxl, once it is known to be within the limits.

openpyxl builds an object for every style and every empty cell, so a few kilobytes could cost it gigabytes.
"""

import io
import re
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import Workbook, load_workbook

from crosstable.errors import CrosstableError

MAX_UNZIPPED_BYTES = 16 * 2**20
MAX_ELEMENTS = 1_000_000
# Those that are no row, cell or value. Each costs openpyxl several times as much as a cell.
MAX_OTHER_ELEMENTS = 100_000
MAX_SHEETS = 100

_DATA_TAG = re.compile(rb"<(?:\w+:)?(?:row|c|v|f|is|si|r|t)[\s/>]")
_SHEET_TAG = re.compile(rb"<(?:\w+:)?sheet\s")
# A spreadsheet keeps only 15 digits of a number.
_LARGEST_EXACT = 10**15 - 1


def open_workbook(data: bytes, filename: str) -> Workbook:
    """Past a limit it raises CrosstableError; for a damaged file, anything."""
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise CrosstableError(
            f"{filename} unzips to more than the limit of {MAX_UNZIPPED_BYTES // 2**20} MiB."
        )
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
        raise ValueError("The format allows only deflate, and zipfile cannot bound the other methods.")
    xml = b"".join(archive.open(part).read(part.file_size) for part in archive.infolist())
    if b"<!DOCTYPE" in xml:
        raise ValueError("The format forbids a DTD, whose entities could expand past the limits.")

    def check(count: int, limit: int, what: str) -> None:
        if count > limit:
            remedy = "save the class's sheet as CSV UTF-8"
            raise CrosstableError(f"{filename} has more than the limit of {limit:,} {what}; {remedy}.")

    check(elements := xml.count(b"<") - xml.count(b"</"), MAX_ELEMENTS, "rows, cells and values")
    check(elements - _DATA_TAG.subn(b"", xml)[1], MAX_OTHER_ELEMENTS, "styles and other parts")
    check(len(_SHEET_TAG.findall(xml)), MAX_SHEETS, "sheets")
    return load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)


def shown(cell: Any) -> str:
    """The text that a spreadsheet shows."""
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
