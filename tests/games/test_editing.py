"""The editor's form and board change their own keys in a variation's text, and nothing else."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosstable.errors import VariationError
from crosstable.games.grid.editing import SIDES, edited, form_of
from crosstable.games.grid.writing import to_toml

RING = """\
# A ring
size = [4, 4]  # small
blocked = [
  5,  # upper
  15, # corner
]
extra_lines = [[0, 3, 8], [0, 12]] # odd ones
"""


@pytest.mark.parametrize(
    ("before", "field", "value", "after"),
    [
        ("k = 4 # why\ngravty = true", "wrap", True, "k = 4 # why\ngravty = true\nwrap = true\n"),
        ("K = 4 # why\n", "k", 3, "K = 3 # why\n"),
        ("'On line' = 1\n", "on_line", "mover-loses", "'On line' = \"mover-loses\"\n"),
        ("k = 4\n", "wrap", False, "k = 4\n"),
        ("marks = 3 # few\nk = 3\n", "marks", None, "# few\nk = 3\n"),
        ("title = 'A'\nk = 3\n", "title", "", "k = 3\n"),
        ("# Nothing yet", "rows", 4, "# Nothing yet\nsize = [3, 4]\n"),
        ("", "cell", 4, "blocked = [4]\n"),
        ("blocked = [8, 4] # two\n", "cell", 4, "blocked = [8] # two\n"),
        ("blocked = [8] # one\n", "cell", 4, "blocked = [8, 4] # one\n"),
        ("blocked = 'some'\n", "cell", 4, "blocked = 'some'\n"),
        ("blocked = [4]\nstart_x = [0]\n", "cell_x", 4, "blocked = []\nstart_x = [0, 4]\n"),
        ("start_o = [4]\n", "cell_o", 4, "start_o = []\n"),
        ("k = 4\n", "later_turns", 2, "k = 4\nper_turn = [1, 2]\n"),
        ("per_turn = [2, 3]\n", "first_turn", None, "per_turn = [1, 3]\n"),
        ("size = [4, 3, 2]\n", "grid", "hex", 'size = [5, 5]\ngrid = "hex"\n'),
        ("grid = 'hex'\n", "rows", 7, "grid = 'hex'\nsize = [7, 7]\n"),
        ("Size = '4 x 5'\n", "layers", 2, "Size = [4, 5, 2]\n"),
        ("size = [4, 5, 2]\n", "layers", None, "size = [4, 5]\n"),
        ("blocked = [12]\nsize = [3, 3]\n", "columns", 5, "blocked = [12]\nsize = [5, 3]\n"),
        ("k = 3\n[game]\nx = 1\n", "wrap", True, "k = 3\nwrap = true\n\n[game]\nx = 1\n"),
    ],
)
def test_an_edit_changes_only_its_own_key(before, field, value, after):
    assert edited(before, field, value) == (after, [])


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
@pytest.mark.parametrize("rules", ["Bo's", '\n"""\\ \'\'\'\nk = 2\x1b\x7f"'])
def test_any_text_can_take_the_place_of_another(quotes, rules):
    assert tomllib.loads(edited(f"rules = {quotes}old{quotes}", "rules", rules)[0]) == {"rules": rules}


def test_more_rows_change_nothing_else():
    assert edited(RING, "rows", 6) == (RING.replace("[4, 4]", "[4, 6]"), [])


def test_more_columns_renumber_the_cells():
    text, notes = edited(RING, "columns", 5)
    assert text == RING.replace("[4, 4]", "[5, 4]").replace(" 5,", " 6,").replace("15,", "18,").replace(
        "8], [0, 12", "10], [0, 15"
    )
    assert notes == ["Blocked cells and extra lines keep their places, under their new numbers."]


