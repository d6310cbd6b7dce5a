"""A ladder on a real server, with real bots."""

import json
import re
from base64 import b64encode
from html import unescape
from pathlib import Path

import pytest

from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant
from crosstable.league.workers import all_cores
from crosstable.store import accounts, jobs, schema, versions
from crosstable.store import ladder as stored
from tests.cluster.nodes import Cluster
from tests.support.assignments import add_version, read, write
from tests.support.sandbox import require_sandbox
from tests.support.servers import Api, eventually, refused

UNIT = "/assignments/unit"
TALKER = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        print("{word}")
        return legal_moves[{choice}]
"""


def create(server, game="classic", **settings):
    require_sandbox()
    server.director.call(
        "POST", "/assignments", json={"name": "unit", "settings": {"game": game, **settings}}
    )


def create_with_a_steady_reference(server, **settings):
    """Against students who are as steady, the ladder soon rests. Whoever moves first wins."""
    require_sandbox()
    files = {"first.py": b64encode(TALKER.format(word="teacher-secret", choice=0).encode()).decode()}
    form = {"name": "unit", "settings": {"game": "classic", **settings}, "files": files}
    server.director.call("POST", "/assignments", json=form)


def game_page(reader, game, **params):
    """Its text, and the replay in it."""
    text = reader.fetch("GET", f"{UNIT}/games/{game}", root="", params=params).decode()
    return unescape(text), json.loads(re.search(r'id="page-data"[^>]*>(.*?)</script>', text, re.DOTALL)[1])


def hand_in(server, student, choice=0):
    return add_version(server, student, TALKER.format(word=f"{student.lower()}-secret", choice=choice))


def ladder(server, path="", who=None, **params):
    return (who or Api(server.url)).call("GET", f"{UNIT}/ladder{path}", params=params)


def rated(server, *versions):
    return eventually(lambda: {each["version"] for each in ladder(server)["standings"]} == set(versions))


def at_rest(server):
    eventually(lambda: ladder(server)["state"] == "resting")
    server.settle()
    return ladder(server)


def kept(server):
    return read(server, jobs.find, schema.jobs.c.purpose == "ladder")


def make_active(server, student, source, main="bot.py"):
    """With no check, as for a bot whose fault the check missed."""

    def add(connection):
        bot = LeagueEntrant(student, main, {"bot.py": source.encode()})
        version = versions.hand_in(connection, "unit", accounts.named(connection, student).id, bot, 0)
        jobs.remove(connection, schema.jobs.c.key == f"check {version}")
        versions.record_check(connection, version, {"problem": None, "text": ""})
        return version

    return write(server, add)


def test_a_hand_in_gets_a_rating_and_only_its_author_and_directors_see_its_prints(server):
    create_with_a_steady_reference(server)
    ada, bo = server.account("Ada"), server.account("Bo")
    rated(server, hand_in(server, "Ada"), hand_in(server, "Bo", -1))

    standings = Api(server.url).call("GET", UNIT)["standings"]
    assert {each["name"] for each in standings} == {"Ada", "Bo"}
    assert standings[0]["rating"] >= standings[1]["rating"]
    assert all(each["low"] < each["rating"] < each["high"] and each["games"] for each in standings)
    # The students may have met each other first.
    assert [each["name"] for each in eventually(lambda: ladder(server)["references"])] == ["first.py"]

    def against_bo():
        return next(
            (each for each in ladder(server, "/progress", ada)["games"] if "Bo" in each["opponents"]), None
        )

    game = eventually(against_bo)["id"]
    server.director.call("POST", f"{UNIT}/pause")
    for reader, student, own, other in (
        (ada, {}, "ada", "bo"),
        (server.director, {"name": "Bo"}, "bo", "ada"),
    ):
        text, replay = game_page(reader, game, **student)
        assert f"Your bot is <bdi>{own.title()}<" in text
        assert {frame.get("printed") for frame in replay["frames"]} == {None, f"{own}-secret\n"}
        assert f"{other}-secret" not in text
    public = ladder(server, "/replays")
    assert public[0]["replay"]["frames"][-1]["view"]["outcome"]
    assert "-secret" not in json.dumps(public)

    for reader, asked, student, status in (
        (bo, game, {"name": "Ada"}, "403"),
        (server.account("Cy"), game, {}, "404"),
        (server.account("Di"), 1, {}, "404"),  # A check, which is no game of the ladder's.
    ):
        with pytest.raises(CrosstableError, match=f"answered {status}"):
            game_page(reader, asked, **student)
    with refused("not_logged_in"):
        ladder(server, "/progress")


@pytest.mark.slow
def test_the_ladder_rests_and_a_restart_and_new_versions_lose_no_count(server):
    create_with_a_steady_reference(server)
    ada = server.account("Ada")
    first = hand_in(server, "Ada")
    rated(server, first)
    before, played = at_rest(server), len(kept(server))
    progress = ladder(server, "/progress", ada)
    (score,) = progress["scores"]
    assert (score["name"], score["games"], before["standings"][0]["games"]) == ("first.py", 20, 20)
    assert (score["low"], score["score"], score["high"]) == (0.5, 0.5, 0.5)
    assert (score["earns"], score["out_of"]) == (30, 60)
    assert [(each["games"], each["points"]) for each in progress["games"]] == [(18, 9), (2, 1)]

    server.restart(outage=60)
    assert at_rest(server) == before
    assert len(kept(server)) == played

    for _ in range(2):
        rated(server, hand_in(server, "Ada", -1))
        after = at_rest(server)
    assert len({each.versions[0] for each in kept(server)} - {1}) == 2
    versions = ladder(server, "/progress", ada)["versions"]
    assert [each["number"] for each in versions] == [1, 2, 3]
    assert [each["history"][0]["time"] - versions[0]["history"][0]["time"] for each in versions] == [
        0,
        60,
        60,
    ]
    assert versions[0]["games"] == before["standings"][0]["games"]
    assert after["references"][0]["games"] == 60
    server.restart(outage=120)
    assert at_rest(server) == after


@pytest.mark.slow
def test_pausing_and_the_deadline_stop_it(server):
    create(server, deadline="1970-01-30")
    server.director.call("POST", f"{UNIT}/pause")
    version = hand_in(server, "Ada")
    server.settle()
    assert ladder(server) == {"state": "paused", "standings": [], "references": [], "unrated": ["Ada"]}
    assert kept(server) == ladder(server, "/replays") == []

    server.director.call("POST", f"{UNIT}/resume")
    rated(server, version)
    server.advance(40 * 86_400)
    eventually(lambda: not read(server, stored.is_playing, "unit"))
    assert all(each.result for each in kept(server))
    shown = ladder(server)
    assert shown["state"] == "closed"
    games = [2 * len(each.result.rounds) for each in kept(server) if version in each.versions]
    assert shown["standings"][0]["games"] == sum(games)


@pytest.mark.slow
def test_other_limits_start_the_games_afresh(server):
    create_with_a_steady_reference(server)
    rated(server, hand_in(server, "Ada"))
    games, old = at_rest(server)["standings"][0]["games"], {each.id for each in kept(server)}
    server.director.call("PATCH", UNIT, json={"settings": {"move_time": 2}})
    server.settle()
    shown, new = at_rest(server), kept(server)
    assert not old & {each.id for each in new}
    assert shown["standings"][0]["games"] == 2 * games


@pytest.mark.slow
def test_a_fault_is_explained_to_its_author_alone(server):
    create(server, references=["random"])
    cy = server.account("Cy")
    source = TALKER.format(word="cy-secret", choice="int('cy-secret')")
    broken = make_active(server, "Cy", source)
    rated(server, broken)
    assert "cy-secret" not in json.dumps(ladder(server, "/replays"))
    listed = ladder(server, "/progress", cy)["games"][-1]
    assert (listed["points"], listed["faults"]) == (0, {"crashed": listed["games"]})
    text, _ = game_page(cy, listed["id"])
    assert "<h1>Lost by a fault against random</h1>" in text
    assert re.search(r'id="faults".*<pre>.*bot\.py.*cy-secret.*</pre>', text, re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats"), [("kuhn", 2), ("truckin", 4)])
def test_games_with_secrets_and_heats(server, game, seats):
    create(server, game)
    ada = server.account("Ada")
    source = TALKER.format(word="ada-secret", choice=0)
    if game == "truckin":
        source = (Path(__file__).parents[2] / "examples" / "trucker.py").read_text(encoding="utf-8")
        source = source.replace("take_turn(self):", "take_turn(self):\n        print('ada-secret')")
    rated(server, add_version(server, "Ada", source))
    server.director.call("POST", f"{UNIT}/pause")
    server.settle()
    progress = ladder(server, "/progress", ada)
    assert progress["scores"][0]["games"] >= seats
    _, replay = game_page(ada, progress["games"][0]["id"])
    assert any("ada-secret" in frame.get("printed", "") for frame in replay["frames"])
    public = json.dumps(ladder(server, "/replays"))
    assert "frames" in public
    assert "ada-secret" not in public
    assert "player 1" not in public


@pytest.mark.slow
def test_on_postgresql_a_node_shows_the_ladder_that_another_may_keep(tmp_path, postgres, nats):
    with Cluster(tmp_path, postgres.new_database(), nats.url, size=2) as cluster:
        first, second = cluster.nodes
        create_with_a_steady_reference(first)
        ada = first.register("Ada")
        for number in range(3):
            files = {"bot.py": b64encode(TALKER.format(word=number, choice=0).encode()).decode()}
            rated(second, ada.call("POST", f"{UNIT}/versions", json={"files": files})["id"])
            eventually(lambda: ladder(second)["state"] == "resting")
        assert ladder(second)["references"][0]["games"] == 60
        progress = ladder(first, "/progress", ada)
        assert [each["games"] for each in progress["versions"]] == [20, 20, 20]
        assert {each["number"] for each in progress["games"]} == {2, 3}
        assert "Lost against first.py" in game_page(ada, progress["games"][0]["id"])[0]
        assert {*ladder(second, "/replays")[0]["names"]} == {"Ada", "first.py"}


@pytest.mark.slow
def test_games_that_the_machine_cannot_run_do_not_stop_the_others(server):
    create(server, references=["random"])
    for name in (f"Student {n}" for n in range(all_cores() + 2)):
        server.account(name)
        make_active(server, name, "", main="gone.py")
    ada = server.account("Ada")
    make_active(server, "Ada", TALKER.format(word="", choice=0))
    eventually(lambda: server.advance(1) or ladder(server, "/progress", ada)["scores"][0]["games"] > 2)
