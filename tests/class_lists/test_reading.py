import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from crosstable.class_lists.reading import ClassListRow, read_class_list
from crosstable.errors import CrosstableError
from crosstable.sheets import reading, xlsx

CLASS = [("00123", "Ada Lovelace"), ("00456", "José Müller")]
CLEAN = "Student ID,Name\n00123,Ada Lovelace\n00456,José Müller\n"
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "hint to Excel": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "case and spaces": " STUDENT_ID , name \n 00123 , Ada\u00a0 Lovelace\u200b\n00456,Jose\u0301 Müller",
    "title and gaps": "Class 7B, autumn\nName:,Ms Ray\n\n,\n" + CLEAN.replace("e\n0", "e\n,\n\n0") + ",\n",
    "formatted to the end": CLEAN + ",\r\n" * 2 * reading.MAX_LINES,
    "two lists joined": CLEAN.replace("00456", "Student ID,Name\n00456"),
    "last, first": "ID;Name\n00123;Lovelace, Ada\n00456;Müller,José\n",
    "zeros guarded": 'ID,Name\n="00123",Ada Lovelace\n\'00456,José Müller\n',
    "no headings": "Lovelace, Ada;00123\nMüller, José;00456\n",
    "no headings, commas": CLEAN.partition("\n")[2],
    "German": "Nr.;Name;Vorname;Matrikelnummer\n1;Lovelace;Ada;00123\n2;Müller;José;00456\n",
    "French": "NOM;Prénom;N° étudiant\nLovelace;Ada;00123\nMüller;José;00456\n",
    "Spanish": "Apellidos;Nombre;Matrícula\nLovelace;Ada;00123\nMüller;José;00456\n",
    "Chinese": "学号,姓名\n" + CLEAN.partition("\n")[2],
    "whole and first name": "Campus ID,Name,First name\n00123,Ada Lovelace,Ada\n00456,José Müller,José\n",
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Lovelace, Ada",71,00123,al,7B,9\n"Müller, José",72,00456,jm,7B,\n',
    "Moodle": '"First name","Last name","ID number",Institution,"Email address"\n'
    "Ada,Lovelace,00123,,al@example.org\nJosé,Müller,00456,,jm@example.org\n",
    "Brightspace": "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    "#00123,Lovelace,Ada,#\n#00456,Müller,José,#\n",
}


def read(content, **options):
    return read_class_list(content.encode() if isinstance(content, str) else content, "class.csv", **options)


def students(content, **options):
    class_list = read(content, **options)
    assert class_list.problems == ()
    return [(row.student_id, row.real_name) for row in class_list.rows]


def workbook(number_format="General", **rows_by_title):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in rows_by_title.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = cell.number_format if cell.is_date else number_format
    book.save(saved)
    return saved.getvalue()


def zipped(name, content):
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_the_same_class_in_many_forms(form):
    assert students(FORMS[form]) == CLASS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_a_caution_where_it_is_a_guess(encoding):
    assert students(CLEAN.encode(encoding)) == CLASS
    assert bool(read(CLEAN.encode(encoding)).note) == (encoding == "cp1252")


def test_blackboard_whose_user_names_are_not_taken():
    text = '"Last Name"\t"First Name"\t"Username"\t"Student ID"\r\n"李"\t"Ada"\t"ali"\t"007"\r\n'
    class_list = read_class_list(text.encode("utf-16"), "gc_7B.xls")
    assert class_list.rows == (ClassListRow(2, "007", "Ada 李"),)
    assert class_list.headings == ("Last Name", "First Name", "Username", "Student ID")
    assert class_list.columns == {
        "last_name": "Last Name",
        "first_name": "First Name",
        "student_id": "Student ID",
    }


def test_google_classroom_is_keyed_by_email():
    text = (
        "Last Name,First Name,Email Address,Quiz\nDate,,,5 Oct\nPoints,,,10\nLovelace,Ada,al@example.org,9\n"
    )
    assert students(text) == [("al@example.org", "Ada Lovelace")]


