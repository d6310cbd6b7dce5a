import csv
import io

import pytest
from openpyxl import load_workbook

from crosstable.errors import CrosstableError
from crosstable.sheets.writing import to_csv, to_xlsx
from crosstable.tournaments.gradebook import GradedStudent, swiss_rows
from tests.tournaments.notation import HELD, document

ONE_GAME = document("1>2", names=["ada", "guest"])


def rows(results, *students):
    return list(
        csv.DictReader(io.StringIO(to_csv(swiss_rows(results, students)).decode("utf-8-sig"), newline=""))
    )


def test_the_whole_file():
    students = [GradedStudent("00123", "李小龙", "ada", 1), GradedStudent("00124", "Zoë, Jr.", "zoe", None)]
    assert to_csv(swiss_rows(ONE_GAME, students)).decode().split("\r\n") == [
        "\ufeffStudent ID,Real name,Name,Attendance,Rank,Points,Sonneborn-Berger,Buchholz,Buchholz cut 1,"
        "Game points,Wins,Draws,Losses,Byes,Forfeit wins,Forfeit losses,Absences,Round 1",
        "00123,李小龙,ada,took part,1,1,0,0,0,1,1,0,0,0,0,0,0,win",
        '00124,"Zoë, Jr.",zoe,absent,,0,,,,,0,0,0,0,0,0,1,absent',
        ",,guest,took part,2,0,0,1,0,0,0,0,1,0,0,0,0,loss",
        "",
    ]


def test_unplayed_rounds_are_told_apart():
    row = rows(document(*HELD), GradedStudent("9", "Nine", "nine", 9))[0]
    assert list(row.values())[4:] == [
        *("15", "1.5", "2.25", "9", "7.5", "1.5"),
        *"0022010",
        *("loss", "loss", "half-point bye", "forfeit loss", "bye"),
    ]


def test_attendance():
    results = document("1+2", "1?3", not_selected="odd")
    found = rows(results, GradedStudent("7", "Odd One", "odd", None))
    assert [row["Attendance"] for row in found] == [
        "not selected",
        "took part",
        "only forfeited",
        "finished no game",
    ]
    assert found[3]["Round 2"] == "unfinished"


def test_house_bots_are_left_out():
    results = document("1<2", names=["ada", "greedy"])
    results["entrants"][1]["kind"] = "house"
    assert [(row["Name"], row["Rank"]) for row in rows(results)] == [("ada", "2")]


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-a",
        "@SUM(A1)",
        "\uff1d1",
        "3-4",
        "1/2/26",
        "12-3456",
        "May 5",
        "sept2",
        "1:30",
        "1e5",
        "TRUE",
    ],
)
def test_text_that_a_spreadsheet_would_convert_gets_an_apostrophe(text):
    row = rows(ONE_GAME, GradedStudent(text, f"\t{text}", text, 1))[0]
    assert [row["Student ID"], row["Real name"], row["Name"]] == [f"'{text}"] * 3


@pytest.mark.parametrize("text", ["May", "Marek 2", "Anne-Marie", "2021-00123", "S0012", "a@b.org", "O'Neil"])
def test_other_text_is_left_as_it_is(text):
    row = rows(ONE_GAME, GradedStudent(text, text, text, 1))[0]
    assert [row["Student ID"], row["Real name"], row["Name"]] == [text] * 3


def test_no_formula_starts_after_a_semicolon_and_a_name_of_digits_stays_text():
    row = rows(ONE_GAME, GradedStudent("007", "a;=1+1", "007", 1))[0]
    assert [row["Student ID"], row["Real name"], row["Name"]] == ["007", "a;'=1+1", "'007"]


def test_a_student_who_is_not_in_the_run():
    with pytest.raises(CrosstableError, match="player 9"):
        swiss_rows(ONE_GAME, [GradedStudent("1", "Ada", "ada", 9)])


def test_xlsx_has_text_as_text_and_figures_as_numbers():
    saved = to_xlsx(swiss_rows(document(*HELD), [GradedStudent("00123", "=1+1", "bell\a", 9)]))
    cells = load_workbook(io.BytesIO(saved)).active[2][:6]
    assert [cell.value for cell in cells] == ["00123", "=1+1", "bell\\x07", "took part", 15, 1.5]
    assert "".join(cell.data_type for cell in cells) == "ssssnn"
