"""An assignment's marks and feedback, by the league's own grading. The server's process never runs it."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from crosstable.assignments.jobs import GRADING, Job, read_record, unpack_record
from crosstable.assignments.model import Assignment, Version, league_of
from crosstable.class_lists.identity import Identity
from crosstable.course_systems.submission import Submission
from crosstable.errors import CrosstableError
from crosstable.feedback.gathering import FeedbackWriter
from crosstable.grading.games import chosen_games, with_records
from crosstable.grading.marking import Marking
from crosstable.grading.marks import KeptRecord, Status, StudentGames, StudentMark
from crosstable.grading.planning import Grading, grading_of, judge_trial
from crosstable.grading.students import Student
from crosstable.league.journal import Journal
from crosstable.league.model import LeagueEntrant, Sitting
from crosstable.league.sitting import game_of
from crosstable.referee.record import Record

# Of the keys of jobs. The rest is the sitting's key, so that grading again plays only what has changed.
TRIAL, SITTING = "trial ", "marks "
_MOST_JOBS_AT_ONCE = 2_000


class Candidate(NamedTuple):
    """A student in the gradebook. `unplayed` is the status and the reason, if no `version` plays."""

    account: int
    identity: Identity
    version: Version | None
    late: bool
    unplayed: tuple[Status, str] | None

    @property
    def basis(self) -> list[object]:
        """All that the student's mark owes to the student."""
        return [self.version and self.version.id, self.late, self.unplayed and self.unplayed[0]]


@dataclass(frozen=True)
class FrozenClass:
    """A snapshot of all that decides the marks, but for files. `references` are in the rubric's order."""

    assignment: Assignment
    sandbox: bool
    seed: int
    candidates: Sequence[Candidate]
    references: Sequence[Version]
    filler: Version


class Marked(NamedTuple):
    """A mark, which has no name in it. `candidate` is an index."""

    candidate: int
    mark: StudentMark
    games: StudentGames[KeptRecord] | None


class Step(NamedTuple):
    """The `jobs` to do next, which make `sittings` in all so far. With none, there are the `marks`."""

    jobs: Sequence[Job]
    sittings: int
    marks: Sequence[Marked] = ()


@dataclass(frozen=True)
class _StoredEntrant(LeagueEntrant):
    """A version, with an empty file in place of its own: only a worker that plays it needs them."""

    version: int = 0
    digest: str = ""

    @property
    def content(self) -> str:
        return self.digest


def next_step(frozen: FrozenClass, results: Mapping[str, str], scratch: Path) -> Step:
    """`results` are JSON, by the keys of their sittings. Raises CrosstableError if nobody can be marked."""
    grading, journal = _plan(frozen, scratch), Journal(results)
    schedule = grading.schedule

    def job(prefix: str, sitting: Sitting) -> Job:
        players = [vars(schedule.entrants[n])["version"] for n in sitting.players]
        return Job(prefix + sitting.key, "grading", GRADING, players, sitting)

    trials = list(schedule.trials()) if schedule.bots else []
    if untried := [job(TRIAL, each) for each in trials if not journal.find(each)]:
        return Step(untried, len(trials))
    for sitting, result in zip(trials, schedule.results(trials, journal), strict=True):
        judge_trial(grading, sitting, result)
    needed = schedule.needed(journal).listed
    if unplayed := [each for each in needed if not journal.find(each)]:
        now = [job(SITTING, each) for each in unplayed[:_MOST_JOBS_AT_ONCE]]
        return Step(now, len(needed) - len(unplayed) + len(now))
    marks = map(_final, frozen.candidates, Marking(grading, journal).grades().students)
    both = zip(marks, chosen_games(grading, journal), strict=True)
    return Step([], len(needed), [Marked(n, mark, games) for n, (mark, games) in enumerate(both)])


def write_feedback(
    frozen: FrozenClass, marked: Sequence[Marked], records: Mapping[tuple[str, int], bytes], scratch: Path
) -> list[tuple[StudentMark, bytes]]:
    """Each mark, with no classmate's name in its reason, and its feedback as compressed JSON."""
    grading = _plan(frozen, scratch)
    writer, written = FeedbackWriter(grading), []

    def read(kept: KeptRecord) -> Record:
        if (packed := records.get((kept.key, kept.n))) is None:
            raise CrosstableError("The game went with an erased account.")
        return read_record(unpack_record(packed))

    for index, mark, games in marked:
        student = grading.students[index]
        feedback = writer.write(student, mark, with_records(grading, student, games, read))
        packed = zlib.compress(json.dumps(feedback, default=vars).encode())
        written.append((replace(mark, reason=feedback.reason or mark.reason), packed))
    return written


def _plan(frozen: FrozenClass, scratch: Path) -> Grading:
    assignment, entrants, students = frozen.assignment, list[LeagueEntrant](), []
    for _, identity, version, late, unplayed in frozen.candidates:
        number = None if unplayed or not version else len(entrants)
        submission = (
            Submission("", f"version {version.number}", (), late=late, entrant=number) if version else None
        )
        students.append(Student(None, "", identity, submission))
        entrants += [_entrant(version)] if version and not unplayed else []
    scratch.mkdir(exist_ok=True)
    game = game_of(assignment.terms(sandbox=frozen.sandbox), scratch)
    league = league_of(assignment, game, sandbox=frozen.sandbox, entrants=entrants)
    return grading_of(
        replace(league, seed=frozen.seed, is_seeded=True),
        assignment.settings.rubric_in_force,
        students,
        [_entrant(each) for each in frozen.references],
        _entrant(frozen.filler),
    )


def _entrant(version: Version) -> LeagueEntrant:
    """A reference bot is named as a league names it, since the seeds follow from that."""
    name, files = Path(version.reference or "").stem, {version.main.partition(":")[0]: b""}
    return _StoredEntrant(name, version.main, files, version=version.id, digest=version.content)


def _final(candidate: Candidate, mark: StudentMark) -> StudentMark:
    """Twins are found when the marks are read, so that no student's row tells of another."""
    if candidate.unplayed:
        status, reason = candidate.unplayed
        earned = None if status in ("waiting", "needs a decision") else 0
        mark = replace(mark, status=status, reason=reason, mark=earned)
    flags = [each.replace("--opening-moves", "opening moves") for each in mark.flags]
    return replace(mark, twins=[], flags=flags)
