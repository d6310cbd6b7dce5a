"""A director invents a variation."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import address, cell, confirm, expect_marks, go, log_in, move, press
from tests.support.faults import install
from tests.support.servers import eventually


@pytest.fixture
def editor(visitor, server):
    page = visitor("/console/editor", server.director)
    expect(page.locator("#rules")).to_contain_text("3 columns")
    return page


@pytest.mark.slow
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
    expect(editor.locator("#analysis .mark-letter")).to_have_count(11 * any(verdict["openings"].values()))

    editor.get_by_label("Name", exact=True).fill("Wide one")
    press(editor, "Publish")
    expect(editor.locator("#variations li").first).to_contain_text("Wide")
    assert "size = [4, 3]" in (server.variations / "wide-one.toml").read_text()
    confirm(editor, "Remove")
    expect(editor.locator("#variations")).not_to_contain_text("Wide")

    (server.variations / "broken.py").write_text("1 / 0\n")
    (server.variations / "long.toml").write_text('title = "The long one"\nsize = [6, 3]\n')
    expect(editor.locator("#variations .error")).to_contain_text("ZeroDivisionError")
    expect(editor.locator("[aria-label=Variations] li").first).to_contain_text("The long one")


@pytest.mark.slow
def test_the_form_makes_a_hex_game_with_a_starting_mark(editor):
    editor.get_by_label("Cells are").select_option("hex")
    editor.get_by_label("Rows").fill("5")
    expect(editor.locator("#board polygon")).to_have_count(19)
    editor.get_by_label("A click on a cell").select_option("cell_o")
    cell(editor, 12).click()
    editor.get_by_label("Marks in later turns").fill("2")
    editor.get_by_label("No overlong lines").check()
    editor.get_by_label("A shorter run that loses").fill("2")
    for words in ("3 to a side", "O on cell 12", "later turn is 2", "exactly 3", "run of 2 or more"):
        expect(editor.locator("#rules")).to_contain_text(words)
    expect(cell(editor, 12).locator(".mark-o")).to_have_count(1)
    editor.get_by_label("The swap rule").check()
    expect(editor.locator("#problem")).to_contain_text("“The swap rule” cannot go with")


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


SIX = "# Mine\nsize = [6, 6]\nk = 4\n"


def box(page):
    return page.get_by_label("as TOML")


def expect_board(page, cells, blocked=0):
    expect(page.locator("#board .cell")).to_have_count(cells)
    expect(page.locator("#board .mark-blocked")).to_have_count(blocked)


def publish_as(page, server, name):
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Publish")
    page.wait_for_url("**/console/variations")
    return (server.variations / f"{name}.toml").read_text().removeprefix("format = 1\n")


@pytest.mark.slow
def test_after_back_and_a_reload_the_draft_is_what_gets_published(editor, server):
    box(editor).fill(SIX)
    editor.get_by_role("link", name="Games").click()
    editor.wait_for_url("**/games")
    for come_back in (editor.go_back, editor.reload):
        come_back()
        expect(box(editor)).to_have_value(SIX)
        expect_board(editor, 36)
        expect(editor.locator("#restored")).to_contain_text("was restored")
    assert publish_as(editor, server, "six") == SIX
    editor.go_back()
    expect_board(editor, 9)
    expect(box(editor)).to_have_value("size = [3, 3]\nk = 3\n")
    expect(editor.locator("#restored")).to_be_hidden()


def test_a_click_keeps_a_text_that_has_a_mistake(editor):
    box(editor).fill(f"{SIX}gravty = true")
    expect(editor.locator("#problem")).to_contain_text("did you mean gravity?")
    editor.get_by_label("Lines wrap around").check()
    expect(box(editor)).to_have_value(f"{SIX}gravty = true\nwrap = true\n")
    cell(editor, 35).click()
    expect(box(editor)).to_have_value(f"{SIX}gravty = true\nwrap = true\nblocked = [35]\n")

    box(editor).fill(f"{SIX}gravity =")
    expect(editor.get_by_label("Lines wrap around")).to_be_disabled()
    cell(editor, 0).press("Enter")
    box(editor).fill(f"{SIX}gravity = true")
    expect(editor.get_by_label("Marks fall down")).to_be_checked()
    expect(box(editor)).to_have_value(f"{SIX}gravity = true")


def test_a_refused_form_stays_in_the_draft_and_is_answered_in_its_labels(editor):
    editor.get_by_label("Title").fill("Long")
    editor.get_by_label("In a line").fill("9")
    cell(editor, 4).click()
    expect_board(editor, 9, blocked=1)
    lines = {"size = [3, 3]", "k = 9", "blocked = [4]", 'title = "Long"'}  # The typist's speed orders them.
    eventually(lambda: set(box(editor).input_value().splitlines()) == lines)
    expect(editor.locator("#problem")).to_contain_text("with “In a line: 9”, every line is too long")
    expect(editor.get_by_role("button", name="Publish")).to_be_disabled()
    editor.get_by_label("Marks for each player").fill("3")
    expect(editor.locator("#problem")).to_have_text(
        "With “Marks for each player”, choose “Once they are used up: Slide one” "
        "or “Once they are used up: The oldest vanishes”."
    )


def test_a_size_on_the_way_to_another_drops_nothing_for_good(editor):
    text = "size = [4, 4] # small\nblocked = [0, 15] # corners\nextra_lines = [[1, 2, 14]]\n"
    box(editor).fill(text)
    expect_board(editor, 16, blocked=2)
    editor.get_by_label("Rows").fill("1")
    expect(editor.locator("#form-messages")).to_contain_text("off the board: blocked cell 15")
    editor.get_by_label("Rows").fill("12")
    expect(box(editor)).to_have_value(text.replace("[4, 4]", "[4, 12]"))
    expect(editor.locator("#form-messages")).to_be_empty()


@pytest.mark.parametrize("size", [(1280, 800), (390, 720)], ids=["laptop", "phone"])
def test_a_message_is_in_view_of_what_was_typed_in(editor, size):
    editor.set_viewport_size({"width": size[0], "height": size[1]})
    for field, typed, cause in (
        (editor.get_by_label("In a line"), "9", "In a line"),
        (box(editor), "k =", "not valid TOML"),
    ):
        field.click()
        field.fill(typed)
        expect(editor.locator("#problem")).to_contain_text(cause)
        expect(editor.locator("#problem")).to_be_in_viewport(ratio=0.99)
        expect(field).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_work_goes_on_through_a_restart_and_while_the_server_is_down(editor, server):
    editor.get_by_label("House bot").select_option("random")
    box(editor).fill(SIX)
    expect_board(editor, 36)
    server.restart()
    with editor.context.expect_page() as opened:
        press(editor, "Play against")
    expect(opened.value.locator("#board .cell")).to_have_count(36)
    opened.value.close()

    server.stop()
    box(editor).fill(f"{SIX}# More\n")
    editor.get_by_label("Columns").fill("5")
    expect(editor.locator("#form-messages")).to_contain_text("cannot be reached.Your draft is kept")
    server.start()
    editor.reload()
    expect_board(editor, 30)
    assert publish_as(editor, server, "five") == SIX.replace("[6,", "[5,") + "# More\n"


def new_tab(editor, server):
    tab = editor.context.new_page()
    tab.goto(address(server, "/console/editor"))
    return tab


def kept(page):
    """The drafts that would outlast the tabs, oldest first."""
    return page.evaluate("""Object.keys(localStorage).filter((key) => key.startsWith("draft ")).sort()
        .map((key) => JSON.parse(localStorage.getItem(key)).draft.toml)""")


def expect_kept(page, *texts):
    """A tab hears of another's draft a moment late."""
    eventually(lambda: kept(page) == list(texts))


