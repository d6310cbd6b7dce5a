"""Programs that speak JSON lines: the examples, the bridge to a server, and the published descriptions."""

import json
import re
import shlex
import shutil
import sys

import pytest

from crosstable import CrosstableError, Record, play, submit_player
from crosstable.players.faults import faults_in
from crosstable.players.processes.foreground import start_in_foreground
from crosstable.truckin import Truckin
from tests.cli.in_process import crosstable, refusal
from tests.languages.samples import STARTERS
from tests.players import transcripts
from tests.players.processes import (
    EXAMPLES,
    PATIENT,
    PATIENT_OPTIONS,
    bad,
    bad_lines,
    command,
    write_bot,
)
from tests.support.commands import require
from tests.support.faults import FRAGILE, install
from tests.test_examples import blocks

STARTER = command(sys.executable, STARTERS / "bot.py")


def test_the_example_trucker_plays_by_the_command_that_it_gives(tmp_path):
    require("node")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    source = (EXAMPLES / "lines_trucker.js").read_text()
    words = shlex.split(re.search(r"Try it with: crosstable (.+)", source)[1])
    crosstable(tmp_path, *words, "--seed", "1", "--record", "game.json", *PATIENT_OPTIONS)
    record = Record.load(tmp_path / "game.json")
    record.verify()
    assert (record.players[0], faults_in(record)) == ("Courier", [])
    assert record.outcome.scores[0] > 20_000


def test_a_programs_seed_follows_the_games():
    first, again, other = (
        play("gravity", [STARTER, STARTER], seed=n, limits=PATIENT).moves for n in (1, 1, 2)
    )
    assert first == again != other


def test_stray_lines_are_kept_and_a_second_answer_is_never_played():
    record = play("classic", [bad_lines("chatty"), bad("Lowest")], limits=PATIENT)
    assert record.moves == list("0123456")
    assert record.output[0].printed == "thinking {'turn': 1}\n{\"depth\": 1}\n"
    assert "That reply is for turn 1, but this is turn 3" in record.output[1].printed


def test_a_resignation_needs_no_turn():
    assert play("classic", [bad_lines("resigns"), "random"], limits=PATIENT).outcome.reason == "resigned"


def test_a_command_in_the_foreground_is_a_player_or_a_trucker(capsys):
    with start_in_foreground(bad_lines("chatty"), None) as player:
        assert [faults_in(play("classic", [player, "random"])) for _ in range(2)] == [[], []]
    assert "[lines] thinking" in capsys.readouterr().err
    with start_in_foreground(bad_lines("always_chooses"), True) as trucker:
        record = play(Truckin(duration=2), [trucker])
    assert [fault.detail for fault in faults_in(record)] == ["You have a truck already."] * 2
    with pytest.raises(CrosstableError, match=r"lines failed to start\. Its process exited with status 1"):
        start_in_foreground(bad_lines("exits"), None)


def test_nobody_trains_against_a_program_that_does_not_start(tmp_path):
    said = refusal(tmp_path, "train", "classic", "memory.json", "--opponent", bad_lines("exits"))
    assert said.startswith("lines failed to start.")


def test_connect_bridges_a_program_to_a_server(server, tmp_path):
    options = ("--server", server.url, "--game", "slide", "--opponent", "random", "--games", "2")
    lines = crosstable(tmp_path, "connect", STARTER, *options).stdout.splitlines()
    assert [line.partition(".")[0] for line in lines] == [
        "bot against random at slide",
        "random against bot at slide",
    ]
    assert [word for word in ("resign", "illegal", "on time") if word in "".join(lines)] == []


def test_connect_says_in_plain_words_how_a_bot_failed(server, tmp_path, caplog):
    options = ("--server", server.url, "--opponent", "random")
    write_bot(tmp_path, "return 99")
    assert "99 is not legal here" in crosstable(tmp_path, "connect", "bot.py", *options).stdout
    crosstable(tmp_path, "connect", bad_lines("broken_json"), *options)
    (said,) = caplog.messages
    assert said.startswith("lines failed. It wrote a message that is not valid JSON")
    assert "BotFaultError" not in said


def test_a_bridged_program_needs_no_copy_of_the_rules(server):
    install(server, "fragile.py", FRAGILE.format(method="after"))
    records = submit_player(STARTER, server.url, game="fragile", opponent="random", games=2)
    assert {record.outcome.reason for record in records} <= {"line", "full_board"}
    assert len(records) == 2


def test_a_bridged_program_that_fails_resigns(server):
    (record,) = submit_player(bad_lines("no_turn"), server.url, opponent="random")
    assert (record.outcome.winner, record.outcome.reason) == (1, "resigned")


def published(name):
    return (transcripts.FOLDER / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", transcripts.MAKERS)
def test_the_published_schemas_and_transcripts_are_current(name, tmp_path):
    def steady(text):
        """The first view can be sent before or after the other player sits down."""
        return re.sub(r'"(present|seconds_left|clock_starts_in)": [\w.]+', "", text)

    fresh = transcripts.MAKERS[name](tmp_path)
    assert steady(published(name)) == steady(fresh), "run: python -m tests.players.transcripts"


def test_the_schema_command_prints_the_published_one(tmp_path):
    assert crosstable(tmp_path, "schema", "lines").stdout == published("lines.json")


def test_lines_have_the_fields_of_the_websockets_messages():
    def shapes(name):
        messages = [
            json.loads(line[6:]) for line in published(name).splitlines() if line.startswith("hall: ")
        ]
        views = [each for each in messages if each["type"] == "view"]
        parts = [*messages, *(event for each in views for event in each["events"])]
        return {each["type"]: set(each) for each in parts} | {"inner": set(views[0]["view"])}

    assert shapes("lines.txt").items() <= shapes("websocket.txt").items()


def test_the_manual_shows_an_abridged_real_transcript():
    shown = blocks("any-language", "text")[0].splitlines()
    for line, real in zip(shown, published("lines.txt").splitlines(), strict=True):
        assert re.fullmatch(".*".join(map(re.escape, line.split(" ... "))), real)
