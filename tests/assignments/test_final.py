"""Handed-in bots at live tables: the final, and rooms against them."""

import asyncio
import csv
import json
from contextlib import suppress

import psutil
import pytest

from crosstable.client.api import Api
from crosstable.players.languages.builds import starter
from crosstable.server.assignments.workers import WorkerOptions, WorkerSupply
from crosstable.server.tables.versions import MOST_IN_TOURNAMENTS, RunningVersions
from crosstable.store import assignments, matches, schema
from crosstable.store.engines import open_engine
from tests.support.assignments import FIRST, add_assignment, read, write
from tests.support.finals import FINAL, accept, change, click
from tests.support.processes import descendants, is_gone
from tests.support.sandbox import require_sandbox
from tests.support.servers import ServerProcess, eventually, refused
from tests.support.sockets import Client

CRASHING = FIRST.replace("return legal_moves[0]", "raise ValueError('my secret plan')")
SPINNING = FIRST.replace('print("thinking")', "while True: pass")
TRUCKER = """
from crosstable.truckin import Trucker

class Bot(Trucker):
    def take_turn(self):
        print("thinking")
        raise ValueError("my secret plan")
"""


@pytest.fixture(autouse=True)
def _sandbox():
    require_sandbox()


def quiet_assignment(server, game="classic", **settings):
    add_assignment(server, game=game, **settings)
    write(server, lambda connection: assignments.change(connection, "unit", paused=True))


def play_out(server):
    """The hall's clock leaps by minutes while the bots load and think, and must cost them nothing."""

    def is_over():
        server.advance(120)
        return server.show(FINAL)["status"] == "finished"

    eventually(is_over)


def ranked(server):
    results = server.results(FINAL)
    names = {each["player"]: each["name"] for each in results["entrants"]}
    return [names[each["player"]] for each in results["standings"]]


def endings(server):
    return read(
        server, lambda connection: [row.reason for row in connection.execute(schema.matches.select())]
    )


def all_events(server):
    rows = read(server, lambda connection: connection.execute(schema.match_events.select()).all())
    return json.dumps([row.body for row in rows])


def room_against(server, account, version):
    code = account.call("POST", "/assignments/unit/rooms", json={"version": version})["room"]
    return Client(server, account).send("seek", room=code, resume=True), code


def test_one_click_plays_the_final_and_faults_give_nothing_away(server, caplog):
    quiet_assignment(server, move_time=0.2)
    assert click(server)["status"] == "open"
    for name, source in {"Ada": FIRST, "Bo": CRASHING, "Cy": SPINNING}.items():
        write(server, accept, name, source)
    made = click(server)
    assert (made["tournament"], made["status"]) == (FINAL, "running")
    assert [(each["name"], each["kind"]) for each in made["entries"]] == [
        (n, "bot") for n in ("Ada", "Bo", "Cy")
    ]
    assert click(server)["run"] == 1
    play_out(server)
    assert ranked(server)[0] == "Ada"
    assert set(endings(server)) == {"crashed", "timeout"}
    for secret in ("secret plan", "thinking", "ValueError", "bot.py"):
        assert secret not in all_events(server) + caplog.text
    assert (click(server)["status"], click(server)["run"]) == ("finished", 1)

    write(server, accept, "Bo")
    assert click(server)["run"] == 2


def test_an_author_meets_their_own_bot_and_both_are_renamed_and_erased(server):
    quiet_assignment(server)
    account = server.account("Ada")
    write(server, accept, "Ada")
    assert click(server)["status"] == "open"  # A lone bot waits for company.
    change(server, pace_seconds=0, break_seconds=0, games_per_round=1)
    ada = Client(server, account).send("enter", tournament=FINAL).settled()
    click(server)
    ada.expect("seated")
    ada.resign()
    play_out(server)
    server.direct("rename", "Ada", new_name="Eve")
    assert ranked(server) == ["Eve", "Eve"]
    book = server.director.fetch("GET", f"/tournaments/{FINAL}/results.csv").decode("utf-8-sig")
    rows = [(row["Name"], float(row["Points"])) for row in csv.DictReader(book.splitlines())]
    assert rows == [("Eve", 1), ("Eve (own entry)", 0)]
    assert "Ada" not in all_events(server)

    server.director.call("POST", "/erase", json={"what": "account", "name": "Eve"})
    assert "Eve" not in all_events(server) + json.dumps([server.results(FINAL), server.show(FINAL)])
    assert server.show(FINAL)["entries"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings", "main"),
    [
        ("kuhn", {}, "bot.js"),
        ("goofspiel", {"heat_size": 3, "game_settings": {"cards": 4}}, "bot.py"),
        ("classic", {"opening_moves": 2}, "bot.c"),
    ],
)
def test_any_game_and_language(server, game, settings, main):
    quiet_assignment(server, game, **settings)
    write(server, accept, "Ada")
    write(server, accept, "Bo", starter(main), main)
    click(server, start=False)
    change(server, rounds=1)
    click(server)
    play_out(server)
    assert endings(server)
    assert "forfeited" not in all_events(server)
    assert "cancelled" not in endings(server)


@pytest.mark.slow
def test_a_truckers_crash_costs_only_its_turn(server):
    quiet_assignment(server, "truckin", game_settings={"duration": 5})
    write(server, accept, "Ada", TRUCKER)
    write(server, accept, "Bo", TRUCKER)
    click(server, start=False)
    change(server, rounds=1, pace_seconds=0)
    click(server)
    play_out(server)
    assert set(endings(server)) == {"cash"}
    assert "remove_player" not in all_events(server)
    assert "secret plan" not in all_events(server)