@pytest.mark.slow
def test_each_tab_keeps_its_draft_and_a_later_visit_is_told_and_can_discard_it(editor, server):
    box(editor).fill(SIX)
    second = new_tab(editor, server)
    expect(box(second)).to_have_value(SIX)
    box(second).fill("size = [5, 5]")
    for tab, text in ((editor, SIX), (second, "size = [5, 5]")):
        tab.reload()
        expect(box(tab)).to_have_value(text)
    assert publish_as(second, server, "five") == "size = [5, 5]"
    expect_kept(second, SIX)
    second.close()

    later = new_tab(editor, server)
    expect(box(later)).to_have_value(SIX)
    expect(later.locator("#restored")).to_contain_text("Your unpublished draft of")
    go(editor, "/games")
    confirm(later, "Discard the draft")
    expect_board(later, 9)
    expect_kept(editor)
    expect_board(new_tab(editor, server), 9)


@pytest.mark.slow
@pytest.mark.parametrize("is_away", [False, True], ids=["open", "away"])
def test_a_draft_that_another_tab_took_over_and_changed_is_kept_as_the_older_one(editor, server, is_away):
    box(editor).fill(SIX)
    second = new_tab(editor, server)
    expect(box(second)).to_have_value(SIX)
    if is_away:
        go(editor, "/games")
    box(second).fill("size = [5, 5]")
    if is_away:
        expect_kept(editor, "size = [5, 5]")
        editor.go_back()
    expect_kept(second, SIX, "size = [5, 5]")
    expect(box(new_tab(editor, server))).to_have_value("size = [5, 5]")


