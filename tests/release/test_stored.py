"""What was stored with a release opens whole."""

import csv
import json
import shutil
import tomllib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from crosstable import Learner, LocalMatch, Record, load_game, play
from crosstable.client.api import Api
from crosstable.games.truckin import saves
from crosstable.inventing import journal as search_journal
from crosstable.inventing.targets import Goal
from crosstable.league.journal import open_journal
from crosstable.server.hall import Cluster
from crosstable.store import schema
from crosstable.store.engines import opened
from crosstable.tournaments.document import load_export
from tests.assignments.handing import FIRST
from tests.cli.in_process import run
from tests.release.freezing import assignments
from tests.release.releases import (
    GRADED_LEAGUE,
    RELEASES,
    each_file,
    lost,
    of_each_release,
    postgresql_folder,
    read_json,
)
from tests.security.browsing import browser
from tests.support.sandbox import require_sandbox
from tests.support.servers import LocalServer, refused
from tests.support.sockets import Client

# Release 1.0.0 had no assignments, workshop or secrets.
after_1_0_0 = pytest.mark.parametrize("hall", RELEASES[1:], ids=lambda folder: folder.name, indirect=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request):
    return request.param


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def hall(request, store, tmp_path):
    """Served from the release's backup or dump. `known` is what was noted of it then, in `frozen`."""
    server = LocalServer(tmp_path)
    server.frozen, server.database = request.param, server.data
    shutil.unpack_archive(server.frozen / "backup.zip", tmp_path)
    if store == "postgresql":
        for file in (server.data, server.variations / "every-key.toml"):  # The dump has these.
            file.unlink()
        server.frozen = postgresql_folder(request.param)
        dump = (server.frozen / "dump.sql").read_text(encoding="utf-8")
        server.database = request.getfixturevalue("postgres").restore(dump)
        server.options["cluster"] = Cluster(server.database, request.getfixturevalue("nats").url)
    server.known = read_json(server.frozen / "hall.json")
    server.start()
    try:
        server.director = Api.log_in(server.url, "Teacher", server.known["password"])
        yield server
    finally:
        server.stop()


def test_a_database_is_brought_to_todays_schema(hall):
    with opened(hall.database) as engine, engine.connect() as connection:
        common = {"include_name": lambda name, *_: not (name or "").startswith("trigrams_")}
        assert compare_metadata(MigrationContext.configure(connection, opts=common), schema.metadata) == []


def test_a_hall_answers_as_it_did(hall):
    answers = dict(hall.known["answers"])
    for file in hall.frozen.glob("export-*.json"):
        answers[f"/tournaments/{file.stem.removeprefix('export-')}/results.json"] = read_json(file)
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
    assert {record.game.name for record in records} >= {"every-key", "keep-away", "truckin", "classic"}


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


@after_1_0_0
def test_a_sealed_move_is_still_sealed_and_then_counts(hall):
    first, second = [Client(hall, **hello).send("seek", room="bids") for hello in hall.known["bidders"]]
    events = second.send("follow", match=second.settled().match).now("view")["events"]
    sealed = [each for each in events if each["type"] == "sealed"]
    assert [(each["seat"], each["move"]) for each in sealed] == [(0, None)]
    second.move("5")
    assert first.now("view")["view"]["state"]["bids"] == [3, 5]


@after_1_0_0
def test_assignments_workshop_files_and_searches_are_as_they_were(hall):
    assert lost(hall.known["assignments"], assignments.answers(hall)) == []
    student, unit = assignments.student_of(hall), "/assignments/unit"
    first = hall.known["assignments"][f"{unit}/versions"]["versions"][-1]["id"]
    assert (
        ZipFile(BytesIO(student.fetch("GET", f"{unit}/versions/{first}/files.zip"))).read("bot.py")
        == FIRST.encode()
    )
    game = hall.known["assignments"]["/assignments/cards/ladder/progress"]["games"][0]["id"]
    assert b"thinking" in student.fetch("GET", f"/assignments/cards/games/{game}", root="")
    assert b"thinking" in student.fetch("GET", f"{unit}/feedback")


@pytest.mark.slow
@after_1_0_0
def test_an_open_assignment_is_graded_and_a_graded_one_keeps_its_marks(hall):
    def marks_after(order, path):
        hall.director.call("POST", f"{path}/{order}")
        assignments.wait_until(lambda: hall.director.call("GET", path)["status"] == "graded")
        return {each["nickname"]: each for each in hall.director.call("GET", f"{path}/grades")["students"]}

    require_sandbox()
    marks = marks_after("close", "/assignments/cards")
    assert [marks[name]["status"] for name in ("Dee", "Eve")] == ["marked"] * 2
    released = {
        each["nickname"]: {"mark": each["mark"]} for each in hall.known["assignments"]["grades"]["students"]
    }
    assert lost(released, marks_after("regrade", "/assignments/unit")) == []


@each_file("records/*.json")
def test_a_record_verifies_and_is_saved_again_whole(file):
    record = Record.load(file)
    record.verify()
    assert lost(read_json(file)["events"], json.loads(record.to_json())["events"]) == []


@each_file("export-f*.json")
def test_a_swiss_export_gives_its_standings_again(file):
    assert lost(read_json(file)["standings"], [each.figures() for each in load_export(file).standings]) == []


@each_file("*.toml")
def test_a_variation_file_has_the_rules_that_it_had(file):
    game = load_game(file)
    stated = tomllib.loads(file.read_text(encoding="utf-8"))
    read = json.loads(json.dumps(vars(game.definition)))
    assert lost({key: value for key, value in stated.items() if key != "format"}, read) == []
    played = Record.load(file.parent / "records" / f"{file.stem.replace('every-key', 'declared')}.json")
    opening = played.moves[:-1]
    assert play(game, ["random", "random"], opening=opening).moves[: len(opening)] == opening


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
        assert list(journal.offsets) == keys != []


@each_file("graded/rubric.toml")
def test_a_graded_league_gives_its_marks_again_and_plays_no_game(file, tmp_path):
    shutil.copytree(file.parent, tmp_path, dirs_exist_ok=True)
    report = json.loads(run(tmp_path, *GRADED_LEAGUE.split()).stdout)
    assert lost(read_json(file.with_name("report.json")), report) == []
    journal = Path("out", "league-results.jsonl")
    assert (tmp_path / journal).read_bytes() == (file.parent / journal).read_bytes()


@each_file("search.jsonl")
def test_a_searchs_rounds_are_all_read(file, tmp_path):
    shutil.copy(file, tmp_path)
    with search_journal.open_journal(tmp_path, Goal(max_cells=16)) as journal:
        assert len([*journal.rounds()]) == file.read_bytes().count(b"\n") > 0
