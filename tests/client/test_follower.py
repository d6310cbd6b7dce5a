"""A follower that has missed events, or knows more than the server. Only the messages' order is made up."""

import pytest

from crosstable import load_game
from crosstable.client.follower import WENT_BACK, Follower
from crosstable.client.scorebook import Scorebook
from crosstable.games.registry import find_game
from crosstable.games.turns import MoveRequest
from crosstable.players.local import play
from crosstable.protocol.messages import Events, Follow, Heartbeat, Refused, Seated, Submit, Welcome, YourTurn
from crosstable.protocol.wire import encode, read_server_frame
from crosstable.referee.codec import encode_entry
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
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


def state_match(name, seats):
    game = load_game(name)
    started = Started(game.spec, tuple(Seat(f"Seat {n}") for n in range(seats)), seed=7)
    match = Match(rules_for(started), started)
    match.begin(0)
    return match


def move(match, seat):
    match.submit(seat, match.turn, MoveRequest(match.view(seat)["legal_moves"][0]), 0)


def test_a_turn_that_seats_share_is_answered_once():
    match, bot = state_match("goofspiel", 3), Lowest()
    follower, offer = Follower(bot, "m", 1, lambda spec: None), YourTurn("m", match.turn, 5, 1)

    def catch_up():
        return follower.receive(events(match.seen_by(1, len(follower.log))))

    catch_up()
    (answer,) = follower.receive(offer)
    move(match, 0)
    assert (catch_up(), follower.receive(offer)) == ([], [answer])
    move(match, 1)
    assert (catch_up(), follower.receive(offer)) == ([], [])
    assert len(bot.asked) == 1


@pytest.mark.parametrize("heard", [4, None])
def test_the_whole_log_after_a_reconnection_is_no_sign_of_a_server_that_went_back(heard):
    match, bot = state_match("kuhn", 2), Lowest()
    while not match.outcome:
        move(match, match.awaited)
    follower = Follower(bot, "m", 1, find_game)
    follower.receive(events(match.seen_by(1)[:heard]))
    log = follower.log
    assert log[1:4] != match.log[1:4]
    follower.receive(Welcome(1, "Bob", None))
    follower.receive(events(match.log))
    assert follower.finished
    assert follower.log is log
    assert WENT_BACK not in bot.said
    assert bot.said.count("Lowest leaves the table.") == 1


def test_the_whole_log_is_asked_for_until_it_comes_although_the_next_game_has_begun():
    match, book = state_match("kuhn", 2), Scorebook()
    while not match.outcome:
        move(match, match.awaited)
    book.receive(Seated("m", 1, playing=True))
    assert book.receive(events(match.seen_by(1)[:4])) == []
    assert book.receive(events(match.seen_by(1)[4:])) == [Follow("m")]
    book.receive(Seated("next", 0, playing=True))
    assert book.receive(Heartbeat({})) == book.receive(Refused("busy", "Later.", "m")) == []
    assert book.receive(Heartbeat({})) == [Follow("m")]
    book.receive(events(match.log))
    assert (book.records["m"].log, list(book.unrecorded)) == (match.log, ["next"])
