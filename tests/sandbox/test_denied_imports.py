from dataclasses import replace

import pytest

from crosstable import CrosstableError, Limits, play
from crosstable.cli.options import denied_modules
from crosstable.players.faults import faults_in
from crosstable.players.kinds import all_bots
from crosstable.sandbox.imports import HOUSE_MODULES
from tests.players.processes import EXAMPLES, PATIENT, write_bot
from tests.support.sandbox import SANDBOXED

LOOKS = f"""
import gc, pathlib, sys, crosstable
top, names = pathlib.Path(crosstable.__file__).parents[1], {HOUSE_MODULES}
loaded = [each for each in gc.get_objects() if isinstance(each, type) and each.__module__ in names]
paths = [top.joinpath(*name.split(".")) for name in names]
files = [each for path in paths for each in [*path.glob("*"), *path.parent.glob(f"{{path.name}}.py")]]
files += [each for path in paths for each in path.parent.glob(f"__pycache__/{{path.name}}.*")]
print(bool(loaded), bool(files))
return legal_moves[0]
"""


def played(tmp_path, body, limits, denied=HOUSE_MODULES):
    return play("classic", [write_bot(tmp_path, body), "random"], limits=replace(limits, denied=denied))


@pytest.mark.parametrize("limits", [PATIENT, SANDBOXED], ids=["plain", "sandboxed"])
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("from crosstable.search import best_move", "crosstable.search"),
        ("from crosstable import search", "crosstable.search"),
        ("from crosstable import Learner", "crosstable.players.learner"),
        ("import numpy.linalg", "numpy"),
        ("import ctypes", "ctypes"),
    ],
)
def test_a_denied_import_is_explained(tmp_path, limits, line, name):
    (fault,) = faults_in(played(tmp_path, line, limits, (*HOUSE_MODULES, "numpy", "ctypes")))
    assert fault.detail.startswith(f"ImportError: {name} is not allowed here: bots must play without it")


@pytest.mark.parametrize(("limits", "found"), [(PATIENT, "False True"), (SANDBOXED, "False False")])
def test_the_house_is_not_in_memory_nor_in_the_sandbox_on_disk(tmp_path, limits, found):
    assert played(tmp_path, LOOKS, limits).output[0].printed == f"{found}\n"


@pytest.mark.parametrize(("game", "file"), [("truckin", "trucker.py"), ("pig", None)])
def test_other_kinds_of_game_need_nothing_that_is_denied(tmp_path, game, file):
    bot = str(EXAMPLES / file) if file else write_bot(tmp_path, "return self.random.choice(legal_moves)")
    assert faults_in(play(game, [bot, bot], seed=1, limits=replace(SANDBOXED, denied=HOUSE_MODULES))) == []


def test_a_bot_can_still_import_everything_else_with_a_star(tmp_path):
    bot = write_bot(tmp_path, "return legal_moves[0]", before="from crosstable import *")
    assert faults_in(play("classic", [bot, "random"], limits=replace(SANDBOXED, denied=HOUSE_MODULES))) == []


def test_every_house_bot_is_denied():
    assert {each.__module__ for bots in all_bots() for each in bots.house.values()} <= {*HOUSE_MODULES}


def test_what_is_typed_after_deny(capsys):
    assert denied_modules(["House, numpy", "nunpy json"]) == (*HOUSE_MODULES, "numpy", "nunpy", "json")
    assert capsys.readouterr().err == "nunpy is denied, but no module of that name is installed here.\n"
    assert denied_modules(["nothing"]) == ()


def test_the_standard_library_is_denied_to_the_bot_but_not_to_what_it_imports(tmp_path):
    body = "import logging, statistics\nfrom os import path"
    (fault,) = faults_in(played(tmp_path, body, PATIENT, ("threading", "random", "traceback", "os.path")))
    assert (
        fault.detail
        == "ImportError: os.path is not allowed here: bots must play without it (bot.py, line 6)."
    )


@pytest.mark.parametrize("name", ["scikit-learn", "", "../x", "crosstable", "crosstable.serach"])
def test_what_cannot_be_denied_is_refused(name):
    with pytest.raises(CrosstableError, match="Cannot deny"):
        Limits(denied=(name,))


@pytest.mark.slow
def test_a_bot_that_may_search_does_not_compile_the_search_again(tmp_path):
    body = "move = best_move(self.position, simulations=50)\nprint('compiled', compiled)\nreturn move"
    before = (
        "from numba.core import event\nfrom crosstable.search import best_move, warm_up\n"
        "with event.install_recorder('numba:compile') as recorder:\n    warm_up()\n"
        "compiled = len(recorder.buffer)\n"
    )
    record = play("classic", [write_bot(tmp_path, body, before), "random"], limits=SANDBOXED)
    assert (faults_in(record), record.output[0].printed) == ([], "compiled 0\n")
