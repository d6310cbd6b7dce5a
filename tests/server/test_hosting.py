"""Running a tournament: seats, pauses, corrections, variations and the wall."""

import multiprocessing

import pytest

from crosstable.referee.record import Record
from crosstable.server.hosting.round_tables import TABLES_AT_ONCE
from tests.support.faults import install
from tests.support.servers import eventually, refused
from tests.support.sockets import (
    FIRST_WINS,
    Client,
    begin,
    bot_of,
    come_back,
    enter,
    field,
    finish_run,
    in_seat_order,
    play,
    quick_match,
    started,
    tables,
)


def publish(server, toml):
    server.director.call("PUT", "/games/mine", json={"toml": toml})


def test_an_owner_who_logs_in_sees_their_bots_game_and_never_takes_its_seat(server):
    (opponent,) = field(server, 1)
    account = server.account("Ada")
    bot = bot_of(server, account).send("enter", tournament="friday").settled()
    begin(server)
    owner = Client(server, account).send("attend", tournament="friday").settled()
    assert (owner.match, owner.latest["seated"]["playing"]) == (bot.settled().match, False)
    assert owner.request("resign").expect("refused")["reason"] == "not_seated"
    assert owner.send("enter", tournament="friday").expect("refused")["reason"] == "entry_in_play"
    play(*in_seat_order(bot, opponent), FIRST_WINS)
    assert (owner.outcome()["reason"], owner.heard("your_turn")) == ("line", [])
    account.call("POST", "/tournaments/friday/entry", json={"kind": "person"})
    begin(server)
    assert [each.now("seated")["playing"] for each in (owner, bot)] == [True, False]


def test_a_second_tab_takes_a_tournament_seat_over(server):
    first, second = started(server)
    tab = come_back(first)
    first.expect("notice", reason="taken_over")
    first.expect_close()
    server.elapse(45)
    assert {entry["online"] for entry in server.show()["entries"]} == {True}
    play(tab, second, FIRST_WINS)
    assert tab.outcome()["winner"] == 0


def test_a_pause_stops_play_the_clocks_and_the_grace_even_across_a_restart(server):
    first, second = started(server, preset="club")
    server.elapse(20)
    assert server.order("pause")["status"] == "paused"
    assert first.request("4", 1).expect("refused")["reason"] == "paused"
    first.hang_up()
    server.elapse(3600)
    server.restart()
    server.elapse(3600)
    first, second = come_back(first), come_back(second)
    assert (first.latest["view"]["view"]["paused"], first.heard("your_turn")) == (True, [])
    server.order("resume")
    assert first.now("your_turn")["seconds"] == 40
    server.elapse(40)
    Record.from_events(events := server.events("friday.1.1.1.1")).verify()
    assert events[-1]["outcome"]["reason"] == "timeout"


def test_no_game_or_round_begins_during_a_pause(server):
    players = started(server, 4, preset="club")
    server.order("pause")
    players[0].resign()
    server.elapse(3600)
    assert players[0].outcome()["reason"] == "resigned"
    server.order("resume")
    assert players[0].outcome() is None


def test_cancelling_ends_the_games_keeps_the_results_and_allows_another_run(server):
    players = started(server, 4)
    players[0].resign()
    assert server.order("cancel")["status"] == "cancelled"
    assert players[2].outcome()["reason"] == "cancelled"
    assert [each["result"] for each in server.pairings()] == ["second_wins", None]
    for order in ("pause", "resume", "cancel", "start"):
        with refused("wrong_status", "while the tournament is cancelled"):
            server.order(order)
    begin(server)
    with refused("wrong_status"):
        server.order("draw")
    finish_run(players)
    assert [server.results(run=run)["status"] for run in (1, 2)] == ["cancelled", "finished"]


def test_a_bot_that_comes_after_a_cancellation_is_not_seated(server):
    field(server, 1)
    bot = bot_of(server, server.account("Ada")).send("enter", tournament="friday").settled()
    begin(server)
    server.order("cancel")
    assert come_back(bot.settled()).heard("seated") == []


def test_standings_follow_a_correction(server):
    first, second = started(server)
    with refused("no_result"):
        server.order("corrections", round=1, table=1, result="draw")
    first.resign()
    for where in ({"round": 2, "table": 1}, {"round": 1, "table": 2}):
        with refused("no_result"):
            server.order("corrections", **where, result="draw")
    server.order("corrections", round=1, table=1, result="first_wins")
    assert [(each.now("entry")["points"], each.latest["entry"]["rank"]) for each in (first, second)] == [
        (1, 1),
        (0, 2),
    ]
    server.restart()
    results, (pairing,) = server.results(), server.pairings()
    assert (results["standings"][0]["player"], pairing["corrected"]) == (pairing["first"], True)


def test_a_run_freezes_its_variations_and_old_records_outlive_an_edit(server):
    publish(server, "size = [3, 3]\nk = 2")
    first, second = started(server, preset="club", variations=["mine"])
    publish(server, "size = [4, 4]\nk = 4")
    play(first, second, "081")
    server.restart()
    first, second = come_back(first), come_back(second)
    play(second, first, "081")
    assert server.show()["status"] == "finished"
    begin(server)
    assert len(first.now("view")["view"]["state"]) == 16
    server.director.call("DELETE", "/games/mine")
    Record.from_events(server.events("friday.1.1.1.2")).verify()
    old = Client(server).send("follow", match="friday.1.1.1.1").expect("view")
    assert (old["view"]["state"], old["view"]["outcome"]["line"]) == ("xx......o", [0, 1])


