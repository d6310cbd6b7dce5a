"""What was stored with a release opens whole."""

import csv
import json
import shutil
import tomllib
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from crosstable import Learner, LocalMatch, Record, load_game, play
from crosstable.client.api import Api
from crosstable.games.truckin import saves
from crosstable.store import schema
from crosstable.store.engines import opened
from crosstable.tournaments.document import load_export
from crosstable.tournaments.league.journal import open_journal
from tests.release.releases import RELEASES, lost, of_each_release, read_json
from tests.security.browsing import browser
from tests.support.servers import LocalServer, refused
from tests.support.sockets import Client


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def hall(request, tmp_path):
    """Served from the release's backup. `known` is what was noted of it then."""
    server = LocalServer(tmp_path)
    server.release, server.known = request.param, read_json(request.param / "hall.json")
    shutil.unpack_archive(server.release / "backup.zip", tmp_path)
    server.start()
    try:
        server.director = Api.log_in(server.url, "Teacher", server.known["password"])
        yield server
    finally:
        server.stop()


def test_a_database_is_brought_to_todays_schema(hall):
    with opened(hall.data) as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_hall_answers_as_it_did(hall):
    answers = dict(hall.known["answers"])
    for name in ("friday", "convoy", "strict"):
        answers[f"/tournaments/{name}/results.json"] = read_json(hall.release / f"export-{name}.json")
    assert lost(answers, {path: hall.director.call("GET", path) for path in answers}) == []
    gradebooks = (
        hall.known["gradebook"],
        hall.director.fetch("GET", "/tournaments/friday/results.csv").decode(),
    )
    assert lost(*(list(csv.DictReader(text.splitlines())) for text in gradebooks)) == []


def test_every_game_of_a_hall_verifies(hall):
    coded = load_game(hall.variations / "keep_away.py")
    records = [Record.from_events(hall.events(match)) for match in hall.known["finished"]]
    for record in records:
        record.verify(coded if record.game.name == coded.name else None)
    assert {record.game.name for record in records} == {"every-key", "keep-away", "truckin", "classic"}


def test_slips_and_kicks_still_hold(hall):
    with browser(hall) as student:
        student.get(f"/slip/{hall.known['slip']}")
        assert student.get("/api/account").json()["role"] == "player"
    assert Client(hall, name="Heckler").greeting["reason"] == "kicked"
    with refused("registration_closed"):
        hall.register("Newcomer")


def test_games_that_were_going_on_go_on(hall):
    first, _ = [Client(hall, token=token).send("attend", tournament="cup") for token in hall.known["tokens"]]
    first.move("2")
    assert (first.match, first.outcome()["line"]) == (hall.known["cup"], [0, 1, 2])
    assert hall.show("cup")["status"] == "finished"
    trucker = Client(hall, name="Cy", guest_key=hall.known["guest_key"]).send("seek", room="yard")
    assert trucker.send("add_player").now("your_turn")["match"] == hall.known["yard"]


@of_each_release
@pytest.mark.parametrize("name", ["declared", "coded", "fault", "truckin"])
def test_a_record_verifies_and_is_saved_again_whole(release, name):
    record = Record.load(file := release / "records" / f"{name}.json")
    record.verify()
    assert lost(read_json(file)["events"], json.loads(record.to_json())["events"]) == []


@of_each_release
def test_an_export_gives_its_standings_again(release):
    file = release / "export-friday.json"
    assert lost(read_json(file)["standings"], [each.figures() for each in load_export(file).standings]) == []


@of_each_release
def test_a_variation_file_has_the_rules_that_it_had(release):
    game = load_game(file := release / "every-key.toml")
    stated = tomllib.loads(file.read_text(encoding="utf-8"))
    read = json.loads(json.dumps(vars(game.definition)))
    assert lost({key: value for key, value in stated.items() if key != "format"}, read) == []
    played = Record.load(release / "records" / "declared.json")
    assert play(game, ["random", "random"], opening=played.moves[:-1]).moves[:6] == played.moves[:6]


@of_each_release
def test_a_learner_keeps_its_memory_and_knows_the_positions_in_it(release, tmp_path):
    learner, states = Learner(), read_json(release / "memory.json")["states"]
    learner.load(release / "memory.json")
    learner.save(tmp_path / "again.json")
    assert lost(states, read_json(tmp_path / "again.json")["states"]) == []
    assert sum(sum(tried[:3]) for tried in learner.memory[load_game("classic").start().key].values()) == 10


@of_each_release
def test_a_saved_world_is_played_on(release):
    match = LocalMatch(release / "world.json", ["peddler", "peddler"], seed=1)
    saved = read_json(release / "world.json")
    assert [truck.cash for truck in match.world.trucks] == [truck["cash"] for truck in saved["trucks"]]
    assert lost(saved["stops"], saves.to_document(match.world)["stops"]) == []
    assert match.play_out().outcome.reason == "cash"


@of_each_release
def test_a_saved_login_is_read(release):
    assert Api.load(release / "login.json") == Api("http://hall.example.edu:30303", "TOKEN")


@of_each_release
def test_a_leagues_results_are_all_read(release, tmp_path):
    lines = shutil.copy(release / "league-results.jsonl", tmp_path)
    keys = [json.loads(line)["key"] for line in Path(lines).read_text(encoding="utf-8").splitlines()[1:]]
    with open_journal(tmp_path) as journal:
        assert list(journal._offsets) == keys != []
