"""The folders that hold what each release stored, said and offered. They are never edited."""

import json
from pathlib import Path

import pytest

from crosstable.players.quiet import QuietPlayer


def _numbers(version):
    return [*map(int, version.split("."))]


FOLDER = Path(__file__).with_name("frozen")
RELEASES = sorted(FOLDER.glob("*.*"), key=lambda folder: _numbers(folder.name))
# Sentences may be reworded.
_PROSE = {"text", "message", "verdict", "rules", "description", "label"}
GRADED_LEAGUE = (
    "league kuhn class --class-list class.csv --rubric rubric.toml --games 2 "
    "--move-time 60 --start-time 60 --out out --json"
)

of_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def each_file(pattern):
    """Those of all releases. A test of what no release has yet is skipped."""
    files = {
        file.relative_to(FOLDER).as_posix(): file for each in RELEASES for file in sorted(each.glob(pattern))
    }
    return pytest.mark.parametrize("file", files.values(), ids=files)


class Caller(QuietPlayer):
    """The opponent in the transcript of Kuhn poker."""

    def ask_move(self, state, legal_moves):
        return "bet"


def postgresql_folder(release):
    return FOLDER / "postgresql" / release.name


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def lost(old, new, path=""):
    """The places at which `new` no longer says what `old` did. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        missing = [f"{path}/{key}" for key in old.keys() - new.keys()]
        shared = sorted(old.keys() & new.keys() - _PROSE)
        return missing + [each for key in shared for each in lost(old[key], new[key], f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for n, item in enumerate(old) for each in lost(item, new[n], f"{path}/{n}")]
    return [] if old == new else [path or "/"]
