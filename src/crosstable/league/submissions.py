"""From a folder or zip file of submissions to a league's entrants."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from crosstable.course_systems.archives import (
    Folder,
    Member,
    is_zip,
    list_folder,
    list_zip,
    members,
    open_zip,
    read_folder,
    subfolders,
)
from crosstable.course_systems.attempts import has_bot, read_last_attempt
from crosstable.course_systems.downloads import Found, plain, take_recognised
from crosstable.course_systems.submission import Submission
from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant
from crosstable.players import bot_files
from crosstable.players.languages.base import decoded, is_test
from crosstable.players.languages.folders import bot_at_file
from crosstable.players.languages.manifest import MANIFEST
from crosstable.players.languages.python import (
    PLAYS,
    base_name,
    likeliest,
    possible_bots,
    usual_names,
)
from crosstable.players.languages.recognition import bots_among, is_built, is_source, may_hold_code, recognise
from crosstable.players.loading import split_file
from crosstable.sandbox.files import Files, temporary_folder, unpack
from crosstable.text import listed

MAX_TOTAL_MEGABYTES = 4000
# How far down a download may lie, as Teams's does in Student Work/Submitted files.
_MAX_WRAPPERS = 3


@dataclass
class Intake:
    """What was found in a folder of submissions.

    `origins` tells apart entrants of one name. `not_entered` has a sentence for each who cannot play.

    `guesses` has the students who handed in several possible bots, by the file that was taken.

    `submissions` has everything that the folder held, entered or not.
    """

    entrants: list[LeagueEntrant] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    not_entered: list[str] = field(default_factory=list)
    guesses: dict[str, list[str]] = field(default_factory=dict)
    submissions: list[Submission] = field(default_factory=list)
    rivals: bot_files.Rivals = None

    def add(self, entrant: LeagueEntrant, origin: str, submission: Submission | None = None) -> None:
        if submission:
            self.submissions.append(replace(submission, entrant=len(self.entrants)))
        self.entrants.append(entrant)
        self.origins.append(origin)

    def leave_out(self, submission: Submission, reason: str) -> None:
        self.submissions.append(replace(submission, not_entered=reason))
        self.not_entered.append(f"{submission.name}: {reason}")


def read_submissions(path: Path, entry: str | None, intake: Intake) -> None:
    """Nobody's submission stops the league: one that cannot be entered is named in `not_entered`."""
    if path.is_dir():
        _read(list_folder(path), path.resolve().name, path, entry, intake)
        return
    if not path.is_file():
        raise CrosstableError(f"There is no file {path}.")
    with open_zip(path, path.name) as archive:
        folder, name = list_zip(archive, path.name), path.stem
        # Whoever zips a folder gets that folder as the only thing at the top.
        if len(folder) == 1 and subfolders(folder) and not take_recognised(dict(folder), name):
            name, folder = subfolders(folder).popitem()
        _read(folder, name, None, entry, intake)


def _read(folder: Folder, name: str, on_disk: Path | None, entry: str | None, intake: Intake) -> None:
    """A folder is a course system's download, one student's own files, or a class with an entry for each."""
    everything = set(folder)
    found = _take_downloads(folder, name, PurePosixPath(entry or "").parent.name or None, 0)
    last_attempts = [each.attempts[-1].files for each in found if each.attempts]
    _check_total([*last_attempts, *({each: node} for each, node in folder.items())])
    bots, bundles = _loose_submissions(folder)
    is_alone = len(bots) == 1 and not _has_rival(bots[0], bundles, folder)
    if not found and (is_alone or MANIFEST in folder or (not bots and _is_project(bundles, folder))):
        # One student's own folder, in which the teacher's files may lie too.
        others = {each.name for each in intake.rivals or () if on_disk and each.parent == on_disk.resolve()}
        mine = {each: node for each, node in folder.items() if each in bots or each not in others}
        _enter([plain(name, name, mine, name)], entry, intake)
        return
    rivals = {
        *bots,
        *(everything - set(folder)),
        *(each for each in bundles if _holds(folder, each, is_source)),
    }
    carried = _enter_loose(bots, rivals, folder, name, on_disk, intake)
    for each in sorted(folder.keys() - bots):
        own = _plain(each, folder[each], name)
        if each in carried and each not in rivals:
            reason = f"It is one of the files of {carried[each]}."
            intake.submissions.append(replace(own.submission, not_entered=reason))
        elif each in bundles or is_source(each):
            found.append(own)
        else:
            reason = "It is no source file, folder or zip file."
            intake.submissions.append(replace(own.submission, not_entered=reason))
            intake.not_entered += [f"{each}: {reason}"] * may_hold_code(each)
    _enter(found, entry, intake)


