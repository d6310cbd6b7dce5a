"""One student's games, faults and times, gathered from a graded league's results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.grading.marks import KeptRecord, SeatedGame, StudentFault, StudentGames, Timing
from crosstable.grading.planning import Grading
from crosstable.grading.students import Student
from crosstable.league.journal import Journal, record_names
from crosstable.league.model import Result, Sitting
from crosstable.referee.record import Record

_LOSSES_A_REFERENCE = 3


def students_games(
    grading: Grading, journal: Journal, folder: Path
) -> Iterator[StudentGames[SeatedGame] | None]:
    """For each student in order, with None for one whose bot did not play."""
    for student, games in zip(grading.students, chosen_games(grading, journal), strict=True):
        yield with_records(grading, student, games, lambda kept: Record.load(folder / kept.name))


def chosen_games(grading: Grading, journal: Journal) -> Iterator[StudentGames[KeptRecord] | None]:
    """As `students_games`, but with where each record is kept in place of the record."""
    schedule = grading.schedule
    sittings = schedule.needed(journal).listed
    played: dict[int, list[tuple[int, Sitting, Result]]] = defaultdict(list)
    for sitting, result in zip(sittings, schedule.results(sittings, journal), strict=True):
        for place, player in enumerate(sitting.players):
            played[player].append((place, sitting, result))
    for bot in grading.bots:
        yield None if bot is None else _gather(played[bot], grading.league.terms.limits.move_time)


def with_records(
    grading: Grading,
    student: Student,
    games: StudentGames[KeptRecord] | None,
    read: Callable[[KeptRecord], Record],
) -> StudentGames[SeatedGame] | None:
    """`read` raises CrosstableError for a record that has been deleted, which is then left out."""
    if games is None:
        return None

    def load(kept: KeptRecord | None) -> SeatedGame | None:
        with suppress(CrosstableError):
            if kept:
                record = read(kept)
                own = [
                    replace(each, traceback=grading.in_own_words(student, each.traceback))
                    for each in record.output
                    if each.seat == kept.seat
                ]
                return SeatedGame(Record(record.log, own), kept.seat)
        return None

    return StudentGames(
        games.games,
        games.timing,
        faults=[
            StudentFault(reason, count, grading.in_own_words(student, detail), load(first))
            for reason, count, detail, first in games.faults
        ],
        losses=[game for each in games.losses if (game := load(each))],
        example=load(games.example),
    )


def _gather(played: list[tuple[int, Sitting, Result]], allowed_seconds: float) -> StudentGames[KeptRecord]:
    counts: Counter[str] = Counter()
    firsts: dict[str, tuple[str, KeptRecord]] = {}
    kept: dict[tuple[bool, str], list[KeptRecord]] = defaultdict(list)
    for place, sitting, result in played:
        names = record_names(sitting.roles, result)
        for n, fault in enumerate(result.faults):
            if fault.player == place:
                counts[fault.reason] += fault.games
                first = KeptRecord(result.key, n, names[n], fault.seat)
                firsts.setdefault(fault.reason, (fault.detail, first))
        for n, (seat, lost) in enumerate(result.kept, len(result.faults)):
            kept[lost, sitting.roles[1]].append(KeptRecord(result.key, n, names[n], seat))
    times = [result.times[place] for place, _, result in played]
    moves = sum(each.moves for each in times)
    mean = sum(each.total for each in times) / max(moves, 1)
    return StudentGames(
        games=sum(len(result.rounds) * len(sitting.players) for _, sitting, result in played),
        timing=Timing(moves, mean, max(each.longest for each in times), allowed_seconds),
        faults=[StudentFault(reason, counts[reason], *first) for reason, first in firsts.items()],
        losses=[each for (lost, _), games in kept.items() if lost for each in games[:_LOSSES_A_REFERENCE]],
        example=next((games[0] for games in kept.values()), None),
    )
