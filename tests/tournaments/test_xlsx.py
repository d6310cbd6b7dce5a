"""Small workbooks that would be costly to read."""

import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from crosstable.errors import CrosstableError
from crosstable.sheets.reading import workbook_rows


def read(before="", text="", method=ZIP_DEFLATED):
    """A workbook of one name, with the text put in before the first of these tags."""
    book = openpyxl.Workbook()
    book.active.append(["Ada"])
    book.save(plain := io.BytesIO())
    with ZipFile(plain) as source, ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).decode().replace(before, text + before, 1))
    return workbook_rows(data.getvalue(), "class.xlsx")


def test_a_workbook_with_some_of_each_is_read():
    assert (
        read("</sheetData>", "<row/>" * 1000)
        == read("</cellXfs>", "<xf/>" * 1000)
        == {"Sheet": [(1, ["Ada"])]}
    )


LONG_TEXT = f'<row><c t="inlineStr"><is><t>{"a" * 100_000}</t></is></c></row>'
COSTLY = {
    "empty cells": ("1,000,000 rows, cells and values", "</row>", "<c/>", 3_000_000),
    "empty rows": ("1,000,000 rows, cells and values", "</sheetData>", "<row/>", 1_000_000),
    "a distant row": ("2,000,000 cells", "</sheetData>", '<row r="999999999"/>', 1),
    "styles": ("100,000 styles", "</cellXfs>", "<xf/>", 100_000),
    "long texts": ("10,000,000 characters", "</sheetData>", LONG_TEXT, 101),
    "one part as many sheets": ("100 sheets", "</sheets>", '<sheet name="A" sheetId="1" r:id="rId1"/>', 100),
    "entities": ("damaged", "<worksheet ", '<!DOCTYPE a [<!ENTITY b "c">]>', 1),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_workbook_is_refused(kind):
    cause, before, text, times = COSTLY[kind]
    with pytest.raises(CrosstableError, match=cause):
        read(before, text * times)


def test_so_is_one_whose_unzipping_cannot_be_bounded():
    with pytest.raises(CrosstableError, match="damaged"):
        read(method=ZIP_BZIP2)