def _loose_submissions(folder: Folder) -> tuple[list[str], list[str]]:
    """The source files, and the folders and zip files, that are nobody's helpers."""
    files = {name: node for name, node in folder.items() if isinstance(node, Member)}
    sources = {name: _source(name, file) for name, file in files.items() if bot_files.is_python(name)}
    imported = {
        module for name, text in sources.items() for module in bot_files.imports_in(text) - {_stem(name)}
    }
    helpers = {*imported, "__init__"}
    bots = [name for name, text in sources.items() if PLAYS.search(text) or _stem(name) not in helpers]
    bundles = [name for name in folder if name not in files or is_zip(name) or files[name].problem]
    programs = _loose_programs(folder)
    # A package or a folder of tests beside Bot.java is no student's.
    parts = {path.partition("/")[0] for program in programs.values() for path in program}
    parts |= {name for name in bundles if programs and is_test(f"{name}/") and name.isalpha()}
    bundles = [name for name in bundles if name not in {*sources, *parts}]
    if len({*bots, *programs, *bundles} - imported) > 1:  # In a class, an import takes nobody's bot away.
        imported -= {name for name, node in subfolders(folder).items() if _holds_bot(name, node)}
    return [*bots, *programs], [name for name in bundles if name not in imported]


def _is_project(bundles: list[str], folder: Folder) -> bool:
    """Whether it has a src folder, and is not a class with the teacher's own among the students'."""
    others = (name for name in bundles if name != "src" and not is_test(f"{name}/"))
    return "src" in bundles and sum(_holds_bot(name, folder[name]) for name in others) < 2


def _has_rival(bot: str, bundles: list[str], folder: Folder) -> bool:
    """Whether there is code beside the only loose bot that may be another student's."""
    own = _loose_programs(folder).get(bot, [bot])
    files = dict(members(folder))
    words = {word for name in own for word in re.findall(r"[\w-]+", decoded(_source(name, files[name])))}
    others = [name for name in folder if name in bundles or (is_built(name) and not is_test(name))]
    return any(
        _holds(folder, name, bot_files.is_python)
        or _holds_bot(name, folder[name])
        or _stem(name) not in words
        for name in others
        if name not in own and _holds(folder, name, may_hold_code)
    )


def _holds_bot(name: str, node: Member | Folder) -> bool:
    return any(map(has_bot, _code_in(name, node).values())) or is_zip(name)


def _code_in(name: str, node: Member | Folder) -> dict[str, bytes]:
    return {
        path: _source(path, each)
        for path, each in members({name: node})
        if is_source(path) or path.lower().endswith((".h", ".hpp"))
    }


def _loose_programs(folder: Folder) -> dict[str, list[str]]:
    """The bots in other languages whose main files lie in the folder itself, each with all its sources."""
    if not any(is_built(name) and isinstance(node, Member) for name, node in folder.items()):
        return {}
    shared: dict[str, bytes] = {}
    for name, node in folder.items():
        if isinstance(node, Member) or not _holds_bot(name, node):
            shared |= _code_in(name, node)
    return {main: program for main, program in bots_among(shared).items() if "/" not in main}


def _take_downloads(folder: Folder, name: str, assignment: str | None, depth: int) -> list[Found]:
    """Takes out what a course system wrote, also where whole downloads lie in the folder."""
    found, alone = take_recognised(folder, name, assignment), len(folder) == 1
    if found or depth == _MAX_WRAPPERS:
        return found
    for each, node in list(folder.items()):
        try:
            inner = _opened(each, node, depth)
            within = _take_downloads(inner, each.removesuffix(".zip"), assignment, depth + 1)
        except CrosstableError:
            if alone and not isinstance(node, Member):
                raise
            continue  # It is one student's, and reading it will say what is wrong.
        if len(within) > 1 or (within and alone):
            del folder[each]
            found += [*within, *(_plain(stray, left, each) for stray, left in inner.items())]
    return found


def _opened(name: str, node: Member | Folder, depth: int) -> Folder:
    if not isinstance(node, Member):
        return dict(node)
    if depth or not is_zip(name) or node.problem:
        return {}
    bot_files.check_size([node.size], name)
    return list_zip(open_zip(node.read(), name), name)


def _plain(name: str, node: Member | Folder, origin: str) -> Found:
    if isinstance(node, Member):
        return plain(_stem(name), name, {name: node}, origin)
    return plain(name, name, node, origin)


