"""Reading each course system's download."""

from datetime import UTC, datetime

import pytest

from crosstable import CrosstableError
from tests.league.downloads import (
    GRADESCOPE,
    HELPED,
    NEW,
    OLD,
    UUID,
    facts,
    field,
    zipped,
)
from tests.league.leagues import bot, in_process, write


def test_canvas(read):
    reader = bot(before="open('weights.txt'); open('layer-2.bin'); import helper")
    intake = read(
        {
            "lovelaceada_101_9001_bot-1.py": reader,
            "lovelaceada_101_9002_weights-3.txt": "w",
            "lovelaceada_101_9003_layer-2-1.bin": "2",
            f"lovelaceada_101_9004_helper-{UUID}.py": "",
            "team_red_LATE_102_9999_bot.py": OLD,
            "team_red_LATE_102_10000_bot (1)-2.py": NEW,
            "team_red_LATE_102_10001_book-7.txt": "b",
            "LATE_anon_a1B2c_9005_bot.py": NEW,
            "anon_12345_9006_bot.py": OLD,
            "raybo_103_link.html": "",
            "_LATE_104_text.html": "",
        }
    )
    assert field(intake) == {
        "lovelaceada": {"bot.py": reader, "weights.txt": "w", "layer-2.bin": "2", "helper.py": ""},
        "team_red": {"bot.py": NEW, "book-7.txt": "b", "book.txt": "b"},
        "anon_a1B2c": {"bot.py": NEW},
        "anon_12345": {"bot.py": OLD},
    }
    assert {each.name for each in intake.submissions if each.late} == {"team_red", "anon_a1B2c", "104"}
    assert intake.not_entered == ["104: Only text was handed in.", "raybo: Only a link was handed in."]
    assert [intake.entrants[each.entrant].name for each in intake.submissions if not each.not_entered] == [
        each.name for each in intake.submissions if each.form == "files"
    ]


def test_short_numbers_are_canvass_only_if_the_whole_class_has_them(read):
    assert list(field(read({"ada_7_31_bot.py": OLD, "bo_8_32_bot.py": OLD}))) == ["ada", "bo"]
    teams = {"team_1_101_9001_bot.py": OLD, "team_2_102_9002_bot.py": NEW}
    assert field(read(teams, "teams")) == {"team_1": {"bot.py": OLD}, "team_2": {"bot.py": NEW}}
    dated = {"hw_2026_10_ada.py": OLD, "hw_2026_10_bo.py": OLD}
    assert list(field(read(dated, "dated"))) == ["hw_2026_10_ada", "hw_2026_10_bo"]


def test_moodle(read):
    intake = read(
        {
            "Ada L_71_assignsubmission_file/src/bot.py": NEW,
            "Ada L_71_assignsubmission_onlinetext/onlinetext.html": "",
            "Bo R_72_assignsubmission_onlinetext_onlinetext.html": "",
            ". Cy_73_assignsubmission_file_/work.zip": zipped({"inner.zip": zipped({"w/bot.py": OLD})}),
            "Default group_assignsubmission_file_bot.py": OLD,
        }
    )
    assert field(intake) == {
        "Ada L": {"bot.py": NEW},
        ". Cy": {"bot.py": OLD},
        "Default group": {"bot.py": OLD},
    }
    assert intake.not_entered == ["Bo R: Only text was handed in."]


def test_blackboard(read):
    first, second = "attempt_2026-10-05-09-00-00", "attempt_2026-10-06-08-00-00"
    intake = read(
        {
            f"HW_3_ada_l_{first}_bot.py": OLD,
            f"HW_3_ada_l_{second}_work.zip": zipped({"bot.py": NEW}),
            f"HW_3_bo_l_{first}_bot.py": OLD,
            f"HW_3_bo_l_{second}_bot_fixed.py": '"""bot.py"""\n' + NEW,
            f"HW_3_cy_{first}_bot.py": NEW,
            f"HW_3_cy_{second}_report.pdf": "",
            "HW_3_di_Versuch_2026-10-05-09-00-00.txt": "Name: Di Ng (di)\r\nAufgabe: HW_3\r\n",
        }
    )
    assert field(intake) == {
        "ada_l": {"bot.py": NEW},
        "bo_l": {"bot_fixed.py": '"""bot.py"""\n' + NEW},
        "cy": {"bot.py": NEW},
    }
    known = facts(intake, "attempt", "handed_in", "note")
    assert known["ada_l"] == (2, datetime(2026, 10, 6, 8), None)
    assert known["cy"] == (
        1,
        datetime(2026, 10, 5, 9),
        "Attempt 1 counts, since the later ones hold no program.",
    )
    assert (str(intake.submissions[-1].authors[0]), intake.submissions[-1].form) == ("Di Ng (di)", "text")


