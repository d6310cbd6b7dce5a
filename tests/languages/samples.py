"""Students' submissions, made from the starter bots."""

import re
from pathlib import Path

import crosstable
from tests.support.commands import require

STARTERS = Path(crosstable.__file__).parent / "players" / "languages" / "starters"
TOOLS = {"bot.js": "node", "Bot.java": "javac", "bot.c": "cc", "bot.cpp": "c++"}
_CHOICE = re.compile(r"return (random\.choice|turn\.legal|turn->legal).*")


def starter(name, body=None, before=""):
    """`body` replaces that of the function that the student writes."""
    if name in TOOLS:
        require(TOOLS[name])
    source = (STARTERS / name).read_text()
    return before + (_CHOICE.sub(lambda _: body, source, count=1) if body else source)


def as_files(files):
    return {name: each if isinstance(each, bytes) else each.encode() for name, each in files.items()}
