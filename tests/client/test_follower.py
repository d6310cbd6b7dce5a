"""A follower that has missed events, or knows more than the server. Only the messages' order is made up."""

from crosstable.client.follower import WENT_BACK, Follower
from crosstable.games.registry import find_game
from crosstable.players.local import play
from crosstable.protocol.messages import Events, Follow, Heartbeat, Submit, Welcome, YourTurn
from crosstable.protocol.wire import encode, read_server_frame
from crosstable.referee.codec import encode_entry
from tests.support.bots import Lowest


def events(log):
    message = Events("m", [encode_entry(entry) for entry in log])
    return next(iter(read_server_frame(f"[{encode(message)}]")))


def test_a_gap_is_caught_up_and_a_repeat_is_ignored():
    log, bot = play("classic", [Lowest("Ada"), Lowest("Bob")]).log, Lowest("Bob")
    follower = Follower(bot, "m", 1, find_game)

    def hear(start, stop):
        return follower.receive(events(log[start:stop]))

    assert hear(0, 2) == follower.receive(Heartbeat({"m": 2})) == []
    for replies in (
        hear(3, 4),
        follower.receive(Heartbeat({"m": 4})),
        follower.receive(YourTurn("m", 4, 5, 1)),
    ):
        assert replies == [Follow("m", 2, "events")]
    assert hear(1, 4) == []
    assert follower.receive(YourTurn("m", 4, 5, 1)) == [Submit("m", {"type": "move", "move": "3"}, 4, 1)]
    assert bot.said == ["Bob plays O against Ada.", "Ada played 0.", "Ada played 2."]


def test_a_restored_game_that_has_gone_another_way_past_our_copy_replaces_it():
    class Highest(Lowest):
        def ask_move(self, state, legal_moves):
            return legal_moves[-1]

    lost, restored = (play("classic", [ada("Ada"), Lowest("Bob")], seed=1).log for ada in (Lowest, Highest))
    follower = Follower(bot := Lowest("Bob"), "m", 1, find_game)
    follower.receive(events(lost[:2]))
    follower.receive(Welcome(1, "Bob", None))
    follower.receive(events(restored[2:4]))
    assert follower.receive(YourTurn("m", 4, 5, 1)) == [Follow("m", 0, "events")]
    follower.receive(events(restored[:4]))
    assert follower.receive(YourTurn("m", 4, 5, 1)) == [Submit("m", {"type": "move", "move": "1"}, 4, 1)]
    assert bot.asked == ["o......xx"]
    assert WENT_BACK in bot.said
