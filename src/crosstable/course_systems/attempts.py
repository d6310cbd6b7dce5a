"""Which of a student's attempts counts, and its files under the names that the student gave them."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from crosstable.course_systems.archives import Folder, Member, is_zip, members, read_folder
from crosstable.course_systems.downloads import Attempt, Found
from crosstable.course_systems.submission import Submission
from crosstable.errors import CrosstableError
from crosstable.players.bot_files import imports_in, is_python
from crosstable.players.languages.base import PROTOCOL_WORD
from crosstable.players.languages.python import PLAYS
from crosstable.players.languages.recognition import is_built, is_source, may_hold_code
from crosstable.sandbox.files import Files
from crosstable.text import listed

# Canvas adds a number to a file that is handed in again, and from the ninth time a UUID. Browsers add (1).
_ADDED = re.compile(r"(?<=.)(-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|-\d+| ?\(\d+\))(?=(\.[^\W_]+)*$)")
_WORDS = {"link": "a link", "text": "text"}


def read_last_attempt(found: Found) -> tuple[Submission, Files]:
    """Reads the last attempt that has a program, so that a later report does not replace the bot."""
    submission, attempts = found.submission, found.attempts or [Attempt({})]
    programs = [each for each in attempts if any(may_hold_code(path) for path, _ in members(each.files))]
    last = (programs or attempts)[-1]
    submission = replace(submission, handed_in=last.handed_in, attempt=last.number)
    if submission.form != "files":
        submission = replace(submission, not_entered=f"Only {_WORDS[submission.form]} was handed in.")
    if submission.not_entered:
        return submission, {}
    try:
        files = _read(last, submission.name)
    except CrosstableError as error:
        return replace(submission, not_entered=str(error)), {}
    notes = [f"Attempt {last.number} counts, since the later ones hold no program."] * (
        last is not attempts[-1]
    )
    if kept := _still_needed(files, [each for each in attempts if each is not last], submission.name):
        notes.append(f"It needs {listed(kept)}, which came from another attempt.")
    beside = {_home(files) + name: content for name, content in kept.items()}
    return replace(submission, note=" ".join(notes) or None), {**beside, **files}


def has_bot(source: bytes) -> bool:
    return bool(PLAYS.search(source) or PROTOCOL_WORD.search(source.decode("latin-1")))


def _read(attempt: Attempt, owner: str) -> Files:
    files = dict(read_folder(attempt.files, owner))
    numbered = {name: files.pop(name) for name in attempt.renamed if name in files and _ADDED.search(name)}
    for name in attempt.renamed:  # Of two that had one name, the later comes later.
        if name in numbered:
            files |= dict.fromkeys(_own_names(name, {**files, **numbered}), numbered[name])
    return files


def _own_names(name: str, files: Files) -> list[str]:
    """The names that a file may have had before the course system numbered it.

    The number may be the student's own, as in layer-2.npy, so a name that a source file quotes comes first.
    """
    names = [name]
    while _ADDED.search(names[-1]):
        names.append(_ADDED.sub("", names[-1], count=1))
    sources = [content for path, content in files.items() if is_source(path) and path != name]
    named = [each for each in names if any(_quotes(source, each) for source in sources)]
    return named[:1] or (names[-1:] if is_source(name) or is_zip(name) else names)


def _home(files: Files) -> str:
    """The folder that has all the sources, as a prefix: a zip file often wraps them in one."""
    folders = [posixpath.dirname(name) for name in files if is_source(name)]
    return posixpath.join(posixpath.commonpath(folders or [""]), "")


def _spare_files(attempts: list[Attempt], owner: str) -> Files:
    """The files of all these attempts. Of two with the same name, the later is kept."""
    spare: dict[str, bytes] = {}
    for attempt in attempts:
        loose: Folder = {
            name: node
            for name, node in attempt.files.items()
            if isinstance(node, Member) and not is_zip(name)
        }
        # A damaged zip file spoils only the whole, and an attempt that does not count has no faults.
        for part in [loose] if loose == attempt.files else [loose, attempt.files]:
            with suppress(CrosstableError):
                files = _read(replace(attempt, files=part), owner)
                home = _home(files)
                spare |= {name.removeprefix(home): content for name, content in files.items()}
    return spare


def _still_needed(files: Files, others: list[Attempt], owner: str) -> Files:
    """The files of other attempts that the bot needs. Students often hand in only the file that changed."""
    present = {part for name in files for part in PurePosixPath(name).parts}
    spare = {name: each for name, each in _spare_files(others, owner).items() if _top(name) not in present}
    kept = _bots_helped_by(files, spare)
    unread = [content for name, content in {**files, **kept}.items() if spare and is_source(name)]
    while unread:
        source = unread.pop()
        imported = imports_in(source)
        for name in sorted(spare.keys() - kept.keys()):
            # A docstring may quote the file's own former name.
            is_imported = _top(name).removesuffix(".py") in imported
            if is_imported if is_python(name) else _quotes(source, posixpath.basename(name)):
                kept[name] = spare[name]
                unread += [spare[name]] * is_source(name)
    return kept


def _bots_helped_by(files: Files, spare: Files) -> dict[str, bytes]:
    """The bot of an earlier attempt, if this one has only helper files for it."""
    sources = {name: content for name, content in files.items() if is_source(name)}
    if not spare or any(map(has_bot, sources.values())):
        return {}
    stems = {PurePosixPath(name).stem for name in sources}
    others = {name: content for name, content in spare.items() if is_source(name)}
    is_helper = any(
        stems & (imports_in(each) if is_python(name) else {*re.findall(r"[\w-]+", each.decode("latin-1"))})
        for name, each in others.items()
    )
    # The rest of a compiled program is not imported by its files' names.
    return {name: each for name, each in others.items() if is_helper and (has_bot(each) or is_built(name))}


def _top(path: str) -> str:
    return path.partition("/")[0]


def _quotes(source: bytes, name: str) -> bool:
    return bool(re.search(rb"""["'/]""" + re.escape(name.encode(errors="replace")) + rb"""["']""", source))
