"""Running a Python file that the user named: a coded variation or a bot."""

import sys
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from crosstable.errors import CrosstableError

PREFIX = "_crosstable_"
# The key under which a module keeps the source that it was run from.
SOURCE = "__crosstable_source__"
# How the file names of Crosstable's frames begin. The second is that of a dataclass's generated methods.
OUR_FILES = (str(Path(__file__).parents[1]), "<string>")
_MOST_CHARACTERS = 400


def run_file(path: Path, source: bytes | None = None) -> ModuleType:
    """A fresh module each time, which hides no other. With a `source`, the file is not read."""
    module = ModuleType(f"{PREFIX}{sha256(bytes(path.resolve())).hexdigest()[:12]}")
    module.__file__ = str(path.absolute())
    run_source(module, read_source(path) if source is None else source, path)
    return module


def read_source(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CrosstableError(f"Cannot read {path}: {error.strerror}.") from None


def run_source(module: ModuleType, source: bytes, typed: Path) -> None:
    """Compiled afresh, since a cached copy can miss a quick edit. Errors name the file as it was typed."""
    sys.modules[module.__name__] = module  # Dataclasses and pickle look their module up here.
    vars(module)[SOURCE] = source
    try:
        exec(compile(source, str(module.__file__), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise CrosstableError(f"{typed} failed to load: {describe_crash(error)}.") from error


def describe_crash(error: BaseException) -> str:
    """The exception, and the innermost line that is the user's own."""
    import traceback

    frames = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if not each.filename.startswith((*OUR_FILES, "<"))
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    message = _shortened(str(error)).rstrip("." if where else ".?")  # The caller ends the sentence.
    return f"{type(error).__name__}: {message}".removesuffix(": ") + where


def _shortened(message: str) -> str:
    return message if len(message) <= _MOST_CHARACTERS else f"{message[:_MOST_CHARACTERS]}…"
