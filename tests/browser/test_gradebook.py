"""A tournament's points, from its results page into a course system's gradebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import download, press
from tests.support.sockets import finish_run, started

pytestmark = pytest.mark.slow

EXPORT = '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Availability"\r\n'
EXPORT += '"Ng"\t"Zoë"\t"zn"\t"7"\t"Yes"\r\n'


def test_the_copy_is_saved_and_never_outlasts_its_form(visitor, server, tmp_path):
    finish_run(started(server))
    server.director.call("POST", "/class-list", params={"tournament": "friday"}, content="ID,Name\n7,Zoë Ng")
    page = visitor("/tournaments/friday/crosstable", server.director)
    press(page, "For a course system")
    for name, content in (("class.csv", b"Name\nAda"), ("gc.xls", EXPORT.encode("utf-16"))):
        (tmp_path / name).write_bytes(content)
        page.get_by_label("Exported gradebook").set_input_files(tmp_path / name)
        press(page, "Make the copy")
        expect(page.get_by_role("dialog")).to_contain_text(
            "Absent, so given 0: Zoë Ng (7)." if name == "gc.xls" else "is not a gradebook export"
        )
    saved = download(page, "Save grades-for-blackboard.xls", tmp_path / "copy.xls")
    assert saved.read_text("utf-16").splitlines()[1] == '"Ng"\t"Zoë"\t"zn"\t"7"\t"Yes"\t"0"'
    page.get_by_label("Column to fill or add").fill("Cup")
    expect(page.locator("#gradebook-copy")).to_be_hidden()
