"""Local games with dice, secrets and any number of seats: what bots are told, and what they are not."""

import re
import sys
from dataclasses import replace
from random import Random

import pytest

from crosstable import CrosstableError, Learner, LocalMatch, Player, Record, load_game, play, start_bot
from crosstable.games.registry import shipped_code
from crosstable.games.state.state import plain
from crosstable.players.faults import faults_in
from crosstable.players.human import HumanPlayer
from crosstable.players.processes.platforms import PlatformChild
from crosstable.truckin import Trucker, Truckin
from tests.languages.samples import STARTERS
from tests.players.processes import HASTY, PATIENT, command, write_bot
from tests.support.games import STATE_GAMES

SHORT = {"pig": {"goal": 12}, "goofspiel": {"cards": 4}}
SECRET = 0x9F3C_5A71_0B2E_48D6_A1C7_33E9_5D08_F4B2


def short(name):
    return load_game(name, **SHORT.get(name, {}))


class Bot(Player):
    """Runs `choose(self, state, legal_moves)`, and notes all that it is told."""

    def __init__(self, name, choose=lambda self, state, moves: moves[0]):
        self.name, self.choose, self.heard = name, choose, []

    def ask_move(self, state, legal_moves):
        self.heard.append(("ask", repr(state), legal_moves))
        return self.choose(self, state, legal_moves)

    def tell_move(self, other_name, move, new_state):
        self.heard.append((other_name, move))

    def say(self, message, *args):
        self.heard.append(message % args)


@pytest.mark.parametrize("name", STATE_GAMES)
def test_each_size_of_table_plays_to_a_record_that_loads_and_verifies(name, tmp_path):
    game = short(name)
    for seats in game.seats:
        record = play(game, ["random"] * seats)
        record.save(tmp_path / "game.json")
        loaded = Record.load(tmp_path / "game.json")
        loaded.verify()
        assert (tuple(loaded.log), faults_in(record), len(record.outcome.places)) == (record.log, [], seats)
        assert play(game, ["random"] * seats, seed=record.started.seed) == record


def test_a_bot_hears_its_own_card_and_the_others_calls():
    bots = [Bot(name) for name in ("Ada", "Bob", "Cy")]
    record = play("kuhn", bots, seed=1)
    card = list(record.states())[-1].cards[1]
    state = {"to_move": 1, "cards": [None, card, None], "calls": ["pass"], "seat": 1}
    assert bots[1].heard == [
        "Bob plays seat 1 against Ada and Cy.",
        *[("chance", None), ("chance", card), ("chance", None), ("Ada", "pass")],
        ("ask", repr(state), ("pass", "bet")),
        ("Cy", "pass"),
        record.outcome.describe(record.players),
        "Bob leaves the table.",
    ]


def test_changing_the_state_changes_nothing_else():
    def vandal(self, state, moves):
        state["hands"][0].clear()
        state.clear()
        return moves[0]

    game = short("goofspiel")
    witnesses = [Bot("Bob"), Bot("Bob")]
    spoilt = play(game, [Bot("Ada", vandal), witnesses[0]], seed=1)
    clean = play(game, [Bot("Ada"), witnesses[1]], seed=1)
    assert (spoilt, witnesses[0].heard) == (clean, witnesses[1].heard)


@pytest.mark.parametrize("name", STATE_GAMES)
def test_a_sample_looks_like_the_view_and_is_the_position_where_nothing_is_hidden(name):
    def choose(self, state, moves):
        seat, sample = state.pop("seat"), self.sample()
        assert plain(sample.seen_by(seat)) == state
        assert self.game.hides or sample == self.position == match.position
        return self.random.choice(moves)

    match = LocalMatch(short(name), [Bot("Ada", choose), Bot("Bob", choose)], seed=2)
    assert faults_in(match.play_out()) == []


def test_a_game_with_secrets_has_no_position_and_says_what_to_use():
    (fault,) = faults_in(play("kuhn", [Bot("Ada", lambda self, *_: self.position), "random"]))
    assert "kuhn hides part of the game from you" in fault.detail
    assert "self.sample() draws" in fault.detail


def test_a_board_bot_can_sample_and_keep_attributes_of_its_own():
    def choose(self, state, moves):
        assert self.sample() is self.position
        self.seat = self.sample = self.history = self.view = 0
        return "resign"

    assert play("classic", [Bot("Ada", choose), "random"]).outcome.reason == "resigned"


