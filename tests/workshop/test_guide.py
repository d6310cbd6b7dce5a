"""The guide's steps, as the workshop reads them from docs/first-bot.md."""

import pytest

from crosstable.web.guide import guide_steps
from crosstable.web.templating import templates
from crosstable.workshop.guide import RULES
from tests.test_examples import page
from tests.workshop.bots import bot
from tests.workshop.test_jobs import last, reports

pytestmark = pytest.mark.timeout(method="thread")

ANSWERS = [
    templates.get_template("workshop/player.py.txt").render(),
    *(each.answer for each in guide_steps()),
]
COMPLAINTS = ["the centre is 4", "already taken", "would have won", "had to block", "would have made sure"]


def check(source, step):
    return reports("guide", {"bot.py": source}, file="bot.py", step=step)


def test_each_step_of_the_manual_has_a_goal_and_a_check_and_needs_no_terminal():
    assert len(guide_steps()) == len(RULES) == len(COMPLAINTS)
    for step in guide_steps():
        assert step.answer in page("first-bot")
        assert "Goal:" in step.text
        assert "$ crosstable" not in step.text
        assert "href" not in step.text  # Only the manual's own pages resolve its links.


@pytest.mark.parametrize(("step", "complaint"), list(enumerate(COMPLAINTS, 1)))
def test_a_steps_answer_passes_and_the_one_before_it_fails(step, complaint):
    assert last(check(ANSWERS[step], step), "verdict")["passed"]
    verdict = last(check(ANSWERS[step - 1], step), "verdict")
    assert not verdict["passed"]
    assert complaint in verdict["text"]


def test_an_assignments_short_clock_does_not_fail_minimax():
    heard = reports("guide", {"bot.py": ANSWERS[5]}, file="bot.py", step=1, move_time=0.01)
    assert "the centre is 4" in last(heard, "verdict")["text"]


def test_the_game_on_show_ends_at_the_mistake():
    game, verdict = check(ANSWERS[2], 3)
    seat, move = game["summary"]["transcript"]["steps"][-1]
    assert seat == game["summary"]["seat"]
    assert verdict["text"].startswith(f"Your bot played {move}, but")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [("return 1 / 0", "zero"), ("return 'resign'", "resigned"), ("print(4)", "return"), ("return 9", "9")],
)
def test_a_fault_fails_a_step_with_its_explanation(body, complaint):
    verdict = last(check(bot(body), 2), "verdict")
    assert not verdict["passed"]
    assert complaint in verdict["text"].lower()
