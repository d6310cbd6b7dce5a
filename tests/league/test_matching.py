"""Giving each submission of a download to its student."""

import pytest

from crosstable.class_lists.reading import read_class_list
from crosstable.course_systems.matching import match_submissions
from tests.league.downloads import (
    GRADESCOPE,
    HELPED,
    NEW,
    OLD,
    field,
    intake_of,
    zipped,
)
from tests.league.leagues import bot, write

CANVAS_CLASS = """Student,ID,SIS User ID,SIS Login ID,Section
"Lovelace, Ada",101,00123,al,A
"Lovelace, Ada",102,101,al2,A
"van der Berg, José",103,00789,jb,A
"""
NAMES = "Name,Student ID\nAda Lovelace,00123\nAda Lovelace,00124\nJosé van der Berg,00789\n"
WORKSHEET = "Identifier,Full name\nParticipant 1,Ada Lovelace\nParticipant 2,Ada Lovelace\nParticipant 3,Cy\n"
BLACKBOARD = "HW_{}_attempt_2026-10-05-09-00-00_bot.py"
MOODLE = "{}_assignsubmission_file/bot.py"
ROSTER = "identifier,github_username\nAda L,codes\nBo R,bo-codes\nCy N,\n"


@pytest.mark.parametrize(
    ("class_list", "files", "expected", "left_over"),
    [
        (CANVAS_CLASS, ["lovelaceada_101_9001_b.py", "red_103_9002_b.py"], [0, None, 1], []),
        (CANVAS_CLASS, ["lovelaceada_555_9001_b.py"], ["?", "?", None], ["but another ID"]),
        (CANVAS_CLASS, ["anon_abcde_9001_b.py"], [None] * 3, ["anonymous"]),
        (
            CANVAS_CLASS,
            [BLACKBOARD.format("AL2"), BLACKBOARD.format("zed")],
            [None, 0, None],
            ["zed is not on"],
        ),
        (
            NAMES,
            ["lovelaceada_101_9001_b.py", "vanderbergjose_103_9002_b.py"],
            ["?", "?", 1],
            ["could be Ada Lovelace (00123) or Ada Lovelace (00124)"],
        ),
        (NAMES, ["124.py", "hw_00123/bot.py", "00123.pdf"], [1, 0, None], ["hw_00123 counts for Ada"]),
        (NAMES, ["00789.py", "Jose_van_der_Berg.py"], [None, None, "?"], ["several submissions"] * 2),
        (NAMES, ["00789.pdf", "ada.py", "bo.py"], [None, None, 0], ["ada is not on", "bo is not on"]),
        (
            WORKSHEET,
            [MOODLE.format("Ada Lovelace_2"), MOODLE.format("Red_3")],
            [None, 0, None],
            ["Red (3) is not"],
        ),
        (ROSTER, ["hw-submissions/hw-bo-codes/bot.py"], [None, 0, None], []),
    ],
)
def test_matching(tmp_path, class_list, files, expected, left_over):
    """`expected` has each student's file, by its place in `files`, or "?" for a doubt."""
    write(tmp_path / "class", dict.fromkeys(files, NEW))
    students = read_class_list(class_list.encode(), "class.csv").rows
    matched = match_submissions(students, intake_of(tmp_path / "class").submissions)

    def place(submission):
        return next(n for n, path in enumerate(files) if submission.source in path.split("/"))

    assert [place(s) if s else doubt and "?" for _, s, doubt in matched.students] == expected
    assert len(matched.unmatched) == len(left_over)
    assert all(words in each.reason for words, each in zip(left_over, matched.unmatched, strict=True))


@pytest.mark.parametrize("file", ["José van der Berg.py", "hw_00789.py"])
def test_the_only_student_to_hand_in_is_found_by_the_name_of_the_file(read, file):
    students = read_class_list(NAMES.encode(), "class.csv").rows
    matched = match_submissions(students, read({file: NEW}).submissions)
    assert [bool(each.submission) for each in matched.students] == [False, False, True]