def test_what_falls_off_the_board_is_named_and_its_comment_stays():
    text, notes = edited(RING, "rows", 3)
    assert tomllib.loads(text) == {"size": [4, 3], "blocked": [5], "extra_lines": [[0, 3, 8]]}
    assert [text.count(f"# {each}") for each in ("A ring", "small", "upper", "corner", "odd ones")] == [1] * 5
    assert notes == [
        "Dropped, as off the board: blocked cell 15.",
        "Dropped, as off the board: extra line [0, 12].",
    ]


def test_a_hex_board_drops_its_corners_and_grows_from_its_centre():
    text, notes = edited("blocked = [0]\nstart_x = [4, 8]\n", "grid", "hex")
    assert notes == ["Dropped, as off the board: blocked cell 0.", "Dropped, as off the board: starting X 8."]
    assert form_of(edited(text, "columns", 5)[0])["start_x"] == (12,)
    assert form_of(edited(text, "columns", 4)[0])["size"] is None


def test_a_comment_beside_a_dropped_line_is_not_doubled():
    text, _ = edited("size = [2, 1]\nextra_lines = [[0], # note\n  [0,1] \n]", "columns", 1)
    assert text.count("# note") == 1


def places(size, cells):
    columns, rows = size[:2]
    return [(cell % columns, cell // columns % rows, cell // (columns * rows)) for cell in cells]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.data(), st.lists(st.integers(1, 4), min_size=3, max_size=3), st.integers(0, 2), st.integers(1, 5))
def test_after_any_resize_the_cells_that_fit_are_where_they_were(data, size, axis, length):
    def written(items):
        gaps = st.sampled_from(["", " ", "\n", " # note\n  "])
        inside = ",".join(f"{data.draw(gaps)}{item}{data.draw(gaps)}" for item in items)
        return f"[{inside}{data.draw(st.sampled_from(['', ','])) if items else ''}{data.draw(gaps)}]"

    def fits(place):
        return place[axis] < length

    cells = st.lists(st.integers(0, size[0] * size[1] * size[2] - 1), unique=True, max_size=4)
    blocked, lines = data.draw(cells), data.draw(st.lists(cells, max_size=3))
    before = (
        f"size = {size}\nblocked = {written(blocked)}\nextra_lines = {written(list(map(written, lines)))}"
    )
    text, notes = edited(before, SIDES[axis], length)
    now = tomllib.loads(text)
    assert places(now["size"], now["blocked"]) == list(filter(fits, places(size, blocked)))
    kept = [places(size, line) for line in lines if all(map(fits, places(size, line)))]
    assert [places(now["size"], line) for line in now["extra_lines"]] == kept
    assert text.count("# note") == before.count("# note")
    assert ("Dropped" in "".join(notes)) == ((len(now["blocked"]), len(kept)) != (len(blocked), len(lines)))


def test_the_form_shows_what_it_can_of_a_refused_game():
    form = form_of("size = '6x5'\nk = 9\nmarks = 'few'\ngravty = true")
    shown = {"columns": 6, "rows": 5, "layers": 1, "size": (6, 5), "k": 9, "marks": None, "gravity": False}
    assert {key: form[key] for key in shown} == shown
    assert (form_of("size = [99, 3]")["columns"], form_of("size = [99, 3]")["size"]) == (99, None)


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("k =", "", "not valid TOML"),
        ("a." * 30_000 + "a=1", "", "8 levels"),
        ("k = 3", "r" * 70_000, "64 KiB"),
    ],
    ids=range(3),
)
def test_an_edit_that_cannot_be_made_is_refused(text, rules, cause):
    with pytest.raises(VariationError, match=cause):
        edited(text, "rules", rules)


def test_a_list_past_its_limit_is_not_renumbered():
    with pytest.raises(VariationError, match="limits are 512"):
        edited(f"blocked = {[4] * 513}", "columns", 1)


def test_a_huge_definition_is_refused_before_it_is_written():
    with pytest.raises(VariationError, match="64 KiB"):
        to_toml({"blocked": [1] * 100_000})
