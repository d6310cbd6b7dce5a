"""Whose files are whose, in the downloads of seven course systems.

Each system's function takes what it recognises out of the folder.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any

from crosstable.class_lists.identity import Identity
from crosstable.course_systems.archives import Folder, Member, subfolders
from crosstable.course_systems.submission import Form, Submission
from crosstable.errors import CrosstableError
from crosstable.text import listed

_CANVAS_NAME = (
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_|late_)?(?P<id>anon_[^\W_]{5}|[1-9]\d{%d,})_"
    r"(?:(?P<upload>[1-9]\d{%d,})_(?P<file>.+)|(?P<form>text|link)\.html)"
)
_CANVAS, _CANVAS_WITH_SHORT_IDS = re.compile(_CANVAS_NAME % (2, 3)), re.compile(_CANVAS_NAME % (0, 0))
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)_?(?P<file>.*)")
# The word before the time is "attempt", in the course's language.
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_[^\W\d_]+_(?P<when>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))?")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<user>\S*\d\S*) - )?(?P<name>.+?) ?- "
    r"(?P<when>(?=(?:(?! - ).)*\b\d{4}\b).+?)(?: - (?P<file>.+))?"
)
_BRIGHTSPACE_TIME = re.compile(
    r"(?P<day>.+) (?P<hour>\d\d?)\D?(?P<minute>\d\d) ?(?P<half>[ap])?\.?m?\.?", re.I
)
_GRADESCOPE = "submission_metadata.yml"
_TEAMS_VERSION = re.compile(r"Vers\w+ (\d{1,6})")
_MAX_RECEIPT_BYTES = 2**20
_MAX_METADATA_BYTES = 2**27
_MAX_METADATA_DEPTH = 100

Entry = tuple[re.Match[str], Member | Folder]


@dataclass
class Attempt:
    """What was handed in at one time. The files that are `renamed` may have gained a number."""

    files: Folder
    handed_in: datetime | None = None
    number: int | None = None
    renamed: list[str] = field(default_factory=list)


@dataclass
class Found:
    """A submission with its attempts, oldest first. `origin` tells it from others of its name."""

    submission: Submission
    origin: str
    attempts: list[Attempt]


def take_recognised(folder: Folder, name: str, assignment: str | None = None) -> list[Found]:
    """`name` is the folder's own. `assignment` chooses among several in a download from Teams."""
    return [
        *_gradescope(folder),
        *_moodle(folder),
        *_blackboard(folder),
        *_brightspace(folder),
        *_canvas(folder),
        *_teams(folder, assignment),
        *_github_classroom(folder, name),
    ]


def plain(name: str, source: str, files: Folder, origin: str) -> Found:
    # A folder that is its own origin may be a class in which only one has handed in a bot.
    within = [PurePosixPath(each).stem for each in files if name == origin]
    return Found(Submission(name, source, (_author_of(name, *within),)), origin, [Attempt(files)])


def _author_of(*names: str) -> Identity:
    """A person may name a file or folder after the student, their ID, or both."""
    numbers = [word for word in re.findall(r"[^\W_]+", " ".join(names)) if re.search(r"\d{4}", word)]
    return Identity(names[0], other_ids=(*names, *numbers))


def _canvas(folder: Folder) -> Iterator[Found]:
    named = [
        found
        for name in folder
        if (found := _CANVAS.fullmatch(name) or _CANVAS_WITH_SHORT_IDS.fullmatch(name))
    ]
    people = {(each["name"], each["id"]) for each in named}
    # Short numbers are more often someone's own, as in bot_2026_10_05.py, unless the whole class has them.
    is_canvas = len(named) == len(folder) and 1 < len(people) == len({number for _, number in people})
    sure = [each for each in named if is_canvas or each.re is _CANVAS]
    for (name, number), entries in _take(folder, sure, "name", "id").items():
        entries.sort(key=lambda entry: int(entry[0]["upload"] or 0))
        first, attempt = entries[0][0], _attempt(entry for entry in entries if entry[0]["file"])
        form: Form = "files" if attempt.files else "link" if first["form"] == "link" else "text"
        authors = (Identity(name, system_id=number, system="Canvas"),) if number.isdecimal() else ()
        late = bool(first["late"])
        yield Found(
            Submission(name or number, first.string, authors, "Canvas", late, form=form), number, [attempt]
        )


