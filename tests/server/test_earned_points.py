"""Nobody scores in a round for which they were not there."""

import csv
from collections import defaultdict
from random import Random
from types import SimpleNamespace

import pytest

from crosstable.tournaments.document import read_export
from tests.security.browsing import browser
from tests.support.sockets import begin, come_back, enter, field, finish_round, finish_run, started, tables

CLUB = {"preset": "club", "games_per_round": 1}


def gradebook(server):
    text = server.director.fetch("GET", "/tournaments/friday/results.csv").decode("utf-8-sig")
    return {row["Name"]: row for row in csv.DictReader(text.splitlines())}


def row(server, client, *columns):
    return [gradebook(server)[client.name][column] for column in columns]


def leave(client):
    client.login.call("DELETE", "/tournaments/friday/entry")
    client.server.settle()


def drawn(server, count, **settings):
    """The players at the tables, and the holder of the bye."""
    players = field(server, count, **CLUB | settings)
    server.order("draw")
    holders = [each for each in players if each.now("entry")["state"] == "bye"]
    return [each for each in players if each not in holders], next(iter(holders), None)


def test_someone_who_closes_the_page_is_absent_until_they_return(server):
    players = started(server, 5, **CLUB, break_seconds=20)
    finish_round(players)
    loser = next(each for each in players if each.now("entry")["points"] == 0)
    players.remove(loser)
    loser.hang_up()
    server.elapse(20)
    finish_round(players)
    players.append(come_back(loser))
    server.elapse(20)
    assert row(server, loser, "Round 2", "Round 3", "Points") == ["absent", "unfinished", "0"]


def test_the_pairing_waits_for_a_page_that_is_reloading(server):
    players = started(server, 4, **CLUB, break_seconds=5)
    finish_round(players)
    server.elapse(4)
    players[0].hang_up()
    server.elapse(2)
    assert server.show()["round"] == 1
    players[0] = come_back(players[0])
    assert (server.show()["round"], len(tables(players))) == (2, 2)


def test_players_who_leave_one_after_another_hold_up_the_pairing_only_for_the_grace(server):
    players = started(server, 8, **CLUB, break_seconds=5)
    finish_round(players)
    for leaver in players[:4]:
        leaver.hang_up()
        server.elapse(9)
    assert (server.show()["round"], len(tables(players[4:]))) == (2, 2)


def test_after_a_restart_in_the_break_the_pairing_waits_for_the_class(server):
    players = started(server, 4, **CLUB, break_seconds=5)
    finish_round(players)
    server.restart()
    players = [come_back(each) for each in players[:2]] + players[2:]
    server.elapse(25)
    players[2:] = map(come_back, players[2:])
    assert (server.show()["round"], len(tables(players))) == (2, 2)


@pytest.mark.parametrize("preset", ["club", "t4"])
@pytest.mark.parametrize("way", ["exit", "close", "kick", "exit after the start"])
def test_a_bye_needs_its_holder(server, preset, way):
    others, holder = drawn(server, 3, preset=preset, odd_player="bye", rounds=1)
    if way == "exit after the start":
        server.order("start")
    {"close": holder.hang_up, "kick": lambda: server.direct("kick", holder.name)}.get(
        way, lambda: leave(holder)
    )()
    if way != "exit after the start":
        server.order("start")
    finish_run(others)
    assert row(server, holder, "Attendance", "Points", "Round 1") == ["absent", "0", "absent"]


def test_a_bye_is_earned_by_coming_during_the_round_and_kept_by_leaving_after_it(server):
    others, holder = drawn(server, 3, break_seconds=5)
    holder.hang_up()
    server.order("start")
    server.restart()
    holder, *others = map(come_back, (holder, *others))
    assert holder.now("entry")["state"] == "bye"
    finish_round(others)
    leave(holder)
    assert row(server, holder, "Attendance", "Points", "Round 1") == ["took part", "1", "bye"]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("returns", [False, True])
def test_an_opponents_exit_is_a_win_only_for_one_who_then_shows_up(server, returns, restart):
    (away, leaver), _ = drawn(server, 2)
    away.hang_up()
    server.order("start")
    leave(leaver)
    if restart:
        server.restart()
    server.elapse(5)
    assert [each["name"] for each in server.show()["waiting_for"]] == [away.name]
    if returns:
        come_back(away)
    server.elapse(30)
    assert row(server, leaver, "Round 1") == ["forfeit loss"]
    expected = ["took part", "1", "forfeit win"] if returns else ["only forfeited", "0", "forfeit loss"]
    assert row(server, away, "Attendance", "Points", "Round 1") == expected
    with browser(server) as visitor:
        assert f">{expected[2]}</span>" in visitor.get(f"/players/{away.name}").text


@pytest.mark.parametrize("way", ["both exit", "cancelled"])
def test_a_players_page_shows_no_win_at_a_table_that_they_never_came_to(server, way):
    players, _ = drawn(server, 2)
    leave(players[0])
    if way == "both exit":
        leave(players[1])
    else:
        players[1].hang_up()
    server.order("start")
    server.settle()
    if way == "cancelled":
        server.order("cancel")
    with browser(server) as visitor:
        for player in players:
            assert ">forfeit loss</span>" in visitor.get(f"/players/{player.name}").text


