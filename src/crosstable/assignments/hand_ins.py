"""From files to a bot, by the league's own reader, and back into a zip file or a listing."""

from collections import Counter
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from crosstable.course_systems.archives import list_files, read_folder
from crosstable.league.model import LeagueEntrant
from crosstable.league.submissions import bot_among
from crosstable.players.languages.base import decoded
from crosstable.players.languages.recognition import is_source
from crosstable.sandbox.files import Executable, Files
from crosstable.text import can_be_stored

# A version is stored in one commit, behind which moves wait.
MAX_MEGABYTES = 8
_MAX_SHOWN_BYTES = 200_000


class HandIn(NamedTuple):
    """A bot as it was handed in. `note` says what was unusual in how its files were chosen."""

    bot: LeagueEntrant
    note: str | None = None
    late: bool = False


def read_hand_in(name: str, uploaded: Files, entry: str | None = None) -> HandIn:
    """`entry` is the main file, as in bot.py or bot.py:Class, where it is known. Raises CrosstableError."""
    files = read_folder(list_files(uploaded), name, MAX_MEGABYTES)
    bot, guess = bot_among(name, files, entry, Counter())
    return HandIn(bot, guess and guess_note(guess))


def guess_note(main: str) -> str:
    return f"It has several files that could be the bot, and {main} was taken."


def to_zip(files: Files) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path, content in files.items():
            entry = ZipInfo(path)
            entry.external_attr = (0o100755 if isinstance(content, Executable) else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()


def file_listing(files: Files, main: str) -> list[dict[str, Any]]:
    """For a page, with the main file first. A large or binary file has no `text`."""

    def text_of(path: str) -> str | None:
        if len(content := files[path]) > _MAX_SHOWN_BYTES:
            return None
        text = decoded(content) if is_source(path) else content.decode("utf-8-sig", "surrogateescape")
        return text if can_be_stored(text) else None

    paths = sorted(files, key=lambda path: (path != main.partition(":")[0], path))
    return [{"path": each, "size": len(files[each]), "text": text_of(each)} for each in paths]