def _moodle(folder: Folder) -> Iterator[Found]:
    for (name, number), entries in _take(folder, map(_MOODLE.fullmatch, folder), "name", "id").items():
        attempt = _attempt(entry for entry in entries if entry[0]["plugin"] == "file")
        author = Identity(name, system_id=number or None, system="Moodle")
        form: Form = "files" if attempt.files or entries[-1][0]["plugin"] == "file" else "text"
        yield Found(Submission(name, entries[0][0].string, (author,), "Moodle", form=form), number, [attempt])


def _blackboard(folder: Folder) -> Iterator[Found]:
    """A name begins ASSIGNMENT_USER, and either may hold underscores."""
    students = {key: each for (key,), each in _take(folder, map(_BLACKBOARD.fullmatch, folder), "id").items()}
    receipts = {key: receipt for key, entries in students.items() if (receipt := _receipt(key, entries))}
    titles = {key.removesuffix(user) for key, (_, user) in receipts.items()}
    shared = os.path.commonprefix(list(students)).rpartition("_")[0] + "_"  # noqa: RUF071
    for key, entries in students.items():
        title = next((each for each in (*sorted(titles), shared) if key.startswith(each)), None)
        user = key.removeprefix(title) if title else key.partition("_")[2]
        name, user = receipts.get(key, ("", user))
        attempts = [
            _attempt((each for each in same if each[0]["file"] or isinstance(each[1], dict)), _time(when), n)
            for n, (when, same) in enumerate(sorted(_by_time(entries).items()), start=1)
        ]
        form: Form = "files" if any(each.files for each in attempts) else "text"
        author = Identity(name, user_name=user)
        yield Found(
            Submission(user, entries[-1][0].string, (author,), "Blackboard", form=form), key, attempts
        )


def _receipt(key: str, entries: list[Entry]) -> tuple[str, str] | None:
    """The student's name and user name, from the first line of the text that goes with an attempt."""
    for named, node in entries:
        if not named["file"] and isinstance(node, Member) and node.size < _MAX_RECEIPT_BYTES:
            with suppress(CrosstableError):
                text = node.read()[:500].decode(errors="replace")
                found = re.match(r".*?[:\uff1a] ?(.*) \((.+)\)\s*$", text, re.MULTILINE)
                if found and key.endswith(f"_{found[2]}"):
                    return found[1], found[2]
    return None


def _brightspace(folder: Folder) -> Iterator[Found]:
    students = _take(folder, map(_BRIGHTSPACE.fullmatch, folder), "name", "id", "user")
    if students:
        folder.pop("index.html", None)
    for (name, number, user), entries in students.items():
        timed = [(_brightspace_time(when), same) for when, same in _by_time(entries).items()]
        problem = None
        if len(timed) > 1 and not all(time for time, _ in timed):
            times = listed(_by_time(entries), "or")
            problem = f"Its last attempt could be that of {times}; remove the earlier ones."
        timed.sort(key=lambda each: each[0] or datetime.min)
        attempts = [_attempt(same, time, n) for n, (time, same) in enumerate(timed, start=1)]
        author = Identity(name, other_ids=(user,) if user else ())
        source = timed[-1][1][0][0].string
        yield Found(Submission(name, source, (author,), "Brightspace", not_entered=problem), number, attempts)


def _brightspace_time(text: str) -> datetime | None:
    """As in "Oct 5, 2026 930 AM". The colon is gone, so strptime would read 110 as 11:00."""
    if not (found := _BRIGHTSPACE_TIME.fullmatch(" ".join(text.replace(",", " ").split()))):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] in "pP")
    day = re.sub(r"([^\W\d]{3})[^\W\d]*\.?", r"\1", found["day"])
    forms = (f"{each} %H:%M" for each in ("%b %d %Y", "%d %b %Y", "%Y-%m-%d"))
    return next(filter(None, (_time(f"{day} {hour}:{found['minute']}", form) for form in forms)), None)


def _gradescope(folder: Folder) -> Iterator[Found]:
    if not isinstance(metadata := folder.get(_GRADESCOPE), Member):
        return
    del folder[_GRADESCOPE]
    for source, (authors, handed_in, attempts) in _gradescope_metadata(metadata).items():
        node = folder.pop(source, {})
        files: Folder = {source: node} if isinstance(node, Member) else node
        submission = Submission(
            listed(each.name for each in authors) or source, source, authors, "Gradescope"
        )
        origin = next((each.student_id for each in authors if each.student_id), source)
        yield Found(submission, origin, [Attempt(files, handed_in, attempts)])


