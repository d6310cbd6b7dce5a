import io
import sys

import pytest

from crosstable import CrosstableError, LocalMatch, Player, load_game, play
from crosstable.games.spec import GameSpec
from crosstable.players.adapter import PlayerAdapter
from crosstable.referee.events import Seat, Started
from tests.players.processes import load_player


class Scripted(Player):
    """Plays the given moves, and leaves everything else to the defaults."""

    def __init__(self, name, *moves):
        super().__init__(name)
        self.moves = list(moves)

    def ask_move(self, state, legal_moves):
        return self.moves.pop(0)


class Witness(Scripted):
    """Writes down each call."""

    def __init__(self, name, *moves):
        super().__init__(name, *moves)
        self.calls = []
        for method in ("tell_start_game", "tell_move", "tell_winner", "tell_game_error", "stop"):
            setattr(self, method, lambda *args, method=method: self.calls.append((method, *args)))

    def ask_move(self, state, legal_moves):
        self.calls.append(("ask_move", state, legal_moves))
        return super().ask_move(state, legal_moves)


def test_the_calls_of_a_whole_game():
    ada, bob = Witness("Ada", 0, "1", 2), Witness("Bob", 3, 4)
    play("classic", [ada, bob])
    assert ada.calls[0] == ("tell_start_game", "Bob", "x")
    assert bob.calls == [
        ("tell_start_game", "Ada", "o"),
        ("tell_move", "Ada", 0, "x........"),
        ("ask_move", "x........", (1, 2, 3, 4, 5, 6, 7, 8)),
        ("tell_move", "Ada", 1, "xx.o....."),
        ("ask_move", "xx.o.....", (2, 4, 5, 6, 7, 8)),
        ("tell_move", "Ada", 2, "xxxoo...."),
        ("tell_winner", "Ada", (0, 1, 2)),
        ("stop",),
    ]
    assert ada.calls[-2:] == bob.calls[-2:]


def test_a_draw_has_no_winner():
    ada = Witness("Ada", 8, 2, 3, 1, 4)
    play("classic", [ada, Scripted("Bob", 5, 0, 7, 6)])
    assert ada.calls[-2] == ("tell_winner", None, ())


@pytest.mark.parametrize("answer", [4, 9, -1, None, True, 1.0, "50%s", (0, 1)])
def test_both_players_hear_of_an_illegal_move_and_are_stopped(answer):
    ada, bob = Witness("Ada", 4), Witness("Bob", answer)
    assert play("classic", [ada, bob]).outcome.reason == "illegal_move"
    assert ada.calls[-3:] == bob.calls[-3:]
    (method, message, *args), *ending = ada.calls[-3:]
    assert (method, ending) == ("tell_game_error", [("tell_winner", "Ada", ()), ("stop",)])
    assert (message % tuple(args)).startswith("Bob made an illegal move: ")


def test_the_defaults_print_the_game(capsys):
    play("classic", ["random", Scripted("Bob", "resign")], seed=1)
    start, move, *board, winner, farewell = capsys.readouterr().out.splitlines()
    assert (start, winner, farewell) == (
        "Bob plays O against random.",
        "random wins.",
        "Bob leaves the table.",
    )
    assert "".join(board).replace(" ", "").index("X") == int(move.removeprefix("random played ")[0])


def test_overriding_say_catches_every_word(capsys):
    class Diarist(Scripted):
        diary = ()

        def say(self, message, *args):
            self.diary += (message % args,)

    ada = Diarist("100%", 4, 4)
    play("classic", [ada, "greedy"])
    assert capsys.readouterr().out == ""
    assert (len(ada.diary), ada.diary[-1]) == (5, "100% leaves the table.")


def test_a_name_cannot_steer_the_terminal(capsys):
    play("classic", [Scripted("\x1b[2J", "resign"), "random"])
    assert capsys.readouterr().out.startswith("\\x1b[2J plays X")


