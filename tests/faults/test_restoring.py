"""A server restored from a backup, whose clients know more than it does."""

import shutil
from pathlib import Path
from threading import Semaphore

import pytest

from crosstable import CrosstableError, Player
from crosstable.client.api import Api
from crosstable.client.follower import WENT_BACK
from crosstable.referee.record import Record
from crosstable.truckin import Trucker
from tests.faults.games import UNHURRIED, enter_bots
from tests.support.bots import Submitted
from tests.support.faults import restore, take_backup
from tests.support.servers import PATIENCE, LocalServer, eventually, refused
from tests.support.sockets import Client, begin


class Gated:
    """Takes each of its turns only when it is let. After `change_its_mind`, it takes them another way."""

    def __init__(self, name):
        super().__init__(name)
        self.acceptor, self.asked, self.changed, self.errors = Semaphore(0), 0, False, []

    def wait_to_be_let(self):
        self.asked += 1
        self.acceptor.acquire(timeout=PATIENCE)

    def change_its_mind(self):
        self.changed = True
        self.acceptor.release(1000)


class GatedPlayer(Gated, Player):
    def ask_move(self, state, legal_moves):
        self.wait_to_be_let()
        assert state == str(self.position)
        return legal_moves[-1 if self.changed else 0]

    def tell_game_error(self, message, *args):
        self.errors.append(message % args)


class GatedTrucker(Gated, Trucker):
    def take_turn(self):
        self.wait_to_be_let()
        if not self.changed:
            self.move(by=1)


def let(bots, turns):
    """Returns when each has had these turns, and one of them is asked for another."""
    expected = max(sum(bot.asked for bot in bots), 1) + turns * len(bots)
    for bot in bots:
        bot.acceptor.release(turns)
    eventually(lambda: sum(bot.asked for bot in bots) == expected)


def test_bots_go_back_to_a_game_that_they_had_finished_and_keep_only_what_the_server_has(process):
    process.create("Restored", preset="club", variations=["classic"], **UNHURRIED)
    bots = [GatedPlayer("Castor"), GatedPlayer("Pollux")]
    visits = enter_bots(process, "restored", bots)
    begin(process, "restored")
    let(bots, 1)
    archive = take_backup(process)
    let(bots, 3)
    assert len(process.events("restored.1.1.1.1")) == 9

    process.stop()
    restore(process, archive)
    for bot in bots:
        bot.change_its_mind()
    for visit in visits:
        records = visit.result(PATIENCE)
        assert records == [Record.from_events(process.events(f"restored.1.1.1.{game}")) for game in (1, 2)]
        assert [record.moves[:3] for record in records] == [list("018"), list("876")]
    assert all(bot.errors for bot in bots)


def test_a_trucker_goes_back_along_its_road_and_a_bot_whose_game_is_lost_plays_another(process, caplog):
    creator = Client(process, name="Host").send("seek", game="truckin", room="yard")
    creator.send("new_game", settings={"duration": 40}).send("pace", seconds=0).expect(
        "truckin_room", pace_seconds=0
    )
    trucker = GatedTrucker("Trucker")
    convoy = Submitted(trucker, process, room="yard").reporting("Room yard has")
    match = creator.send("begin_game").expect("seated")["match"]
    let([trucker], 2)
    archive = take_backup(process)
    let([trucker], 3)
    bot = GatedPlayer("Ada")
    visit = Submitted(bot, process, opponent="random")
    let([bot], 1)

    process.stop()
    for each in (trucker, bot):
        each.change_its_mind()
    restore(process, archive)
    (record,) = convoy.result(PATIENCE)
    assert record.log[1:] == Record.from_events(process.events(match)).log[1:]  # The first hides the dice.
    assert record.outcome.reason == "cash"
    assert sum(bool(vars(entry.event).get("requested_stop")) for entry in record.log) == 2
    (record,) = visit.result(PATIENCE)
    assert (record.moves[0], bot.errors) == ("8", [WENT_BACK])
    assert caplog.records == []


def test_a_backup_unpacked_over_what_a_crash_left_is_refused_until_the_log_is_gone(process, tmp_path):
    archive = take_backup(process)
    process.create("Too late")
    log = Path(shutil.copy(f"{process.data}-wal", tmp_path))
    shutil.unpack_archive(archive, tmp_path)
    restored = LocalServer(tmp_path)
    with pytest.raises(CrosstableError, match="wal belongs to the database"):
        restored.start()
    log.unlink()
    restored.start()
    with refused("not_found"):
        Api(restored.url, process.director.token).call("GET", "/tournaments/too-late")
    restored.stop()
