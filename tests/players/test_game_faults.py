"""When a game's own code fails in mid-game, no bot is blamed."""

import pytest

from crosstable import CrosstableError, Player, load_game, play, start_bot
from crosstable.players.faults import faults_in
from tests.players.processes import PATIENT, load_player, write_bot

HEAD = """import os
from crosstable import Game, Outcome, Position, State

def trip(move):
    if os.path.exists(__file__ + ".broken") and ({when}):
        raise KeyError("slip")
"""
GAMES = {
    "board": """
class Own(Position):
    def after(self, move):
        trip(move)
        return self.put(move + 0, self.mark)
game = Game("own", Own, rules="Three in a line.")
""",
    "state": """
class Own(State):
    made: int = 0
    def moves(self, seat):
        return range(9)
    def after(self, move):
        trip(move)
        return self.replace(made=self.made + 1 + 0 * abs(move), to_move=1 - self.to_move)
    def judge(self):
        return Outcome(None, "score") if self.made == 4 else None
game = Game("own", Own, rules="Four moves.")
""",
}
BLAME = r"^The code of the game own failed, so nobody is scored: KeyError: 'slip' \(own\.py, line 6\)\.$"


class Lowest(Player):
    def ask_move(self, state, legal_moves):
        return legal_moves[0]


@pytest.fixture(params=GAMES)
def broken(request, tmp_path):
    """Loads a game that passes its trial, and fails from then on whenever the condition holds."""

    def load(when):
        (tmp_path / "own.py").write_text(HEAD.format(when=when) + GAMES[request.param])
        game = load_game(tmp_path / "own.py")
        (tmp_path / "own.py.broken").touch()
        return game

    return load


def test_a_failure_under_the_referee_names_the_file_and_line(broken):
    with pytest.raises(CrosstableError, match=BLAME):
        play(broken("True"), ["random", "random"])


@pytest.mark.parametrize("seat", [str, load_player], ids=["in a process", "here"])
def test_so_does_one_that_a_bot_finds_by_looking_ahead(broken, seat, tmp_path):
    bot = write_bot(tmp_path, "self.position.play(8)\nreturn legal_moves[0]")
    with pytest.raises(CrosstableError, match=BLAME):
        play(broken("move == 8"), [seat(bot), Lowest()], limits=PATIENT)


def test_one_in_a_processs_own_copy_alone_is_the_bots_and_the_process_plays_again(broken, tmp_path):
    game = broken("'IN_CHILD' in os.environ")
    file = write_bot(
        tmp_path, "return self.position.legal_moves[0]", "import os\nos.environ['IN_CHILD'] = ''"
    )
    with start_bot(file, limits=PATIENT) as bot:
        assert [(fault.seat, fault.reason) for fault in faults_in(play(game, [Lowest(), bot]))] == [
            (1, "crashed")
        ]
        assert faults_in(play("classic", [Lowest(), bot])) == []


@pytest.mark.parametrize(
    "trick",
    [
        "from crosstable.players.faults import GameFaultError\nraise GameFaultError('slip')",
        "type(self.position).judge = None\nself.position.play(0)",
        "self.position.replace(**{'made' if type(state) is dict else 'cells': None}).play(0)",
        """os.write(4, b'{"crash": "slip", "traceback": "", "game": "slip"}\\n')\nreturn 0""",
    ],
)
def test_a_process_cannot_escape_a_loss_by_blaming_a_sound_game(broken, trick, tmp_path):
    record = play(broken("False"), [write_bot(tmp_path, trick, "import os"), "random"], limits=PATIENT)
    assert [(fault.seat, fault.reason) for fault in faults_in(record)] == [(0, "crashed")]


def test_a_process_plays_the_code_that_the_referee_loaded(broken, tmp_path):
    game = broken("False")
    (tmp_path / "own.py").unlink()
    assert (
        faults_in(play(game, [write_bot(tmp_path, "return legal_moves[0]"), "random"], limits=PATIENT)) == []
    )


@pytest.mark.parametrize("misuse", ["after(None)", "play(99)", "replace(nonsense=1)"])
def test_a_bot_that_misuses_a_sound_game_has_crashed(broken, misuse, tmp_path):
    bot = load_player(write_bot(tmp_path, f"self.position.{misuse}"))
    record = play(broken("False"), [bot, "random"])
    assert [(fault.seat, fault.reason) for fault in faults_in(record)] == [(0, "crashed")]


def test_a_bot_cannot_escape_a_loss_by_blaming_a_shipped_game(tmp_path):
    bot = load_player(write_bot(tmp_path, "self.position.replace(banked=None).play('hold')"))
    assert play("pig", [bot, "random"]).outcome.winner == 1