def test_a_bot_that_crashes_on_being_told_is_last_and_the_others_play_on():
    deaf = Bot("Deaf")
    deaf.tell_move = lambda *_: 1 / 0
    record = play(short("goofspiel"), ["random", deaf, "random"], seed=1)
    record.verify()
    assert [(fault.seat, fault.reason) for fault in faults_in(record)] == [(1, "crashed")]
    assert (record.outcome.places[1], record.outcome.reason) == (3, "score")
    assert deaf.heard[-1] == "Deaf leaves the table."


@pytest.mark.parametrize(("body", "reason"), [("def (", "crashed"), ("while True: pass", "timeout")])
def test_a_process_that_fails_leaves_the_others_to_play_on(body, reason, tmp_path):
    players = [write_bot(tmp_path, body), "random", "random"]
    # By the wall's clock, its time could be up before it has reached its own code.
    record = play(short("goofspiel"), players, seed=1, limits=replace(HASTY, cpu_time=True))
    record.verify()
    assert [(fault.seat, fault.reason) for fault in faults_in(record)] == [(0, reason)]
    assert (record.outcome.places[0], record.outcome.reason) == (3, "score")
    assert "bot.py" in "".join(each.traceback for each in record.output) or sys.platform == "win32"


def timed_round(seconds, answers=(1, 1, 1)):
    now, asked = [0.0], []

    def think(self, state, moves):
        asked.append([len(bot.heard) for bot in bots])
        now[0] += seconds[state["seat"]]
        return answers[state["seat"]] or 1 / 0

    bots = [Bot(name, think) for name in "ABC"]
    match = LocalMatch(short("goofspiel"), bots, seed=1, move_time=5, clock=lambda: now[0])
    match.play_turn()
    assert asked == [[3, 2, 2], [3, 3, 2], [3, 3, 3]]  # Each has heard only of the start and the prize.
    list(match.record.states())
    return [(event.type, event.seat, ms) for _, ms, event in match.record.log if hasattr(event, "seat")]


def test_those_who_move_at_once_are_charged_as_if_they_had_begun_together():
    assert timed_round([4, 1, 3]) == [("sealed", 1, 1000), ("sealed", 2, 2000), ("sealed", 0, 1000)]


def test_only_the_slow_ones_among_them_run_out_of_time():
    forfeits = [seat for kind, seat, _ in timed_round([6, 1, 3]) if kind == "forfeited"]
    assert forfeits == [0]
    assert [seat for kind, seat, _ in timed_round([7, 4, 6]) if kind == "forfeited"] == [0, 2]


def test_any_mixture_of_times_and_mistakes_makes_a_record_that_verifies():
    random = Random(1)
    for _ in range(100):
        seconds = [random.choice([0, 0.0004, 1.2345, 4.999, 5, 9]) for _ in range(3)]
        answers = [random.choice([1, 1, 1, 99, None, "resign"]) for _ in range(3)]
        out = {seat for kind, seat, _ in timed_round(seconds, answers) if kind == "forfeited"}
        assert all(seconds[seat] >= 5 or answers[seat] != 1 for seat in out)


def sent_to(bot, game, others, seed, monkeypatch):
    """Every byte that the runner writes to the process in one game."""
    sent, send = [], PlatformChild.send
    with monkeypatch.context() as patch:
        patch.setattr(PlatformChild, "send", lambda child, data: sent.append(data) or send(child, data))
        # Its own seed is a hash of the secret, and so differs whatever the cards.
        patch.setattr("crosstable.players.kinds.bot_seed", lambda *_: 7)
        record = play(game, [*others, bot], seed=seed)
    assert faults_in(record) == []
    return re.sub(rb"game-\d+", b"game", b"".join(sent)), list(record.states())[-1]


