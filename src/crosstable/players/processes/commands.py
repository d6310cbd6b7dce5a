"""Command lines: those that users give after exec:, and those that start our own processes."""

import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

from crosstable.errors import CrosstableError

# In a Windows path a backslash is only itself.
_ESCAPE = "" if sys.platform == "win32" else "\\"


def read_command(command: str, folder: str | None = None) -> list[str]:
    """Quotes group words, as `shlex.join` writes them. Raises CrosstableError if there is no such program."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", _ESCAPE
    try:
        words = list(reader)
    except ValueError as error:
        raise CrosstableError(f"Cannot read the command {command!r}: {str(error).lower()}.") from None
    if not words:
        raise CrosstableError('Write a command after exec:, as in "exec:node bot.js".')
    find_program(words[0], folder)
    return words


def find_program(word: str, folder: str | None) -> str:
    """Its whole path, since Windows looks neither in the folder nor for .cmd. Raises CrosstableError."""
    typed = word if Path(word).name == word else str(Path(folder or "", word).absolute())
    if found := shutil.which(typed) or shutil.which(f"{typed}.exe"):
        return str(Path(found).absolute())
    hint = "; write a program in this folder as ./NAME, and make it executable"
    raise CrosstableError(f"There is no program {word!r}{hint * Path(word).is_file()}.")


def name_of(words: list[str]) -> str:
    """That of a program in this folder, or else of the script or module that is run, or of the program."""
    program = Path(words[0])
    if program.name != words[0] and program.parent == Path():
        return program.stem
    in_python = False
    for before, word in pairwise(words):
        in_python |= Path(before).name.lower().startswith("py")
        if before == "-m" and in_python:
            return word
        if Path(word).suffix[1:].isalpha():  # What follows the script is its own.
            return Path(word).stem
    return program.stem


def python_running(module: str) -> list[str]:
    """The command that calls a sibling module's `main`. -P keeps users' files from hiding the library's."""
    code = f"import sys; sys.path.append(sys.argv.pop()); from {__package__}.{module} import main; main()"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[3])]
