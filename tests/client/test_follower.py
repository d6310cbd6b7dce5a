"""A follower that has missed events. The messages are real ones, and only their order is made up."""

from crosstable.client.follower import Follower
from crosstable.games.registry import find_game
from crosstable.players.local import play
from crosstable.protocol.messages import Events, Follow, Heartbeat, Submit, YourTurn
from crosstable.protocol.wire import encode, read_server_frame
from crosstable.referee.codec import encode_entry
from tests.support.bots import Lowest


def test_a_gap_is_caught_up_and_a_repeat_is_ignored():
    log, bot = play("classic", [Lowest("Ada"), Lowest("Bob")]).log, Lowest("Bob")
    follower = Follower(bot, "m", 1, find_game)

    def hear(start, stop):
        message = Events("m", [encode_entry(entry) for entry in log[start:stop]])
        return follower.receive(*read_server_frame(f"[{encode(message)}]"))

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
