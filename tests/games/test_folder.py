import os
import subprocess
import sys
import tomllib

import pytest

from crosstable import CrosstableError, Record, load_game, play
from crosstable.games.folder import VariationFolder
from crosstable.games.grid.validation import parse_toml
from crosstable.games.grid.writing import to_toml
from crosstable.games.registry import RESERVED_NAMES, game_names, is_shipped
from crosstable.games.spec import GameSpec
from tests.support.games import BOARD_GAMES
from tests.support.servers import PATIENCE

IMPORTS = "from crosstable import Game, Outcome, Position\n"


def coded(name="mine", body="pass", arguments=""):
    game = f"game = Game({name!r}, Mine, rules='Mine.', {arguments})"
    return f"{IMPORTS}class Mine(Position):\n    {body}\n{game}\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "variations").mkdir()
    return VariationFolder(tmp_path / "variations", PATIENCE)


def put(folder, name, text):
    (folder.path / name).write_text(text, encoding="utf-8")
    return folder.scan()


def test_a_missing_folder_offers_the_shipped_games_and_is_made_by_a_publish(tmp_path):
    folder = VariationFolder(tmp_path / "not" / "yet")
    assert (tuple(folder.games), folder.problems) == (game_names(), {})
    assert folder.publish("My Game", "wrap = true").name == "my-game"
    assert VariationFolder(folder.path).source("my-game") == "format = 1\nwrap = true"


def test_new_edited_and_removed_files_are_followed(folder):
    assert put(folder, "Big One.TOML", "size = [4, 4]")
    assert folder.games["big-one"].board.size == (4, 4)
    path = folder.path / "Big One.TOML"
    before = path.stat()
    path.write_text("size = [5, 5]")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.scan()
    assert folder.games["big-one"].board.size == (5, 5)
    path.unlink()
    assert folder.scan()
    assert "big-one" not in folder.games


def test_unchanged_files_are_not_loaded_again(folder, capsys):
    put(folder, "good.py", coded() + "print('good')")
    put(folder, "bad.py", "print(1, file=open(__file__ + '.runs', 'a'), flush=True); 1 / 0")
    put(folder, "huge.toml", "#" * 70_000)
    assert not folder.scan()
    assert capsys.readouterr().out.split() == ["good"]
    assert (folder.path / "bad.py.runs").read_text() == "1\n"


