"""`crosstable new`, and the bots that it writes."""

import json
import shlex
import subprocess

import pytest

from crosstable import load_game, play, start_bot
from crosstable.games.grid.validation import declare
from crosstable.games.registry import game_names, open_game
from crosstable.players.faults import faults_in
from crosstable.players.kinds import bots_for
from tests.cli.in_process import crosstable, refusal
from tests.languages.samples import STARTERS, starter
from tests.league.leagues import write
from tests.players.processes import PATIENT, PATIENT_OPTIONS
from tests.test_examples import blocks

NAMES = [
    "bot.py",
    "bot.js",
    "bot.c",
    *(pytest.param(n, marks=pytest.mark.slow) for n in ("Bot.java", "bot.cpp")),
]
AWKWARD = r"""
from crosstable import Game, Outcome, State

MOVES = ['say"hi"', "back\\slash", "é→😀", "]},:"]

class Awkward(State):
    to_move = 0
    said: tuple = ()
    deep: tuple = ((), ('"\\\n\t\x01 é😀\u2028"legal_moves":["no"]', -2.5e-7, True, None), "x" * 30_000)

    def moves(self, seat):
        return MOVES

    def after(self, move):
        return self.replace(said=(*self.said, move), to_move=1 - self.to_move)

    def judge(self):
        return Outcome.from_scores([0, 0]) if len(self.said) == 8 else None

game = Game("awkward", Awkward, title="Awkward", rules="Say things.")
"""
# Each plays its moves in order if all that it reads is right, and otherwise makes an illegal one.
READERS = {
    "bot.py": 'd = turn.state["deep"]; print("seen", end="");'
    ' return turn.legal_moves[len(turn.state["said"]) // 2]'
    ' if d[1] == [TEXT, -2.5e-7, True, None] and len(d[2]) == 30000 and turn.game["name"] == "awkward"'
    ' and (turn.seat, turn.seconds) == (1, 120) else "wrong"',
    "bot.js": 'const d = turn.state.deep; process.stdout.write("seen"); return d[1][0] === TEXT'
    " && d[1][1] === -2.5e-7 && d[1][2] && d[1][3] === null && d[2].length === 30000 && turn.seat === 1"
    ' && turn.seconds === 120 && turn.game.name === "awkward"'
    ' ? turn.legalMoves[turn.state.said.length >> 1] : "wrong";',
    "Bot.java": 'Json d = turn.state.get("deep"), e = d.get(1); System.out.print("seen");'
    " return e.get(0).asText().equals(TEXT) && e.get(1).asDouble() == -2.5e-7 && e.get(2).asBoolean()"
    " && e.get(3).isNull() && d.get(2).asText().length() == 30000 && turn.seat == 1 && turn.seconds == 120"
    ' && turn.game.get("name").asText().equals("awkward")'
    ' ? turn.legalMoves.get(turn.state.get("said").items().size() / 2) : "wrong";',
    "bot.c": 'const Json *d = field(turn->state, "deep"), *e = item(d, 1); fputs("seen", stderr);'
    " return !strcmp(item(e, 0)->text, TEXT) && item(e, 1)->number == -2.5e-7 && item(e, 2)->number"
    " && item(e, 3)->is_null && strlen(item(d, 2)->text) == 30000 && turn->seat == 1 && turn->seconds == 120"
    ' && !strcmp(field(turn->game, "name")->text, "awkward")'
    ' ? turn->legal_moves[field(turn->state, "said")->count / 2] : "wrong";',
    "bot.cpp": 'const Json &d = turn.state["deep"], &e = d[1]; std::cout << "seen";'
    " return e[0].text == TEXT && e[1].number == -2.5e-7 && e[2].number && e[3].is_null"
    " && d[2].text.size() == 30000 && turn.seat == 1 && turn.seconds == 120"
    ' && turn.game["name"].text == "awkward"'
    ' ? turn.legal_moves[turn.state["said"].items.size() / 2] : "wrong";',
}
TEXT = r'"\"\\\n\t\1 é😀\u2028\"legal_moves\":[\"no\"]"'


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Python", "bot.py"),
        ("js", "bot.js"),
        ("Node.js", "bot.js"),
        ("JAVA", "Bot.java"),
        ("c", "bot.c"),
        ("C++", "bot.cpp"),
    ],
)
def test_it_writes_one_file_with_one_marked_function(typed, name, tmp_path):
    crosstable(tmp_path, "new", typed)
    assert [each.name for each in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_text().count("WRITE THIS FUNCTION") == 1


def test_it_overwrites_nothing_and_suggests_a_language(tmp_path):
    (tmp_path / "bot.c").write_text("mine")
    assert refusal(tmp_path, "new", "c").startswith("bot.c exists already and was left as it is")
    assert (tmp_path / "bot.c").read_text() == "mine"
    assert refusal(tmp_path, "new", "jva") == "There is no starter bot in 'jva'; did you mean java?"


def test_it_says_what_must_be_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install a Java Development Kit" in crosstable(tmp_path, "new", "java").stdout


@pytest.mark.slow
def test_the_commands_that_it_prints_work(tmp_path):
    starter("bot.c")
    printed = crosstable(tmp_path, "new", "c", "my bot").stdout
    playing, checking = (shlex.split(line)[1:] for line in printed.splitlines() if line.startswith("  "))
    assert json.loads(crosstable(tmp_path, *playing, "--json", *PATIENT_OPTIONS).stdout)["faults"] == []
    assert "No faults found." in crosstable(tmp_path, *checking, "--seconds", "0.2", *PATIENT_OPTIONS).stdout
    assert [each.name for each in (tmp_path / "my bot").iterdir()] == ["bot.c"]


@pytest.mark.slow
@pytest.mark.parametrize("name", READERS)
def test_a_starter_plays_every_game_as_it_is(name):
    starter(name)
    games = [load_game("pig", goal=10) if each == "pig" else open_game(each) for each in game_names()]
    with start_bot(STARTERS / name, limits=PATIENT) as bot:
        for number, game in enumerate(each for each in games if not bots_for(each).trucker):
            players = [bot, "random"] if number % 2 else ["random", bot]
            assert faults_in(play(game, players, seed=1)) == [], game.name
        pie = declare("pie", {"size": "3x1", "k": 2, "per_turn": [1, 2], "swap": True})
        records = [play(pie, ["random", bot], seed=seed) for seed in range(30)]
        assert [fault for record in records for fault in faults_in(record)] == []
        assert any("swap" in record.moves for record in records)


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_reads_nested_views_and_escapes(name, tmp_path):
    text = TEXT.replace(r"\1", r"\x01") if name == "bot.js" else TEXT
    text = text.replace(r"\u2028", "\u2028") if name == "Bot.java" else text
    write(tmp_path, {name: starter(name, READERS[name].replace("TEXT", text)), "awkward.py": AWKWARD})
    rival = bots_for("state").load("random")
    rival.name = 'A "type":"your_turn" \\ é'
    with start_bot(tmp_path / name, limits=PATIENT) as bot:
        record = play(load_game(tmp_path / "awkward.py"), [rival, bot], seed=1)
    assert faults_in(record) == []
    assert record.moves[1::2] == ['say"hi"', "back\\slash", "é→😀", "]},:"]
    assert [each.printed for each in record.output] == ["seen"] * 4


@pytest.mark.parametrize("name", ["bot.py", "bot.js", "bot.c"])
def test_a_starter_follows_the_games_seed(name):
    starter(name)
    bot = str(STARTERS / name)
    first, again, other = (play("gravity", [bot, bot], seed=n, limits=PATIENT).moves for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
@pytest.mark.parametrize(("name", "compiler"), [("bot.c", "cc"), ("bot.cpp", "c++")])
def test_a_starter_compiles_without_warnings(name, compiler):
    starter(name)
    subprocess.run([compiler, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", STARTERS / name], check=True)


@pytest.mark.slow
def test_a_java_student_can_follow_the_manual(tmp_path):
    source = starter("Bot.java")
    for line in "".join(blocks("any-language", "sh")[:2]).splitlines():
        words = shlex.split(line)[1:]
        hurry = {"play": PATIENT_OPTIONS, "check": [*PATIENT_OPTIONS, "--seconds", "0.2"]}.get(words[0], [])
        crosstable(tmp_path, *words, *hurry)
    begins = source.index("    static String chooseMove")
    edited = (
        source[:begins] + blocks("any-language", "java")[0] + source[source.index("    }\n", begins) + 6 :]
    )
    (tmp_path / "Bot.java").write_text(edited)
    printed = crosstable(tmp_path, "play", "classic", "Bot.java", "random", *PATIENT_OPTIONS).stdout
    assert "I see ........." in printed
    assert "Bot plays 4." in printed
