"""From a graded league to each student's feedback."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap
from pathlib import Path

from crosstable.feedback.faults import fault_groups
from crosstable.feedback.games import ReplayMaker
from crosstable.feedback.model import Feedback
from crosstable.feedback.redaction import NameRedactor
from crosstable.grading.games import students_games
from crosstable.grading.marks import Grades, SeatedGame, StudentGames, StudentMark
from crosstable.grading.planning import Grading
from crosstable.grading.students import Student
from crosstable.league.journal import Journal


def class_feedback(grading: Grading, grades: Grades, journal: Journal, folder: Path) -> Iterator[Feedback]:
    """In the order of the grades, and one at a time, so that a large class takes no more memory."""
    games = students_games(grading, journal, folder)
    return starmap(FeedbackWriter(grading).write, zip(grading.students, grades.students, games, strict=True))


class FeedbackWriter:
    """The writer of feedback for one class."""

    def __init__(self, grading: Grading) -> None:
        self._grading, self._game, schedule = grading, grading.league.game, grading.schedule
        references = {each.name for each in schedule.entrants[len(schedule.bots) :]}
        self._replays = ReplayMaker(self._game, references)
        self._names = NameRedactor(each.identity for each in grading.students)

    def write(self, student: Student, mark: StudentMark, played: StudentGames[SeatedGame] | None) -> Feedback:
        def own_words(text: str) -> str:
            return self._names.redact(self._grading.in_own_words(student, text), student.identity)

        feedback = Feedback(
            name=mark.name,
            student_id=mark.student_id,
            title=self._game.title,
            kind=self._game.kind,
            status=mark.status,
            mark=mark.mark,
            out_of=mark.out_of,
            reason="" if mark.parts else self._names.redact(mark.reason, student.identity),
            parts=mark.parts,
            rubric=list(self._grading.rubric.in_words()),
        )
        if played and mark.status == "does not run":
            return replace(feedback, faults=fault_groups(played, self._game, own_words)[:1])
        if played and mark.status == "marked":
            return replace(
                feedback,
                games=played.games,
                timing=played.timing,
                faults=fault_groups(played, self._game, own_words),
                shown=self._replays.show(played, own_words),
            )
        return feedback