@pytest.mark.parametrize("bots", [2, 3, 24])
def test_a_table_waits_until_all_its_bots_fit(tmp_path, bots):
    async def scenario():
        running = RunningVersions(WorkerSupply(WorkerOptions(), tmp_path / "scratch"))
        for table in range(MOST_IN_TOURNAMENTS // bots):
            for _ in range(bots):
                await running.admit(f"table {table}", bots)
        waiting = asyncio.gather(*(running.admit("another", bots) for _ in range(bots)))
        for _ in range(bots):
            assert not (await asyncio.wait([waiting], timeout=0))[0]
            running.release("table 0")
        await asyncio.wait_for(waiting, 30)

    asyncio.run(scenario())


@pytest.mark.slow
def test_tables_wait_while_too_many_bots_are_running(server):
    quiet_assignment(server)
    for number in range(MOST_IN_TOURNAMENTS + 2):
        write(server, accept, f"Student {number}")
    click(server, start=False)
    change(server, rounds=1, games_per_round=1, pace_seconds=0)
    click(server)
    most = 0

    def is_over():
        nonlocal most
        server.advance(1)
        most = max(most, len(server.hall.services.running_versions.stacks))
        return server.show(FINAL)["status"] == "finished"

    eventually(is_over)
    assert 2 < most <= MOST_IN_TOURNAMENTS
    assert endings(server) == ["line"] * (MOST_IN_TOURNAMENTS // 2 + 1)


@pytest.mark.slow
def test_killing_the_sandboxes_or_the_server_blames_nobody_and_leaves_no_process(tmp_path):
    with ServerProcess(tmp_path, log=tmp_path / "log.txt") as server:
        server.director.call("POST", "/assignments", json={"name": "unit", "settings": {"game": "classic"}})
        server.stop()
        engine = open_engine(server.data)
        with engine.begin() as connection:
            assignments.change(connection, "unit", paused=True)
            for name in ("Ada", "Bo"):
                accept(connection, name)
        server.start()
        click(server, start=False)
        change(server, pace_seconds=1, games_per_round=1)
        click(server)

        def moves():
            with engine.begin() as connection:
                bodies = [row.body for row in connection.execute(schema.match_events.select())]
            return sum(each["type"] == "moved" for each in bodies)

        eventually(lambda: moves() >= 2)
        running = descendants(server.process.pid)
        sandboxes = {each.pid for each in running if each.info["name"] == "bwrap"}
        for each in running:
            if each.info["ppid"] in sandboxes and each.pid not in sandboxes:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        eventually(lambda: moves() >= 4)
        assert "could not play seat" in server.log
        running = descendants(server.process.pid)
        assert running
        server.stop()
        eventually(lambda: all(is_gone(each.pid) for each in running))
        server.start()
        change(server, pace_seconds=0)
        eventually(lambda: server.show(FINAL)["status"] == "finished")
        assert moves() == 7
        engine.dispose()


def test_a_student_plays_a_ladder_bot_through_restarts_and_a_rematch(server):
    quiet_assignment(server)
    version, account = write(server, accept, "Bo"), server.account("Ada")
    code = account.call("POST", "/assignments/unit/rooms", json={"version": version})["room"]
    server.restart()
    stranger = Client(server, name="Cy").send("seek", room=code, resume=True)
    assert stranger.now("room")["you"] is None
    stranger.send("seek", room=code).expect("refused", reason="room_full")

    ada = Client(server, account).send("seek", room=code, resume=True)
    ada.move("4")
    server.elapse(1)
    server.restart()
    ada = ada.again().send("seek", room=code, resume=True)
    ada.move("8")
    server.elapse(1)
    assert ada.now("view")["view"]["state"] == "oo..x...x"
    ada.resign()
    ada.send("seek", room=code).settled()
    server.elapse(1)
    view = ada.now("view")["view"]
    assert ([each["name"] for each in view["seats"]], view["state"]) == (["Bo", "Ada"], "x........")


def test_an_author_drives_against_their_own_trucker(server):
    quiet_assignment(server, "truckin", game_settings={"duration": 5})
    account = server.account("Ada")
    ada, code = room_against(server, account, write(server, accept, "Ada", TRUCKER))
    assert ada.now("truckin_room")["settings"] == {"duration": 5}
    assert code not in Api(server.url).fetch("GET", "/", root="").decode()
    stranger = Client(server, name="Cy").send("seek", room=code, resume=True).settled()
    stranger.send("add_player").expect("refused", reason="room_full")
    ada.send("add_player").send("begin_game").settled()
    server.elapse(1)
    assert ada.now("your_turn")["seat"] == 1
    assert len(read(server, matches.holders, ada.match)) == 2


def test_only_ladder_bots_can_be_played_and_only_so_many(server):
    quiet_assignment(server)
    bo, ada = server.account("Bo"), server.account("Ada")
    old, active = write(server, accept, "Bo"), write(server, accept, "Bo")
    with refused("not_found"):
        room_against(server, ada, old)
    room_against(server, bo, old)[0].expect("seated")
    for _ in range(3):
        room_against(server, ada, active)[0].expect("seated")
    with refused("too_many"):
        room_against(server, ada, active)
    with refused("not_logged_in"):
        room_against(server, Api(server.url), active)
    with refused("not_director"):
        ada.call("POST", "/assignments/unit/final")


def test_a_class_keeps_its_bots_to_itself(server):
    quiet_assignment(server, class_only=True)
    with refused("not_in_class"):
        room_against(server, server.account("Ada"), write(server, accept, "Bo"))
