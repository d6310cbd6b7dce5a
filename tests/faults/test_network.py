"""Links that break, all at once or without a word."""

import pytest

from tests.faults.games import UNHURRIED, Stepper, enter_bots, play_on, two_people
from tests.support.bots import Submitted
from tests.support.relay import Relay
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client, begin

pytestmark = pytest.mark.slow


def test_both_ends_notice_a_link_that_dies_silently_and_the_game_goes_on(process):
    with Relay(process) as relay:
        ada, bob = two_people(relay)
        ada.server = bob.server = process
        onlooker = Client(process).send("follow", match=ada.match)
        onlooker.expect("view")
        rival = Client(process, name="Rival", kind="person").send("seek", room="blue")
        rival.expect("room")
        visit = Submitted(Stepper("Stepper", moves=9), relay, room="blue")
        rival.expect("your_turn", turn=1)
        relay.fall_silent()

        visit.reporting("is gone. Reconnecting").reporting("Connected again.")
        for turn, move in ((1, "8"), (3, "7"), (5, "5")):
            rival.request(move, turn)
            if turn < 5:
                rival.expect("your_turn", turn=turn + 2)
        assert visit.result(PATIENCE)[0].moves == list("807152")

        eventually(lambda: not any(seat["present"] for seat in onlooker.latest["view"]["view"]["seats"]))
    ada, bob = (
        each.again().send("seek", room=each.latest["room"]["room"], resume=True) for each in (ada, bob)
    )
    ada.expect("your_turn", turn=1)
    bob.expect("seated")
    assert play_on(ada, bob, "40")["state"] == "o...x...."


def test_a_whole_class_reconnects_at_once_and_nobody_forfeits(process):
    bots = [Stepper(f"Bot {number}", moves=1) for number in range(32)]
    process.create("Class", rounds=2, variations=["classic"], **UNHURRIED)
    with Relay(process) as relay:
        visits = enter_bots(process, "class", bots, through=relay)
        begin(process, "class")
        eventually(lambda: sum(bool(bot.asked) for bot in bots) == 16)
        relay.cut()
        for bot in bots:
            bot.may_answer.set()
        for visit in visits:
            records = visit.reporting("Connected again.").result(PATIENCE)
            assert [record.moves for record in records] == [list("0123456")] * 2
    games = [game for each in process.results("class")["rounds"] for game in each["games"]]
    assert [game["result"] for game in games] == ["first_wins"] * 32
