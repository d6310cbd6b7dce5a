"""Whichever node a client dials, it is in the same hall."""

import pytest

from crosstable.client.api import Api
from tests.cluster.nodes import Cluster
from tests.support.servers import PASSWORD, eventually, new_token, refused
from tests.support.sockets import Client


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres, nats):
    with Cluster(tmp_path_factory.mktemp("hall"), postgres.new_database(), nats.url) as running:
        yield running


def move(client, turn, cell):
    client.expect("your_turn", turn=turn)
    client.request(cell, turn)


def test_strangers_on_different_nodes_meet_and_are_watched_from_a_third(cluster):
    one, two, three = cluster.nodes
    ada = Client(one, name="Ada", kind="person").send("seek")
    ada.expect("room")
    bob = Client(two, name="Bob", kind="person").send("seek")
    match = bob.expect("seated")["match"]
    move(ada, 1, "4")
    watcher = Client(three).send("follow", match=match)
    move(bob, 2, "0")
    ada.expect("your_turn", turn=3)
    ada.request("resign")
    eventually(lambda: watcher.latest.get("view", {}).get("view", {}).get("outcome"))
    assert watcher.latest["view"]["view"]["state"] == "o...x...."
    assert [each.get("move") for each in three.events(match)[1:3]] == ["4", "0"]


def test_a_crowd_that_seeks_at_once_on_every_node_is_all_paired(cluster):
    crowd = [Client(node, name=f"Seeker {n}", kind="person") for n, node in enumerate(cluster.nodes * 4)]
    for client in crowd:
        client.send("seek", game="slide")
    matches = [client.expect("seated", playing=True)["match"] for client in crowd]
    assert [matches.count(match) for match in matches] == [2] * 12


def test_a_room_is_one_room_and_its_visitor_leaves_it_for_another(cluster):
    one, two, three = cluster.nodes
    ada = Client(one, name="Ada", kind="person").send("seek", room="attic")
    ada.expect("room")
    bob = Client(two, name="Bob", kind="person").send("seek", room="ATTIC")
    assert bob.expect("seated")["match"] == ada.expect("seated")["match"]
    for number in range(3):
        Client(three, name="Cy", kind="person").send("seek", room=f"cellar-{number}").expect("room")
    assert len({cluster.owner(f"room/cellar-{number}") for number in range(3)}) == 3
    code = next(
        f"cellar-{n}" for n in range(3) if cluster.owner(f"room/cellar-{n}") != cluster.owner("room/attic")
    )
    bob.send("seek", room=code).expect("room", room=code)
    eventually(lambda: [each["present"] for each in ada.latest["room"]["members"]] == [True, False])


def test_tournaments_are_spread_and_directed_through_any_node(cluster):
    one, two, three = cluster.nodes
    for number in range(3):
        one.create(f"Cup {number}")
    assert len({cluster.owner(f"tournament/cup-{number}") for number in range(3)}) == 3
    for number in range(3):
        two.order("house-bots", f"cup-{number}", players=["random"])
        assert len(three.show(f"cup-{number}")["entries"]) == 16
        with refused("wrong_status", "Draw the tables first"):
            three.order("start", f"cup-{number}")


def test_a_login_a_revocation_and_a_kick_hold_on_every_node(cluster):
    one, two, three = cluster.nodes
    account = one.register("Dee")
    assert Api(two.url, account.token).call("GET", "/account")["name"] == "Dee"
    bot, person = Client(two, token=new_token(account)), Client(three, account)
    guest = Client(three, name="Eve", kind="person")
    people = {each["name"]: each["online"] for each in one.director.call("GET", "/people")}
    assert (people["Dee"], people["Eve"]) == (["bot", "person"], ["person"])
    account.call("DELETE", f"/tokens/{account.call('GET', '/tokens')[0]['id']}")
    bot.expect("notice", reason="revoked")
    for name, client in [("Dee", person), ("Eve", guest)]:
        one.direct("kick", name)
        client.expect("notice", reason="kicked")
    assert Client(two, account).greeting["reason"] == Client(two, name="Eve").greeting["reason"] == "kicked"


def test_the_policy_and_an_appointment_hold_on_every_node(cluster):
    one, two, _ = cluster.nodes
    account = one.register("Fay")
    one.director.call("PATCH", "/policy", json={"registration_open": False})
    with refused("registration_closed"):
        two.register("Gus")
    two.director.call("PATCH", "/policy", json={"registration_open": True})
    for number in range(3):
        Client(one, name="Hal").send("seek", game="truckin", room=f"yard-{number}").expect("truckin_room")
    assert {f"yard-{n}" for n in range(3)} <= {
        each["room"] for each in two.director.call("GET", "/truckin/rooms")
    }
    fay, teacher = Client(two, account), Client(two, two.director)
    one.direct("appoint", "Fay")
    for room in (f"yard-{number}" for number in range(3)):
        for director in (fay, teacher):
            assert director.send("seek", room=room).expect("truckin_room", room=room)["in_charge"]


def test_wrong_passwords_on_one_node_count_on_another(cluster):
    one, two, _ = cluster.nodes
    one.register("Ivy")
    for node in (one, two):
        with refused("wrong_login"):
            Api.log_in(node.url, "Ivy", "not the password")
    # As after many more, which would take long to make.
    more = "UPDATE throttles SET paid_at = paid_at + 600 WHERE key LIKE %s RETURNING key"
    assert len(cluster.sql(more, "tries/%")) == 1
    for node in cluster.nodes:
        with refused("too_often"):
            Api.log_in(node.url, "Ivy", PASSWORD)


def test_a_draft_or_a_published_variation_is_played_on_every_node(cluster):
    one, two, three = cluster.nodes
    toml = "size = [4, 3]\nk = 3\n"
    draft = one.director.call("POST", "/drafts", json={"name": "Wide", "toml": toml})["draft"]
    one.director.call("PUT", "/games/Wide", json={"toml": toml})
    for game in (draft, "wide") * 3:
        client = Client(two, name="Jo", kind="person").send("seek", game=game, opponent="random")
        assert len(client.expect("view")["view"]["state"]) == 12
    assert b"size = [4, 3]" in three.director.fetch("GET", "/../console/editor", params={"source": "wide"})
    two.director.call("DELETE", "/games/wide")
    assert "wide" not in [game["name"] for game in three.director.call("GET", "/games")]
