"""Classes of real bots, marked without the command line."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from crosstable import CrosstableError
from crosstable.grading.planning import plan_grading
from crosstable.league.planning import plan_league
from tests.grading.classes import FIRST, LAST, RANDOM, RANK, RUNS, SOLVER, against, graded
from tests.league.leagues import bot, write
from tests.league.test_state_games import PICK, spy

# No seed decides its moves.
UNSEEDED = bot("secrets.choice(legal_moves)", "import secrets")
TRUCKER = "from crosstable.truckin import Trucker\nclass Mine(Trucker):\n def take_turn(self): {}"


def hand_in(folder="class", **sources):
    write(Path(folder), {f"{name}.py": source for name, source in sources.items()})


def test_everyone_on_the_list_has_a_row_with_a_reason():
    write(
        Path("class"),
        {
            "lovelaceada_101_90001_bot.py": FIRST,
            "babbagecharles_LATE_102_90002_bot.py": FIRST + "# Mine",
            "hoppergrace_103_90003_bot.py": "def (",
            "turingalan_104_90004_essay.pdf": "",
            "smithjo_105_90005_bot.py": LAST,
            "strangersam_106_90006_bot.py": LAST,
        },
    )
    names = [
        "Ada Lovelace",
        "Charles Babbage",
        "Grace Hopper",
        "Alan Turing",
        "Jo Smith",
        "Jo Smith",
        "Al Gone",
    ]
    class_list = "Student ID,Name\n" + "".join(f"00{n},{name}\n" for n, name in enumerate(names))
    grades = graded("classic", RUNS + '[late]\npenalty = "25%"', class_list=class_list, games=2).grades
    assert [(each.student_id, each.mark, each.status) for each in grades.students] == [
        ("000", 10, "marked"),
        ("001", 7.5, "marked"),
        ("002", 0, "does not run"),
        ("003", 0, "not entered"),
        ("004", None, "needs a decision"),
        ("005", None, "needs a decision"),
        ("006", 0, "nothing handed in"),
    ]
    reasons = ["No fault", "loses 25%", "SyntaxError", "essay.pdf", "not clear", "not clear", "No submission"]
    assert all(words in each.reason for words, each in zip(reasons, grades.students, strict=True))
    assert sorted(each.partition("_")[0] for each in grades.unmatched) == ["smithjo", "strangersam"]


def test_identical_files_get_identical_marks_even_with_luck_of_their_own():
    hand_in(ada=UNSEEDED, zed=UNSEEDED, mia=RANDOM)
    marks = graded("classic", "most_games = 8\n" + against("random") + RANK, games=4).marks
    assert (marks["ada"].parts, marks["ada"].flags) == (marks["zed"].parts, marks["zed"].flags)
    assert [each.twins for each in marks.values()] == [["zed"], [], ["ada"]]


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"games": 4}, {"heat_size": 3, "boards": 2}], ids=["pairs", "heats"])
def test_marks_do_not_depend_on_names(options):
    sources, rubric = (FIRST, LAST, RANDOM), "most_games = 12\n" + against("random") + RANK
    hand_in("one", **dict(zip("abc", sources, strict=True)))
    hand_in("other", **dict(zip("zyx", sources, strict=True)))
    one, other = (
        graded("kuhn", rubric, each, out=f"{each}-out", seed=5, **options) for each in ("one", "other")
    )
    assert [one.marks[name].parts for name in "abc"] == [other.marks[name].parts for name in "zyx"]


@pytest.mark.slow
def test_files_that_differ_only_in_a_comment_have_the_same_luck_and_rank():
    hand_in(ada=RANDOM, zed=RANDOM + "# Mine", mia=FIRST)
    marks = graded("kuhn", "most_games = 8\n" + against("random") + RANK, games=8).marks
    assert (marks["ada"].parts, marks["ada"].twins) == (marks["zed"].parts, [])


def test_everyone_has_each_deal_from_both_seats_but_no_process_has_one_twice(tmp_path):
    what = "'%d %d %s' % (__import__('os').getpid(), state['seat'], state['prize'])"
    hand_in(**{name: spy(tmp_path / name, what) for name in ("ada", "bob")})
    graded("goofspiel", RANK, games=4)

    def games_of(name):
        moves = [line.split() for line in (tmp_path / name).read_text().splitlines()]
        games = [moves[first : first + 12] for first in range(0, len(moves), 12)]
        return [(*game[0][:2], tuple(move[2] for move in game)) for game in games]

    ada, bob = games_of("ada"), games_of("bob")
    assert len({(process, deal) for process, _, deal in ada}) == len(ada) == 8
    assert Counter(each[1:] for each in ada) == Counter(each[1:] for each in bob)
    assert len({deal for _, _, deal in ada}) == 6


@pytest.mark.slow
def test_only_a_score_in_doubt_gets_more_games_and_then_a_flag():
    hand_in(strong=SOLVER, close=RANDOM, broken="def (")
    rubric = "most_games = 60\n" + RUNS + against("random")
    first = graded("classic", rubric)
    assert {name: each.games for name, each in first.games.items()} == {
        "broken": 20,
        "close": 60,
        "strong": 20,
    }
    assert (first.marks["strong"].mark, first.marks["strong"].flags) == (30, [])
    assert "within sampling error of 50% after 60 games" in first.marks["close"].flags[0]
    assert first.marks["close"].parts[0].why == "No fault in 20 games."
    again = graded("classic", rubric)
    assert (first.played, again.played, again.grades) == (100, 0, first.grades)


def test_two_games_that_only_repeat_get_no_more():
    hand_in(ada=FIRST, bob=FIRST)
    hand_in(".", teacher=FIRST)
    marks, _, played, *_ = graded("classic", against("teacher.py"))
    assert (played, marks["ada"].mark) == (20, 20)
    assert marks["ada"].flags == [
        "Against teacher.py it only repeated two games; --opening-moves would vary them."
    ]


@pytest.mark.slow
def test_rank_is_among_those_that_run_and_a_new_submission_costs_only_its_own_games():
    hand_in(best=SOLVER, copy=SOLVER, first=FIRST, broken="def (")
    marks, _, played, *_ = graded("classic", RANK, games=4)
    assert {name: each.mark for name, each in marks.items()} == {
        "best": 60,
        "broken": 0,
        "copy": 60,
        "first": 20,
    }
    assert played == 3 * 4 + 4
    hand_in(zed=LAST)
    assert graded("classic", RANK, games=4).played == 4 + 2 * 4


def test_a_place_that_the_games_leave_open_is_flagged_with_its_range():
    hand_in(
        ada=RANDOM, twin=RANDOM, bob=RANDOM + "# The same play.", idle=bot("4 if 4 in legal_moves else 99")
    )
    marks = graded("classic", RANK, games=12).marks
    allowed = "The games allow places 1 to 3, which earn 60 to 30."
    assert marks["bob"].flags == [f"For rank, place 1 is within sampling error of others. {allowed}"]
    assert marks["bob"].parts[0].why.endswith(allowed)
    assert (marks["ada"].parts, marks["ada"].flags) == (marks["twin"].parts, marks["twin"].flags)
    assert "places 1 to 2, which earn 60 to 45" in marks["ada"].flags[0]
    assert (marks["idle"].mark, marks["idle"].flags) == (15, [])


def test_a_twin_is_told_of_faults_in_its_own_file_and_of_no_classmate():
    fragile = bot("legal_moves[0] if len(legal_moves) > 7 else 1 / 0", "print('hello')")
    hand_in(ada=fragile, zed=fragile, mia=FIRST + "print('private')")
    marks, games, *_ = graded("classic", RUNS + RANK, games=2)
    assert marks["zed"].parts[0].why == "Faults in 2 games: crashed in 2. Allowed: none."
    (fault,) = games["zed"].faults
    records = [each.record for each in (fault.first, *games["zed"].losses)]
    told = repr((marks["zed"].parts, fault.detail, [(each.players, each.output) for each in records]))
    assert (fault.games, "zed.py" in told, "hello" in told) == (6, True, True)
    assert [words for words in ("ada", "mia", "private") if re.search(rf"\b{words}\b", told)] == []
    assert [each.record.outcome.winner + each.seat for each in games["zed"].losses] == [1, 1]
    assert (games["zed"].timing.moves, games["zed"].timing.longest > 0) == (12, True)
    assert graded("classic", RUNS + "faults_allowed = 2", games=2).marks["zed"].mark == 10


def test_a_reference_bot_that_fails_is_no_gift():
    hand_in(ada=FIRST, bob=LAST)
    hand_in(".", typo="def (", fragile=bot("legal_moves[0] if len(legal_moves) > 7 else 1 / 0"))
    with pytest.raises(CrosstableError, match=r"reference bot typo does not run.*SyntaxError"):
        graded("classic", against("typo.py"))
    marks = graded("classic", "most_games = 2\n" + against("fragile.py"), games=2).marks
    assert "A reference bot had 2 faults against it." in marks["ada"].flags


@pytest.mark.slow
def test_a_failure_of_the_game_is_nobodys_mark():
    outcome = "Outcome(winner, 'low', places=places, scores=[1 / (self.picks != (777, 777))] * self.seats)"
    write(Path(), {"pick.py": PICK.format(outcome).replace("[1, 2, 3]", "range(1, 800)")})
    hand_in(unlucky=bot(777), fine=bot(1), other=bot(2))
    hand_in(".", teacher=bot(777))
    marks = graded("pick.py", "most_games = 2\n" + RUNS + against("teacher.py") + RANK, games=2).marks
    assert (marks["unlucky"].mark, marks["unlucky"].status) == (None, "needs a decision")
    assert "ZeroDivisionError" in marks["unlucky"].flags[0]
    assert marks["fine"].mark == 90


@pytest.mark.slow
def test_truckers_meet_a_heat_of_the_reference_bot():
    hand_in(idle=TRUCKER.format("pass"), other=TRUCKER.format("None"), crashes=TRUCKER.format("1 / 0"))
    rubric = "most_games = 4\n" + RUNS + against("peddler") + RANK
    marks, games, *_ = graded("truckin", rubric, boards=1, settings={"duration": 20})
    assert (marks["crashes"].mark, marks["crashes"].status) == (0, "does not run")
    assert marks["idle"].parts == marks["other"].parts
    assert sorted(games["idle"].example.record.players) == [
        *("peddler", "peddler (2)", "peddler (3)", "student")
    ]


def test_without_a_rubric_the_other_players_are_the_reference_bots():
    hand_in(ada="def (", bob="def [")
    hand_in("mine", one=FIRST, two=LAST)
    grades = graded("classic", None, "mine", "greedy", gauntlet=["class"], games=2).grades
    assert [each.name for each in grades.students] == ["ada", "bob"]
    assert [each.split()[1] for each in grades.rubric[1:]] == ["one,", "two,", "greedy,"]


def test_without_other_players_the_default_needs_more_than_beating_the_plainest_house_bot():
    hand_in(ada=FIRST, bob=LAST)
    for game, bots in [("classic", ["random", "greedy"]), ("truckin", ["traveler", "peddler"])]:
        rubric = plan_grading(plan_league(game, ["class"], is_graded=True)).rubric
        assert [each.bot for each in rubric.against] == bots


def test_a_name_that_is_imported_makes_files_differ():
    hand_in(ada=UNSEEDED)
    hand_in("other", secrets=UNSEEDED)
    league = plan_league("classic", ["class/ada.py", "other/secrets.py"])
    ada, shadow = league.entrants
    assert ada.content != shadow.content
    assert (
        ada.content == replace(ada, name="bob", typed="bob.py", files={"bob.py": UNSEEDED.encode()}).content
    )