def _gradescope_metadata(file: Member) -> dict[str, tuple[tuple[Identity, ...], datetime | None, int | None]]:
    import yaml

    def described(about: Any) -> tuple[tuple[Identity, ...], datetime | None, int | None]:
        authors = tuple(
            Identity(
                each[":name"].strip(),
                each.get(":sid", "").strip() or None,
                email=each.get(":email", "").strip() or None,
            )
            for each in about[":submitters"]
        )
        when = re.sub(r"\.\d+| (?=[-+Z])", "", about.get(":created_at", ""))
        handed_in = _time(when, "%Y-%m-%d %H:%M:%S%z") or _time(when, "%Y-%m-%d %H:%M:%S")
        return authors, handed_in, len(about[":history"]) + 1 if ":history" in about else None

    if file.size > _MAX_METADATA_BYTES:
        raise CrosstableError(f"{_GRADESCOPE} is larger than the limit of {_MAX_METADATA_BYTES // 2**20} MB.")
    # These loaders make nothing but strings, so an ID keeps its zeros.
    text, loader = bytes(file.read()), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    steps = (
        isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        for event in yaml.parse(text, loader)
    )
    try:
        if any(depth > _MAX_METADATA_DEPTH for depth in accumulate(steps)):
            raise RecursionError  # The compiled loader would overflow the stack.
        return {source: described(each) for source, each in yaml.load(text, loader).items()}
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        raise CrosstableError(f"{_GRADESCOPE} is damaged; export the submissions again.") from None


def _teams(folder: Folder, wanted: str | None) -> Iterator[Found]:
    """STUDENT/ASSIGNMENT/Version N, as SharePoint keeps what was turned in."""
    if "Submitted files" in folder:
        folder.pop("Working files", None)
    students = {
        name: assignments
        for name, theirs in subfolders(folder).items()
        if (
            assignments := {
                title: each for title, work in subfolders(theirs).items() if (each := _versions(work))
            }
        )
        and all(title in assignments or not work for title, work in theirs.items())
    }
    titles = sorted({title for each in students.values() for title in each})
    if len(titles) > 1 and wanted not in titles:
        if 2 * len(students) <= len(folder):
            return  # A few students' own way of keeping versions.
        example = f'--entry "{titles[-1]}/bot.py"'
        raise CrosstableError(
            f"The download has the assignments {listed(titles)}; choose one, as in {example}."
        )
    for name, assignments in students.items():
        del folder[name]
        attempts = assignments.get(wanted if wanted in titles else titles[0], [])
        yield Found(Submission(name, name, (_author_of(name),), "Teams"), "Teams", attempts)


def _versions(work: Folder) -> list[Attempt]:
    found = [(_TEAMS_VERSION.fullmatch(name), files) for name, files in subfolders(work).items()]
    attempts = [Attempt(files, number=int(named[1])) for named, files in found if named]
    return sorted(attempts, key=lambda each: each.number or 0) if len(attempts) == len(work) else []


def _github_classroom(folder: Folder, name: str) -> Iterator[Found]:
    """`gh classroom clone student-repos` writes ASSIGNMENT-submissions/ASSIGNMENT-USER."""
    if name.endswith("-submissions"):
        for source, files in subfolders(folder).items():
            if (user := source.removeprefix(name.removesuffix("submissions"))) != source:
                del folder[source]
                submission = Submission(source, source, (Identity("", user_name=user),), "GitHub Classroom")
                yield Found(submission, name, [Attempt(files)])


def _take(
    folder: Folder, names: Iterable[re.Match[str] | None], *groups: str
) -> dict[Sequence[str], list[Entry]]:
    """Removes these entries, and sorts them by the groups of their pattern that say whose they are."""
    taken: dict[Sequence[str], list[Entry]] = defaultdict(list)
    # bot.py comes before bot (1).py, which is the later.
    for named in sorted(filter(None, names), key=lambda each: os.path.splitext(each.string)):  # noqa: PTH122
        taken[tuple(named[each] or "" for each in groups)].append((named, folder.pop(named.string)))
    return taken


def _by_time(entries: list[Entry]) -> dict[str, list[Entry]]:
    timed = defaultdict(list)
    for entry in entries:
        timed[entry[0]["when"]].append(entry)
    return timed


def _attempt(
    entries: Iterable[Entry], handed_in: datetime | None = None, number: int | None = None
) -> Attempt:
    attempt = Attempt({}, handed_in, number)
    for named, node in entries:
        if isinstance(node, Member):
            attempt.files[name := named["file"] or named.string] = node
            attempt.renamed.append(name)
        else:
            attempt.files |= node
    return attempt


def _time(text: str, form: str = "%Y-%m-%d-%H-%M-%S") -> datetime | None:
    try:
        return datetime.strptime(text, form)
    except ValueError:
        return None