def test_an_empty_id_column_is_passed_over():
    assert students('Student,ID,SIS User ID\n"Lovelace, Ada",71,\n') == [("71", "Ada Lovelace")]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nJosé Müller",
        "Name\nAda Lovelace\n\nJosé Müller\n",
        "Lovelace, Ada\nMüller, José\n",
        "Students\nName\nAda Lovelace\nJosé Müller\n",
        "Students\nStudent,Grade\nAda Lovelace,A\nJosé Müller,B\n",
        "Students\nLovelace, Ada\nJosé Müller\n",
        ",Ada Lovelace,\n,José Müller,\n",
    ],
)
def test_a_plain_list_of_names(text):
    assert students(text) == [(None, name) for _, name in CLASS]


@pytest.mark.parametrize("typed", ["King, Martin, Jr.", "King, Jr., Martin", "Martin King, Jr."])
def test_a_suffix_is_no_first_name(typed):
    assert students(f"ID;Name\n1;{typed}") == [("1", "Martin King, Jr.")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("00123,Ada Lovelace", "Ada Lovelace is already on line 2."),
        ("00123,Bo Ray", "Bo Ray has the same ID as Ada Lovelace on line 2."),
        ("00789,", "It has no name."),
        (",Bo Ray", "Bo Ray has no student ID."),
        ("00789,12", "12 is not a name."),
        (
            "1.23E+11,Bo Ray",
            "A spreadsheet has turned the ID of Bo Ray into 1.23E+11; enter it again as text.",
        ),
        ("00789,Ray, Bo", "It has more cells than there are headings; a name may need quotation marks."),
        ('9f3,"Student, Test"', "Test Student is the course system's own account."),
        ("00789,Bo\x1b[2J", "A name cannot have invisible or control characters."),
        ("00789," + "b" * 101, "A name can have at most 100 characters."),
        ("7" * 101 + ",Bo", "The ID of Bo must be at most 100 visible characters."),
    ],
)
def test_a_bad_row_is_named_by_line_and_the_rest_are_kept(row, message):
    class_list = read(f"{CLEAN}\n{row}\n00999,Cy Young\n")
    assert class_list.problems == ((5, message),)
    assert [each.line for each in class_list.rows] == [2, 3, 6]


def test_lines_are_counted_past_a_cell_with_a_line_break():
    assert [row.line for row in read('ID,Name,Note\n1,Ada,"two\nlines"\n2,Bo,\n').rows] == [2, 4]


def test_students_whose_names_are_also_headings():
    assert [name for _, name in students("Ada\nNick\nSid\n")] == ["Ada", "Nick", "Sid"]
    assert students("1,Ada\n2,Nick\n") == [("1", "Ada"), ("2", "Nick")]


def test_half_a_name_is_read_with_a_caution():
    class_list = read("ID,Called,Surname\n1,Ada,Lovelace\n")
    assert class_list.rows == (ClassListRow(2, "1", "Lovelace"),)
    assert class_list.note == "Only the column 'Surname' was found to give names."


def test_two_of_one_name_need_ids():
    assert "need student IDs" in read("Bo Ray\nbo ray\n").problems[0].message
    assert len(students("ID,Name\n1,Bo Ray\n2,Bo Ray\n")) == 2


def test_the_caller_can_name_the_columns():
    text = "Class 7B\nLegi;Suku;Etu;Student ID\n00123;Lovelace;Ada;1\n00456;Müller;José;2\n"
    assert students(text, id_column="legi", name_columns=["Etu", "Suku"]) == CLASS
    assert students(text, id_column="", name_columns=["Etu"]) == [(None, "Ada"), (None, "José")]
    with pytest.raises(CrosstableError, match="no column 'Key'; its headings are 'Legi', 'Suku'"):
        read(text, id_column="Key", name_columns=["Etu"])


@pytest.mark.parametrize(
    ("number_format", "value", "student_id"),
    [
        ("General", 123, "123"),
        ("General", "00123", "00123"),
        ("00000", 123, "00123"),
        ("00000", 1234567, "1234567"),
        ("00\\-0000", 123, "00-0123"),
        ('"S"00000', 123, "S00123"),
        ("#,##0.00", 1234, "1234"),
        ("General", 123456789012345, "123456789012345"),
    ],
)
def test_an_id_in_xlsx_keeps_its_zeros(number_format, value, student_id):
    data = workbook(number_format, Class=[["Class 7B"], [], ["ID", "Name"], [value, "Ada"]])
    assert read(data).rows == (ClassListRow(4, student_id, "Ada"),)


