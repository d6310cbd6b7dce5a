"""From the players that a user typed to a field with distinct names."""

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.players.learner import Learner
from crosstable.players.loading import command_of, is_program, kind_of, load_player, load_trucker, split_file
from crosstable.players.processes.commands import name_of, read_command
from crosstable.tournaments.league import luggage
from crosstable.tournaments.league.model import Entrant
from crosstable.tournaments.league.submissions import Intake, read_submissions
from crosstable.tournaments.sheet_writing import one_line


def take_in(players: Sequence[str], trucking: bool, entry: str | None, intake: Intake) -> None:
    """Adds to the intake. Raises CrosstableError for a mistake in what was typed."""
    for typed in players:
        if os.path.isdir(typed):  # noqa: PTH112 - Path raises for a command that is too long.
            before = len(intake.entrants) + len(intake.not_entered)
            read_submissions(Path(typed), entry, intake)
            if len(intake.entrants) + len(intake.not_entered) == before:
                raise CrosstableError(f"The folder {typed} holds no Python files, folders or zip files.")
        elif typed.lower().endswith(".zip"):
            raise CrosstableError(f"Unpack {typed} first, and give the folder.")
        elif (command := command_of(typed)) is not None:
            intake.add(_command(typed, command), command)
        elif is_program(typed) and (named := split_file(typed)):
            path, class_name = named
            inside = f"{path.name}:{class_name}" if class_name else path.name
            entrant = Entrant(class_name or path.stem, inside, luggage.with_what_it_names(path))
            intake.add(entrant, path.stem if class_name else path.resolve().parent.name)
        else:
            intake.add(_house(typed, trucking), "house")


def named_apart(intake: Intake) -> list[Entrant]:
    """Namesakes are told apart by where they came from, or failing that by number."""
    names = [_tidy(each.name) for each in intake.entrants]
    origins = Counter(name for name, _ in set(zip(names, intake.origins, strict=True)))
    taken: dict[str, Entrant] = {}
    for name, origin, entrant in zip(names, intake.origins, intake.entrants, strict=True):
        free = wanted = f"{name} ({_tidy(origin)})" if origins[name] > 1 else name
        number = 1
        while free in taken:
            free = f"{wanted} ({(number := number + 1)})"
        taken[free] = replace(entrant, name=free)
    return list(taken.values())


def _tidy(name: str) -> str:
    return one_line(unicodedata.normalize("NFC", name)) or "unnamed"


def _command(typed: str, command: str) -> Entrant:
    words, files = read_command(command), dict[str, bytes]()
    portable = list(words)
    for n, word in enumerate(words):
        installed = n == 0 and (Path(word).is_absolute() or Path(word).name == word)
        if os.path.isfile(word) and not installed:  # noqa: PTH113 - Path raises for a word that is too long.
            files |= luggage.with_what_it_names(Path(word))
            portable[n] = Path(word).name
        elif n:
            files |= luggage.module_called(word)
    return Entrant(name_of(words), typed, files, tuple(portable))


def _house(typed: str, trucking: bool) -> Entrant:
    player = load_trucker(typed) if trucking else load_player(typed)
    if kind_of(player) == "person":
        raise CrosstableError("A league is for bots; to play yourself, use crosstable play.")
    if isinstance(player, Learner) and ":" in typed:
        memory = Path(typed.partition(":")[2].strip()).expanduser()
        return Entrant(f"learner:{memory.stem}", "learner", luggage.read_files({memory.name: memory}, memory))
    return Entrant(typed.strip().lower(), typed.strip().lower())
