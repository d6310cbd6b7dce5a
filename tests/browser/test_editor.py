"""A director invents a variation."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import cell, confirm, expect_marks, move, press


@pytest.fixture
def editor(visitor, server):
    page = visitor("/console/editor", server.director)
    expect(page.locator("#rules")).to_contain_text("3 columns")
    return page


def test_from_the_form_to_the_list_of_variations_which_follows_the_folder(editor, server, solver):
    editor.get_by_label("House bot").select_option("random")
    editor.get_by_label("Title").fill("Wide")
    editor.get_by_label("Columns").fill("4")
    expect(editor.locator("#board .cell")).to_have_count(12)
    cell(editor, 0).click()
    expect(editor.locator("#board .mark-blocked")).to_have_count(1)
    assert "blocked = [0]" in editor.get_by_label("as TOML").input_value()

    with editor.context.expect_page() as opened:
        press(editor, "Play against")
    move(opened.value, 5)
    expect_marks(opened.value, ".....x......")
    opened.value.close()

    # How much is proven in a short time depends on the machine.
    with editor.route("**/analysis", lambda route: route.continue_(post_data={"seconds": 0.5})):
        with editor.expect_response("**/analysis") as answered:
            press(editor, "Analyze")
        verdict = answered.value.json()
    value = {"first": "With best play the first player wins", None: "could not be solved"}[verdict["value"]]
    expect(editor.locator("#analysis")).to_contain_text(value)
    expect(editor.locator("#analysis .mark-letter")).to_have_count(11)

    editor.get_by_label("Name", exact=True).fill("Wide one")
    press(editor, "Publish")
    expect(editor.locator("#variations li").first).to_contain_text("Wide")
    assert "size = [4, 3]" in (server.variations / "wide-one.toml").read_text()
    confirm(editor, "Remove")
    expect(editor.locator("#variations")).not_to_contain_text("Wide")

    (server.variations / "broken.py").write_text("1 / 0\n")
    (server.variations / "long.toml").write_text('title = "The long one"\nsize = [6, 3]\n')
    expect(editor.locator("#variations .error")).to_contain_text("ZeroDivisionError")
    expect(editor.locator("#variations li").first).to_contain_text("The long one")


def test_toml_fills_the_form_and_a_mistake_is_named(editor):
    toml, publish = editor.get_by_label("as TOML"), editor.get_by_role("button", name="Publish")
    for text, cause in (
        ("gravty = true", "gravity"),
        ("k = 5", "No line is possible"),
        ('marks = 3\nthen = "slide"', "set max_moves"),
        ("size = [99, 99]", "past the limit"),
    ):
        toml.fill(text)
        expect(editor.locator("#problem")).to_contain_text(cause)
        expect(publish).to_be_disabled()
    toml.fill("size = [5, 4]\nk = 4\ngravity = true")
    expect(editor.get_by_label("Columns")).to_have_value("5")
    expect(editor.get_by_label("Marks fall down")).to_be_checked()
    expect(publish).to_be_enabled()
