"""From the players that a user typed to a field with distinct names."""

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crosstable.course_systems.archives import is_zip
from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant
from crosstable.league.submissions import Intake, read_submissions
from crosstable.players import bot_files
from crosstable.players.kinds import Bots
from crosstable.players.languages.folders import bot_at_file, name_of_source
from crosstable.players.languages.recognition import is_built
from crosstable.players.learner import Learner
from crosstable.players.loading import command_of, is_program, kind_of, split_file
from crosstable.players.processes.commands import name_of, read_command
from crosstable.text import one_line


def take_in(players: Sequence[str], bots: Bots, entry: str | None, intake: Intake) -> None:
    """Adds to the intake. Raises CrosstableError for a mistake in what was typed."""
    for typed in players:
        # Path raises for a command that is too long.
        if os.path.isdir(typed) or (is_zip(typed) and command_of(typed) is None):  # noqa: PTH112
            before = len(intake.entrants) + len(intake.not_entered)
            read_submissions(Path(typed), entry, intake)
            if len(intake.entrants) + len(intake.not_entered) == before:
                raise CrosstableError(f"{typed} holds no source files, folders or zip files.")
        elif (command := command_of(typed)) is not None:
            intake.add(_command(typed, command, intake.rivals), command)
        elif is_program(typed) and is_built(typed):
            main, files = bot_at_file(path := Path(typed), rivals=intake.rivals)
            intake.add(LeagueEntrant(name_of_source(path), main, files), path.resolve().parent.name)
        elif is_program(typed) and (named := split_file(typed)):
            path, class_name = named
            inside = f"{path.name}:{class_name}" if class_name else path.name
            files = bot_files.with_what_it_names(path, rivals=intake.rivals)
            entrant = LeagueEntrant(class_name or path.stem, inside, files)
            intake.add(entrant, path.stem if class_name else path.resolve().parent.name)
        else:
            intake.add(_house(typed, bots), "house")


def named_apart(intake: Intake) -> list[LeagueEntrant]:
    """Namesakes are told apart by where they came from, or failing that by number."""
    names = [_tidy(each.name) for each in intake.entrants]
    origins = Counter(name for name, _ in set(zip(names, intake.origins, strict=True)))
    taken: dict[str, LeagueEntrant] = {}
    for name, origin, entrant in zip(names, intake.origins, intake.entrants, strict=True):
        free = wanted = f"{name} ({_tidy(origin)})" if origins[name] > 1 else name
        number = 1
        while free in taken:
            free = f"{wanted} ({(number := number + 1)})"
        taken[free] = replace(entrant, name=free)
    return list(taken.values())


def _tidy(name: str) -> str:
    return one_line(unicodedata.normalize("NFC", name)) or "unnamed"


def _command(typed: str, command: str, rivals: bot_files.Rivals) -> LeagueEntrant:
    words = read_command(command)
    portable, files = bot_files.portable_command(words, rivals)
    return LeagueEntrant(name_of(words), typed, files, portable)


def _house(typed: str, bots: Bots) -> LeagueEntrant:
    player = bots.load(typed)
    if kind_of(player) == "person":
        raise CrosstableError("A league is for bots; to play yourself, use crosstable play.")
    if isinstance(player, Learner) and ":" in typed:
        memory = Path(typed.partition(":")[2].strip()).expanduser()
        return LeagueEntrant(
            f"learner:{memory.stem}", "learner", bot_files.read_files({memory.name: memory}, memory)
        )
    return LeagueEntrant(typed.strip().lower(), typed.strip().lower())
