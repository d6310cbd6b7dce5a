import pytest

from crosstable import CrosstableError
from crosstable.class_lists.identity import Identity
from crosstable.class_lists.reading import read_class_list
from crosstable.course_systems.gradebooks import course_system_of, write_marks
from crosstable.sheets.writing import to_xlsx

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,HW1 (55),HW10 (56),Final Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,20.00,(read only)
"Lovelace, Ada",71,00123,al,A,,9.00,1.00,33.3
"Müller, José",72,,jm,A,,EX,2.00,10
"Ray, Bo",73,00789,br,A,,4.00,3.00,10
"Student, Test",99,,0a1b,A,,,,
"""
MOODLE = """First name,Last name,ID number,Institution,Email address,Assignment: HW1 (Real),\
Course total (Real),Last downloaded from this course
Ada,Lovelace,00123,,al@example.org,-,-,1790000000
José,Müller,,,jm@example.org,3.00,3.00,1790000000
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 71,Ada Lovelace,Submitted,,100.00,-,Neat
Participant 72,José Müller,No submission,,100.00,-,
"""
BLACKBOARD = """"Last Name","First Name","Username","Student ID","Availability",\
"Quiz [Total Pts: 5 Score] |8","HW1 [Total Pts: 10 Score] |9"
"Lovelace","Ada","al","00123","Yes","1.00","Needs Grading"
"Müller","José","jm","","Yes","2.00",""
"""
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,HW1 Points Grade <Numeric MaxPoints:10 Weight:5>,\
End-of-Line Indicator
#00123,#al,Lovelace,Ada,,#
#00456,#jm,Müller,José,3,#
"""
ADA = Identity("Ada Lovelace", "00123")


def marked(export, marks=((ADA, 7.5),), **options):
    return write_marks(export.encode() if isinstance(export, str) else export, "export.csv", marks, **options)


def lines(copy):
    return copy.data.decode().splitlines()


def test_canvas_keeps_its_identifying_columns_and_special_rows_and_no_other_marks():
    copy = marked(CANVAS, out_of=10)
    assert lines(copy) == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Crosstable",
        ",,,,,",
        "Points Possible,,,,,10",
        '"Lovelace, Ada",71,00123,al,A,7.5',
        '"Müller, José",72,,jm,A,',
        '"Ray, Bo",73,00789,br,A,',
        '"Student, Test",99,,0a1b,A,',
    ]
    assert (copy.filename, copy.written) == ("grades-for-canvas.csv", 1)
    assert copy.notes[0] == "No mark, so left as they were: José Müller (jm) and Bo Ray (00789)."


def test_an_existing_column_is_filled_to_its_own_scale_and_every_exception_is_reported():
    marks = [(ADA, 120), (Identity("José Müller"), 50), (Identity("Cy Gone", "5"), 10)]
    copy = marked(CANVAS, marks, column="hw1", out_of=100)
    column = [line.rpartition(",")[2] for line in lines(copy)]
    assert column == ["HW1 (55)", "Manual Posting", "10.00", "12", "EX", "4.00", ""]
    assert copy.notes[:-1] == [
        "HW1 is out of 10, so the marks are scaled from 100.",
        "Not in the gradebook, so their marks are left out: Cy Gone (5).",
        "An earlier mark is replaced: Ada Lovelace (00123).",
        "Above the column's maximum of 10: Ada Lovelace (00123).",
        "Excused, so left as they were: José Müller (jm).",
        "No mark, so left as they were: Bo Ray (00789).",
    ]


def test_moodle_is_told_to_go_by_a_column_that_is_full():
    copy = marked(MOODLE, column="HW1")
    assert lines(copy) == [
        "First name,Last name,ID number,Email address,Assignment: HW1 (Real),"
        "Last downloaded from this course",
        "Ada,Lovelace,00123,al@example.org,7.5,1790000000",
        "José,Müller,,jm@example.org,3.00,1790000000",
    ]
    assert "Identify users by Email address" in copy.notes[-1]
    assert lines(marked(MOODLE))[2] == "José,Müller,,jm@example.org,-,1790000000"


def test_a_moodle_worksheet_changes_only_in_its_grades():
    assert lines(marked(WORKSHEET, out_of=10)) == WORKSHEET.replace("ted,,", "ted,75,").splitlines()


