"""An author's mistakes, each of which gets a sentence as the game loads."""

import json
from textwrap import indent

import pytest

from crosstable import CrosstableError, Outcome, Record, load_game, play

HEAD = "from dataclasses import field\nfrom crosstable import *\nparts = picture\n"
# A sound game, for a mistake to override: after a secret die, each seat adds 1 or 2 until the total is 6.
RACE = """
class Race(State):
    to_move = CHANCE
    die: int = 0
    total: int = 0
    def chances(self): return range(1, 7)
    def moves(self, seat): return [1, 2]
    def after(self, move):
        if self.to_move == CHANCE: return self.replace(die=move, to_move=0)
        return self.replace(total=self.total + 1, to_move=(self.to_move + 1) % self.seats)
    def judge(self): return self.ending() if self.total >= 6 else None
    def ending(self): return Outcome.from_scores(range(self.seats))
"""
HIDING = "def seen_by(self, seat): return self.replace(die=None)\n"
OWN_DIE = "def seen_by(self, seat): return self if seat == 0 else self.replace(die=None)\n"
TELLING = "def move_seen_by(self, seat, move): return move if self.to_move != CHANCE or seat in {} else None"
SECRET = HIDING + "def move_seen_by(self, seat, move): return None\n"


@pytest.fixture
def load(tmp_path):
    def load(base, body, before="", arguments=""):
        own = (
            f"class Mine({base}):\n{indent(body, '    ')}\ngame = Game('mine', Mine, rules='.', {arguments})"
        )
        (tmp_path / "mine.py").write_text(f"{HEAD}{before}\n{RACE}{own}")
        return load_game(tmp_path / "mine.py")

    return load


@pytest.mark.parametrize("base", ["Position", "Race"])
@pytest.mark.parametrize(
    ("before", "value"),
    [
        ("import random", "random.randint(1, 6)"),
        ("import random; own = random.Random(1)", "own.randint(1, 6)"),
        ("import random; DECK = random.sample(range(99), 99)", "tuple(DECK)"),
        ("import numpy", "int(numpy.random.default_rng().integers(6))"),
        ("import secrets", "secrets.randbelow(6)"),
        ("from itertools import count; calls = count()", "next(calls)"),
        ("DECK = list(range(999))", "DECK.pop()"),
        pytest.param("import time", "time.time_ns()", marks=pytest.mark.slow),
        pytest.param("import time", "int(time.time())", marks=pytest.mark.slow),
    ],
)
def test_impure_rules_are_sent_to_chance(load, base, before, value):
    body = f"luck: int = 0\ndef after(self, move): return super().after(move).replace(luck={value})"
    with pytest.raises(CrosstableError, match=r"same moves gave different games.*State.*CHANCE"):
        load(base, body, before)


def test_a_generator_that_the_position_seeds_is_pure(load):
    body = "def moves(self): return sorted(random.Random(self.cells).sample(self.empty_cells() * 2, 1))"
    assert len(load("Position", body, "import random", "max_moves=4").start().legal_moves) == 1


@pytest.mark.parametrize("base", ["Position", "Race"])
@pytest.mark.parametrize(
    ("ending", "problem"),
    [
        ("1", "must return an Outcome or None, not 1"),
        ("Outcome(2, 'pot')", "use Outcome.from_scores"),
        ("Outcome(0, (3, 1))", "for its reason"),
        ("Outcome(0, 'pot', places=(1, 2, 3))", "a place for each of 2 seats"),
        ("Outcome(0, 'pot', places=(0, 1))", "counting from 1"),
        ("Outcome(0, 'pot', scores=(3,))", "a finite score for each of 2 seats"),
        ("Outcome.from_scores([1, float('nan')])", "a finite score"),
        ("Outcome.from_scores([1, float('inf')])", "a finite score"),
        ("Outcome(0, 'pot', places=(2, 1))", r"the winner 1 to go with the places \(2, 1\), not 0"),
        ("Outcome(0, 'pot', places=(1, 1))", "the winner None"),
        ("Outcome(None, 'pot', places=(1, 2))", "the winner 0"),
    ],
)
def test_an_unsound_outcome_is_refused(load, base, ending, problem):
    with pytest.raises(CrosstableError, match=problem):
        load(base, f"def {'ending(self)' if base == 'Race' else 'judge(self, mover)'}: return {ending}")


