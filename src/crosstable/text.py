"""Small pieces of wording, and reading and writing users' files."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.versions import check_version

# Pages and commands tell the three apart in these words, wherever someone must choose.
EVENT_KINDS = {
    "tournament": "A tournament is played live, in one sitting, by people and bots who are connected.",
    "assignment": "An assignment runs for weeks: students hand in bots, and the hall rates and marks them.",
    "league": "A league rates or marks a folder of bots on your own machine, with no server.",
}


def printable(text: str) -> str:
    """The text with control characters escaped, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() or c in "\n\t\u200c\u200d" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """Printable, and with each run of white space as one space."""
    return printable(" ".join(text.split()))


def for_stdout(text: str) -> str:
    """Printable, and with escapes for what the output's encoding lacks: a name must never crash a bot."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def to_standard_error(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def as_typed(words: Iterable[str]) -> str:
    """A command to show, quoted for this platform's shell."""
    import shlex

    if sys.platform == "win32":  # Not list2cmdline, which leaves > and & bare.
        return " ".join(f'"{word}"' if set(word) & set(" &|<>^(),;'") else word for word in words)
    return shlex.join(words)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def can_be_stored(text: str) -> bool:
    """JSON can spell a NUL, which PostgreSQL refuses, and half a surrogate pair, which UTF-8 lacks."""
    return "\0" not in text and text.encode(errors="ignore").decode() == text


def counted(number: float, noun: str) -> str:
    shown = number if isinstance(number, int) else f"{number:g}"
    return f"{shown} {noun}" if number == 1 else f"{shown} {noun}s"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    choices = {each.lower(): each for each in known}
    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {choices[nearest[0]]}?"
    return f"choose from {listed(choices.values(), 'or')}."


def read_text(path: str | PathLike[str], max_bytes: int) -> str:
    try:
        if Path(path).stat().st_size > max_bytes:
            raise CrosstableError(f"{path} is larger than the limit of {max_bytes // 1024:,} KiB.")
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CrosstableError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CrosstableError(f"{path} is not UTF-8 text; save it again with the UTF-8 encoding.") from None


def read_json(path: str | PathLike[str], kind: str, max_bytes: int) -> Any:
    """`kind` names the file in errors, as in "a record"."""
    import json

    try:
        return json.loads(read_text(path, max_bytes))
    except (ValueError, RecursionError) as error:
        raise CrosstableError(f"{path} is not {kind}: it is not valid JSON ({error}).") from None


def read_document(
    path: str | PathLike[str], kind: str, format_name: str, version: int, max_bytes: int
) -> dict[str, Any]:
    """A JSON object that states this format and version."""
    document = read_json(path, kind, max_bytes)
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise CrosstableError(f'{path} is not {kind}: its "format" is not "{format_name}".')
    check_version(path, document.get("version"), version)
    return document


def write_text(path: str | PathLike[str], text: str) -> None:
    """As `write_bytes`, in UTF-8."""
    try:
        write_bytes(path, text.encode())
    except UnicodeEncodeError:
        raise CrosstableError(f"Cannot write {path}: the text is not valid Unicode.") from None


def write_bytes(path: str | PathLike[str], content: bytes, *, private: bool = False) -> None:
    """All or nothing: a failure or a crash leaves the file as it was. Missing folders are made.

    Only its owner can read a `private` file.
    """
    target = Path(path)
    draft = target.parent / f".{target.name}.{os.urandom(4).hex()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise CrosstableError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
