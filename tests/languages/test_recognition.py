"""Which file starts a submission, and which others go with it. No compiler is run."""

import pytest

from crosstable import CrosstableError
from crosstable.league.planning import plan_league
from crosstable.players.languages.base import decoded
from crosstable.players.languages.folders import bot_at_file
from crosstable.players.languages.recognition import recipe_for, recognise
from tests.languages.samples import as_files
from tests.league.leagues import bot, write

JAVA = 'public class Bot { Helper h; public static void main(String[] a) { String s = "your_turn"; } }'
C = '#include "board.h"\nint main(void) { puts("your_turn"); return pick(); }'
JS = 'const rules = require("./rules"); if (type === "your_turn") read("book.txt");'
QUIET_C = "int main(void) { return 0; }"


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"Bot.java": JAVA, "Bot.class": b"\xca\xfe", "notes.pdf": ""}, "Bot.java"),
        (
            {"hw/src/main/java/ai/Bot.java": f"package ai; {JAVA}", "hw/pom.xml": ""},
            "src/main/java/ai/Bot.java",
        ),
        ({"Bot.java": JAVA, "Helper.java": "class Helper { static void main(String[] a) {} }"}, "Bot.java"),
        ({"Bot.java": JAVA, "old/Bot.java": JAVA, "BotTest.java": JAVA}, "Bot.java"),
        ({"Bot.java": JAVA.encode("utf-16"), "plot.py": "print(1)"}, "Bot.java"),
        ({"a/b/bot.c": C, "a/b/try.c": QUIET_C, "a/b/a.out": b"\x7fELF"}, "bot.c"),
        ({"main.cc": '#include "io.h"\nint main() {}', "io.h": 'auto s = "your_turn";'}, "main.cc"),
        ({"bot.c": C, "other.c": f"/* {C} */"}, "bot.c"),
        ({"index.js": JS, "rules.js": "", "rules.test.js": 'require("./index.js")'}, "index.js"),
        ({"a.js": JS, "b.js": JS, "package.json": '{"main": "./b.js"}'}, "b.js"),
        ({"bot.c": "int mian( {"}, "bot.c"),
        ({"x/bot.toml": 'format = 1\nrun = "go run ."', "x/bot.c": C, "x/bot.py": bot()}, "bot.toml"),
    ],
)
def test_the_main_file_is_found(files, main):
    found, kept = recognise(as_files(files))
    assert found == main
    assert main in kept


@pytest.mark.parametrize(
    "files", [{"bot.py": bot(), "engine.c": QUIET_C}, {"bot.py": "oops(", "docs/menu.js": ""}, {"a.pdf": ""}]
)
def test_python_keeps_its_engines_and_scripts(files):
    assert recognise(as_files(files)) is None


@pytest.mark.parametrize(
    ("files", "sentence"),
    [
        ({"Bot.java": JAVA, "Bot (1).java": JAVA}, r"could be Bot \(1\).java or Bot.java; keep only one"),
        ({"bot.py": bot(), "src/Bot.java": JAVA}, "could be bot.py or src/Bot.java"),
        ({"bot.c": C, "bot.cpp": C}, "could be bot.c or bot.cpp"),
        ({"Bot.java": "class Bot {}"}, "Bot.java has no method public static void main"),
        ({f"{n}.c": "" for n in range(501)}, "more than 500 source files"),
        ({"bot.toml": 'run = "./bot"'}, "must begin with the line format = 1"),
        ({"bot.toml": 'format = 2\nrun = "./bot"'}, "reads version 1, so upgrade it"),
        ({"bot.toml": 'format = "1"'}, "must begin with the line format = 1"),
        ({"bot.toml": "format = 1"}, "run must be a command in quotes"),
        ({"bot.toml": 'format = 1\nrun = ["a", "b"]'}, "run must be a command in quotes"),
        ({"bot.toml": 'format = 1\nbiuld = "make"'}, "did you mean build"),
        ({"bot.toml": "format = 1\nrun = “./bot”"}, "straight quotes"),
        ({"bot.toml": 'format = 1\nbuild = "cd a && make"\nrun = "a"'}, "cannot use &&"),
        ({"bot.toml": 'format = 1\nrun = "../bob/bot"'}, "an installed program or one in this folder"),
        ({"bot.js": JS, "package.json/x": ""}, "both a file and a folder called package.json"),
        ({"bot.toml": "#" * 5000}, "limit of 4 KiB"),
    ],
)
def test_a_doubt_or_a_mistake_gets_a_sentence(files, sentence):
    with pytest.raises(CrosstableError, match=sentence):
        recognise(as_files(files))


