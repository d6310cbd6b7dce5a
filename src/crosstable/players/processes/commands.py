"""Command lines: those that users give after exec:, and those that start our own processes."""

import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

from crosstable.errors import CrosstableError

# Options whose values are not the bot, though they look like it.
_JAVA_PATHS = ("-cp", "-classpath", "--class-path", "-p", "--module-path", "--add-modules", "--source")
_PRELOADS = ("-r", "--require", "--import", "--loader", "--env-file", "--config", "--with-requirements")


def split_command(command: str) -> list[str]:
    """Quotes group words, as `shlex.join` writes them."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = (
        True,
        "",
        "" if sys.platform == "win32" else "\\",
    )
    try:
        return list(reader)
    except ValueError as error:
        raise CrosstableError(f"Cannot read the command {command!r}: {str(error).lower()}.") from None


def read_command(command: str, folder: str | None = None) -> list[str]:
    """Its words. Raises CrosstableError if there is no such program."""
    if not (words := split_command(command)):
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
    if program.stem.lower() == "java":
        return _java_name(words[1:]) or program.stem
    in_python = False
    for before, word in pairwise(words):
        in_python |= Path(before).name.lower().startswith("py")
        if before == "-m" and in_python:
            return word
        # What follows the script is its own.
        if Path(word).suffix[1:].isalpha() and not word.startswith("-") and before not in _PRELOADS:
            return Path(word).stem
    return program.stem


def _java_name(arguments: list[str]) -> str | None:
    """The main class without its package, or the jar or the source file."""
    for before, word in pairwise(["", *arguments]):
        if not word.startswith(("-", "@")) and before not in _JAVA_PATHS:
            return Path(word).stem if word.endswith((".jar", ".java")) else word.rpartition(".")[2]
    return None


def python_running(module: str, denied: tuple[str, ...] = ()) -> list[str]:
    """The command that calls a sibling module's `main`. -P keeps users' files from hiding the library's."""
    code = f"import sys; sys.path.append(sys.argv.pop()); from {__package__}.{module} import main; "
    code += f"from crosstable.sandbox.imports import deny; deny({denied!r}); " * bool(denied) + "main()"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[3])]
