"""From a league, a class list and a rubric to what must be played, with every mistake found first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crosstable.class_lists.reading import ClassList
from crosstable.errors import CrosstableError
from crosstable.grading.rubric import Rubric, default_rubric
from crosstable.grading.schedule import Schedule, never_moved
from crosstable.grading.students import Student, distinct_name, find_students
from crosstable.league.entrants import take_in
from crosstable.league.model import LeagueEntrant, Result, Sitting
from crosstable.league.schedule import League
from crosstable.league.submissions import Intake
from crosstable.league.workers import WorkerPool
from crosstable.players.kinds import bots_for
from crosstable.players.loading import command_of, is_program
from crosstable.text import listed, one_line

NO_SANDBOX = "Without --sandbox, bots can read and change each other's files, the results and your own files."
_MOST_TWINS_NAMED = 3


@dataclass(frozen=True)
class Grading:
    """A class that is to be marked. `bots` gives the schedule's bot for each student whose files can play.

    `league` has every submission as an entrant, and is never played itself.
    """

    league: League
    rubric: Rubric
    students: Sequence[Student]
    bots: Sequence[int | None]
    schedule: Schedule
    unmatched: Sequence[str] = ()
    notes: Sequence[str] = ()

    def in_own_words(self, student: Student, text: str) -> str:
        """The text with the student's own name for the main file, if a classmate's identical copy played."""
        assert student.entrant is not None
        own = self.league.entrants[student.entrant]
        played = next(each for each in self.schedule.entrants if each.content == own.content)
        if played.main_file == own.main_file:
            return text
        return re.sub(rf"(?<![\w.-]){re.escape(played.main_file)}", lambda _: own.main_file, text)


def plan_grading(
    league: League, rubric: Rubric | None = None, class_list: ClassList | None = None, folder: Path = Path()
) -> Grading:
    """The files that the rubric names are in the `folder`. Raises CrosstableError.

    The students' are the league's `submissions`. With no rubric, its other players are the reference bots.
    """
    submissions = [each for each in league.submissions if not _is_opponent(each.entrant, league)]
    if not submissions:
        raise CrosstableError("Marks are for submissions: give their folder, or the course system's zip.")
    handed_in = {each.entrant for each in submissions}
    typed = [each for n, each in enumerate(league.entrants) if n not in handed_in]
    filler, stronger = (_reference(name, league, folder) for name in list(bots_for(league.game).house)[:2])
    if rubric is None:
        references = typed or [filler, stronger]
        rubric = default_rubric([each.name for each in references])
    else:
        references = [_reference(each.bot, league, folder) for each in rubric.against]
    students, unmatched = find_students(submissions, class_list)
    unused = [each.name for each in typed if each.content not in {one.content for one in references}]
    notes = list(_notes(league, rubric, students, class_list, unused))
    return replace(grading_of(league, rubric, students, references, filler), unmatched=unmatched, notes=notes)


def grading_of(
    league: League,
    rubric: Rubric,
    students: Sequence[Student],
    references: Sequence[LeagueEntrant],
    filler: LeagueEntrant,
) -> Grading:
    """For students whose submissions are known. `references` are in the rubric's order."""
    first_games = league.rounds * (league.heat_size or 2)
    if rubric.game_limit(first_games) < first_games:
        raise CrosstableError(
            f"The rubric's most_games is {rubric.most_games}, but everyone plays {first_games}; "
            f"raise it, or lower {'--boards' if league.heat_size else '--games'}."
        )
    if league.heat_size:
        league.game.spec_for(league.heat_size, league.seed)
    bots, distinct = _distinct_bots(students, league)
    return Grading(league, rubric, students, bots, Schedule(league, rubric, distinct, references, filler))


def try_references(grading: Grading, pool: WorkerPool) -> None:
    for sitting in grading.schedule.trials():
        judge_trial(grading, sitting, pool.submit(sitting).result()[0])


def judge_trial(grading: Grading, sitting: Sitting, result: Result) -> None:
    """Raises CrosstableError for a reference bot that does not run, since everyone would beat it."""
    if never_moved([result]):
        name = grading.schedule.entrants[sitting.players[0]].name
        detail = next(each.detail for each in result.faults if each.player == 0)
        raise CrosstableError(
            f"The reference bot {name} does not run, so nobody is marked: {one_line(detail)}"
        )


def _is_opponent(entrant: int | None, league: League) -> bool:
    return entrant is not None and 0 < league.challengers <= entrant


def _reference(typed: str, league: League, folder: Path) -> LeagueEntrant:
    intake, is_file = Intake(), is_program(typed) and command_of(typed) is None
    try:
        take_in([str(folder / typed) if is_file else typed], bots_for(league.game), None, intake)
    except CrosstableError as error:
        raise CrosstableError(f"The rubric's bot {typed!r} cannot play. {error}") from None
    if len(intake.entrants) != 1:
        raise CrosstableError(f"The rubric's bot {typed!r} is a folder; name the bot's file in it.")
    return intake.entrants[0]


def _distinct_bots(
    students: Sequence[Student], league: League
) -> tuple[list[int | None], list[LeagueEntrant]]:
    """Each student's bot, and those bots in an order that follows from their files alone."""
    contents: list[str | None] = []
    copies: dict[str, list[tuple[str, LeagueEntrant]]] = defaultdict(list)
    for student in students:
        n = student.entrant
        contents.append(None if n is None else league.entrants[n].content)
        if n is not None:
            name = distinct_name(student.name, student.student_id, (each.name for each in students))
            copies[league.entrants[n].content].append((name, league.entrants[n]))
    numbers, distinct = {}, list[LeagueEntrant]()
    for content, twins in sorted(copies.items()):
        names = sorted(name for name, _ in twins)
        if len(names) > _MOST_TWINS_NAMED:
            names = [names[0], f"{len(names) - 1} others"]
        numbers[content] = len(distinct)
        entrant = min((each for _, each in twins), key=lambda each: each.typed)
        distinct.append(replace(entrant, name=listed(names)))
    return [None if each is None else numbers[each] for each in contents], distinct


def _notes(
    league: League,
    rubric: Rubric,
    students: Sequence[Student],
    class_list: ClassList | None,
    unused: list[str],
) -> Iterator[str]:
    if not league.terms.limits.sandbox:
        yield NO_SANDBOX
    if unused:
        yield f"The rubric needs no game of {listed(unused)}, so none is played."
    if class_list:
        yield from (f"Line {line} of the class list is left out: {why}" for line, why in class_list.problems)
        yield from filter(None, [class_list.note])
    else:
        yield "With no --class-list, a student who handed in nothing is not listed."
    if rubric.late and (unknown := [each for each in students if each.is_late(rubric.late.deadline) is None]):
        remedy = " Give the rubric's [late] a deadline." * any(
            each.submission and each.submission.handed_in for each in unknown
        )
        yield f"The download does not say whether {len(unknown)} were late, so they lose nothing.{remedy}"