def test_the_teachers_entry_settles_a_doubt():
    files = as_files({"bot.py": bot(), "bot.c": C, "hw/Bot.java": JAVA})
    assert recognise(files, "bot.java")[0] == "Bot.java"
    assert recognise(files, "bot.py") is None


def test_only_what_the_bot_needs_is_compiled():
    files = {
        "bot.c": f'#include "table.c"\n{C}',
        "table.c": '#include "board.h"',
        "include/board.h": "",
        "board.c": '#include "board.h"\nint size = 9;',
        "old/board.c": '#include "board.h"\nint size = 3;',
        "pick.c": "int pick(void)\n{\n}",
        "unused.c": "int spare(void) {}",
        "test_board.c": '#include "board.h"',
    }
    (command,) = recipe_for("bot.c", as_files(files), 1024).build
    assert sorted(word for word in command if word.endswith(".c")) == ["board.c", "bot.c", "pick.c"]
    assert "-Iinclude/" in command


def test_of_two_classes_with_one_name_the_imported_one_is_compiled():
    files = {"Bot.java": f"import static b.Helper.Inner.pick; {JAVA}"}
    files |= {f"{each}/Helper.java": f"package {each}; class Helper {{}}" for each in "ab"}
    assert recipe_for("Bot.java", as_files(files), 1024).build[0][-2:] == ("Bot.java", "b/Helper.java")


def test_a_source_file_takes_no_other_bot_along(tmp_path):
    others = {"bob.js": JS, "secret.txt": "", "node_modules/x/index.js": ""}
    write(tmp_path, {"ada.js": f'{JS} read("bob.js");', "rules.js": "", "book.txt": "", **others})
    main, files = bot_at_file(tmp_path / "ada.js")
    assert (main, sorted(files)) == ("ada.js", ["ada.js", "book.txt", "rules.js"])


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    write(tmp_path, {"ada/bot.js": JS, "rival.txt": "secret"})
    (tmp_path / "ada" / "book.txt").symlink_to(tmp_path / "rival.txt")
    assert list(bot_at_file(tmp_path / "ada" / "bot.js")[1]) == ["bot.js"]


def entered(folder):
    league = plan_league("classic", [str(folder), "random"])
    return {each.name: sorted(each.files) for each in league.entrants[:-1]}, league.not_entered


@pytest.mark.parametrize("other", ["bob.js", "bob/main.js"])
def test_a_classmates_unfinished_program_is_not_taken_for_a_helper(other, tmp_path):
    write(tmp_path, {"ada.py": bot(), other: "// to do"})
    assert sorted(entered(tmp_path)[0]) == ["ada", "bob"]


def test_a_class_may_mix_languages_loose_files_and_folders(tmp_path):
    files = {"ada.js": JS, "rules.js": "", "bob.java": JAVA, "cy.py": bot(), "di/Bot.java": JAVA}
    write(tmp_path, files | {"di/Helper.java": "class Helper {}", "ed/bot.c": C, "ed/bot.js": JS})
    assert entered(tmp_path) == (
        {
            "ada": ["ada.js", "rules.js"],
            "bob": ["bob.java"],
            "cy": ["cy.py"],
            "di": ["Bot.java", "Helper.java"],
        },
        ["ed: Its bot could be bot.c or bot.js; keep only one, or give its commands in a bot.toml."],
    )


@pytest.mark.parametrize(
    "files",
    [
        {"Bot.java": f"import util.Helper; {JAVA}", "util/Helper.java": "package util; class Helper {}"},
        {"Bot.java": JAVA, "Helper.java": "class Helper {}", "test/BotTest.java": "", "book.txt": ""},
        {"bot.py": bot(before='ENGINE = "engine/a.out"'), "engine/search.c": QUIET_C},
        {"src/bot.c": C, "include/board.h": ""},
        {"bot.toml": 'format = 1\nrun = "ruby bot.rb"', "bot.rb": ""},
    ],
)
def test_one_students_own_folder_is_one_entrant(files, tmp_path):
    write(tmp_path / "ada", files)
    assert entered(tmp_path / "ada") == ({"ada": sorted(files)}, [])


def test_utf8_that_the_library_would_take_for_another_encoding_is_read_as_written():
    source = 'class B { String[] s = {"ü", "Привет", "┼─", "ü"}; }'
    assert decoded(source.encode()) == source