def test_brightspace(read):
    intake = read(
        {
            "index.html": "",
            "51-77 - Mary-Ann L - Sep 30, 2026 1105 PM - bot.py": OLD,
            "51-77 - Mary-Ann L - Sep 30, 2026 1105 PM - helper.py": "",
            "51-77 - Mary-Ann L - Oct 1, 2026 1205 AM - bot.py": OLD,
            "51-77 - Mary-Ann L - Oct 1, 2026 110 AM - my - bot.py": HELPED,
            "52-77 - N0123 - Bo R- 5 October 2026 9_30/bot.py": OLD,
            "52-77 - N0123 - Bo R- 5 October 2026 10_30/bot.py": NEW,
            "53-77 - Cy - 5 mai 2026 930 - bot.py": OLD,
            "53-77 - Cy - 4 juin 2026 930 - bot.py": NEW,
        }
    )
    assert field(intake) == {"Mary-Ann L": {"my - bot.py": HELPED, "helper.py": ""}, "Bo R": {"bot.py": NEW}}
    assert facts(intake, "attempt", "handed_in", "note")["Mary-Ann L"] == (
        3,
        datetime(2026, 10, 1, 1, 10),
        "It needs helper.py, which came from another attempt.",
    )
    assert len(intake.submissions) == 3
    assert intake.not_entered[0].startswith("Cy: Its last attempt could be that of 4 juin 2026 930 or 5 mai")


@pytest.mark.parametrize("top", ["", "assignment_9_export/"])
def test_gradescope(read, top):
    intake = read({top + path: each for path, each in GRADESCOPE.items()})
    assert field(intake) == {"Ada Lovelace and Bo Ray": {"bot.py": NEW}}
    assert intake.not_entered == ["Cy Ng: It has no source file."]
    pair = intake.submissions[0]
    assert [each.student_id for each in pair.authors] == ["00123", None]
    assert (pair.attempt, pair.handed_in) == (2, datetime(2026, 10, 5, 9, tzinfo=UTC))


def test_teams(read):
    work = {
        "Submitted files/Ada L/HW3/Version 9/bot.py": OLD,
        "Submitted files/Ada L/HW3/Version 10/bot.py": NEW,
        "Submitted files/Bo R/HW3/Version 1/bot.py": NEW,
        "Working files/Bo R/HW3/bot.py": OLD,
    }
    expected = {"Ada L": {"bot.py": NEW}, "Bo R": {"bot.py": NEW}}
    intake = read(work)
    assert (field(intake), intake.not_entered) == (expected, [])
    work["Submitted files/Cy/HW2/Version 1/bot.py"] = OLD
    with pytest.raises(CrosstableError, match="assignments HW2 and HW3; choose one"):
        read(work, "both")
    intake = read(work, "both", "HW3/bot.py")
    assert (field(intake), len(intake.not_entered)) == (expected, 1)


def test_downloads_of_two_sections_in_one_folder(read):
    files = {f"{s}.zip": zipped({f"{s}{n}_10{n}_900{n}_bot.py": NEW for n in (1, 2)}) for s in "ab"}
    assert list(field(read(files))) == ["a1", "a2", "b1", "b2"]


def test_a_loose_bot_gets_its_data_but_not_a_rival_that_it_quotes(read):
    prying = bot(before="NAMES = 'bo.py', 'cy/bot.py', 'di.zip', 'ed_105_9001_bot.py', 'book.zip'")
    rivals = {"bo.py": NEW, "cy/bot.py": NEW, "di.zip": zipped({"bot.py": NEW}), "ed_105_9001_bot.py": NEW}
    intake = read(
        {"ada.py": prying, "book.zip": zipped({"book": ""}), "flo.py": "from bo import Bot", **rivals}
    )
    assert (sorted(intake.entrants[0].files), intake.not_entered) == (["ada.py", "book.zip"], [])
    assert facts(intake, "note")["flo"] == ("It imports another submission: bo.py.",)


def test_a_league_plays_from_the_zip_as_it_was_downloaded(tmp_path):
    reading = bot("legal_moves[int(open('choice.txt').read())]")
    files = {"ada_101_9001_bot-1.py": reading, "ada_101_9002_choice-1.txt": "0", "bo_102_9003_bot.py": NEW}
    write(tmp_path, {"submissions.zip": zipped(files)})
    report, _ = in_process("classic", "submissions.zip", games=2)
    assert sorted((each.name, each.faulty_games) for each in report.standings) == [("ada", 0), ("bo", 0)]


def test_a_folder_called_src_does_not_merge_a_class(read):
    intake = read({"src/bot.py": OLD, "ada/hw/bot.py": NEW, "bob/hw/bot.py": NEW})
    assert [each.name for each in intake.entrants] == ["ada", "bob", "src"]


def test_importing_a_classmates_folder_does_not_take_them_out_of_the_league(read):
    intake = read({"ada.py": bot(before="import bob"), "bob/bot.py": NEW, "cy.py": OLD})
    assert [each.name for each in intake.entrants] == ["ada", "cy", "bob"]
    assert intake.submissions[0].note == "It imports another submission: bob."