def test_a_draft_can_be_played_but_is_not_listed(server):
    draft = server.director.call("POST", "/drafts", json={"name": "Mine", "definition": {"k": 2}})["draft"]
    ada, bob = quick_match(server, draft)
    play(ada, bob, "081")
    assert ada.outcome()["line"] == [0, 1]
    assert "mine" not in [game["name"] for game in server.director.call("GET", "/games")]


def test_a_broken_variation_file_harms_nothing_else(server, caplog):
    install(server, "typo.toml", "sise = [3, 3]")
    install(server, "crash.py", "raise SystemExit(1)")
    install(server, "good.toml", "k = 2")
    names = {game["name"] for game in server.director.call("GET", "/games")}
    assert names & {"classic", "good", "typo", "crash"} == {"classic", "good"}
    assert "typo.toml is left out" in caplog.text
    with refused("unknown_game"):
        server.create(variations=["typo"])
    ada, bob = quick_match(server, "good")
    play(ada, bob, "081")
    assert ada.outcome()["winner"] == 0


def test_the_wall_shows_each_table_and_then_the_winner_scores_and_statistics(server):
    first, second = started(server, 4, rounds=1)[:2]
    wall = Client(server).send("watch", tournament="friday")
    table = wall.expect("wall", whole=True)["tables"][0]
    assert [each["name"] for each in table["players"]] == [first.name, second.name]
    assert (table["variation"], table["view"]["to_move"]) == ("classic", 0)
    play(first, second, FIRST_WINS)
    table = eventually(lambda: [t for each in wall.heard("wall") for t in each["tables"] if t["result"]])[0]
    assert [each["points"] for each in table["players"]] == [1, 0]
    assert table["view"]["outcome"]["line"] == [0, 1, 2]
    server.elapse(60)
    final = wall.expect("wall", whole=True)
    assert [each["points"] for each in final["standings"]] == [1, 1, 0, 0]
    assert final["statistics"][0].items() >= {"games": 2, "first_wins": 1, "second_wins": 1}.items()


def test_bots_are_paced_off_their_clocks(server):
    server.create(min_tables=1, pace_seconds=10)
    bots = [bot_of(server, server.account(n)).send("enter", tournament="friday").settled() for n in "AB"]
    begin(server)
    ((first, _),) = tables(bots)
    server.elapse(9.9)
    assert first.settled().heard("your_turn") == []
    server.elapse(0.2)
    assert first.now("your_turn")["seconds"] == 5


def test_house_bots_fill_the_seats_while_another_tournament_goes_on(server):
    first, _ = started(server)
    server.create("Monday's Cup", variations=["classic", "slide", "misere"])
    assert len(server.order("house-bots", "mondays-cup", players=["random", "greedy"])["entries"]) == 16
    for order in ("draw", "start"):
        server.order(order, "mondays-cup")
    server.settle()
    listed = [(each["tournament"], each["status"]) for each in server.director.call("GET", "/tournaments")]
    assert listed == [("friday", "running"), ("mondays-cup", "finished")]
    assert [len(each["games"]) for each in server.results("mondays-cup")["rounds"]] == [8] * 4
    assert first.outcome() is None
    assert enter(server, "Cy", "Monday's Cup").latest["entry"]["tournament"] == "mondays-cup"


def test_a_round_with_more_tables_than_open_at_once_is_played_at_all_of_them(server):
    server.create(max_players=2 * TABLES_AT_ONCE + 2, rounds=1)
    server.order("house-bots", players=["random"], count=2 * TABLES_AT_ONCE + 2)
    begin(server)
    server.settle()
    assert [len(each["games"]) for each in server.results()["rounds"]] == [TABLES_AT_ONCE + 1]


@pytest.mark.tuning(most_paired_in_process=3)
def test_a_large_field_is_paired_in_another_process_even_after_that_is_killed(server):
    before = set(multiprocessing.active_children())
    assert len(tables(started(server, 4))) == 2
    (pairing,) = set(multiprocessing.active_children()) - before
    pairing.kill()
    for order in ("cancel", "draw"):
        server.director.call("POST", f"/tournaments/friday/{order}")
    assert server.director.call("GET", "/tournaments/friday")["status"] == "drawn"


def test_wrong_settings_are_named_and_change_nothing(server):
    before = server.create()
    with refused("name_taken"):
        server.create("FRIDAY")
    for settings, cause in [
        ({"preset": "swiss"}, "`preset` must be 't4', 'club', 'heats' or 'truckin'"),
        ({"round": 3}, "`round` is not a known key"),
        ({"bot_seconds": 0}, "bot_seconds"),
        ({"bot_seconds": "nan"}, "bot_seconds"),
        ({"variations": ["slide", "Slide"]}, "listed twice"),
        ({"opening_moves": 2}, "two games a round"),
    ]:
        with refused("bad_settings", cause):
            server.director.call("PATCH", "/tournaments/friday", json={"name": "New", "settings": settings})
    assert server.show() == before


def test_a_tournament_that_nobody_plays_or_watches_is_left_to_the_store(server):
    def hosts():
        return server.call(server.hall.services.postmaster.census).get("host", 0)

    server.create()
    watcher = Client(server).send("watch", tournament="friday").settled()
    server.elapse(600)
    assert hosts() == 1
    watcher.hang_up()
    server.elapse(600)
    assert (hosts(), server.show()["status"], hosts()) == (0, "open", 1)
