from datetime import UTC, datetime

import pytest

from crosstable.class_lists.identity import Identity
from crosstable.class_lists.reading import read_class_list
from crosstable.course_systems.submission import Submission
from crosstable.grading.students import find_students
from tests.grading.classes import FIRST, RUNS, graded
from tests.league.leagues import write

NOON = datetime(2026, 10, 5, 12)


@pytest.mark.parametrize(
    ("known", "deadline", "is_late"),
    [
        ({"handed_in": NOON}, NOON, False),
        ({"handed_in": NOON}, NOON.replace(hour=11), True),
        ({"handed_in": NOON.replace(tzinfo=UTC)}, NOON.replace(hour=11), True),
        ({"handed_in": NOON.replace(tzinfo=UTC)}, datetime.fromisoformat("2026-10-05 11:00-05:00"), False),
        ({"handed_in": NOON, "late": False}, NOON.replace(hour=11), False),
        ({"handed_in": NOON}, None, None),
        ({}, NOON, None),
    ],
)
def test_who_is_late(known, deadline, is_late):
    (student,), _ = find_students([Submission("ada", "ada.py", (), **known)], None)
    assert student.is_late(deadline) is is_late


def test_without_a_list_each_author_is_a_student_under_the_downloads_id():
    authors = (Identity("Ada", student_id="007"), Identity("", user_name="bob"))
    students, _ = find_students([Submission("team", "team.zip", authors)], None)
    assert [(each.student_id, each.name) for each in students] == [("007", "Ada"), ("bob", "team")]


def test_a_roster_with_no_student_ids_gives_marks_by_user_name():
    roster = b"identifier,github_username,github_id,name\nAda Byron,adab,1815,\n"
    (student,), _ = find_students([], read_class_list(roster, "roster.csv"))
    assert (student.student_id, student.name) == ("adab", "Ada Byron")


def test_a_twin_who_has_a_namesake_is_named_with_their_id(tmp_path):
    write(tmp_path / "class", {"s1001.py": FIRST, "s1003.py": FIRST})
    class_list = "ID,Name\ns1001,Sam Lee\ns1002,Sam Lee\ns1003,Ada Byron\n"
    marks = graded("classic", RUNS, class_list=class_list, games=2).grades.students
    assert [each.twins for each in marks] == [["Ada Byron"], [], ["Sam Lee (s1001)"]]
