"""PettingZoo and Jupyter."""

import sys
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from crosstable import CrosstableError, Game, Outcome, Position, State, load_game
from crosstable.pettingzoo import env
from tests.support.games import BOARD_GAMES, STATE_GAMES
from tests.test_examples import ROOT, blocks

GAMES = [*BOARD_GAMES, *(ROOT / "examples" / name for name in ("doughnut.toml", "keep_away.py"))]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: getattr(game, "name", game))


def after(game, *moves, **options):
    table = env(game, **options)
    table.reset()
    for move in moves:
        table.step(table.moves.index(move))
    return table


def plane(table, agent, name):
    return table.observe(agent)["observation"][..., table.planes.index(name)].ravel().tolist()


def texts(position):
    return [each.text for each in ElementTree.fromstring(position._repr_svg_()).findall("{*}text")]


# PettingZoo gives this advice about every masked environment but its own.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not a NumPy)")
@every_game
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=100)
    seed_test(lambda: env(game), num_cycles=50)


@every_game
def test_masks_and_rewards_are_the_rules(game):
    table, random = env(game), Random(1)
    for _ in range(2):
        table.reset()
        position = load_game(game).start()
        while position.outcome is None:
            assert table.agent_selection == f"player_{position.to_move}"
            allowed = np.flatnonzero(table.last()[0]["action_mask"])
            assert {table.moves[action] for action in allowed} == set(position.legal_moves)
            table.step(action := random.choice(allowed))
            position = position.play(table.moves[action])
        assert list(table.rewards.values()) == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[position.outcome.winner]
        if position.game.pieces == "marks":
            assert set(texts(position)) >= set(position.cells.upper()) - set(".#")


@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not a NumPy)")
@pytest.mark.parametrize("most", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", STATE_GAMES)
def test_they_pass_for_state_games_too(name, most):
    tables = [env(name, seats=load_game(name).seats[-most]) for _ in range(2)]
    seed_test(iter(tables).__next__, num_cycles=50)
    api_test(tables[0], num_cycles=100)


def finished(table, seed):
    table.reset(seed=seed)
    while not any(table.terminations.values()):
        table.step(np.flatnonzero(table.last()[0]["action_mask"])[-1])
    return table.position


def test_chance_comes_from_the_seed_and_rewards_from_the_places():
    table = env("pig", seats=3, settings={"goal": 12})
    assert (table.moves, table.possible_agents) == (("hold", "roll"), ["player_0", "player_1", "player_2"])
    games = [finished(table, seed) for seed in (1, None, 2, 1, None)]
    assert games[:2] == games[3:]
    assert len(set(games)) == 3
    # Each rolls until the goal is reached, so the other two are level with nothing.
    assert sorted(table.rewards.values()) == [-0.5, -0.5, 1]
    assert 12 <= games[-1].banked[list(table.rewards.values()).index(1)] < 18


def test_an_observation_depends_on_the_seats_own_card_and_on_no_other():
    table, seen = env("kuhn", seats=3), {}
    for seed in range(60):
        table.reset(seed=seed)
        seen[table.position.cards] = table.observe("player_0")["observation"].tobytes()
    assert len(seen) > 12
    assert len({(cards[0], observed) for cards, observed in seen.items()}) == len(set(seen.values())) == 4


def test_a_sealed_move_shows_nowhere_until_all_are_in():
    table, seen = env("goofspiel", settings={"cards": 4}, render_mode="ansi"), set()
    for bid in range(4):
        table.reset(seed=1)
        table.step(bid)
        assert table.agent_selection == "player_1"
        seen.add((*(each.tobytes() for each in table.observe("player_1").values()), table.render()))
    assert len(seen) == 1
    table.step(0)
    assert table.position.bids == (4, 1)
    assert "bids: [4, 1]" in table.render()
    table.step(3)
    assert table.agent_selection == "player_1"  # To win, it must still make the move that it owes.
    table.step(1)
    assert (table.rewards, table.infos["player_0"]) == (
        {"player_0": -1, "player_1": 1},
        {"reason": "illegal_move"},
    )


def test_who_plays_alone_is_rewarded_with_the_score():
    class Pick(State):
        picked: int = 0

        def moves(self, seat):
            return [3, 7]

        def after(self, move):
            return self.replace(picked=move)

        def judge(self):
            return Outcome.from_scores([self.picked]) if self.picked else None

    finished(table := env(Game("pick", Pick, seats=1, rules="")), 0)
    assert table.rewards == {"player_0": 7}


def test_truckin_is_refused_in_words():
    with pytest.raises(CrosstableError, match="no list of moves"):
        env("truckin")


def test_each_agent_sees_the_board_from_its_own_side():
    table = after("classic", 0, 1)
    assert plane(table, "player_0", "own") == plane(table, "player_1", "opponent") == [1] + [0] * 8
    assert plane(table, "player_0", "recency") == [0.5, 1] + [0] * 7
    assert not table.observe("player_1")["action_mask"].any()
    scored = after("sos", "0:S", "1:O", "2:S")
    assert (plane(scored, "player_0", "lead")[0], plane(scored, "player_1", "lead")[0]) == (0.75, 0.25)
    assert plane(scored, "player_1", "s")[:3] == [1, 0, 1]


def test_an_illegal_move_loses_and_an_unknown_action_is_refused():
    table = after("classic", 4, render_mode="ansi")
    with pytest.raises(CrosstableError, match="from 0 to 8"):
        table.step(-1)
    table.step(4)
    assert table.rewards == {"player_0": 1, "player_1": -1}
    assert (table.infos["player_1"], table.render()) == ({"reason": "illegal_move"}, ". . .\n. X .\n. . .")


def test_a_rare_kind_of_move_can_be_listed():
    class Secret(Position):
        def moves(self):
            return [*self.empty_cells(), *["24:Q"] * self.cells.startswith("xoxoxo" + "." * 19)]

    game = Game("secret", Secret, size=(5, 5), k=5, rules="")
    with pytest.raises(CrosstableError, match="'24:Q' has no action"):
        after(game, *range(6)).last()
    table = after(game, *range(6), "24:Q", moves=[*range(25), "24:q"])
    assert plane(table, "player_0", "other symbol")[24] == 1


def test_without_pettingzoo_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "crosstable.pettingzoo")
    with pytest.raises(ImportError, match=r"install it with: .* install.* .?pettingzoo>=[\d.]+.?$"):
        __import__("crosstable.pettingzoo")


def test_a_picture_shows_marks_moves_and_whose_turn_it_is():
    assert texts(load_game("classic").start().play(4).play(0)) == [*"O123X5678", "First player to move"]
    assert texts(load_game("gravity").start().play(3)) == [*"0123456X", "Second player to move"]


def test_a_variations_words_stay_text_in_a_picture():
    position = Game("odd", rules="", title="<b>&\0").start().put(0, "<")
    assert texts(position)[0] == "<"
    assert ElementTree.fromstring(position._repr_svg_()).find("{*}title").text == "<b>&\\x00"


def test_the_manuals_python_runs(capsys):
    for code in blocks("ecosystem", "python"):
        exec(code, {})
    assert "player_0" in capsys.readouterr().out


@pytest.mark.parametrize("action", [1.5, "4", None, 9, np.array([3]), np.array(3.0)])
def test_what_is_no_action_is_refused_in_words(action):
    table = env("classic")
    table.reset()
    with pytest.raises(CrosstableError, match="An action is a number from 0 to 8"):
        table.step(action)
