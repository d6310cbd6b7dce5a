from datetime import datetime

import pytest

from crosstable import CrosstableError
from crosstable.grading.rubric import default_rubric, read_rubric
from tests.grading.classes import RUNS, against
from tests.players.processes import EXAMPLES
from tests.test_examples import blocks

V1 = "format = 1\n"


def test_the_example_is_the_manuals():
    rubric = read_rubric((EXAMPLES / "rubric.toml").read_text(), "rubric.toml")
    assert rubric == read_rubric(blocks("grading", "toml")[0], "The manual")
    assert rubric.out_of == 100


def test_only_the_highest_score_that_is_reached_counts():
    (line,) = read_rubric(V1 + against("random", '"90%" = 20, "57 %" = 7.5'), "r").against
    assert [line.earned(score) for score in (0.56, 57 / 100, 0.89, 0.9, 1)] == [0, 7.5, 7.5, 20, 20]


def test_a_deadline_without_a_time_is_the_end_of_its_day():
    rubric = read_rubric(f'{V1}{RUNS}[late]\npenalty = "5%"\ndeadline = 2026-10-05', "r")
    assert datetime(2026, 10, 5, 23, 59, 59) < rubric.late.deadline < datetime(2026, 10, 6)


@pytest.mark.parametrize("bots", range(1, 10))
def test_the_default_is_out_of_100(bots):
    assert default_rubric([f"bot{n}" for n in range(bots)]).out_of == 100


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RUNS, "must begin with the line format = 1"),
        (f"format = 2\n{RUNS}", "so upgrade it"),
        (V1, "It gives no marks"),
        (V1 + "[run]\nmarks = 1", "no key 'run'; did you mean runs?"),
        (V1 + "runs = 10", "`runs` is not valid. Write it as a heading"),
        (V1 + "[runs]\nmark = 1", "did you mean marks?"),
        (V1 + "[runs]\nmarks = -1", "`runs.marks` must be"),
        (V1 + "[runs]\nmarks = true", "`runs.marks` must be a number"),
        (V1 + "[runs]\nmarks = nan", "`runs.marks` must be"),
        (V1 + RUNS + "most_games = 40", "Move most_games to the top"),
        (V1 + against("random", '"0.6" = 1'), "Write a percentage"),
        (V1 + against("random", '"101%" = 1'), "Write a percentage"),
        (V1 + against("random", "60% = 1"), "is not valid TOML"),
        (V1 + against("random", '"60%" = 9, "90%" = 1'), "must not earn fewer"),
        (V1 + against("random", '"60%" = 1, "60.0%" = 2'), "given twice"),
        (V1 + against("random") * 2, "'random' is named twice"),
        (V1 + '[[against]]\nbot = "random"\nmarks = 10', "Give the marks for each score"),
        (V1 + '[[against]]\nbot = "random"', "It needs marks"),
        (V1 + RUNS + "[late]\npenalty = 10", "Write a percentage"),
        (V1 + RUNS + '[late]\npenalty = "1%"\ndeadline = "Friday"', "with no quotes"),
        (V1 + "a = " + "[" * 4000, "is not valid TOML"),
        (V1 + "#" * 9000, "larger than the limit"),
    ],
    ids=lambda each: each[-30:],
)
def test_a_mistake_gets_a_sentence(text, words):
    with pytest.raises(CrosstableError, match=r"^mine\.toml") as refusal:
        read_rubric(text, "mine.toml")
    assert words in str(refusal.value)