def _enter_loose(
    bots: list[str], rivals: set[str], folder: Folder, origin: str, on_disk: Path | None, intake: Intake
) -> dict[str, str]:
    """Enters bots that are single files, each with the files that it names. Returns who took each file."""
    carried: dict[str, str] = {}
    with temporary_folder() as unpacked:
        if bots and not on_disk:
            _unpack(folder, unpacked)
        home = on_disk or unpacked
        apart = (
            None if intake.rivals is None else {*intake.rivals, *(home.resolve() / each for each in rivals)}
        )
        for name in bots:
            submission = _plain(name, folder[name], origin).submission
            try:
                # A disk that ignores case may have unpacked Ada.py over ada.py.
                own = read_folder({name: folder[name]}, name)
                main, files = _with_its_files(home / name, rivals, apart)
                files = {**files, main: own[name]}
            except CrosstableError as error:
                intake.leave_out(submission, str(error))
            else:
                taken = {each.partition("/")[0] for each in files} - {name}
                if borrowed := sorted(taken & rivals):
                    submission = replace(
                        submission, note=f"It imports another submission: {listed(borrowed)}."
                    )
                intake.add(LeagueEntrant(submission.name, main, files), origin, submission)
                carried |= dict.fromkeys(taken, name)
    return carried


def _with_its_files(path: Path, rivals: set[str], apart: bot_files.Rivals) -> tuple[str, Files]:
    if is_built(path.name):
        return bot_at_file(path, rivals - {path.name}, apart)
    return path.name, bot_files.with_what_it_names(path, rivals, apart)


def _unpack(folder: Folder, target: Path) -> None:
    for name, node in folder.items():
        with suppress(CrosstableError, OSError):  # It is read again in its own right, which reports this.
            listing = dict(members({name: node}))
            bot_files.check_size((each.size for each in listing.values()), name)
            unpack({path: member.read() for path, member in listing.items()}, target)


def _enter(found: list[Found], entry: str | None, intake: Intake) -> None:
    handed_in = [read_last_attempt(each) for each in found]
    usual = usual_names(files for _, files in handed_in)
    for each, (submission, files) in zip(found, handed_in, strict=True):
        try:
            if submission.not_entered:
                raise CrosstableError(submission.not_entered)
            entrant, guess = bot_among(submission.name, files, entry, usual)
            intake.add(entrant, each.origin, submission)
            if guess:
                intake.guesses.setdefault(guess, []).append(submission.name)
        except CrosstableError as error:
            intake.leave_out(submission, str(error))


def bot_among(
    name: str, files: Files, entry: str | None, usual: Counter[str]
) -> tuple[LeagueEntrant, str | None]:
    """One student's bot, and its main file if others could have been meant. Raises CrosstableError."""
    if program := recognise(files, entry):
        bot_files.check_names(program[1])
        return LeagueEntrant(name, *program), None
    class_name = None
    if entry is None:
        choices = possible_bots(files)
    else:
        wanted, class_name = split_file(entry) or (Path(entry), None)
        choices = [each for each in files if base_name(each) == wanted.name.lower()]
    if not choices:
        held = f", only {listed([*sorted(files)[:5], *['more'] * (len(files) > 5)])}" if files else ""
        raise CrosstableError(f"It has no {entry or 'source file'}{held}.")
    best = likeliest(choices, files, usual)
    # What wraps the bot's own folder, as an archive's top folder does, is left behind.
    home = best.removesuffix(main := PurePosixPath(best).name)
    kept = {each.removeprefix(home): content for each, content in files.items() if each.startswith(home)}
    bot_files.check_names(kept)
    entrant = LeagueEntrant(name, f"{main}:{class_name}" if class_name else main, kept)
    return entrant, best if len(choices) > 1 else None


def _check_total(folders: list[Folder]) -> None:
    """All submissions are held in memory at once. One that is past its own limit is never read."""
    megabytes = (sum(member.size for _, member in members(each)) / 2**20 for each in folders)
    if sum(each for each in megabytes if each <= bot_files.MAX_MEGABYTES) > MAX_TOTAL_MEGABYTES:
        raise CrosstableError(f"The submissions come to more than {MAX_TOTAL_MEGABYTES:,} MB in all.")


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


def _holds(folder: Folder, name: str, wanted: Callable[[str], bool]) -> bool:
    try:
        return wanted(name) or any(wanted(path) for path, _ in members(_opened(name, folder[name], 0)))
    except CrosstableError:
        return True


def _source(name: str, file: Member) -> bytes:
    try:
        return read_folder({name: file}, name)[name]
    except CrosstableError:
        return b""  # Entering it will say what is wrong.