def test_an_unsound_outcome_that_the_trial_missed_is_never_a_result(load):
    body = (
        "def judge(self, mover): return Outcome(0, 'x', places=(2, 1)) if self.cells == 'x........' else None"
    )
    with pytest.raises(CrosstableError, match="the winner 1"):
        load("Position", body).start().play(0)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("hand: list = []", "hand is not allowed: use a tuple"),
        ("hand: list = field(default_factory=list)", "hand holds a list"),
        ("_hand: dict = field(default_factory=dict)", "_hand is of an unhashable type"),
        ("def begin(self): return self.replace(die=([],))", "die holds a list"),
        ("scores: tuple = (0, 0)", "attribute called scores, a name that State uses"),
        ("seats = 3", "attribute called seats"),
        ("sealed: tuple = ()", "attribute called sealed"),
        ("def outcome(self): return None", "attribute called outcome"),
        ("mover: int = 0", "attribute called mover"),
        ("seat: int = 0", "attribute called seat"),
        ("def moves(self): return [1]", r"Define moves as moves\(self, seat\)"),
        ("def judge(self, mover): return None", r"Define judge as judge\(self\)"),
        ("def moves(self, seat): return [(1, 2)]", r"moves gave \(1, 2\); a move is an int, or a word"),
        ("def moves(self, seat): return [True]", "moves gave True"),
        ("def moves(self, seat): return ['a' * 41]", "up to 40 characters"),
        ("def moves(self, seat): return [' a']", "moves gave ' a'"),
        ("def moves(self, seat): return ['7']", "reads as a number"),
        ("def moves(self, seat): return [1, 2, 2]", "gave 2 more than once"),
        ("def moves(self, seat): return ['go', 'Go']", "differ only by case"),
        ("def moves(self, seat): return ['Resign']", "every game has already"),
        ("def moves(self, seat): return {'go', 'stay'}", "return them sorted"),
        ("def moves(self, seat): return []", "Seat 0 is to move and has no move"),
        ("to_move = (0, 0)", "names a seat twice"),
        ("def chances(self): return {1: 2, 2: -1}", "a weight is a finite number from 0"),
        ("def chances(self): return {1: 'half'}", "a weight is"),
        ("def chances(self): return {1: float('nan')}", "a weight is"),
        ("def chances(self): return {1: 0}", "Chance is to move and has no move"),
        ("def chances(self): return [(1, 0.5), (2, 0.5)]", "weights are given as a dict"),
        ("def after(self, move): return self", "Chance moved 1,000 times in a row"),
        ("def judge(self): return None", "had not ended after 2,000 moves"),
        ("def judge(self): return self.ending()", "before its first move"),
        ("def picture(self, seat): return 'a die'", "must return a list of parts"),
        ("def picture(self, seat): return parts.dice([1])", "must return a list of parts"),
        ("def picture(self, seat): return [parts.dice([1], seat=2)]", "dice for seat 2; seats are 0 to 1"),
        ("def picture(self, seat): return [parts.counters([1, 2, 3])]", "counters for seat 2"),
        ("def picture(self, seat): return [parts.board('..', 0)]", "a board of 0 columns"),
        ("def picture(self, seat): return [parts.text('ab'[seat])]", r"for a spectator.*mine.py, line"),
        (SECRET + "def picture(self, seat): return [parts.text(self.die + 1)]", "for seat 0.*blanked"),
        ("def scores(self): return [1]", "a number for each seat"),
        ("def seen_by(self, seat): return {}", "seen_by must return a Mine"),
        (HIDING, "any bot can work it out"),
        (HIDING + "def move_seen_by(self, seat, move): return move", "any bot can work it out"),
        (
            OWN_DIE + TELLING.format("[1]"),
            "tells seat 1 a draw that seen_by hides from it and shows to seat 0",
        ),
        (OWN_DIE + TELLING.format("[0, 1]"), "tells seat 1 a draw that seen_by hides from it"),
        (OWN_DIE + TELLING.format("[0, None]"), "tells a spectator a draw that it keeps from a player"),
        (TELLING.format("[0]"), "the state shows it to all; define seen_by"),
        (
            "def after(self, move): return super().after(move).replace(to_move=0)",
            "Only seat 0 ever had a turn",
        ),
        ("def after(self, move): self.total = 1", r"never changes, so return self.replace"),
    ],
)
def test_a_mistake_in_a_state_is_named(load, body, problem):
    with pytest.raises(CrosstableError, match=problem):
        load("Race", body)


