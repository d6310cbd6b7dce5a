"""A game's own code that is slow, or that raises, on a server."""

import pytest

from crosstable.client.api import Api
from tests.support.faults import install
from tests.support.servers import eventually
from tests.support.sockets import Client, quick_match
from tests.support.tables import room_of, view_of

pytestmark = pytest.mark.slow

# Files beside it tell each method to compute for as long as the file is there, or to raise.
SOURCE = """
import asyncio, contextlib, traceback
from pathlib import Path
from crosstable import Game, Outcome, Position, State, picture

def obey(method):
    here = Path(__file__).parent
    with contextlib.suppress(RuntimeError):  # This thread has no loop.
        # A server loads its folder before it serves anyone.
        if asyncio.get_running_loop() and "load_coded" not in "".join(traceback.format_stack()):
            with (here / "on-the-loop").open("a") as log:
                traceback.print_stack(limit=8, file=log)
    if (here / f"raise-{method}").exists():
        raise ZeroDivisionError
    while (here / f"hold-{method}").exists():
        (here / "held").touch()
        sum(range(10_000))

class Bids(State):
    to_move = (0, 1)
    rounds: int = 0

    def begin(self): return obey("begin") or self
    def moves(self, seat): return obey("moves") or [1, 2]
    def after(self, move): return obey("after") or self.replace(rounds=self.rounds + 1)
    def judge(self): return obey("judge") or (Outcome.from_scores([1, 0]) if self.rounds == 2 else None)
    def seen_by(self, seat): return obey("seen_by") or self
    def picture(self, seat): return obey("picture") or [picture.text(str(self.rounds))]

class Marks(Position):
    def moves(self): return obey("moves") or super().moves()
    def after(self, move): return obey("after") or super().after(move)
    def scores(self): return obey("scores") or super().scores()

game = Game("mine", RULES, rules="Any.")
"""


def install_mine(server, rules="Bids"):
    install(server, "mine.py", SOURCE.replace("RULES", rules))


def hold(server, method):
    """Returns the function that lets it go on."""
    install(server, f"hold-{method}", "")
    return (server.variations / f"hold-{method}").unlink


def until_held(server):
    eventually((server.variations / "held").exists)


@pytest.mark.parametrize("method", ["after", "picture"])
def test_a_slow_call_holds_up_no_other_table_or_page_and_is_charged_to_nobody(server, method):
    install_mine(server)
    ada, bob = room_of(server, "mine", 2)
    first, second = quick_match(server, kind="person")
    watcher, turn = Client(server), view_of(ada)["turn"]
    if method == "after":
        bob.move("1")
    release = hold(server, method)
    try:
        ada.request("1", turn)
        until_held(server)
        server.advance(30)
        if method == "picture":
            bob.request("1", turn)  # In time by the table's clock, which stands.
        for _ in range(2):  # The second owes for the first, and so takes the head of the line.
            Client(server).send("follow", match=ada.match).expect("heartbeat")
        first.request("4", 1)
        second.expect("your_turn", turn=2)
        watcher.send("follow", match=first.match).expect("view")
        assert b"Ada" in Api(server.url).fetch("GET", f"/../matches/{first.match}")
    finally:
        release()
    assert (view_of(ada)["state"]["rounds"], view_of(ada)["out"]) == (1, [])
    assert [each.now("your_turn")["seconds"] for each in (ada, bob)] == [5, 5]
    ada.move("1")
    server.elapse(5)
    assert ada.outcome()["reason"] == "timeout"


def test_a_game_that_is_slow_to_restore_holds_up_neither_the_start_nor_the_lobby(server):
    install_mine(server)
    ada, bob = room_of(server, "mine", 2)
    ada.move("1")
    bob.move("1")
    # Only the server's own threads restore; the trial at loading must pass.
    source = SOURCE.replace(
        "    while (", "    while __import__('threading').current_thread().name[:4] == 'mine' and ("
    )
    install(server, "mine.py", source.replace("RULES", "Bids"))
    release = hold(server, "after")
    try:
        server.restart()
        again = ada.again().send("seek", room="den", resume=True)
        until_held(server)
        Client(server, name="Cy").send("seek", opponent="random").expect("your_turn")
    finally:
        release()
    assert view_of(again)["state"]["rounds"] == 1


@pytest.mark.parametrize("rules", ["Bids", "Marks"])
def test_no_call_is_made_on_the_event_loop(server, rules):
    install_mine(server, rules)
    openings = {"opening_moves": 2} if rules == "Marks" else {}
    server.create(preset="club", variations=["mine"], min_tables=1, rounds=1, **openings)
    ada = Client(server, server.account("Ada"), kind="person").send("enter", tournament="friday").settled()
    server.order("house-bots", players=["random"], count=1)
    server.order("draw")
    wall = Client(server).send("watch", tournament="friday").settled()
    server.order("start")
    ada.move(view_of(ada)["legal_moves"][0])
    server.restart()
    ada = ada.again().send("attend", tournament="friday").settled()
    Api(server.url).fetch("GET", f"/../matches/{ada.match}")
    while ada.now("tournament")["status"] == "running":
        ada.move(view_of(ada)["legal_moves"][0])
    server.restart()
    assert wall.again().send("watch", tournament="friday").now("wall")["tables"]
    Client(server).send("follow", match=ada.match).expect("view")
    pages = ["", "/replay.html"]
    for path in ["games", "api/games", *(f"matches/{ada.match}{each}" for each in pages)]:
        Api(server.url).fetch("GET", f"/../{path}")
    Client(server, name="Bob").send("seek", game="mine", opponent="random").expect("your_turn")
    assert not (log := server.variations / "on-the-loop").exists(), log.read_text()


@pytest.mark.parametrize("method", ["begin", "after", "seen_by", "picture"])
def test_a_game_whose_code_raises_is_cancelled_and_blames_nobody(server, method):
    install_mine(server)
    ada, bob = room_of(server, "mine", 2)
    if method == "begin":
        ada.resign()
        install(server, "raise-begin", "")
        for each in (ada, bob):
            each.send("seek", room="den").settled()
    else:
        ada.move("1")
        install(server, f"raise-{method}", "")
        bob.request("1", bob.now("your_turn")["turn"])
    bob.settled()
    assert [each.outcome()["reason"] for each in (ada, bob)] == ["cancelled"] * 2
    assert "forfeited" not in [each["type"] for each in server.events(ada.match)]
    assert not ada.now("room")["playing"]
    assert b"cancelled" in Api(server.url).fetch("GET", f"/../matches/{ada.match}")