@pytest.mark.parametrize("value", [date(2026, 3, 4), 1234567890123456789, "#N/A"])
def test_an_id_that_the_spreadsheet_spoilt(value):
    assert "turned the ID" in read(workbook(Class=[["ID", "Name"], [value, "Ada"]])).problems[0].message


def test_the_sheet_with_the_class_is_found_or_asked_for():
    rows = [["ID", "Name"], *CLASS]
    assert students(workbook(Notes=[["Bring pens"]], Class=rows)) == CLASS
    with pytest.raises(CrosstableError, match="sheets 'A' and 'B'"):
        read(workbook(A=rows[:2], B=rows))
    assert students(workbook(A=rows[:2], B=rows), sheet="B") == CLASS


REFUSED = {
    "lists no students": "Student ID,Name\n\n",
    "class.csv lists no students": "",
    "no headings that Crosstable knows": "Ada,Lovelace\nJosé,Müller\n",
    "'Student ID' and 'Student number' could each be": "Student ID,Student number,Name\n1,2,Ada\n",
    "say which of 'ID' and 'Who' holds the names": "ID,Who\n1,Ada\n",
    "say which of 'Student ID' holds the names": "Student ID\n00123\n",
    "Line 2 of class.csv has a stray or unclosed quotation mark": 'ID,Name\n1,"Ada\n2,Bo\n',
    "not UTF-8": "ID,Name\n1,Иван Петров\n2,Анна Смирнова\n".encode("cp1251"),
    "old .xls workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "not an xlsx workbook": zipped("content.xml", "<a/>"),
    "is damaged": workbook(Class=CLASS)[:900],
    "larger than the limit of 2 MiB": b"a" * (reading.MAX_BYTES + 1),
    "limit of 5,000 lines": "Ada\n" * (reading.MAX_LINES + 1),
    "unzips to more than the limit of 16 MiB": zipped("a", b" " * (xlsx.MAX_UNZIPPED_BYTES + 1)),
    "limit of 2,000,000 cells": workbook(Class=[{"XFD": " "}] * 130),
    "limit of 1,000 columns": "a," * (reading.MAX_COLUMNS + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_the_cause(cause):
    with pytest.raises(CrosstableError, match=cause):
        read(REFUSED[cause])


GITHUB = "identifier,github_username,github_id,name\n{},al-codes,91,xX_ada_Xx\n{},,,\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GITHUB.format("Ada Lovelace", '"Ray, Bo"'), [(None, "Ada Lovelace"), (None, "Bo Ray")]),
        (GITHUB.format("007", "008"), [("007", "007"), ("008", "008")]),
        (
            "First name,Last name,ID number,Email address\nAda,L,007,a@x.org\nBo,R,,b@x.org\n",
            [("a@x.org", "Ada L"), ("b@x.org", "Bo R")],
        ),
        (
            'Student,ID,SIS User ID,Section\n"L, Ada",71,007,A\n"R, Bo",72,,A\n',
            [("71", "Ada L"), ("72", "Bo R")],
        ),
        (
            "Last Name,First Name,Username,Student ID\nL,Ada,al,\nL,Ada,al2,\n",
            [("al", "Ada L"), ("al2", "Ada L")],
        ),
    ],
    ids=["GitHub names", "GitHub IDs", "Moodle", "Canvas", "Blackboard"],
)
def test_everyone_is_read_by_the_column_that_is_full(text, expected):
    assert students(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS User ID,Section\n"L, Ada",71,007,A\n"Student, Test",99,,A\n',
        "LastName,FirstName,ID,SIS User ID,Section\nL,Ada,71,007,A\nStudent,Test,99,,A\n",
        "Last Name,First Name,Username,Student ID\nL,Ada,al,007\nRay_PreviewUser,Bo,br_previewuser,\n",
    ],
)
def test_a_course_systems_own_account_is_no_student_and_does_not_change_the_ids(text):
    class_list = read(text)
    assert [(row.student_id, row.real_name) for row in class_list.rows] == [("007", "Ada L")]
    assert [each.message.endswith("own account.") for each in class_list.problems] == [True]


def test_the_preview_says_why_a_sparse_id_is_passed_over():
    note = read("Name,Student ID,Email\nAda L,007,a@x.org\nBo R,,b@x.org\n").note
    assert note == "The student ID is missing for 1 student, so everyone's is taken from 'Email'."
