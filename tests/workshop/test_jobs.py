"""What the workshop's worker does, here in an ordinary interpreter. tests/browser/ runs it in a browser."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from crosstable import load_game
from crosstable.games.registry import game_names
from crosstable.players.kinds import bots_for
from crosstable.workshop.transcripts import Transcript, house_move
from crosstable.workshop.worker import Worker
from tests.support.servers import PATIENCE
from tests.workshop.bots import FIRST, LAST, bot

# The worker needs the alarm signal for itself.
pytestmark = pytest.mark.timeout(method="thread")

RANDOM = {"kind": "house", "name": "random"}
OTHER = {"kind": "file", "name": "other.py"}
ME = {"kind": "person", "name": "Student"}
LIARS_DICE = Path(__file__).parents[2] / "examples" / "liars_dice.py"


def reports(job, files, game="classic", answer=lambda report: None, move_time=PATIENCE, code=None, **details):
    worker = Worker(lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds, 0.1))
    source = {"spec": vars(load_game(game).spec), "code": code}
    message = {"start": {"job": job, "game": source, "files": files, "move_time": move_time, **details}}
    heard = []
    while (report := json.loads(worker.receive(json.dumps(message))))["type"] != "done":
        heard.append(report)
        message = {"answer": answer(report)}
    return heard


def run(source, opponent=RANDOM, files=None, **details):
    details = {"seat": 0, "seats": 2, "file": "bot.py", "opponent": opponent} | details
    return reports("run", {"bot.py": source, "other.py": LAST} | (files or {}), **details)


def last(heard, of="game"):
    return [report for report in heard if report["type"] == of][-1]


def moves(report):
    return "".join(step[1] for step in report["summary"]["transcript"]["steps"])


@pytest.mark.parametrize("name", ["classic", "slide", "sos", "pig", "kuhn", "goofspiel", "phantom"])
def test_a_game_is_played_and_can_be_shown_again_from_its_summary(name):
    played = last(run(bot("print('hello')\nreturn self.random.choice(legal_moves)"), game=name))
    assert played["frames"][-1]["view"]["outcome"]
    assert played["problem"] is None
    assert any("hello" in frame.get("printed", "") for frame in played["frames"])
    shown = last(reports("show", {}, name, summary=played["summary"]))
    assert [(each["text"], each["view"]["state"], each.get("printed")) for each in shown["frames"]] == [
        (each["text"], each["view"]["state"], each.get("printed")) for each in played["frames"]
    ]


def test_prints_go_with_their_moves_and_the_first_move_is_reported_at_once():
    heard = run(FIRST, OTHER)
    assert moves(heard[0]) == "0"
    assert [frame.get("printed") for frame in last(heard)["frames"]] == [
        *(None, "offered 9\n", None, "offered 7\n", None, "offered 5\n")
    ]


def test_say_and_logging_are_kept_too():
    body = "self.say('é')\nlog.warning('noted')\nreturn legal_moves[0]"
    top = "import logging; log = logging.Logger('mine'); log.addHandler(logging.StreamHandler())"
    assert last(run(bot(body, top), OTHER))["frames"][1]["printed"] == "é\nnoted\n"


def test_each_run_imports_the_modules_as_they_are_now():
    for cell in (4, 2):
        source = bot("return CELL if CELL in legal_moves else legal_moves[0]", "from my_helper import CELL")
        assert moves(last(run(source, files={"my_helper.py": f"CELL = {cell}"})))[0] == str(cell)


def test_a_file_plays_itself():
    assert moves(last(run(FIRST, {"kind": "file", "name": "bot.py"}))) == "0123456"


@pytest.mark.parametrize(
    ("source", "explanation", "place"),
    [
        (bot("return 1 / 0"), "Your bot raised ZeroDivisionError in bot.py, line 5.", 5),
        (bot("raise Exception('no')"), "Your bot raised Exception in bot.py, line 5.", 5),
        (bot("raise KeyboardInterrupt"), "The game could not go on.", 5),
        (bot("return ("), "Python cannot read the file", 5),
        (bot("return 0", "import no_such_module"), "There is no module no_such_module", 2),
        (bot("return 44"), "the cells are numbered from 0 to 8", None),
        ("", "The file needs a class that extends Player", None),
    ],
)
def test_a_fault_is_explained_and_placed(source, explanation, place):
    problem = next(filter(None, (report.get("problem") for report in run(source))))
    assert explanation in problem["explanation"]
    assert (f'File "bot.py", line {place}' in problem["traceback"]) if place else not problem["traceback"]


def test_the_fault_of_the_other_file_is_shown_too():
    problem = last(run(FIRST, OTHER, {"other.py": bot("return [][0]")}))["problem"]
    assert 'File "other.py", line 5' in problem["traceback"]


@pytest.mark.parametrize("loop", ["pass", "print('x' * 100)", "\n try: int('x')\n except Exception: pass"])
def test_the_clock_ends_a_loop_and_little_of_a_flood_is_kept(loop):
    played = last(run(bot(f"while True: {loop}"), move_time=0.2))
    assert played["frames"][-1]["view"]["outcome"]["reason"] == "timeout"
    assert "did not answer in time" in played["problem"]["explanation"]
    assert sum(len(each["printed"]) for each in played["summary"]["output"]) < 2000


def test_the_clock_ends_a_loop_that_swallows_the_first_alarm():
    source = bot("try:\n while True: pass\nexcept BaseException:\n while True: pass")
    assert last(run(source, move_time=0.2))["frames"][-1]["view"]["outcome"]["reason"] == "timeout"


def test_a_person_is_asked_and_may_resign():
    answers = iter(["4", "resign"])
    heard = run(FIRST, ME, answer=lambda report: next(answers) if report.get("asks") else None)
    asked = [report for report in heard if report.get("asks")]
    assert [report["view"]["state"] for report in asked] == ["x........", "xx..o...."]
    assert [each["printed"] for each in asked[1]["output"]] == ["offered 9\n", "offered 7\n"]
    assert last(heard)["frames"][-1]["text"] == "Student resigns."


def test_a_person_learns_no_secret_before_the_end_of_a_halls_own_game():
    heard = run(
        bot("print(state)\nreturn legal_moves[0]"),
        ME,
        game=LIARS_DICE,
        code=LIARS_DICE.read_text(encoding="utf-8"),
        seats=3,
        answer=lambda report: "liar" if report.get("asks") else None,
    )
    asked = next(report for report in heard if report.get("asks"))
    assert [die is not None for die in asked["view"]["state"]["dice"]] == [0, 0, 1, 1, 0, 0]
    assert asked["output"] == []
    assert any("dice" in frame.get("printed", "") for frame in last(heard)["frames"])


def test_a_game_that_cannot_load_is_not_blamed_on_the_bot():
    (failure,) = run(FIRST, game=LIARS_DICE, code="import no_such_module", seats=3)
    assert "no fault of your bot" in failure["problem"]["explanation"]


@pytest.mark.parametrize("name", ["kuhn", "goofspiel", "pig"])
def test_the_hall_finds_a_legal_move_from_the_transcript_alone(name):
    game, asked = load_game(name), []

    def answer(report):
        if report["type"] != "hall":
            return None
        asked.append(report)
        if len(asked) > 2:
            return "resign"
        return house_move(game, Transcript(**report["transcript"]), report["seat"], "mcts-easy")

    played = last(run(LAST, {"kind": "hall", "name": "mcts-easy"}, game=name, seat=1, answer=answer))
    assert asked
    assert played["problem"] is None


def test_a_lost_game_shows_its_losing_move_and_is_played_on_from_there():
    heard = run(FIRST, OTHER, {"other.py": bot("return next(m for m in (4, 2, 6) if m in legal_moves)")})
    lost, review = last(heard), last(heard, "review")["review"]
    assert (moves(lost), review["index"], review["better"]) == ("041236", 4, "6")
    start = {"transcript": lost["summary"]["transcript"], "n": lost["frames"][4]["n"]}
    better = bot("return 6 if 6 in legal_moves else legal_moves[0]")
    assert moves(last(run(better, start=start)))[:5] == "04126"


def test_a_game_of_chance_is_played_on_with_the_same_dice():
    played = last(run(LAST, OTHER, game="goofspiel"))
    start = {"transcript": played["summary"]["transcript"], "n": played["frames"][3]["n"]}
    again = last(run(LAST, OTHER, game="goofspiel", start=start))
    assert [each["text"] for each in again["frames"]] == [each["text"] for each in played["frames"]]


def test_the_test_checks_and_then_scores_a_hundred_games():
    check, *games = reports("test", {"bot.py": FIRST}, file="bot.py", opponent=RANDOM, seats=2)
    assert check["ok"]
    assert "Against greedy: won" in check["findings"]
    assert [each["summary"]["seat"] for each in games] == [0, 1] * 50
    points = sum({"won": 1, "drawn": 0.5, "lost": 0}[each["result"]] for each in games)
    score = games[-1]["score"]
    assert score["mean"] - 0.1 < score["low"] < score["mean"] == points / 100 < score["high"]


def test_the_test_stops_at_a_fault_and_shows_its_game():
    source = bot("assert state.count('.') % 2\nreturn legal_moves[0]", name="random")
    check, shown = reports("test", {"bot.py": source}, file="bot.py", opponent=RANDOM, seats=2)
    assert (check["ok"], shown["summary"]["seat"]) == (False, 1)
    assert 'File "bot.py", line 5' in shown["problem"]["traceback"]


def test_every_shipped_game_runs_with_the_standard_library_alone():
    """As in a browser. Without site-packages, an import of pydantic or NumPy on the way fails."""
    games = [game for game in map(load_game, game_names()) if not bots_for(game).trucker]
    job = {"job": "run", "files": {"bot.py": bot("return 'no move'")}, "move_time": PATIENCE, "seat": 1}
    job |= {"file": "bot.py", "opponent": RANDOM, "seats": 2}
    jobs = [json.dumps({"start": job | {"game": {"spec": vars(each.spec), "code": None}}}) for each in games]
    script = """if True:
        import json, sys
        sys.path.append(sys.argv[1])
        from crosstable.workshop.worker import Worker
        sys.platform = "emscripten"  # Where searches are not compiled.
        worker = Worker(lambda seconds: None)
        for line in sys.stdin:
            while not (report := json.loads(worker.receive(line))).get("problem"):
                line = "{}"
            print(report["problem"]["explanation"], repr(report["problem"]))
    """
    source = Path(sys.modules["crosstable"].__file__).parents[1]
    command = [sys.executable, "-S", "-c", script, source]
    printed = subprocess.run(
        command, input="\n".join(jobs), capture_output=True, text=True, check=True
    ).stdout
    assert len(printed.splitlines()) == len(games)
    assert [line for line in printed.splitlines() if not line.startswith("Your bot answered")] == []