def test_blackboard_keeps_its_column_number_quotes_encoding_and_separator():
    expected = [
        '"Last Name","First Name","Username","Student ID","Availability","HW1 [Total Pts: 10 Score] |9"',
        '"Lovelace","Ada","al","00123","Yes","7.5"',
        '"Müller","José","jm","","Yes",""',
    ]
    assert lines(marked(BLACKBOARD, column="HW1", out_of=10)) == expected
    copy = marked(BLACKBOARD.replace(",", "\t").replace(".00", ",00").encode("utf-16"), column="HW1")
    assert copy.filename == "grades-for-blackboard.xls"
    tabbed = [line.replace(",", "\t").replace("7.5", "7,5") for line in expected]
    assert copy.data.decode("utf-16").splitlines() == tabbed


def test_brightspace_gets_its_keys_a_points_grade_and_the_end_of_line():
    assert lines(marked(BRIGHTSPACE, column="Bots")) == [
        "OrgDefinedId,Username,Bots Points Grade,End-of-Line Indicator",
        "#00123,#al,7.5,#",
        "#00456,#jm,,#",
    ]
    assert lines(marked(BRIGHTSPACE, column="HW1", out_of=15))[1] == "#00123,#al,5,#"


@pytest.mark.parametrize("export", [CANVAS, MOODLE, WORKSHEET, BLACKBOARD, BRIGHTSPACE])
def test_an_export_serves_as_the_class_list_even_for_namesakes(export):
    namesakes = export.replace("José", "Ada").replace("Müller", "Lovelace").encode()
    rows = read_class_list(namesakes, "export.csv").rows
    marks = [(row.identity, n + 0.25) for n, row in enumerate(rows)]
    copy = marked(namesakes, marks)
    assert copy.written == len(rows) > 1
    assert copy.data.index(b"0.25") < copy.data.index(b"1.25")


@pytest.mark.parametrize(
    "saved",
    [
        BRIGHTSPACE.replace(",", ";").encode("cp1252"),
        ("Autumn\n\n" + BRIGHTSPACE).encode("utf-16"),
        to_xlsx([line.split(",") for line in BRIGHTSPACE.splitlines()]),
    ],
    ids=["semicolons", "a title", "xlsx"],
)
def test_an_export_that_a_spreadsheet_saved_goes_back_as_the_importer_wants_it(saved):
    assert marked(saved).data == marked(BRIGHTSPACE).data


def test_two_marks_for_one_student_are_both_left_out():
    copy = marked(BRIGHTSPACE, [(ADA, 1), (Identity("Lovelace, Ada"), 2)])
    assert copy.written == 0
    assert "each could be that of Ada Lovelace (00123)" in copy.notes[0]


def test_a_row_with_no_id_is_left_out():
    copy = marked(MOODLE + "Average,,,,,3.00,3.00,\n")
    assert (copy.data, copy.notes[0]) == (marked(MOODLE).data, "Line 4 has no ID, and is left out.")


def test_a_name_does_not_become_a_formula():
    assert lines(marked(MOODLE.replace("José", "=1+1")))[2].startswith("'=1+1,Müller")


@pytest.mark.parametrize(
    ("export", "column", "words"),
    [
        ("Student ID,Name\n1,Ada\n", None, "not a gradebook export"),
        (CANVAS.replace("HW10", "HW1"), "HW1", r"could be 'HW1 \(55\)' or 'HW1 \(56\)'"),
        (CANVAS, "Final Score", "does not take marks"),
        (CANVAS, "Bots (2026)", "for another column"),
        (CANVAS, "=1+1", "for a formula"),
        (CANVAS.replace('"Ray, Bo"', "Ray, Bo"), None, "Line 6 .* more cells"),
        (MOODLE.replace("José", '"José'), None, "unclosed quotation mark"),
        (MOODLE.replace("al@example.org", ""), None, "No column of IDs"),
        (WORKSHEET.replace("Maximum grade", "Scale"), None, "on a scale"),
    ],
)
def test_what_could_not_be_imported_is_refused(export, column, words):
    with pytest.raises(CrosstableError, match=words):
        marked(export, column=column)


def test_an_ordinary_class_list_is_of_no_system():
    assert course_system_of(b"Name,Username\nAda,al\n", "class.csv") is None
    assert course_system_of(BLACKBOARD.encode(), "class.csv") == "Blackboard"
