"""State games in the store: restarts, replays, a file that has changed or gone, renaming and erasure."""

import json
from pathlib import Path

import pytest

from crosstable.client.api import Api
from crosstable.games.coded import kuhn
from crosstable.referee.record import Record
from crosstable.server.tables.archive import stored_match
from crosstable.server.tables.replays import replay
from crosstable.store import matches
from tests.support.faults import install
from tests.support.sockets import Client
from tests.support.tables import room_of, view_of

POKER = Path(kuhn.__file__).read_text(encoding="utf-8").replace('"kuhn"', '"poker"')


def stored_events(server, match):
    return server.run(server.hall.services.database.read(matches.events, match))


def frames_of(server, match):
    services = server.hall.services
    return server.run(replay(services, server.run(stored_match(services, match))))["frames"]


def come_back(clients):
    return [each.again().send("seek", room="den", resume=True).settled() for each in clients]


def play_out(clients):
    while not (view := view_of(clients[0]))["outcome"]:
        mover = clients[view["movers"][0]]
        mover.move(view_of(mover)["legal_moves"][0])


def test_a_restart_between_sealed_moves_and_after_a_forfeit_changes_nothing_to_come(server):
    ada, bob, cy = room_of(server, "goofspiel", 3, {"cards": 5}, kind="person")
    cy.resign()
    server.elapse(50)
    ada.move("4")
    before = view_of(ada)
    server.restart()
    ada, bob = come_back([ada, bob])
    assert [view_of(ada)[name] for name in ("state", "movers", "out")] == [before["state"], [1], [2]]
    assert (ada.heard("your_turn"), bob.now("your_turn")["seconds"]) == ([], 60)
    assert [each["move"] for each in bob.heard("view")[0]["events"] if each["type"] == "sealed"] == [None] * 2
    bob.move("2")
    assert view_of(bob)["state"]["bids"][:2] == [4, 2]
    play_out([ada, bob])
    record = Record.from_events(server.events(ada.match))
    record.verify()  # It draws every prize and every move by lot again from the seed.
    assert record.outcome.places[2] == 3


def test_a_replay_has_a_frame_for_each_move_and_each_roll(server):
    ada, bob = room_of(server, "pig", 2, kind="person")
    ada.move("roll")
    bob.resign()
    frames = frames_of(server, ada.match)
    die = frames[2]["view"]["state"]["die"]
    assert [each["text"] for each in frames[1:]] == [
        "Ada plays roll.",
        f"Chance draws {die}.",
        "Bob resigns.",
    ]
    assert [bool(each["view"]["outcome"]) for each in frames] == [False, False, False, True]


def test_a_replay_begins_after_the_deal_with_every_card_face_up(server):
    ada, bob = room_of(server, "kuhn", 2, kind="person")
    ada.move("bet")
    bob.move("pass")
    first, *others = frames_of(server, ada.match)
    faces = [item["face"] for part in first["view"]["picture"][:2] for item in part["items"]]
    assert (len(set(faces) & set("JQK")), [each["move"] for each in others]) == (2, ["bet", "pass"])


def test_moves_made_at_once_are_one_frame(server):
    ada, bob = room_of(server, "goofspiel", 2, {"cards": 2}, kind="person")
    bob.move("2")
    ada.move("1")
    assert [each["text"] for each in frames_of(server, ada.match)][2:] == ["Ada plays 1 and Bob plays 2."]


@pytest.mark.parametrize(
    "source",
    [None, POKER.replace("calls=(*self.calls, move)", "calls=(*self.calls, 'pass')")],
    ids=["gone", "changed"],
)
@pytest.mark.slow
def test_without_its_code_an_unfinished_game_shows_no_secret_and_a_finished_one_all(server, source):
    install(server, "poker.py", POKER)
    ada, _ = room_of(server, "poker", 2)
    ada.move("bet")
    cards = stored_events(server, ada.match)[-1]["state"]["cards"]
    server.stop()
    (server.variations / "poker.py").write_text(source or "", encoding="utf-8")
    server.start()
    server.settle()
    services = server.hall.services
    record = Record.from_events(stored_events(server, ada.match))
    assert record.outcome.reason == "cancelled"
    # A copy that no table has taken up, as while it moves between two nodes.
    unfinished = matches.NewMatch("lost", [], record.log[:-1])
    holders = server.run(services.database.read(matches.holders, ada.match))
    server.run(services.database.write(matches.create, [unfinished._replace(holders=holders)]))

    for mode, kind in (("views", "view"), ("events", "events")):
        for client in (Client(server), ada.again()):
            told = client.send("follow", match="lost", mode=mode).now(kind)
            assert (len(told["events"]), told["events"][0]["seed"]) == (5, None)
            assert [each["move"] for each in told["events"][2:]] == [None] * 3
            assert '"cards"' not in json.dumps(told)
    assert view_of(Client(server).send("follow", match=ada.match, after=2))["state"]["cards"] == cards
    assert frames_of(server, ada.match)[-1]["view"]["state"]["cards"] == cards
    assert b"cancelled" in Api(server.url).fetch("GET", f"/../matches/{ada.match}")


@pytest.mark.slow
def test_renaming_in_mid_game_and_erasure_leave_a_log_that_is_judged_the_same(server):
    # A field of the game's own can look like an event's.
    install(server, "poker.py", POKER.replace("    cards: ", '    type: str = "forfeited"\n    cards: ', 1))
    wish = {"game": "poker", "room": "den", "settings": {"seats": 3}}
    ada, bob, cy = (
        Client(server, server.account(name), kind="person").send("seek", **wish).settled()
        for name in ("Zephyr", "Bob", "Cy")
    )
    ada.move("I am Zephyr")
    server.direct("rename", "Zephyr", new_name="Sirocco")
    assert [each["name"] for each in view_of(bob)["seats"]] == ["Sirocco", "Bob", "Cy"]
    assert [card is not None for card in view_of(bob)["state"]["cards"]] == [False, True, False]
    play_out([cy, bob, cy])
    server.director.call("POST", "/erase", json={"what": "account", "name": "Sirocco"})
    events = server.events(bob.match)
    assert not {"Zephyr", "Sirocco"} & set(json.dumps(events).replace('"', " ").replace("'", " ").split())
    Record.from_events(events).verify(server.hall.services.variations.folder.games["poker"])