@pytest.mark.parametrize("runner", ["file", "command"])
def test_a_process_is_sent_the_same_bytes_whatever_is_hidden_from_it(runner, tmp_path, monkeypatch):
    # With a hook of its own, it is sent the end of the game too.
    typed = write_bot(tmp_path, "return 'pass'", "Player.stop = staticmethod(int)")
    if runner == "command":
        source = (STARTERS / "bot.py").read_text()
        (tmp_path / "folds.py").write_text(source.replace("random.choice(turn.legal_moves)", '"pass"'))
        typed = command(sys.executable, "-S", tmp_path / "folds.py")
    sent = {}
    with start_bot(typed, limits=PATIENT) as bot:
        play("kuhn", ["random", bot])
        for seed in range(SECRET, SECRET + 24):
            data, last = sent_to(bot, "kuhn", [Bot("Ada", lambda *_: "bet")], seed, monkeypatch)
            sent.setdefault(last.cards[1], {}).setdefault(data, set()).add(last.cards[0])
    # For each card of its own there is one stream of bytes, whichever card the other had.
    assert {own: list(streams.values()) for own, streams in sent.items()} == {
        own: [set("JQK") - {own}] for own in "JQK"
    }


def test_a_game_from_a_file_reaches_a_process_with_its_settings(tmp_path):
    (tmp_path / "hog.py").write_text(shipped_code("pig").replace('"pig"', '"hog"'), encoding="utf-8")
    body = "assert self.game.settings == {'goal': 9} and list(self.position.banked) == state['banked']\n"
    bot = write_bot(tmp_path, body + "return self.random.choice(legal_moves)")
    game = load_game(tmp_path / "hog.py", goal=9)
    record = play(game, [bot, "random", "random"], seed=1, limits=PATIENT)
    assert (faults_in(record), record.outcome.reason) == ([], "score")


def test_a_game_of_openspiels_reaches_a_process(tmp_path):
    pytest.importorskip("pyspiel")
    bot = write_bot(tmp_path, "return self.position.legal_moves[0]")
    assert faults_in(play("openspiel:pig(winscore=6)", [bot, "random"], seed=1, limits=PATIENT)) == []


def test_no_seed_that_a_bot_gets_gives_away_that_of_chance(tmp_path):
    bot = write_bot(tmp_path, "print(self._crosstable_seating.seed)\nreturn 'pass'")
    record = play("kuhn", [bot, "random"], limits=PATIENT)
    assert record.started.seed >= 2**128 > 2**64 > int(record.output[0].printed)


class Nosy(Trucker):
    knows = None

    def take_turn(self):
        self.knows = self.knows or self.random.random()


def test_truckins_dice_can_be_secret_while_its_road_is_not():
    def game(**seeds):
        record = LocalMatch(Truckin(duration=2), [nosy := Nosy()], **seeds).play_out()
        record.verify()
        return record.game.definition["seed"], record.started.seed, nosy.knows

    assert game(seed=5) == (5, 5, Random(5).random())
    assert game(seed=5, chance_seed=SECRET) == (5, SECRET, Random(5).random())
    road, dice, own = game()
    assert (road < 2**32, dice >= 2**128, own) == (True, True, Random(road).random())
    assert game(seed=dice) == (road, dice, own)
    assert Truckin(layout=dice).spec_for(1, 0).settings["layout"] == road


def test_a_board_game_has_no_use_for_a_secret():
    match = LocalMatch("classic", ["random"] * 2, seed=3, chance_seed=SECRET)
    assert match.play_out() == play("classic", ["random"] * 2, seed=3)


def test_a_person_sees_no_bots_printing_until_the_game_is_over(tmp_path, capsys):
    person, shown, screens = HumanPlayer(), [], []
    person.read_line = lambda prompt: screens.append((capsys.readouterr(), shown[:])) or "pass"
    far = write_bot(tmp_path, "print('far holds', state)\nreturn 'pass'")
    near = Bot("Near", lambda self, state, moves: print("near holds", state) or "pass")
    match = LocalMatch("kuhn", [far, near, person], limits=PATIENT, on_output=lambda *o: shown.append(o[0]))
    match.play_out()
    ((screen, shown_by_then),) = screens
    assert ("holds" in screen.out + screen.err, shown_by_then, screen.out.count("[?]")) == (False, [], 2)
    assert [each.printed.split()[0] for each in shown] == ["far", "near"]


@pytest.mark.parametrize("player", ["learner", "learner:memory.json", Learner()])
def test_a_board_games_house_bot_is_refused_with_those_that_can_play(player):
    with pytest.raises(CrosstableError, match=r"^learner plays only board games; this one has random, mcts"):
        play("pig", [player, "random"])