def test_a_result_waits_for_an_absent_winner_throughout_a_pause(server):
    (away, leaver), _ = drawn(server, 2)
    away.hang_up()
    server.order("start")
    leave(leaver)
    server.order("pause")
    server.elapse(60)
    come_back(leaver)
    come_back(away)
    assert row(server, away, "Round 1") == ["forfeit win"]


@pytest.mark.parametrize("count", [3, 4])
def test_a_run_that_is_cancelled_before_any_result_gives_no_points_and_no_ranks(server, count):
    (player, *_), _ = drawn(server, count)
    server.order("cancel")
    assert {(each["Points"], each["Rank"]) for each in gradebook(server).values()} == {("0", "")}
    assert player.now("entry")["rank"] is None
    assert {each.points for each in read_export(server.results()).standings} == {0}


class Lesson:
    """Students come and go at random. `there` is our own note of who attended each round, however briefly.

    The holder of the bye is the likeliest to go, since no table would notice.
    """

    def __init__(self, server, random, **settings):
        self.server, self.random = server, random
        self.online = field(server, random.choice([3, 4, 5]), **settings)
        self.offline, self.entered = [], {each.name for each in self.online}
        self.punctual = set(self.entered)
        self.there = defaultdict(set)
        server.order("draw")

    def step(self, actions):
        before, was_over = self._round()
        self.random.choice(actions)()
        self.server.settle()
        if (now := self._round()[0]) != before or not was_over:
            self.there[now] |= self.entered & {each.name for each in self.online}

    def start(self):
        self.server.order("start")

    def wait(self):
        self.server.elapse(self.random.choice([3, 11, 31]))

    def resign(self):
        if playing := [each for each in self.online if each.now("entry")["state"] == "playing"]:
            self.random.choice(playing).resign()

    def close_the_page(self):
        if student := self._goes():
            student.hang_up()

    def kick(self):
        if student := self._goes():
            self.entered.discard(student.name)
            for action in ("kick", "readmit"):
                self.server.direct(action, student.name)
            student.expect_close()

    def exit(self):
        student = self.random.choice(self.online + self.offline)
        leave(student)
        self.entered.discard(student.name)
        self.punctual.discard(student.name)

    def arrive(self):
        if self.offline:
            student = self.offline.pop().again().send("enter", tournament="friday").settled()
        else:
            student = enter(self.server, f"Latecomer {len(self.online)}")
        self.online.append(student)
        self.entered.add(student.name)

    def _goes(self):
        if not self.online:
            return None
        holders = [each for each in self.online if each.now("entry")["state"] == "bye"]
        student = self.random.choice(self.online + 5 * holders)
        self.online.remove(student)
        self.offline.append(student)
        self.punctual.discard(student.name)
        return student

    def _round(self):
        """Its number, which is 0 before the start, and whether it is over."""
        shown = self.server.show()
        return shown["round"] * (shown["status"] != "drawn"), "is over" in shown["text"]


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 24))]
)
def test_whoever_comes_and_goes_scores_only_where_they_were_there(server, monkeypatch, seed):
    # The draw too, so that a seed is the same lesson on every run.
    monkeypatch.setattr("crosstable.server.hosting.host.secrets", SimpleNamespace(randbits=lambda bits: seed))
    random = Random(seed)
    rules = {"preset": "club"} if seed % 4 else {"preset": "t4", "odd_player": "bye"}
    lesson = Lesson(server, random, **rules, games_per_round=1 + seed % 3 // 2, rounds=5, break_seconds=2)
    arrivals = [lesson.arrive] * random.choice([0, 3, 3])  # With none, whoever goes misses whole rounds.
    comings_and_goings = [lesson.close_the_page, lesson.exit, lesson.kick, *arrivals]
    for _ in range(random.randrange(3)):
        lesson.step([*comings_and_goings, *[lesson.close_the_page] * 3])
    lesson.step([lesson.start])
    for _ in range(random.randrange(10, 50)):
        lesson.step([*comings_and_goings, *[lesson.resign] * 6, *[lesson.wait] * 4])
    if server.show()["status"] == "running":
        server.order("cancel")

    results = read_export(server.results())
    for standing in results.standings:
        name = results.names[standing.player]
        for each in standing.rounds:
            if each.line.half_points:
                assert name in lesson.there[each.round], f"{name} scored in round {each.round}"
                assert any(game.result for game in results.rounds[each.round - 1].games)
            if name in lesson.punctual:
                assert each.line.mark != "absent", f"{name} was there for round {each.round}"


def test_truckers_who_are_offline_are_left_out_of_the_heats(server):
    server.create(preset="truckin", rounds=2, break_seconds=20, game_settings={"duration": 8})
    server.order("house-bots", players=["peddler"], count=2)
    ada = enter(server, "Ada")
    begin(server)
    ada.settled().hang_up()
    for _ in range(4):
        server.elapse(31)
    heats = [each["heats"][0]["players"] for each in server.results()["rounds"]]
    assert [len(heat) for heat in heats] == [3, 2, 2]
    assert row(server, ada, "Points") == ["0"]
