"""The files that go with a command into the sandbox, or to a cluster."""

import pytest

from crosstable.players.bot_files import portable_command
from tests.league.leagues import write


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        ("java Bot", {"Bot.class", "Bot$1.class", "Helper.class", "book.txt"}),
        ("java -cp out/ada ada.Main", {"out/ada/ada/Main.class"}),
        ("java -cp ./out/bob Main", {"out/bob/Main.class"}),
        ("java -cp . Other", {"Other.class"}),
        ("java -cp .. Absent", set()),
    ],
)
def test_compiled_java_brings_the_classes_that_it_uses(command, taken, tmp_path, monkeypatch):
    files = {"Bot.class": "\x01\x00\x05Bot$1\x01\x00\x06Helper\x07", "Helper.class": "\x08book.txt\x01"}
    empty = ("Bot$1.class", "Other.class", "book.txt", "out/ada/ada/Main.class", "out/bob/Main.class")
    write(tmp_path / "work", files | dict.fromkeys(empty, ""))
    monkeypatch.chdir(tmp_path / "work")
    assert portable_command(command.split(), ())[1].keys() == taken