def test_a_name_that_the_terminal_cannot_show_crashes_nobody(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert play("classic", [Scripted("\u674e", "resign"), "random"]).outcome.reason == "resigned"
    assert sys.stdout.buffer.getvalue().startswith(b"\\u674e plays X")


def test_a_player_is_named_at_creation_or_after_its_class():
    assert [Player(name="Ada").ask_player_name(), Scripted(None).ask_player_name()] == ["Ada", "Scripted"]
    assert play("classic", ["random", "random"]).players == ["random", "random (2)"]


def test_a_subclass_may_skip_our_init_and_use_any_private_name():
    mine = dict.fromkeys(["_board", "_game", "_position", "_random", "_seed"], "mine")

    class Own(Player):
        def __init__(self):
            vars(self).update(mine)

        def ask_move(self, state, legal_moves):
            return self.random.choice(self.position.legal_moves)

    own = Own()
    assert play("classic", [own, "random"]).outcome.reason in ("line", "full_board")
    assert vars(own).items() >= mine.items()


def test_a_game_can_be_run_a_turn_at_a_time():
    ada = Scripted("Ada", 0, 1, 2)
    match = LocalMatch("classic", [ada, Scripted("Bob", 3, 4)])
    assert [match.play_turn() for _ in range(4)] == [None] * 4
    assert (str(match.position), ada.position, ada.game.name) == ("xx.oo....", match.position, "classic")
    assert match.play_turn().winner == 0
    with pytest.raises(CrosstableError, match="over"):
        match.play_turn()


def test_a_seed_repeats_a_game_and_every_record_has_one():
    first = play("gomoku", ["random", "random"])
    assert play("gomoku", ["random", "random"], seed=first.started.seed) == first
    assert play("gomoku", ["random", "random"], seed=first.started.seed + 1).moves != first.moves


def test_a_slow_move_loses():
    times = iter([0, 1.9, 2, 4])
    match = LocalMatch("classic", ["random", "random"], move_time=2, clock=times.__next__)
    assert match.play_turn() is None
    assert (match.play_turn().reason, match.outcome.winner) == ("timeout", 0)


@pytest.mark.parametrize("method", ["tell_start_game", "tell_move", "ask_move"])
@pytest.mark.parametrize("crash", [lambda *_: 1 / 0, lambda *_: sys.exit()], ids=["raises", "exits"])
def test_a_crash_loses_and_says_where(method, crash):
    bob = Witness("Bob", 0)
    setattr(bob, method, crash)
    record = play("classic", [Witness("Ada", 4), bob])
    assert (record.outcome.winner, record.outcome.reason, bob.calls[-1]) == (0, "crashed", ("stop",))
    assert "test_protocol.py, line" in record.log[-2].event.detail
    record.verify()


def test_a_crash_after_the_end_changes_nothing(caplog):
    ada = Witness("Ada")
    ada.tell_winner = lambda *_: 1 / 0
    assert play("classic", [Scripted("Bob", "resign"), ada]).outcome.winner == 1
    assert ada.calls[-1] == ("stop",)
    assert "Ada crashed after the game: ZeroDivisionError" in caplog.text


def test_without_the_rules_a_player_is_told_why_it_has_no_position():
    player = Player()
    with pytest.raises(CrosstableError, match="not in a game yet"):
        _ = player.game
    PlayerAdapter(player, 0, Started(GameSpec("secret", 2, (3, 3)), (Seat("A"), Seat("B"))), None, None)
    with pytest.raises(CrosstableError, match="version 2 of the coded variation secret is not installed"):
        _ = player.position


class Nameless(Player):
    def ask_player_name(self):
        raise KeyError("name")


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["random"], "takes two players"),
        (["random", "gready"], "did you mean greedy"),
        (["random", Player], r"write Player\(\) to create one"),
        ([Player()] * 2, "cannot take both seats"),
        (["random", Nameless()], "ask_player_name failed: KeyError"),
    ],
)
def test_wrong_players_are_explained(players, message):
    with pytest.raises(CrosstableError, match=message):
        play("classic", players)


@pytest.mark.parametrize("seed", range(10))
def test_greedy_wins_before_it_blocks(seed):
    def reply(moves):
        position, greedy = load_game("classic").start(), load_player("greedy")
        for move in moves:
            position = position.play(move)
        started = Started(position.game.spec, (Seat("A"), Seat("B")))
        adapter = PlayerAdapter(greedy, position.to_move, started, position.game, seed)
        adapter.tell(started, position)
        return adapter.answer(position).move

    assert (reply([0, 3, 1, 4]), reply([0, 4, 1])) == ("2", "2")


def as_human(monkeypatch, game, typed, opponent):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    return play(game, ["human", opponent])


def test_a_persons_typo_is_never_played(monkeypatch, capsys):
    record = as_human(monkeypatch, "classic", "9\nfour\n\n 4 \n0\nResign\n", Witness("Bob", 0))
    assert (record.moves, record.outcome.reason) == (["4", "0"], "resigned")
    assert capsys.readouterr().out.count("is not a legal move") == 4


@pytest.mark.parametrize(
    ("game", "typed", "move"), [("wild", "4x", "4:X"), ("sos", "4 s", "4:S"), ("numerical", "4-7", "4:7")]
)
def test_a_person_may_type_a_move_loosely(monkeypatch, game, typed, move):
    assert as_human(monkeypatch, game, typed, Witness("Bob", "resign")).moves == [move]


def test_a_person_sees_scores_and_restricted_choices(monkeypatch, capsys):
    as_human(monkeypatch, "sos", "0s\n2s\n", Witness("Bob", "1:O"))
    as_human(monkeypatch, "ultimate", "0\n", Witness("Bob", 10))
    said = capsys.readouterr().out
    assert "Score: first player 1, second player 0." in said
    assert "Choose from: 30 31 32 39 40 41 48 49 50\n" in said
