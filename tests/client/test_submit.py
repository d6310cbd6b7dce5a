"""`submit_player` against a real server."""

import random
import sys
from itertools import islice

import pytest

from crosstable import CrosstableError, submit_player
from crosstable.client.address import http_url, is_in_the_clear
from crosstable.client.reconnecting import redial_pauses
from crosstable.client.venues import TournamentVenue
from crosstable.protocol.messages import EntryStatus, TournamentStatus
from tests.support.bots import Lowest, Submitted
from tests.support.faults import FRAGILE, install
from tests.support.servers import PATIENCE, eventually, new_token, refused
from tests.support.sockets import Client, begin, field, quick_match, started


def entered(server, player, **options):
    account = server.account(player.name)
    return Submitted(player, server, token=new_token(account), tournament="friday", **options), account


def test_two_local_players_meet_unchanged_and_swap_sides(server):
    ada, bob = Lowest("Ada"), Lowest("Bob")
    waiting = Submitted(ada, server, games=2).reporting("Waiting for an opponent at classic.")
    records = submit_player(bob, f"127.0.0.1:{server.port}", games=2)
    assert records == waiting.result(PATIENCE)
    assert [record.players for record in records] == [["Ada", "Bob"], ["Bob", "Ada"]]
    assert ada.said[:7] == [
        "Ada plays X against Bob.",
        *(f"Bob played {cell}." for cell in (1, 3, 5)),
        "Ada wins. The line is 2, 4 and 6.",
        "Ada leaves the table.",
        "Ada plays O against Bob.",
    ]


def test_a_definition_with_newer_keys_reaches_this_client_and_is_kept_from_those_of_1_0_0(server):
    class Swapper(Lowest):
        def ask_move(self, state, legal_moves):
            return self.position.legal_moves[-1]

    install(server, "pie.toml", 'grid = "hex"\nswap = true\nper_turn = [1, 2]')
    visits = [Submitted(Swapper(name), server, game="pie", room="blue") for name in ("Ada", "Bob")]
    record = visits[0].result(PATIENCE)[0]
    record.verify()
    assert record.moves[:4] == ["7", "swap", "6", "5"]
    assert [event.seat for _, _, event in record.log[1:5]] == [0, 1, 0, 0]
    for mode in ("events", "views"):
        first, _ = quick_match(server, "pie", mode=mode)
        started = first.send("follow", match=first.match, after=0).expect(mode.replace("views", "view"))
        assert started["events"][0]["game"]["definition"] is None


def test_a_bot_without_the_rules_follows_views(server):
    class Curious(Lowest):
        def stop(self):
            with pytest.raises(CrosstableError, match="fragile is not installed here"):
                _ = self.position
            self.said.append("checked")

    install(server, "fragile.py", FRAGILE.format(method="after"))
    bots = [Curious("Ada"), Curious("Bob")]
    visits = [Submitted(bot, server, game="fragile", room="blue") for bot in bots]
    assert [visit.result(PATIENCE)[0].moves for visit in visits] == [list("0123456")] * 2
    assert sorted(len(bot.asked) for bot in bots) == [3, 4]
    assert [bot.said[-1] for bot in bots] == ["checked"] * 2


@pytest.mark.parametrize(
    ("answer", "reason"), [(lambda: 9, "illegal_move"), (lambda: 1 / 0, "resigned"), (sys.exit, "resigned")]
)
def test_a_bot_that_fails_loses_at_once_and_hears_the_end(server, answer, reason):
    bot = Lowest()
    bot.ask_move = lambda state, legal_moves: answer()
    (record,) = submit_player(bot, server.url, opponent="random")
    assert (record.outcome.winner, record.outcome.reason) == (1, reason)
    assert bot.said[-2:] == ["random wins.", "Lowest leaves the table."]


@pytest.mark.tuning(heartbeat_seconds=0.02, silent_beats=60)
def test_a_bot_deep_in_thought_answers_heartbeats(server):
    bot = Lowest(ponders=True)
    visit = Submitted(bot, server, opponent="random", redial=0)
    eventually(lambda: bot.asked)
    metronome = Client(server)
    for _ in range(65):
        metronome.expect("heartbeat")
    bot.may_answer.set()
    assert visit.result(PATIENCE)[0].outcome.reason in ("line", "full_board")


@pytest.mark.parametrize("reason", ["taken_over", "kicked"])
def test_a_dismissed_bot_says_why_at_once_and_does_not_dial_again(server, reason):
    token, bot = new_token(server.account("Ada")), Lowest(ponders=True)
    visit = Submitted(bot, server, token=token, room="blue", opponent="random")
    eventually(lambda: bot.asked)
    if reason == "kicked":
        server.direct("kick", "Ada")
    else:
        Client(server, token=token).send("seek", room="blue")
    with refused(reason):
        visit.result(PATIENCE / 2)
    assert visit.reports == []
    bot.may_answer.set()


