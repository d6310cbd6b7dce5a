"""Running a Python file that the user named: a coded variation or a bot."""

import sys
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from crosstable.errors import CrosstableError

_MOST_CHARACTERS = 400


def run_file(path: Path) -> ModuleType:
    """A fresh module each time. Compiled from source, since a cached copy can miss a quick edit."""
    module = ModuleType(f"_crosstable_{sha256(bytes(path.resolve())).hexdigest()[:12]}")
    module.__file__ = str(path)
    try:
        source = path.read_bytes()
    except OSError as error:
        raise CrosstableError(f"Cannot read {path}: {error.strerror}.") from None
    sys.modules[module.__name__] = module  # Dataclasses and pickle look their module up here.
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise CrosstableError(f"{path} failed to load: {describe_crash(error)}.") from error
    return module


def describe_crash(error: BaseException) -> str:
    """The exception, and the innermost line that is the user's own."""
    import traceback

    ours = str(Path(__file__).parents[1])
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(ours)
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    message = _shortened(str(error)).rstrip("." if where else ".?")  # The caller ends the sentence.
    return f"{type(error).__name__}: {message}".removesuffix(": ") + where


def _shortened(message: str) -> str:
    return message if len(message) <= _MOST_CHARACTERS else f"{message[:_MOST_CHARACTERS]}…"
