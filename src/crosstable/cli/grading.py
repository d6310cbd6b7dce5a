"""A league that gives marks: its files in, its files out, and the marks for the terminal."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from crosstable.class_lists.reading import read_class_list
from crosstable.cli.league_session import LeagueSession
from crosstable.cli.output import say, say_table
from crosstable.course_systems.gradebooks import MarkedGradebook, course_system_of, write_marks
from crosstable.feedback.gathering import class_feedback
from crosstable.feedback.pages import save_feedback
from crosstable.grading.exports import save_grades
from crosstable.grading.marking import Marking
from crosstable.grading.marks import Grades, StudentMark, part_titles
from crosstable.grading.planning import NO_SANDBOX, plan_grading, try_references
from crosstable.grading.rubric import MAX_BYTES, Rubric, read_rubric
from crosstable.grading.students import distinct_name
from crosstable.league.report import FORMAT, VERSION
from crosstable.league.schedule import League
from crosstable.league.workers import WorkerPool
from crosstable.players.loading import command_of
from crosstable.sheets.reading import read_sheet
from crosstable.text import counted, listed, one_line, read_text, to_standard_error, write_bytes


@dataclass(frozen=True)
class MarkingOptions:
    """The options of the league command that concern marks."""

    rubric_file: Path | None
    class_list: Path | None
    id_column: str | None
    name_columns: Sequence[str]
    sheet: str | None
    gradebook_column: str | None

    @cached_property
    def rubric(self) -> Rubric | None:
        file = self.rubric_file
        return read_rubric(read_text(file, MAX_BYTES), str(file)) if file else None

    @property
    def rubric_folder(self) -> Path:
        return self.rubric_file.parent if self.rubric_file else Path()

    @property
    def teachers_files(self) -> list[str]:
        """The class list, the rubric and its reference bots, which no student's bot may be given."""
        bots = [each.bot for each in self.rubric.against] if self.rubric else []
        typed = [bot if command_of(bot) else str(self.rubric_folder / bot) for bot in bots]
        return [str(each) for each in (self.rubric_file, self.class_list) if each] + typed


def grade(
    league: League, session: LeagueSession, given: MarkingOptions, as_json: bool
) -> tuple[dict[str, Any], list[str]]:
    """Plays the games and saves the marks. Returns the report as JSON, and the names of the saved files."""
    class_list, data, filename = None, b"", ""
    if given.class_list:
        data, filename = read_sheet(given.class_list), given.class_list.name
        class_list = read_class_list(
            data, filename, id_column=given.id_column, name_columns=given.name_columns, sheet=given.sheet
        )
    grading = plan_grading(league, given.rubric, class_list, given.rubric_folder)
    column = given.gradebook_column

    def marked_copy(marks: Sequence[StudentMark]) -> MarkedGradebook | None:
        """The class list with the marks in it, if it is a course system's gradebook."""
        if not (column or (class_list and course_system_of(data, filename))):
            return None
        pairs = zip(grading.students, marks, strict=False)
        given = [(student.identity, each.mark) for student, each in pairs if each.mark is not None]
        return write_marks(data, filename, given, column=column, out_of=grading.rubric.out_of)

    def prepare(pool: WorkerPool) -> None:
        if NO_SANDBOX in grading.notes:
            to_standard_error(NO_SANDBOX)
        try_references(grading, pool)

    marked_copy([])  # A mistake in the column is found before the games.
    with session.play(grading.schedule.needed, prepare) as journal:
        marking = Marking(grading, journal)
        grades, copy = marking.grades(), None
        try:
            if copy := marked_copy(grades.students):
                grades.notes += [f"{copy.filename}: {note}" for note in copy.notes]
                write_bytes(session.folder / copy.filename, copy.data)
            saved = save_grades(grades, marking.report, session.folder) + ([copy.filename] if copy else [])
            saved.append(
                save_feedback(class_feedback(grading, grades, journal, session.folder), session.folder)
            )
        finally:  # A spreadsheet may be holding a file open.
            if not as_json:
                _show(grades)
    report = asdict(marking.report) if marking.report else {"format": FORMAT, "version": VERSION}
    return report | {"grades": asdict(grades)}, saved


def _show(grades: Grades) -> None:
    say(f"{grades.title}. Marks for {counted(len(grades.students), 'student')}, out of {grades.out_of:g}.")
    say("\n".join(grades.rubric) + "\n")
    titles = part_titles(grades.students)
    rows = [
        [
            *(each.student_id or "", each.name),
            *("" if n is None else f"{n:g}" for n in (each.mark, *(each.earned(title) for title in titles))),
            each.status + ", late" * each.late + ", flagged" * bool(each.flags),
        ]
        for each in grades.students
    ]
    say_table(["ID", "Name", "Mark", *titles, "Status"], rows)
    sentences, twins = [], []
    for each in grades.students:
        name = distinct_name(each.name, each.student_id, (other.name for other in grades.students))
        reason = [each.reason] * (each.status not in ("marked", "nothing handed in"))
        sentences += [f"{name}: {sentence}" for sentence in (*reason, *each.flags)]
        twins += [listed(sorted([name, *each.twins]))] * bool(each.twins)
    sentences += [f"Identical files: {names}." for names in dict.fromkeys(twins)]
    sentences += [f"Counts for nobody: {each}" for each in grades.unmatched]
    say("\n".join(["", *map(one_line, [*sentences, *grades.notes])]))
