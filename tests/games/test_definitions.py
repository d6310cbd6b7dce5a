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
    "on_line = 'loses'": "`on_line` must be 'mover-wins', 'mover-loses' or 'first-wins'",
    "k = true": "not a true or false setting",
    "k = 2.5": "`k` must be a whole number",
    "k = 1": "`k` must be from 2 to 32",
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
    "blocked = [9]": "`blocked` names cell 9, but this board's cells are 0 to 8",
    "extra_lines = [[0, 0]]": "names a cell twice",
    "extra_lines = [[]]": "has no cells",
    # No possible line
    "k = 4": "with `k = 4`, every line is too long to fit",
    "blocked = [0, 4, 8]": "every line is blocked",
    "marks = 2\nthen = 'vanish'\nmax_moves = 20": "a line takes 3 marks, but `marks` is 2",
    "max_moves = 4": "takes 5 moves to make one; `max_moves` is 4",
    "size = [4, 1]": "only 4 cells are open",
    "gravity = true\nblocked = [0, 1, 2]": "where no mark can fall",
    # Cycles
    "marks = 3\nthen = 'vanish'": "can repeat positions for ever: set `max_moves`",
    "marks = 3\nthen = 'slide'": "can repeat positions for ever: set `max_moves`",
    # Contradictions
    "marks = 3": 'With `marks`, choose `then = "slide"` or',
    "then = 'slide'": "`then` needs a number for `marks`",
    "marks = 3\nthen = 'slide'\nsymbols = 'either'": '`marks` needs `symbols = "own"`',
    "marks = 3\nthen = 'vanish'\ngravity = true": "`marks` cannot go with `gravity`",
    "steps = 'lines'": '`steps = "lines"` needs `then = "slide"`',
    "grid = 'hex'\nsize = [4, 4]": "the same odd number of columns and rows",
    "grid = 'hex'\nsize = [3, 3, 3]": "and no layers",
    "grid = 'hex'\ngravity = true": "hex board cannot go with `gravity`",
    "grid = 'hex'\nwrap = true": "hex board cannot go with `wrap`",
    "grid = 'hex'\nstart_o = [0]": "`start_o` names cell 0, which is off the hex board",
    "grid = 'round'": "`grid` must be 'square' or 'hex'",
    "hex = true": "did you mean grid?",
    "exact = true\nwrap = true": "`exact` cannot go with `wrap`",
    "losing_k = 3": "less than `k`, which is 3",
    "losing_k = 0": "`losing_k` must be at least 2",
    "losing_k = 2\non_line = 'mover-loses'": '`losing_k` needs `on_line = "mover-wins"`',
    "per_turn = 2": "Write per_turn as",
    "per_turn = [1, 2, 2]": "Write per_turn as",
    "per_turn = [1, 0]": "`per_turn` must be from 1",
    "per_turn = [1, 2]\nmarks = 3\nthen = 'slide'": "`per_turn` cannot go with `marks`",
    "per_turn = [1, 2]\nmax_moves = 4": "takes 5 moves to make one",
    "swap = true\nsymbols = 'shared'": '`swap` needs `symbols = "own"`',
    "swap = true\nstart_o = [4]": "`swap` cannot go with `start_o`",
    "swap = true\nmarks = 3\nthen = 'slide'": "`swap` cannot go with `marks`",
    "swap = true\non_line = 'first-wins'": '`swap` cannot go with `on_line = "first-wins"`',
    "swap = true\non_no_move = 'second-wins'": '`swap` cannot go with `on_no_move = "second-wins"`',
    # Starting marks
    "start_x = 4": "Write start_x as a list",
    "start_x = [9]": "`start_x` names cell 9",
    "start_x = [4]\nstart_o = [4]": "Cell 4 is in both `start_x` and `start_o`",
    "start_o = [4]\nblocked = [4]": "Cell 4 is in both `blocked` and `start_o`",
    "start_o = [0, 1, 2]": "`start_o` already makes a line, on 0, 1 and 2",
    "start_x = [0, 4]\nlosing_k = 2": "already makes a losing run, on 0 and 4",
    "start_x = [4]\ngravity = true": "cell 4, where a mark would float",
    "start_x = [0, 1, 3, 8]\nmarks = 3\nthen = 'slide'": "`start_x` has 4 cells, but `marks` is 3",
    "size = [3, 1]\nstart_x = [0]\nstart_o = [1]": "starting marks are in the way",
    "start_x = [0, 1, 3]\nstart_o = [2, 4]\nblocked = [6]\nmarks = 3\nthen = 'slide'": "first player no move",
    # Limits
    "size = [23, 23]": "past the limit of 512 cells, 32 to a side",
    "size = [33, 1]": "past the limit",
    "size = [1000000000, 1000000000, 1000000000]": "past the limit",
    "max_moves = 1001": "from 1 to 1000",
    f"title = '{'t' * 61}'": "longer than 60 characters",
    f"rules = '{'r' * 10_001}'": "longer than 10,000 characters",
    f"extra_lines = {[[0, 1]] * 501}": "500 `extra_lines`",
    "#" * 65_537: "limit of 64 KiB",
    "a." * 32_000 + "a=1": "the limit is 8 levels",
    "'a' . \"#\".\xa0" * 4_000 + "a=1": "the limit is 8 levels",
    "[" + "a." * 16_000 + "a]": "the limit is 8 levels",
    'rules = """\\""""" # "\n' + "a." * 9 + "a=1": "the limit is 8 levels",
    "k = " + "{a=" * 9 + "1" + "}" * 9: "the limit is 8 levels",
    "size = '1" + " " * 65_000 + "1'": "Write size as",
    "z" * 65_000 + "=1": f"There is no key '{'z' * 50}';",
}


@pytest.mark.parametrize("text", REFUSALS, ids=lambda text: text[:40])
def test_a_refusal_names_its_cause(text):
    with pytest.raises(VariationError) as refusal:
        parse_toml("mine", text)
    assert REFUSALS[text] in str(refusal.value)


def test_spelling_that_leaves_no_doubt_is_forgiven():
    typed = parse_toml("mine", 'Size = "4 x 4"\nON-LINE =\xa0"Mover Loses"')
    assert typed == declare("mine", {"size": [4, 4], "on_line": "mover-loses"})


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_texts_and_comments_are_no_nesting(quotes):
    prose = "a." * 20 + "[{" * 20
    assert parse_toml("mine", f"# it's {prose}\nrules = {quotes}{prose}{quotes} # {prose}").rules == prose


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
