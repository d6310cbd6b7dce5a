"""A folder of submissions, as course systems deliver it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.players.loading import split_file
from crosstable.text import listed
from crosstable.tournaments.league import luggage
from crosstable.tournaments.league.choosing import PLAYS, base_name, likeliest, possible_bots, usual_names
from crosstable.tournaments.league.model import Entrant, Files

# How Moodle, Blackboard and Canvas put the student into the name of a file or a folder.
_RENAMINGS = (
    re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_file_?(?P<file>.*)"),
    re.compile(r".+?_(?P<student>(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)"),
    re.compile(r"(?P<student>[^_]+)(_LATE|_late)?_(?P<id>\d{3,})_\d{4,}_(?P<file>.+)"),
)
# Canvas numbers a file that is handed in again, and a browser one that is downloaded again.
_RESUBMITTED = re.compile(r"(-\d+| ?\(\d+\))+(?=\.\w+$)")
_PROGRAM = re.compile(r".*(\.py\.\w+|\.(ipynb|js|java|c|cpp|rs|go|rb|rar|7z|tar|tgz|gz))", re.IGNORECASE)


@dataclass
class Intake:
    """`origins` tells apart entrants of one name. `not_entered` has a sentence for each who cannot play.

    `guesses` has the students who handed in several possible bots, by the file that was taken.
    """

    entrants: list[Entrant] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    not_entered: list[str] = field(default_factory=list)
    guesses: dict[str, list[str]] = field(default_factory=dict)

    def add(self, entrant: Entrant, origin: str) -> None:
        self.entrants.append(entrant)
        self.origins.append(origin)


def read_submissions(folder: Path, entry: str | None, intake: Intake) -> None:
    """Nobody's submission stops the league: one that cannot be entered is named in `not_entered`."""
    students: dict[tuple[str, str], list[tuple[str, Path]]] = defaultdict(list)
    loose = []
    for path in sorted(path for path in folder.iterdir() if not luggage.is_clutter(path)):
        if named := next(filter(None, (each.fullmatch(path.name) for each in _RENAMINGS)), None):
            students[named["student"], named["id"]].append((named["file"], path))
        else:
            loose.append(path)
    sources = {path: _source(path) for path in loose if luggage.is_python(path.name) and path.is_file()}
    imported = {name for path, text in sources.items() for name in luggage.imports_in(text) - {path.stem}}
    bots = [path for path, text in sources.items() if _is_no_helper(path, text, imported)]
    bundles = [path for path in loose if _is_bundle(path) and path.name not in imported]
    if len(bots) == 1 and not students and not any(map(_holds_code, bundles)):
        loose, bots, bundles = [], [], [folder.resolve()]  # One student's own folder.
    for path in bundles:
        students[path.name if path.is_dir() else path.stem, folder.resolve().name].append((path.name, path))
    for path in bots:
        try:
            intake.add(Entrant(path.stem, path.name, luggage.with_what_it_names(path)), folder.resolve().name)
        except CrosstableError as error:
            intake.not_entered.append(f"{path.stem}: {error}")
    carried = {name for each in intake.entrants for name in each.files}
    intake.not_entered += [
        f"{path.name}: It is no .py file, folder or zip file."
        for path in loose
        if _PROGRAM.fullmatch(path.name) and path.is_file() and path.name not in carried
    ]
    _enter_students(students, entry, intake)


def _enter_students(
    students: dict[tuple[str, str], list[tuple[str, Path]]], entry: str | None, intake: Intake
) -> None:
    handed_in = {}
    for (name, origin), paths in students.items():
        try:
            handed_in[name, origin] = luggage.unzipped(dict(_contents(paths)))
        except CrosstableError as error:
            intake.not_entered.append(f"{name}: {error}")
    usual = usual_names(handed_in.values())
    for (name, origin), files in handed_in.items():
        try:
            intake.add(_entrant(name, files, entry, usual, intake), origin)
        except CrosstableError as error:
            intake.not_entered.append(f"{name}: {error}")


def _contents(paths: list[tuple[str, Path]]) -> Iterator[tuple[str, bytes]]:
    """Under the names that the student gave them, so that imports work. Later attempts come later."""
    for name, path in paths:
        if path.is_dir():
            yield from luggage.whole_folder(path).items()
        else:
            original = _RESUBMITTED.sub("", name) if luggage.is_python(name) else name
            yield from luggage.read_files({original or path.name: path}, path).items()


def _entrant(name: str, files: Files, entry: str | None, usual: Counter[str], intake: Intake) -> Entrant:
    class_name = None
    if entry is None:
        choices = possible_bots(files)
    else:
        wanted, class_name = split_file(entry) or (Path(entry), None)
        choices = [each for each in files if base_name(each) == wanted.name.lower()]
    if not choices:
        held = f", only {listed([*sorted(files)[:5], *['more'] * (len(files) > 5)])}" if files else ""
        raise CrosstableError(f"It has no {entry or 'Python file'}{held}.")
    best = likeliest(choices, files, usual)
    # What wraps the bot's own folder, as an archive's top folder does, is left behind.
    home = best.removesuffix(main := PurePosixPath(best).name)
    kept = {each.removeprefix(home): content for each, content in files.items() if each.startswith(home)}
    luggage.check_names(kept)
    if len(choices) > 1:
        intake.guesses.setdefault(best, []).append(name)
    return Entrant(name, f"{main}:{class_name}" if class_name else main, kept)


def _is_no_helper(path: Path, source: bytes, imported: set[str]) -> bool:
    return bool(PLAYS.search(source)) or path.stem not in {*imported, "__init__"}


def _is_bundle(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


def _holds_code(bundle: Path) -> bool:
    return bundle.is_file() or any(bundle.rglob("*.py")) or any(bundle.rglob("*.zip"))


def _source(path: Path) -> bytes:
    try:
        return luggage.read_files({"": path}, path)[""]
    except CrosstableError:
        return b""  # Entering it will say what is wrong.
