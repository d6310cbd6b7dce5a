"""The check that keeps the pages working on Safari 15.4 finds what is newer, and only that."""

import re
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

TOO_NEW = {
    "js": ["/(?<= )a/", "list.toSorted()", "AbortSignal.timeout(1)", "form.requestSubmit()", "main.inert"],
    "css": [
        "a { color: color-mix(in srgb, red, blue); }",
        "a { height: 1lh; }",
        "a { user-select: none; }",
        "a { grid-template-rows: subgrid; }",
        "a { color: red; b { color: blue; } }",
        "a:user-invalid {}",
        "@container (min-width: 1em) {}",
        "@media (width > 1em) {}",
    ],
    "html": ["<search>", '<div class="menu" popover>'],
}
OLD_ENOUGH = {
    "js": ["list.at(-1)", "dialog.showModal()", "row.points"],
    "css": ["a:has(b) { height: 1svh; -webkit-user-select: none; user-select: none; }"],
    "html": ["<dialog open>"],
}


@pytest.mark.usefixtures("axe_source")  # Both come with npm install.
def test_the_check_tells_new_from_old(tmp_path):
    for age, samples in (("new", TOO_NEW), ("old", OLD_ENOUGH)):
        for suffix, texts in samples.items():
            for number, text in enumerate(texts):
                (tmp_path / f"{age}{number}.{suffix}").write_text(text)
    check = Path(__file__).with_name("old-safari.mjs")
    ran = subprocess.run(["node", check, tmp_path], capture_output=True, text=True, check=False)
    assert set(re.findall(r"(\w+\.\w+):1: ", ran.stderr)) == {each.name for each in tmp_path.glob("new*")}
    assert ran.returncode == 1
