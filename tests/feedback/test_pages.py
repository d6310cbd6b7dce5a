"""Each student's page, from a league that was really played."""

import csv
import re
import shutil
from dataclasses import replace

import pytest

from crosstable.feedback.model import Feedback
from crosstable.feedback.pages import save_feedback
from tests.browser.engines import lacking
from tests.feedback.classes import (
    ADA,
    BOARD_CLASS,
    BOB,
    CY,
    DI,
    ED,
    IDS,
    MARKUP,
    board_pages,
    grade,
    player,
    replays,
    road_pages,
    state_pages,
    words,
)

ABSENT = Feedback(
    name="",
    student_id=None,
    title="Classic",
    kind="board",
    status="nothing handed in",
    mark=0,
    out_of=10,
    reason="",
    parts=[],
    rubric=[],
)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    return board_pages(tmp_path_factory.mktemp("board"))


@pytest.fixture(scope="module")
def road(tmp_path_factory):
    return road_pages(tmp_path_factory.mktemp("road"))


@pytest.mark.parametrize("played", ["board", "road"])
def test_no_page_has_a_classmates_name_or_words_anywhere(request, played):
    pages = request.getfixturevalue(played)
    assert set(pages[ADA].parent.iterdir()) == set(pages.values())
    assert b"bobs-secret" in pages[BOB].read_bytes()
    for reader, path in pages.items():
        everything = (path.name.encode() + path.read_bytes()).lower()
        hidden = [word for name, id in IDS.items() if name != reader for word in (name.split()[1], id)]
        hidden += ["bobs-secret"] * (reader not in (BOB, ED))
        assert [word for word in hidden if word.lower().encode() in everything] == []


def test_the_mark_is_the_gradebooks_and_is_explained_line_by_line(board):
    with (board[ADA].parents[1] / "grades.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            assert f"{float(row['Mark']):g} out of 36" in words(board[row["Name"]])
    page = words(board[ADA])
    assert "Runs 10 of 10 No fault in 4 games." in page
    assert re.search(r"Against greedy 0 of 20 Scored [\d.]+% in 4 games \(\d+% to \d+%.*90% earns 20", page)
    assert "a range in brackets" in page
    assert re.search(r"The slowest [a-z \d.]+ s The limit 5 s", page)


@pytest.mark.parametrize("twin", [BOB, ED])
def test_like_crashes_are_shown_once_with_a_traceback_in_the_students_own_file(board, twin):
    page = words(board[twin])
    assert re.search(r"Crashed in (\d+) of \d+ games Your bot raised KeyError", page)
    assert page.count(f'File "{twin}.py", line 5, in ask_move') == 1
    assert "with thanks to [a classmate]" in page
    assert "the fault at the end lost this game" in page


def test_a_page_says_why_nothing_ran(board):
    assert re.search(r"Your bot did not run .* return legal_moves\[0 \^ SyntaxError", words(board[CY]))
    assert re.search(r"Nothing was handed in .* Against greedy, 90% earns 20", words(board[DI]))
    assert b"<script" not in board[CY].read_bytes() + board[DI].read_bytes()


def test_a_lost_game_opens_before_its_losing_move_with_the_bots_prints(board):
    replay = next(each for each in replays(board[ADA]) if "index" in each.get("review", {}))
    review, losing = replay["review"], replay["frames"][replay["step"] + 1]
    assert losing["text"].startswith("Your bot")
    assert losing["move"] == review["played"] != review["better"]
    assert losing["printed"] == f"weighing {review['played']} {MARKUP}\n"
    assert MARKUP not in board[ADA].read_text(encoding="utf-8")
    assert "Until then, the best play would have drawn." in words(board[ADA])


def test_a_truckers_page_has_its_accounts(road):
    page, (replay,) = words(road[ADA]), replays(road[ADA])
    assert "Where the money went Your bot peddler" in page
    assert "It wasted 10 of its 10 ticks (100%)" in page
    assert sum("printed" in frame for frame in replay["frames"]) == 5  # Each call passes twice.
    assert "ValueError: own trouble" in words(road[CY])


@pytest.mark.slow
def test_a_state_game_is_replayed_and_says_that_no_move_can_be_blamed(tmp_path):
    page = state_pages(tmp_path)[ADA]
    assert "No losing move is marked: that is done only in board games" in words(page)
    frames = replays(page)[0]["frames"]
    assert frames[-1]["view"]["picture"]
    assert {frame["text"].split()[0] for frame in frames if "printed" in frame} == {"Your"}


@pytest.mark.slow
def test_a_needless_losing_run_is_blamed_though_the_game_is_too_large_to_solve(tmp_path):
    bots = {ADA: player("return legal_moves[0]")}
    page = grade(tmp_path, "yavalath", bots, "greedy", "--games", "2", rank=False)[ADA]
    replay = next(each for each in replays(page) if "oversight" in each)
    played = replay["frames"][replay["step"] + 1]["move"]
    assert f"played {played}, which lost at once. Playing {replay['oversight']['better']} would" in words(
        page
    )


def test_pages_are_written_again_after_the_records_are_deleted(tmp_path):
    board_pages(tmp_path)
    for kept in ("games", "faults"):
        shutil.rmtree(tmp_path / "out" / kept)
    pages = board_pages(tmp_path)
    assert "Runs 10 of 10" in words(pages[ADA])
    assert "never crashed" not in words(pages[BOB])
    assert "SyntaxError" in words(pages[CY])


@pytest.mark.slow
def test_a_compilers_words_are_the_feedback(tmp_path):
    if not shutil.which("gcc"):
        lacking("gcc is not installed")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / f"{CY}.c").write_text('int main(void) { return missing + "<b>"; }')
    pages = grade(tmp_path, "classic", {ADA: BOARD_CLASS[ADA]}, "greedy", "--games", "2")
    assert re.search(r'did not run .*\.c:1:\d+: error: .*missing \+ "<b>"', words(pages[CY]))


def test_files_are_named_safely_and_apart_and_only_old_pages_are_removed(tmp_path):
    save_feedback([replace(ABSENT, name="Gone")], tmp_path)
    (tmp_path / "feedback" / "notes.html").write_text("The teacher's own.")
    names = ["../../Ann: Lee?", "ann lee", "José Núñez", "李" * 300, "", MARKUP + "\ud800\x1b"]
    save_feedback([replace(ABSENT, name=name) for name in names], tmp_path)
    stems = ["Ann-Lee", "ann-lee-2", "José-Núñez", "李" * 26, "student", "script-img-src-x-onerror-alert-1"]
    files = {path.name: path for path in (tmp_path / "feedback").iterdir()}
    assert set(files) == {"notes.html", *(f"{stem}-feedback.html" for stem in stems)}
    assert f"Feedback for {MARKUP}" in words(files[f"{stems[-1]}-feedback.html"])
