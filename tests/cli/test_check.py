import json
from functools import cache

import pytest

from crosstable import Player, Record, load_game, play, start_bot
from crosstable.analysis.checking.probing import Probe
from crosstable.analysis.checking.trials import Trials
from crosstable.players.house import GreedyPlayer
from crosstable.search import warm_up
from tests.cli.in_process import crosstable, refusal, run
from tests.players.processes import EXAMPLES, PATIENT, PATIENT_OPTIONS, bad, bad_lines, load_player, write_bot
from tests.support.faults import FRAGILE, install

AMPLE = 600


def report_on(file, game="classic", move_time=120):
    with start_bot(file, trucker=game == "truckin", limits=PATIENT) as bot:
        trials = Trials(bot, move_time, AMPLE, seed=1)
        return trials.run(load_game(game))


@pytest.mark.parametrize(
    ("body", "game", "words"),
    [
        ("legal_moves[0]", "classic", "returned nothing; every path"),
        ("print(legal_moves[0])", "classic", "write return where it has print"),
        ("return 4", "classic", "played 4, but cell 4 is already taken"),
        ("return 9", "classic", "cells are numbered from 0 to 8"),
        ("return state.find('?')", "classic", "no move is negative"),
        ("return 1, 1", "classic", "row * 3 + column"),
        ("return legal_moves", "classic", "return just one move, such as 0"),
        ("return 8 / 2", "classic", "not a whole number"),
        ("return 'x' + state[1:]", "classic", "a whole board"),
        ("return 'centre'", "classic", "'centre', which is no move"),
        ("yield 4", "classic", "neither async nor yield"),
        ("return 38", "gravity", "columns are numbered from 0 to 6"),
        ("return 0", "gravity", "column 0 is full"),
        ("return state.index('.')", "wild", "here a move looks like '0:O'"),
        ("return state.index('.')", "ultimate", "the rules of ultimate forbid here"),
        ("state[4] = 'x'", "classic", "state is a string and cannot be changed"),
        ("legal_moves.pop()", "classic", "copy it with list(...)"),
        ("return state[9]", "classic", "one flat string"),
        ("return self.random.choice([])", "classic", "chose at random from an empty list"),
        ("return input()", "classic", "cannot call input()"),
        ("self.position.play(9)", "classic", "looked ahead with a move that is not legal"),
        ("self.game = 1", "classic", "self.game belongs to Crosstable"),
        ("import nowhere", "classic", "There is no module nowhere"),
        ("return self.ask_move(state, legal_moves)", "classic", "keeps calling itself"),
        ("raise SystemExit", "classic", "ended its own process"),
        ("return {}[4]", "classic", "raised KeyError in bot.py, line 5"),
    ],
)
def test_a_beginners_move_is_explained_with_its_position(body, game, words, tmp_path):
    problem = report_on(write_bot(tmp_path, body), game).problem
    assert words in problem.explanation
    *_, before, _ = problem.record.states()
    assert f"state = {before.cells!r}" in problem.position


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("class Bot(Player):\n def askMove(self, a, b): pass", "no method called ask_move"),
        ("class Bot(Player):\n def ask_move(state, moves): pass", "def ask_move(self, state, legal_moves)"),
        ("class Bot(Player):\n def tell_start_game(self): pass", "Your tell_start_game has other parameters"),
        ("class Bot(Player):\n def __init__(self, depth): pass", "created with no arguments"),
        ("class Bot(Player):\n def __init__(self): self.game.name", "do not use it in __init__"),
        ("class Bot(Player)\n pass", "Python cannot read the file"),
        ("class Bot: pass", "as in class Mine(Player)"),
        ("class A(Player): pass\nclass B(Player): pass", "bot.py:B."),
        ("del Player\nclass Bot(Player): pass", "Import Player at the top"),
        ("class Bot(Player):\n ask_move = lambda *a: a[2][0]\n stop = lambda _: 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_beginners_class_is_explained(source, words, tmp_path):
    (tmp_path / "bot.py").write_text(f"from crosstable import Player\n{source}")
    assert words in report_on(tmp_path / "bot.py").problem.explanation


@pytest.mark.parametrize(("way", "words"), [("no_turn", "cannot take"), ("exits", "process died")])
def test_a_programs_mistake_is_explained(way, words):
    assert words in report_on(bad_lines(way)).problem.explanation


def test_a_loop_is_explained():
    assert "a loop that never ends" in report_on(bad("Loops"), move_time=0.2).problem.explanation


def test_probing_finds_a_fault_in_one_rare_position(tmp_path):
    rare = "oxo..x.x."
    bot = write_bot(tmp_path, "return None if state == RARE else legal_moves[0]", f"RARE = {rare!r}")
    report = report_on(bot)
    assert rare in report.problem.position
    assert sum(sum(results.values()) for results in report.results.values()) == 40


@cache
def value(position, seat):
    """Plain minimax, which shares nothing with the solver."""
    if position.outcome:
        return {seat: 1, None: 0}.get(position.outcome.winner, -1)
    best = max if position.to_move == seat else min
    return best(value(position.play(move), seat) for move in position.legal_moves)


class Chooser(Player):
    def __init__(self, choose):
        self.choose = choose

    def say(self, *_):
        pass

    def ask_move(self, state, legal_moves):
        return self.choose(self.position)


def lowest(position):
    return position.legal_moves[0]


def best(position):
    return max(position.legal_moves, key=lambda move: value(position.play(move), position.to_move))


@pytest.mark.parametrize(("game", "choose"), [("classic", lowest), ("misere", lowest), ("classic", best)])
def test_thrown_games_and_the_shortest_win_agree_with_plain_minimax(game, choose):
    faced, losses = {}, []

    def walk(position, seat, length):
        if position.outcome:
            losses.extend([length] * (position.outcome.winner == 1 - seat))
        elif position.to_move == seat:
            following = position.play(choose(position))
            faced[position] = (value(position, seat), value(following, seat))
            walk(following, seat, length + 1)
        else:
            for move in position.legal_moves:
                walk(position.play(move), seat, length + 1)

    for seat in (0, 1):
        walk(load_game(game).start(), seat, 0)
    quality = Trials(Chooser(choose), 120, AMPLE, 1).run(load_game(game)).quality
    for worth, held, thrown in (
        (1, quality.wins_held, quality.wins_thrown),
        (0, quality.draws_held, quality.draws_thrown),
    ):
        after = [after for before, after in faced.values() if before == worth]
        assert (held, thrown) == (len(after), sum(each < worth for each in after))
    assert quality.complete
    assert len(quality.beaten_by or ()) == min(losses, default=0)
    position = load_game(game).start()
    for move in quality.beaten_by or ():
        assert position.to_move != quality.beaten_at_seat or move == str(choose(position))
        position = position.play(move)
    assert not losses or position.outcome.winner == 1 - quality.beaten_at_seat


def test_a_game_that_is_not_solved_in_time_is_not_probed():
    report = Trials(GreedyPlayer(), 120, 0.001, 1).run(load_game("numerical"))
    assert (report.problem, report.unsolved, list(report.results)) == (None, True, ["random", "greedy"])
    assert not (report.quality and report.quality.complete)


def test_a_trucker_is_recognised_and_shown_where_it_crashed(tmp_path):
    shown = run(tmp_path, "check", bad("Divides", "truckers"), *PATIENT_OPTIONS)
    assert shown.returncode == 1
    for words in ("truckin: FAILED", "raised ZeroDivisionError", "it is at stop 1", "dividing at", "1 / 0"):
        assert words in shown.stdout


def test_a_trucker_gets_advice_on_what_is_legal_but_vain(tmp_path):
    source = "from crosstable.truckin import Trucker\nclass Bot(Trucker):\n def take_turn(self): self.buy(1)"
    (tmp_path / "bot.py").write_text(source)
    report = report_on(tmp_path / "bot.py", "truckin")
    assert report.problem is None
    said = ("as NotProducer", "450 of its 450 ticks", "60 of its 60 turns", "never made a trade", "3 of 3")
    for words, advice in zip(said, report.advice, strict=True):
        assert words in advice


def test_a_fault_fails_the_command_and_leaves_a_record(tmp_path):
    write_bot(tmp_path, "return 4")
    shown = run(tmp_path, "check", "bot.py", "--record", "bad.json", "--json", *PATIENT_OPTIONS)
    summary = json.loads(shown.stdout)
    assert (shown.returncode, summary["ok"]) == (1, False)
    assert summary["games"][0]["problem"]["moves"] == Record.load(tmp_path / "bad.json").moves


def test_a_bot_that_gives_up_at_once_is_told_so(tmp_path):
    write_bot(tmp_path, "return 'resign'")
    assert (
        "It resigns before a move has been made."
        in crosstable(tmp_path, "check", "bot.py", *PATIENT_OPTIONS).stdout
    )


def variations_checked(folder, server, *options):
    arguments = ("check", str(EXAMPLES / "first_bot.py"), "--tournament", "Friday", "--server", server.url)
    return crosstable(folder, *arguments, "--seconds", "0.001", "--start-time", "120", *options).stdout


def test_a_tournaments_variations_are_tried_on_its_clock(server, tmp_path):
    install(server, "fragile.py", FRAGILE.format(method="after"))
    server.create(variations=["misere", "fragile"], bot_seconds=77)
    missing = refusal(tmp_path, "check", "random", "--tournament", "friday", "--server", server.url)
    assert missing == "The rules of fragile are not here; get its file, and add --game FILE."
    shown = variations_checked(tmp_path, server, "--game", str(server.variations / "fragile.py"))
    assert ("misere: ok" in shown, "fragile: ok" in shown, shown.count("of the 77 s")) == (True, True, 2)


def test_a_directors_own_variation_comes_from_the_server(server, tmp_path):
    server.director.call("PUT", "/games/pairs", json={"toml": "k = 2"})
    server.create(variations=["pairs"], bot_seconds=77)
    assert "pairs: ok" in variations_checked(tmp_path, server)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("gone.py", "Cannot read gone.py"), ("human", "Only a bot"), ("random --seconds 0", "must be from")],
)
def test_a_mistake_is_one_sentence(tmp_path, arguments, words):
    assert words in refusal(tmp_path, "check", *arguments.split())


