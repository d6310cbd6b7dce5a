"""The folders that hold what each release stored, said and offered. They are never edited."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("frozen")
RELEASES = sorted(FOLDER.glob("*.*"))
# Sentences may be reworded.
_PROSE = {"text", "message", "verdict", "rules", "description", "label"}

of_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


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
