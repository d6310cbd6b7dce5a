from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosstable import CrosstableError, load_game
from crosstable.errors import VariationError
from crosstable.games.grid.validation import declare, parse_toml
from crosstable.games.registry import find_game

REFUSALS = {
    "on_lines = 'mover-loses'": "There is no key 'on_lines'; did you mean on_line?",
    "maxmoves = 9": "did you mean max_moves?",
    "# Nothing yet": "The definition is empty",
    "zzz = 1": "choose from format, title",
    "on_line = 'loses'": "on_line: input should be 'mover-wins', 'mover-loses' or 'first-wins'",
    "k = true": "not a true or false setting",
    "k = 2.5": "Wrong value for k",
    "k = 1": "k must be from 2 to 32",
    "size = 4": "Write size as",
    "size = [4]": "Write size as",
    "rows = 4": "did you mean size?",
    "blocked = 4": "Write blocked as a list",
    "blocked = [[1, 1]]": "Write blocked as a list",
    "extra_lines = [0, 2, 6, 8]": "Write extra_lines as a list of lists",
    "size = [0, 3]": "at least 1",
    "[game]\nk = 3": "Remove the heading [game]",
    "k = 3\nK = 2": "given twice",
    "on_line = mover-loses": "not valid TOML",
    "k = " + "9" * 5000: "not valid TOML",
    "size = " + "[" * 5000: "nested too deeply",
    "format = 2": "needs a newer Crosstable",
    "hexagons = true\nFormat = 2": "needs a newer Crosstable",
    "blocked = [9]": "blocked names cell 9, but this board's cells are 0 to 8",
    "extra_lines = [[0, 0]]": "names a cell twice",
    "extra_lines = [[]]": "has no cells",
    # No possible line
    "k = 4": "every line of k = 4 is too long to fit",
    "blocked = [0, 4, 8]": "every line of k = 3 is blocked",
    "marks = 2\nthen = 'vanish'\nmax_moves = 20": "a line takes 3 marks, but marks = 2",
    "max_moves = 4": "takes 5 moves to make one, but max_moves = 4",
    "size = [4, 1]": "only 4 cells are open",
    "gravity = true\nblocked = [0, 1, 2]": "where no mark can fall",
    # Cycles
    "marks = 3\nthen = 'vanish'": "can repeat positions for ever: set max_moves",
    "marks = 3\nthen = 'slide'": "can repeat positions for ever: set max_moves",
    # Contradictions
    "marks = 3": "marks needs a then",
    "then = 'slide'": "then needs marks",
    "marks = 3\nthen = 'slide'\nsymbols = 'either'": 'marks needs symbols = "own"',
    "marks = 3\nthen = 'vanish'\ngravity = true": "marks cannot go with gravity",
    "steps = 'lines'": 'steps needs then = "slide"',
    # Limits
    "size = [23, 23]": "past the limit of 512 cells, 32 to a side",
    "size = [33, 1]": "past the limit",
    "size = [1000000000, 1000000000, 1000000000]": "past the limit",
    "max_moves = 1001": "from 1 to 1000",
    f"title = '{'t' * 61}'": "longer than 60 characters",
    f"rules = '{'r' * 10_001}'": "longer than 10,000 characters",
    f"extra_lines = {[[0, 1]] * 501}": "500 extra_lines",
    "#" * 65_537: "limit of 64 KiB",
}


@pytest.mark.parametrize("text", REFUSALS, ids=lambda text: text[:40])
def test_a_refusal_names_its_cause(text):
    with pytest.raises(VariationError) as refusal:
        parse_toml("mine", text)
    assert REFUSALS[text] in str(refusal.value)


def test_spelling_that_leaves_no_doubt_is_forgiven():
    typed = parse_toml("mine", 'Size = "4 x 4"\nON-LINE =\xa0"Mover Loses"')
    assert typed == declare("mine", {"size": [4, 4], "on_line": "mover-loses"})


def test_a_file_from_windows_is_read(tmp_path):
    (tmp_path / "mine.toml").write_bytes("\ufefftitle = 'Caf\u00e9'\r\nk = 2\r\n".encode())
    game = load_game(tmp_path / "mine.toml")
    assert (game.title, game.board.k) == ("Caf\u00e9", 2)