def test_moves_are_judged_where_they_can_be_in_a_game_that_is_not_solved():
    game, position = load_game("gravity"), load_game("gravity").start()
    record = play(game, [load_player(bad("Lowest")), "greedy"], opening=[3, 6, 3, 6, 3, 6], seed=1)
    assert record.moves[6:] == ["0", "6"]
    warm_up(game)  # Or the plain solver might stand in.
    quality = Probe(game, 2).judge_games([(record, 0)])
    blunder = quality.first_blunder
    assert (blunder.moves, blunder.played, blunder.threw_away) == (list("363636"), "0", "win")
    for move in [*blunder.moves, blunder.better]:
        position = position.play(move)
    assert (position.outcome.winner, quality.wins_thrown, quality.complete) == (0, 1, False)


@pytest.mark.parametrize(
    ("player", "game", "opponent"),
    [("greedy", "classic", "perfect"), ("random", "kuhn", bad("Lowest")), ("peddler", "truckin", "peddler")],
)
def test_an_opponent_replaces_the_usual_ones(player, game, opponent, tmp_path):
    options = ("--game", game, "--opponent", opponent, "--seconds", "0.01", *PATIENT_OPTIONS, "--json")
    (report,) = json.loads(crosstable(tmp_path, "check", player, *options).stdout)["games"]
    assert {name.rpartition(" of ")[2] for name in report["results"]} == {opponent}


def test_an_opponents_fault_is_told_but_not_held_against_the_bot(tmp_path):
    options = ("--opponent", write_bot(tmp_path, "1 / 0"), "--seconds", "0.01", *PATIENT_OPTIONS)
    shown = crosstable(tmp_path, "check", "random", *options).stdout
    assert "flatters these results. Bot crashed: ZeroDivisionError" in shown
    assert "must be a bot" in refusal(tmp_path, "check", "random", "--opponent", "human")