@pytest.mark.parametrize(("ids", "has_it"), [(("00123", "5"), [True, True]), (("5", "00123"), [False, True])])
def test_a_group_counts_for_each_member_unless_an_id_and_a_name_disagree(tmp_path, ids, has_it):
    write(tmp_path / "class", GRADESCOPE)
    rows = read_class_list("ID,Name\n{},Ada Lovelace\n{},Bo Ray".format(*ids).encode(), "class.csv").rows
    students = match_submissions(rows, intake_of(tmp_path / "class").submissions).students
    assert [(bool(each.submission), not each.doubt) for each in students] == [(each, each) for each in has_it]


@pytest.mark.parametrize("first", [{}, {"helper.py": "OLD = 1"}], ids=["forgotten", "corrected"])
def test_a_helper_handed_in_afterwards_does_not_displace_the_bot(read, first):
    attempts = {5: {"bot.py": HELPED, "scratch.py": "", **first}, 6: {"helper.py": "NEW = 1"}}
    intake = read(
        {
            f"HW3_ada_attempt_2026-10-0{day}-09-00-00_{name}": content
            for day, files in attempts.items()
            for name, content in files.items()
        }
    )
    (entrant,), (submission,) = intake.entrants, intake.submissions
    assert (entrant.typed, entrant.files) == ("bot.py", {"bot.py": HELPED.encode(), "helper.py": b"NEW = 1"})
    assert (submission.attempt, submission.note) == (2, "It needs bot.py, which came from another attempt.")


@pytest.mark.parametrize("wrapper", ["", "hw3/"])
@pytest.mark.parametrize("later", ["helper.py", "fix.zip"])
def test_a_helper_builds_on_an_earlier_zip_file(read, wrapper, later):
    source = bot(before="import helper, lib.deep; open('data/book.txt')")
    needed = {"bot.py": source, "lib/deep.py": "", "data/book.txt": "b"}
    first = {wrapper + name: each for name, each in {**needed, "helper.py": "OLD", "scratch.py": ""}.items()}
    second = "NEW" if later == "helper.py" else zipped({"fix/helper.py": "NEW"})
    intake = read(
        {
            "HW3_ada_attempt_2026-10-04-09-00-00_hw.zip": b"damaged",
            "HW3_ada_attempt_2026-10-05-09-00-00_hw.zip": zipped(first),
            f"HW3_ada_attempt_2026-10-06-09-00-00_{later}": second,
        }
    )
    assert field(intake) == {"ada": {**needed, "helper.py": "NEW"}}
    assert intake.entrants[0].typed == "bot.py"
    assert intake.submissions[0].note.startswith("It needs bot.py, ")


def test_a_report_under_an_id_does_not_hide_that_a_namesakes_bot_may_be_theirs(read):
    intake = read({"s1001.pdf": "", "Sam Lee/bot.py": NEW, "Ada Byron/bot.py": OLD})
    students = read_class_list(b"ID,Name\ns1001,Sam Lee\ns1002,Sam Lee\ns1003,Ada Byron\n", "class.csv").rows
    matched = match_submissions(students, intake.submissions).students
    assert [(each.submission, "may be theirs" in each.doubt) for each in matched[:2]] == [(None, True)] * 2


@pytest.mark.parametrize(("beside", "is_clear"), [("notes.txt", True), ("s1002.rar", False)])
def test_a_class_with_one_bot_is_matched_by_its_files_names(read, beside, is_clear):
    intake = read({"s1001.py": NEW, beside: ""})
    students = read_class_list(b"ID,Name\ns1001,Ada Byron\ns1002,Sam Lee\n", "class.csv").rows
    ada, sam = match_submissions(students, intake.submissions).students
    assert (bool(ada.submission), not ada.doubt, not sam.doubt) == (is_clear,) * 3