@pytest.mark.slow
def test_a_published_draft_does_not_come_back_from_the_tab_that_played_it(editor, server):
    editor.get_by_label("House bot").select_option("random")
    box(editor).fill(SIX)
    with editor.context.expect_page() as opened:
        press(editor, "Play against")
    expect_board(played := opened.value, 36)
    publish_as(editor, server, "six")
    expect_kept(played)
    go(played, "/console/editor")
    expect_board(played, 9)


@pytest.mark.slow
@pytest.mark.parametrize("is_published", [False, True], ids=["discarded", "published"])
def test_a_draft_that_ended_in_another_tab_does_not_come_back_with_its_first(editor, server, is_published):
    box(editor).fill(SIX)
    go(editor, "/games")
    expect_kept(editor, SIX)
    second = new_tab(editor, server)
    expect_board(second, 36)
    if is_published:
        publish_as(second, server, "six")
    else:
        confirm(second, "Discard the draft")
    expect_kept(editor)
    editor.go_back()
    expect(editor.locator("#rules")).to_contain_text("columns")
    assert kept(editor) == []


def test_another_director_does_not_get_the_draft(editor, server):
    box(editor).fill(SIX)
    other = server.account("Other")
    server.direct("appoint", "Other")
    go(editor, "/games")
    log_in(editor, server, other)
    go(editor, "/console/editor")
    expect_board(editor, 9)


def test_a_bad_name_and_a_title_in_use_are_pointed_out(editor, server):
    editor.get_by_label("Name", exact=True).fill("   ")
    press(editor, "Publish")
    expect(editor.locator("#name-problem")).to_have_text("Give the variation a name.")
    editor.get_by_label("Title").fill("gravity")
    editor.get_by_label("Name", exact=True).fill("heavy")
    editor.keyboard.press("Enter")
    expect(editor.get_by_role("dialog")).to_contain_text("Another game has the title gravity")
    assert not (server.variations / "heavy.toml").exists()


@pytest.mark.parametrize(
    ("path", "question"),
    [("", "already a variation called mine"), ("?source=mine&name=mine", "has been changed")],
)
def test_publishing_asks_before_it_overwrites_text_that_the_draft_has_not_seen(
    visitor, server, path, question
):
    install(server, "mine.toml", "k = 2")
    editor = visitor(f"/console/editor{path}", server.director)
    expect(editor.locator("#rules")).to_contain_text("3 columns")
    install(server, "mine.toml", "gravty = true")
    editor.get_by_label("Name", exact=True).fill("mine")
    press(editor, "Publish")
    expect(editor.get_by_role("dialog")).to_contain_text(question)
    assert (server.variations / "mine.toml").read_text(encoding="utf-8") == "gravty = true"