def test_each_number_of_seats_is_tried(load):
    body = "def ending(self): return Outcome(0, 'first')"
    assert load("Race", body).seats == range(2, 3)
    with pytest.raises(CrosstableError, match=r"With 3 seats: An Outcome needs a place.*from_scores"):
        load("Race", body, arguments="seats=range(2, 5)")


@pytest.mark.parametrize(
    ("body", "arguments"),
    [
        (SECRET + "def moves(self, seat): return range(self.die)", ""),
        (OWN_DIE + TELLING.format("[0]"), ""),
        (OWN_DIE + TELLING.format("[]"), ""),
        ("def judge(self): return None", "max_moves=20"),
        ("def moves(self, seat): return [-1, 'raise 5', 'Q♥']", "seats=range(1, 4)"),
        ("def ending(self): return Outcome(0, 'golf', places=(1, 2), scores=(68, 72))", ""),
        ("@staticmethod\ndef chances(): return {1: 0.25, 2: 0.75, 3: 0}", ""),
    ],
)
def test_what_is_only_unusual_is_allowed(load, body, arguments):
    assert load("Race", body, arguments=arguments).name == "mine"


@pytest.mark.parametrize(("words", "problem"), [("'resign'", "has already"), ("'go', 'GO'", "only by case")])
def test_a_board_games_words_are_checked_too(load, words, problem):
    with pytest.raises(CrosstableError, match=problem):
        load("Position", f"def moves(self): return [*self.empty_cells(), {words}]")


def test_an_outcome_keeps_its_scores_and_fills_in_what_is_left_out():
    assert vars(Outcome(1, "pot", scores=[3, 5])) == vars(Outcome.from_scores([3, 5], "pot"))
    assert Outcome(1, "pot", places=[2, 1]) == Outcome(1, "pot")


def test_a_record_with_the_usual_scores_in_place_of_the_games_own_still_verifies(load):
    game = load("Position", "def judge(self, mover): return Outcome(0, 'score', scores=(7, 2))")
    events = json.loads(play(game, ["random", "random"]).to_json())["events"]
    assert events[-1]["outcome"]["scores"] == [7, 2]
    events[-1]["outcome"]["scores"] = [1, 0]
    assert len(list(Record.from_events(events).states(game))) == 2
    Record.from_events(events).verify(game)
    for forged in ([0, 1], [8, 2]):
        events[-1]["outcome"]["scores"] = forged
        with pytest.raises(CrosstableError, match="differs from the referee's ruling"):
            Record.from_events(events).verify(game)


@pytest.mark.parametrize(
    ("outcome", "verdict"),
    [
        (Outcome.from_scores([1250]), "Ada scores 1,250."),
        (Outcome(None, "timeout", places=(1,)), "Ada ran out of time."),
        (Outcome(None, "cancelled", places=(1,)), "The game was cancelled."),
        (Outcome(1, "crashed"), "Bo wins: Ada crashed."),
        (Outcome(1, "timeout"), "Bo wins on time."),
        (Outcome(1, "last_{card}"), "Bo wins (last {card})."),
        (Outcome(None, "pot"), "Draw (pot)."),
        (Outcome.from_scores([5, 1, 5]), "Ada and Cy share first place."),
        (Outcome.from_scores([5, 5, 5]), "Draw: the scores are level."),
        (Outcome.from_scores([1, 5, 2]), "Bo wins on points."),
        (Outcome(1, "timeout", places=(2, 1, 2)), "Bo wins: Ada and Cy forfeited."),
    ],
)
def test_a_verdict_suits_the_number_of_seats(outcome, verdict):
    assert outcome.describe(["Ada", "Bo", "Cy"][: len(outcome.places)]) == verdict


def test_the_lower_score_may_win():
    outcome = Outcome(0, "score", scores=(1, 3))
    assert (outcome.places, outcome.scores) == ((1, 2), (1, 3))
