import io
import os
import zipfile

import pytest

from crosstable import CrosstableError
from crosstable.league.planning import plan_league
from crosstable.players import bot_files
from tests.league.leagues import bot, in_process, write

HELPED = bot("legal_moves[helper.CHOICE]", "import helper")
HELPER = "CHOICE = 0\n"


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return saved.getvalue()


def entered(tmp_path, files, **options):
    """Each entrant's bot and then its other files, and those left out."""
    write(tmp_path / "class", files)
    league = plan_league("classic", ["random", "greedy", "class"], **options)
    field = {e.name: [e.typed, *sorted(set(e.files) - {e.typed})] for e in league.entrants[2:]}
    return field, list(league.not_entered)


def test_loose_files_are_bots_unless_they_are_imported(tmp_path):
    files = {
        "ada.py": HELPED,
        "helper.py": "BOOK = 'book.json'\rfrom lib.tables import CHOICE\r",
        "lib/tables.py": HELPER,
        "book.json": "{}",
        "Bob.PY": bot(),
        "cy.py": "this is no Python",
        "notes.txt": "",
        "._ada.py": b"\0\5",
        "__MACOSX/ada.py": "",
    }
    assert entered(tmp_path, files) == (
        {"ada": ["ada.py", "book.json", "helper.py", "lib/tables.py"], "Bob": ["Bob.PY"], "cy": ["cy.py"]},
        [],
    )


def test_each_students_folder_is_searched_for_its_bot(tmp_path):
    files = {
        "ada/bot.py": HELPED,
        "ada/helper.py": HELPER,
        "ada/venv/pyvenv.cfg": "",
        "ada/venv/bin/other.py": bot(),
        "bob/homework 3/bot.py": bot(),
        "bob/homework 3/bot_old.py": bot(),
        "cy/one.py": bot(),
        "cy/two.py": bot(),
        "di/essay.pdf": "",
        "ed/work.zip": zipped(
            {"w/bot.py": HELPED, "w/helper.py": HELPER, "w/../../out.py": "", "/abs.py": ""}
        ),
        "flo.zip": "no archive",
        "gil/mine.py": "import base\nclass Mine(base.Base):\n    def ask_move(self): ...",
        "gil/base.py": "class Base(Player): ...",
    }
    field, not_entered = entered(tmp_path, files)
    assert field == {
        "ada": ["bot.py", "helper.py"],
        "bob": ["bot.py", "bot_old.py"],
        "ed": ["bot.py", "helper.py"],
        "gil": ["mine.py", "base.py"],
    }
    assert sorted(not_entered) == [
        "cy: Its bot could be one.py or two.py; say which with --entry.",
        "di: It has no source file, only essay.pdf.",
        "flo: Cannot open flo.zip: File is not a zip file.",
    ]


@pytest.mark.parametrize(
    ("ada", "bob", "names"),
    [
        ("lovelaceada_LATE_1234_567890_{}", "boolebob_1235_567899_{}", ["boolebob", "lovelaceada"]),
        ("Ada L_71_assignsubmission_file_/{}", "Bob B_72_assignsubmission_file/{}", ["Ada L", "Bob B"]),
        (
            "Ada L_71_assignsubmission_file_{}",
            "Ada L_72_assignsubmission_file_{}",
            ["Ada L (71)", "Ada L (72)"],
        ),
        (
            "HW_3_ada_attempt_2026-10-05-09-00-00_{}",
            "HW_3_bob_attempt_2026-10-05-09-10-00_{}",
            ["ada", "bob"],
        ),
    ],
    ids=["Canvas", "Moodle", "Moodle without folders", "Blackboard"],
)
def test_a_course_systems_renaming_is_undone(tmp_path, ada, bob, names):
    files = {
        each.format(name): text
        for each in (ada, bob)
        for name, text in [("bot.py", HELPED), ("helper.py", "")]
    }
    assert entered(tmp_path, files) == (dict.fromkeys(names, ["bot.py", "helper.py"]), [])  # noqa: RUF024


SEARCH = bot().replace("class Bot", "class Minimax")
SPARRING = "from bot import Bot\n" + bot().replace("class Bot", "class Dummy")


@pytest.mark.parametrize(
    "files",
    [
        {"ada/bot.py": bot(), "ada/test_bot.py": SPARRING},
        {"ada/bot.py": bot(), "ada/spar.py": SPARRING, "bob/bot.py": bot(), "cy/bot.py": bot()},
        {"ada/bot.py": "import search\nclass Mine(search.Minimax): ...", "ada/search.py": SEARCH},
    ],
    ids=["a test", "a sparring partner", "a base class"],
)
def test_another_player_among_the_files_does_not_displace_the_bot(tmp_path, files):
    assert entered(tmp_path, files)[0]["ada"][0] == "bot.py"