def test_a_bot_finds_its_game_again_after_a_restart_and_is_not_asked_twice(server):
    bot = Lowest(ponders=True)
    visit = Submitted(bot, server, opponent="random")
    eventually(lambda: bot.asked)
    server.restart()
    visit.reporting("is gone. Reconnecting").reporting("Connected again.")
    bot.may_answer.set()
    assert visit.result(PATIENCE)[0].outcome.reason in ("line", "full_board")
    assert len(bot.asked) == len(set(bot.asked))


@pytest.mark.parametrize("ending", ["cancel", "exit"])
def test_a_bot_hears_the_end_of_a_game_that_is_cut_off(server, ending):
    field(server, 1)
    visit, account = entered(server, bot := Lowest(), runs=1)
    visit.reporting("You are entered.")
    begin(server)
    eventually(lambda: bot.said)
    if ending == "cancel":
        server.order("cancel")
    else:
        account.call("DELETE", "/tournaments/friday/entry")
    (record,) = visit.result(PATIENCE)
    assert record.outcome.reason == {"cancel": "cancelled", "exit": "exited"}[ending]
    assert bot.said[-1] == "Lowest leaves the table."


def test_a_status_is_told_once_though_it_comes_again_as_others_enter():
    reports = []
    venue = TournamentVenue({None: Lowest()}, None, reports.append, "friday")
    for players in (1, 2):
        venue.receive(TournamentStatus("friday", "Friday", "open", "Open.", 0, 0, 0, players, True))
        venue.receive(EntryStatus("friday", "entered", "You are entered."))
    assert reports == ["Friday: Open.", "You are entered."]


def test_a_run_that_a_bot_came_too_late_for_does_not_count(server):
    first, second = started(server)
    visit, _ = entered(server, Lowest(), runs=1)
    visit.reporting("you play in the next run")
    first.resign()
    second.login.call("DELETE", "/tournaments/friday/entry")
    begin(server)
    first.resign()
    assert visit.result(PATIENCE)[0].outcome.reason == "resigned"


def test_a_searching_bot_compiles_before_it_dials(server, monkeypatch):
    warmed = []
    monkeypatch.setattr("crosstable.search.warm_up", warmed.append)
    with refused("bad_token"):
        submit_player("mcts", server.url, token="made-up")
    assert warmed == [None]


def test_what_cannot_work_is_refused_in_one_sentence(server):
    token = new_token(server.director)
    for options, cause in [
        ({"tournament": "friday"}, "needs a bot token"),
        ({"tournament": "friday", "token": token, "game": "slide"}, "leave those out"),
        ({"tournament": "friday", "token": token}, "no tournament called 'friday'"),
        ({"token": "made-up"}, "token is not valid"),
        ({"game": "slid"}, "did you mean slide"),
        ({"games": 0}, "at least 1"),
    ]:
        with pytest.raises(CrosstableError, match=cause):
            submit_player("random", server.url, **options)


def test_a_server_that_stays_away_ends_the_game_for_the_player(server):
    bot = Lowest()
    visit = Submitted(bot, server, room="blue", redial=0).reporting("Waiting")
    Client(server, name="Bob").send("seek", room="blue").expect("your_turn")
    server.stop()
    with pytest.raises(CrosstableError, match="is gone"):
        visit.result(PATIENCE)
    eventually(lambda: bot.said[1:] == [f"The server at {server.url} is gone.", "Lowest leaves the table."])


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" hall.local ", "http://hall.local:30303"),
        ("hall.local:", "http://hall.local:30303"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("https://hall.example/tournaments/friday?x=1", "https://hall.example"),
        ("ws://hall:1/ws", "http://hall:1"),
    ],
)
def test_a_server_is_named_by_host_or_by_any_of_its_pages(typed, url):
    assert http_url(typed) == url


@pytest.mark.parametrize("typed", ["", "ftp://hall", "hall:port", "hall:70000", "my hall", "hall..local"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(CrosstableError, match="not a server's address"):
        http_url(typed)


def test_only_plain_http_to_another_machine_is_in_the_clear():
    safe = ["localhost", "127.0.0.1:80", "[::1]", "https://hall.example", f"hall.local#{'a' * 32}"]
    exposed = ["hall.local", "192.168.1.20", "ws://localhost.example"]
    assert list(filter(is_in_the_clear, safe + exposed)) == exposed


def test_bots_that_were_seeded_alike_redial_at_different_moments():
    def pauses():
        random.seed(1)
        return list(islice(redial_pauses(), 100))

    one, other = pauses(), pauses()
    assert set(one).isdisjoint(other)
    assert one[0] <= 0.5 < max(one) <= 2


def test_a_bot_that_is_still_thinking_is_reported_to_have_lost_on_time(server):
    stuck = Lowest("Ada", ponders=True)
    visit = Submitted(stuck, server, room="blue").reporting("Waiting for an opponent")
    other = Submitted(Lowest("Bob"), server, room="blue")
    eventually(lambda: stuck.asked)
    server.elapse(5)
    visit.reporting("ran out of time")
    stuck.may_answer.set()
    assert visit.result(PATIENCE) == other.result(PATIENCE)
    assert not any("ran out of time" in report for report in other.reports)
