"""What the tests of marks share."""

import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from crosstable.class_lists.reading import read_class_list
from crosstable.grading.games import students_games
from crosstable.grading.marking import Marking
from crosstable.grading.planning import plan_grading, try_references
from crosstable.grading.rubric import read_rubric
from crosstable.league.journal import open_journal
from crosstable.league.planning import plan_league
from crosstable.league.running import play_as_needed
from crosstable.league.sitting import play_sitting
from crosstable.league.workers import WorkerPool
from tests.league.leagues import AS_BY_COMMAND, bot, seeded_folder

FIRST = bot("legal_moves[0]")
LAST = bot("legal_moves[-1]")
RANDOM = bot()
# At classic, it never loses.
SOLVER = bot(
    "max(legal_moves, key=lambda move: -value(self.position.play(move)))",
    """import functools
@functools.cache
def value(position):
    if position.outcome:
        return -(position.outcome.winner is not None)
    return max(-value(position.play(move)) for move in position.legal_moves)
""",
)
RUNS = "[runs]\nmarks = 10\n"
RANK = "[rank]\nmarks = 60\n"


def against(name, marks='"50%" = 20'):
    return f'[[against]]\nbot = "{name}"\nmarks = {{ {marks} }}\n'


class Graded(NamedTuple):
    marks: dict
    games: dict
    played: int
    grades: object
    report: object


def graded(game, rubric, *players, class_list=None, out="out", limits=AS_BY_COMMAND, **options):
    """As a server would do it, without the command line."""
    league = plan_league(game, players or ["class"], limits=limits, is_graded=True, **options)
    grading = plan_grading(
        league,
        rubric and read_rubric(f"format = 1\n{rubric}", "The rubric"),
        class_list and read_class_list(class_list.encode(), "class.csv"),
    )
    folder, played = seeded_folder(out), []
    with open_journal(folder) as journal, ThreadPoolExecutor(1) as executor:

        def submit(sitting):
            entrants = [grading.schedule.entrants[n] for n in sitting.players]
            played.append(sitting.games)
            return executor.submit(play_sitting, league.terms, sitting, entrants, folder)

        try_references(grading, pool := WorkerPool(submit, 1))
        played.clear()
        play_as_needed(grading.schedule.needed, journal, folder, pool, lambda *_: None)
        marking = Marking(grading, journal)
        grades, games = marking.grades(), list(students_games(grading, journal, folder))
    names = [each.name for each in grades.students]
    marks, games = (dict(zip(names, each, strict=True)) for each in (grades.students, games))
    return Graded(marks, games, sum(played), grades, marking.report)


def sheet(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