def test_the_report_says_which_file_was_guessed(tmp_path):
    write(tmp_path / "class", {"ada/bot.py": bot(), "ada/old.py": bot(), "bob/bot.py": bot()})
    report, _ = in_process("classic", "class", games=2)
    assert (
        report.notes[-1] == "Of several possible bots, bot.py was entered for ada; --entry chooses another."
    )


def damaged_lzma():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("bot.py", bot())
    return saved.getvalue()[:40] + b"\xff" * 20 + saved.getvalue()[60:]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (
            "bob.zip",
            zipped({"bot.py": bot(), "data": "", "data/w.txt": ""}),
            "a file and a folder called data",
        ),
        ("bob.zip", zipped({"bot.py": bot(), "字" * 90: ""}), "longer than 255 bytes"),
        ("bob.zip", damaged_lzma(), "Cannot open bob.zip"),
        ("bob.ipynb", "{}", "no source file"),
        ("bob.py.txt", bot(), "no source file"),
    ],
    ids=["conflict", "long name", "damaged", "notebook", "second suffix"],
)
def test_what_cannot_be_entered_is_named_and_stops_nobody(tmp_path, name, content, words):
    field, (why,) = entered(tmp_path, {"ada.py": bot(), "cy.py": bot(), name: content})
    assert (list(field), why[:3]) == (["ada", "cy"], "bob")
    assert words in why


def test_a_resubmitted_helper_gets_its_name_back(tmp_path):
    files = {"ada_123_45678_bot-1.py": HELPED, "ada_123_45679_helper-2.py": HELPER}
    assert entered(tmp_path, files) == ({"ada": ["bot.py", "helper.py"]}, [])


def test_entry_names_the_file_and_the_class(tmp_path):
    files = {"ada/one.py": bot(), "ada/two.py": bot(), "bob/one.py": bot()}
    assert entered(tmp_path, files, entry="two.py:Bot") == (
        {"ada": ["two.py:Bot", "one.py", "two.py"]},
        ["bob: It has no two.py:Bot, only one.py."],
    )


def test_a_folder_with_one_bot_is_one_submission(tmp_path):
    files = {"bot.py": HELPED, "helper.py": HELPER, "weights/0.bin": ""}
    assert entered(tmp_path, files) == ({"class": ["bot.py", "helper.py", "weights/0.bin"]}, [])


def test_an_oversized_submission_is_left_out(tmp_path):
    write(tmp_path / "class", {"bob/film": b""})
    os.truncate(tmp_path / "class/bob/film", bot_files.MAX_MEGABYTES * 2**20)
    files = {"ada/bot.py": bot(), "bob/bot.py": bot()}
    assert entered(tmp_path, files)[1] == ["bob: The files of bob come to more than 100 MB."]


def test_namesakes_are_told_apart(tmp_path):
    write(tmp_path, {"ada/bot.py": bot(), "bob/bot.py": bot()})
    league = plan_league("classic", ["ada/bot.py", "bob/bot.py", "random", " Random"])
    assert [each.name for each in league.entrants] == ["bot (ada)", "bot (bob)", "random", "random (2)"]


def test_each_student_plays_with_their_own_helper_and_data(tmp_path):
    reading = "CHOICE = int(open('choice.txt').read())\n"
    for name, choice in [("Zoë Ash", "0"), ("bob", "99")]:
        write(tmp_path / "class" / name, {"bot.py": HELPED, "helper.py": reading, "choice.txt": choice})
    report, _ = in_process("classic", "class", games=2)
    assert [(each.name, each.won, each.faulty_games) for each in report.standings] == [
        ("Zoë Ash", 2, 0),
        ("bob", 0, 2),
    ]


@pytest.mark.parametrize(
    ("game", "players", "options", "words"),
    [
        ("classic", ["random"], {}, "at least two players"),
        ("classic", ["random", "."], {}, "holds no source files"),
        ("classic", ["random", "gone.py"], {}, "no file gone.py"),
        ("classic", ["random", "all.zip"], {}, "no file all.zip"),
        ("classic", ["random", "gredy"], {}, "did you mean greedy"),
        ("classic", ["random", "human"], {}, "is for bots"),
        ("classic", ["random", "exec:no-such-program"], {}, "no program"),
        ("classic", ["random", "greedy"], {"games": 5}, "must be even"),
        ("classic", ["random", "greedy"], {"boards": 5}, "is for heats"),
        ("truckin", ["peddler", "tycoon"], {"games": 4}, "--boards"),
        ("truckin", ["peddler"] * 4, {"settings": {"seats": 3}}, "at least the 4 truckers"),
    ],
)
def test_a_mistake_is_named_before_any_game(game, players, options, words):
    with pytest.raises(CrosstableError, match=words):
        plan_league(game, players, **options)