def test_a_file_gives_its_game_the_name_that_a_server_would(tmp_path):
    (tmp_path / "Big_One.toml").write_text("size = [4, 4]")
    assert load_game(tmp_path / "Big_One.toml").name == "big-one"


@pytest.mark.parametrize(
    ("file", "typed", "advice"),
    [("mine.toml", "mine", "did you mean mine.toml"), ("mine.toml.txt", "mine.toml.txt", "rename it")],
)
def test_a_file_that_was_nearly_named_is_pointed_out(tmp_path, monkeypatch, file, typed, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / file).write_text("k = 2")
    with pytest.raises(VariationError, match=advice):
        load_game(typed)


def test_a_file_that_is_not_utf8_says_so(tmp_path):
    (tmp_path / "mine.toml").write_text("k = 2", encoding="utf-16")
    with pytest.raises(CrosstableError, match="not UTF-8"):
        load_game(tmp_path / "mine.toml")


def test_only_what_affects_play_tells_games_apart():
    assert declare("mine", {"title": "A", "k": 3}) == declare("mine", {})
    assert declare("mine", {"k": 2}).start().key != declare("mine", {}).start().key


def test_an_extra_line_wins_and_a_mark_rests_on_a_blocked_cell():
    position = declare("mine", {"extra_lines": [[0, 8]]}).start().play(0).play(4).play(8)
    assert (position.outcome.winner, position.outcome.line) == (0, (0, 8))
    assert str(declare("mine", {"gravity": True, "blocked": [7]}).start().play(1)) == "....x..#."


def test_the_rules_text_of_classic():
    assert load_game("classic").rules == (
        "The board has 3 columns and 3 rows. The first player places X and the second O, one mark a turn, "
        "on an empty cell. A line is 3 of the same symbol in a row, a column or a diagonal. "
        "Whoever completes a line wins. A full board without a line is a draw."
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("misere", "completes a line loses"),
        ("wild", "chooses to place X or O"),
        ("notakto", "Both players place X"),
        ("torus", "go on from the opposite one"),
        ("cube", "3 layers"),
        ("gravity", "dropped into a column"),
        ("order-and-chaos", "without a line wins for the second player"),
        ("slide", "4 marks on the board must instead slide"),
        ("slide", "cannot move loses"),
        ("three-mens-morris", "next to it along a line"),
        ("vanishing", "loses the oldest"),
        ("vanishing", "drawn after move 30"),
    ],
)
def test_the_rules_text_states_each_difference(name, words):
    assert words in load_game(name).rules
    assert words not in load_game("classic").rules


DEFINITIONS = st.fixed_dictionaries(
    {"size": st.lists(st.integers(2, 4), min_size=2, max_size=3), "k": st.integers(2, 3)},
    optional={
        "wrap": st.booleans(),
        "blocked": st.lists(st.integers(0, 5), max_size=2, unique=True),
        "gravity": st.booleans(),
        "symbols": st.sampled_from(["own", "either", "shared"]),
        "on_line": st.sampled_from(["mover-loses", "first-wins"]),
        "on_no_move": st.sampled_from(["stuck-loses", "second-wins"]),
    },
)
MOVING_MARKS = st.fixed_dictionaries(
    {
        "marks": st.integers(2, 4),
        "then": st.sampled_from(["slide", "vanish"]),
        "max_moves": st.integers(5, 40),
    }
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(DEFINITIONS, st.just({}) | MOVING_MARKS)
def test_an_accepted_definition_ends_and_comes_back_from_its_spec(values, moving):
    try:
        game = declare("mine", values | moving)
    except VariationError:
        return
    assert find_game(game.spec) == game
    position, random = game.start(), Random(0)
    for _ in range(game.max_moves or len(game.board.cells)):
        if position.outcome is None:
            position = position.play(random.choice(position.legal_moves))
    assert position.outcome is not None
    assert [cell for cell, symbol in enumerate(str(position)) if symbol == "#"] == sorted(game.board.blocked)