@pytest.mark.parametrize(
    "text",
    ["while True: pass", coded(body="def moves(self):\n        while True: pass")],
    ids=["import", "moves"],
)
def test_an_endless_loop_is_stopped_and_reported(folder, text):
    folder = VariationFolder(folder.path, trial_seconds=0.5)
    put(folder, "loop.py", text)
    assert "look for an endless loop" in folder.problems["loop.py"]
    assert tuple(folder.games) == game_names()


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("a.toml", "gravety = true", "did you mean gravity?"),
        ("a.toml", "#" * 70_000, "a.toml is larger than the limit of 64 KiB."),
        ("classic.toml", "k = 2", "comes with Crosstable"),
        ("caf\u00e9.toml", "k = 2", "letters a to z"),
        ("sound.toml.txt", "k = 2", "Rename it to sound.toml."),
        ("a.py.TXT", coded(), "Rename it to a.py."),
        ("a.py", "def", "SyntaxError"),
        ("a.py", "import sys\nsys.exit(3)", "SystemExit: 3 (a.py, line 2)"),
        ("a.py", "import os\nos._exit(0)", "ended the process"),
        ("a.py", "game = 'chess'", "must set a variable game"),
        ("a.py", coded("ultimate"), "comes with Crosstable"),
        ("a.py", coded("../up"), "letters a to z"),
        ("a.py", coded(None, arguments="title='T'"), "must be strings"),
        ("a.py", coded(arguments="size=(999, 999)"), "past the limit"),
        (
            "a.py",
            coded(body="def judge(self, mover): 1 / 0"),
            "ZeroDivisionError: division by zero (a.py, line 3)",
        ),
        ("a.py", coded(body="def judge(self, mover): return 'x'"), "must return an Outcome"),
        ("a.py", coded(body="def moves(self): return []"), "no legal move"),
        ("a.py", coded(body="def moves(self): return [(0, 1)]"), "moves gave (0, 1)"),
        ("a.py", coded(body="def after(self, move): return self"), "set max_moves"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_reported_and_harms_nothing_else(folder, file, text, problem):
    put(folder, "sound.toml", "wrap = true")
    games = folder.games
    put(folder, file, text)
    assert list(folder.problems) == [file]
    assert problem in folder.problems[file]
    assert str(folder.path) not in folder.problems[file]
    assert folder.games == games
    (folder.path / file).unlink()
    folder.scan()
    assert folder.problems == {}


def test_a_file_saved_as_text_is_reported_once_and_is_kept_when_removed(folder):
    assert put(folder, "a.py.txt", coded())
    assert not folder.scan()
    folder.remove("a.py.txt")
    assert (folder.problems, (folder.path / "a.py.txt.removed").read_text()) == ({}, coded())


def test_other_files_are_left_alone(folder):
    for name in ("notes.txt", ".#draft.toml", "_helpers.py"):
        assert not put(folder, name, "not a game")


def test_a_name_stays_with_the_file_that_had_it_first(folder):
    put(folder, "z.py", coded("mine"))
    put(folder, "mine.toml", "k = 2")
    assert folder.games["mine"].rules == "Mine."
    assert folder.problems == {"mine.toml": "The name mine is taken by z.py."}


def test_records_are_judged_by_their_own_rules_after_an_edit(folder, tmp_path):
    play(folder.publish("mine", "size = [4, 4]"), ["random", "random"], seed=1).save(tmp_path / "old.json")
    folder.publish("mine", 'on_line = "mover-loses"')
    record = Record.load(tmp_path / "old.json")
    record.verify(folder.find(record.game))
    assert folder.find(record.game).board.size == (4, 4)
    assert folder.games["mine"].board.size == (3, 3)


def test_an_edit_under_the_same_version_gets_a_warning(folder, caplog):
    put(folder, "mine.py", coded())
    put(folder, "mine.py", coded(arguments="version=2"))
    put(folder, "other.py", coded("other"))
    assert not caplog.text
    put(folder, "mine.py", coded(body="pass  # Edited.", arguments="version=2"))
    assert "mine.py was saved again, and is still version 2" in caplog.text


def test_an_earlier_coded_version_is_still_found(folder):
    put(folder, "mine.py", coded())
    first = folder.games["mine"]
    put(folder, "mine.py", coded(arguments="version=2"))
    assert folder.games["mine"].version == 2
    assert folder.find(first.spec) is first
    assert folder.find(GameSpec("mine", 3, (3, 3))) is None
    assert folder.find(load_game("sos").spec) is load_game("sos")


@pytest.mark.parametrize(
    "name",
    ["", "..", "../up", "a/b", "a\\b", "/top", "bot.py", "a\0", ".hidden", "c:", "nul", "x" * 41, "classic"],
)
def test_an_unsafe_or_taken_name_writes_and_removes_nothing(folder, tmp_path, name):
    (tmp_path / "up.toml").write_text("k = 3")
    with pytest.raises(CrosstableError, match="name"):
        folder.publish(name, "k = 2")
    with pytest.raises(CrosstableError):
        folder.remove(name)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["up.toml", "variations"]
    assert (tmp_path / "up.toml").read_text() == "k = 3"


@pytest.mark.parametrize("text", ["k = 9", "k =", "#" * 70_000, 'title = "\ud800"'], ids=range(4))
def test_a_refused_edit_keeps_the_old_file(folder, text):
    folder.publish("mine", "format = 1\nk = 2")
    with pytest.raises(CrosstableError):
        folder.publish("mine", text)
    assert [path.read_text() for path in folder.path.iterdir()] == ["format = 1\nk = 2"]


def test_publishing_mends_a_broken_file_in_place(folder):
    put(folder, "My_Game.toml", "k = 9")
    assert folder.source("my-game") == "k = 9"
    folder.publish("my-game", "k = 2\r\nwrap = true\r\n")
    assert ([path.name for path in folder.path.iterdir()], folder.problems) == (["My_Game.toml"], {})
    folder.remove("my-game")
    assert not any(folder.path.iterdir())
    assert "my-game" not in folder.games


def test_code_is_never_shown_replaced_or_removed(folder):
    put(folder, "mine.py", coded())
    assert folder.source("mine") is folder.source("sos") is None
    with pytest.raises(CrosstableError, match=r"coded variation in mine\.py"):
        folder.publish("mine", "k = 2")
    with pytest.raises(CrosstableError, match="only a published variation"):
        folder.remove("mine")
    assert [path.name for path in folder.path.iterdir()] == ["mine.py"]


@pytest.mark.parametrize("name", [name for name in BOARD_GAMES if load_game(name).spec.definition])
def test_a_declared_game_survives_both_ways_through_the_editor(folder, name):
    game = load_game(name)
    assert parse_toml(name, folder.source(name)).spec == game.spec
    assert parse_toml(name, to_toml(game.spec.definition)).spec == game.spec


def test_a_form_becomes_a_short_file():
    form = {"title": "", "size": [4, 4], "k": 3, "wrap": True, "marks": None, "blocked": []}
    assert to_toml(form) == "format = 1\nsize = [4, 4]\nwrap = true\n"
    assert tomllib.loads(to_toml({"rules": 'Say "hi"\nk = 2'}))["rules"] == 'Say "hi"\nk = 2'
    with pytest.raises(CrosstableError, match="A value must be"):
        to_toml({"size": [None, 3]})


def test_a_state_game_comes_with_its_settings_and_its_code(folder):
    text = folder.code("pig").replace('"pig"', '"hog"')
    put(folder, "any_name.py", text)
    short = folder.games["hog"].configured({"goal": 7, "seats": 3})
    assert folder.find(short.spec).start(3).game.settings == {"goal": 7}
    assert (folder.code("hog"), folder.source("hog"), is_shipped(short)) == (text, None, False)
    assert folder.code("classic") is folder.code("truckin") is folder.code("nothing") is None


LATER_GAMES = [name for name in game_names() if name not in RESERVED_NAMES]


@pytest.mark.parametrize("name", LATER_GAMES)
def test_a_halls_own_declared_game_keeps_a_name_that_was_shipped_later(folder, name):
    shipped = load_game(name)
    with pytest.raises(CrosstableError, match="comes with Crosstable"):
        folder.publish(name, "k = 2")
    put(folder, f"{name}.toml", "k = 2")
    assert (folder.games[name].board.k, folder.problems, folder.code(name)) == (2, {}, None)
    assert folder.unchanged(name) is folder.games[name]
    assert folder.find(shipped.spec) == shipped
    put(folder, f"{name}.toml", "k = ")
    assert folder.unchanged(name) is folder.games.get(name) is None
    assert folder.publish(name, "wrap = true") == folder.games[name] != shipped
    folder.remove(name)
    assert folder.unchanged(name) is folder.games[name] is shipped


@pytest.mark.parametrize("name", ["reversi", "phantom"])
def test_so_does_a_coded_one_and_its_logs_are_never_judged_by_the_shipped_rules(folder, name):
    put(folder, "old.py", text := coded(name, arguments="size=(8, 8)"))
    own = folder.games[name]
    assert (own.rules, folder.code(name), is_shipped(own), own == load_game(name)) == (
        "Mine.",
        text,
        False,
        False,
    )
    assert folder.find(own.spec) is own
    assert folder.find(load_game(name).spec) is load_game(name)
    assert VariationFolder(folder.path / "elsewhere").find(own.spec) is None


@pytest.mark.parametrize("name", ["reversi", "kuhn"])
def test_a_copy_of_a_shipped_game_needs_a_name_of_its_own(folder, name):
    put(folder, f"{name}.py", folder.code(name))
    assert "comes with Crosstable" in folder.problems[f"{name}.py"]
    assert folder.games[name] is load_game(name)


def test_a_package_keeps_such_a_name_too_and_can_offer_a_state_game(folder, tmp_path):
    (tmp_path / "old.py").write_text(coded("pig"))
    (tmp_path / "new.py").write_text(folder.code("pig").replace('"pig"', '"hog"'))
    (metadata := tmp_path / "old-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: old\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[crosstable.games]\npig=old:game\nhog=new:game\n")
    script = """
from crosstable.games.coded.pig import game as shipped
from crosstable.games.registry import *
own, hog = load_game("pig"), load_game("hog", goal=5)
print(own.rules, find_game(own.spec) is own, find_game(shipped.spec) is shipped, game_names().count("pig"))
print(find_game(hog.spec).settings, installation_problems())
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.splitlines() == ["Mine. True True 1", "{'goal': 5} {}"]
