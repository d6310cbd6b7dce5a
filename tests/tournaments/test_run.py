from random import Random

import pytest
from pydantic import ValidationError

from crosstable.errors import RefusedError
from crosstable.tournaments.decisions import draw, roll_call
from crosstable.tournaments.document import read_export
from crosstable.tournaments.events import Arrived, Closed, Corrected, Held, Left
from crosstable.tournaments.formats import from_log
from crosstable.tournaments.settings import Settings
from tests.support.games import BOARD_GAMES
from tests.tournaments.host import Host, entrant, entrants


def one_table(**settings):
    host = Host(entrants(2), **{"preset": "club", "rounds": 3, **settings})
    host.pair()
    return host, host.tables[0], *host.tables[0].seated(1)


def came_to(table):
    return table.pairing.result, table.pairing.game_points


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (3, 2), (16, 4), (17, 5), (24, 5), (64, 6)])
def test_the_number_of_rounds(count, rounds):
    assert Host(entrants(count), preset="club").run.drawn.rounds == rounds


@pytest.mark.parametrize(("count", "reason"), [(15, "too_few_players"), (66, "too_many_players")])
def test_t4_refuses_a_field_of_the_wrong_size(count, reason):
    with pytest.raises(RefusedError) as refusal:
        Host(entrants(count))
    assert refusal.value.reason == reason


def test_the_odd_player_is_drawn_by_lot_and_is_a_house_bot_if_there_is_one():
    house = entrant(17, "house")
    assert {Host([*entrants(16), house], seed).run.drawn.not_selected for seed in range(10)} == {house}
    assert len({Host(entrants(17), seed).run.drawn.not_selected for seed in range(10)}) > 1


@pytest.mark.parametrize(("preset", "field"), [("t4", 18), ("club", 16)])
def test_only_t4_draws_those_who_are_offline(preset, field):
    present = [each.identity for each in entrants(16)]
    assert len(draw(Settings(preset=preset), [], entrants(18), present, 1, "").entrants) == field


def test_two_games_with_the_sides_swapped_make_one_result():
    host, table, first, second = one_table()
    host.play(table, first, "illegal_move")
    assert (came_to(table), table.seated(2)) == ((None, (0, 2)), (second, first))
    host.play(table)
    assert came_to(table) == ("second_wins", (1, 3))
    assert [host.run.points(first), host.run.points(second)] == [0, 1]


@pytest.mark.parametrize(
    ("moves", "result"), [(0, "first_wins_by_forfeit"), (1, "first_wins_by_forfeit"), (2, "first_wins")]
)
def test_leaving_is_a_forfeit_only_before_a_move_of_ones_own(moves, result):
    host, table, _, second = one_table(opening_moves=2)
    host.play(table, second, "kicked", moves)
    assert (came_to(table), host.run.away) == ((result, (4, 0)), {second: "kicked"})


@pytest.mark.parametrize(
    ("when_gone", "expected"), [("forfeit_round", ("second_wins", (0, 4))), ("forfeit_run", ("draw", (2, 2)))]
)
def test_a_game_won_before_leaving_stands_unless_leaving_forfeits_the_round(when_gone, expected):
    host, table, first, second = one_table(when_gone=when_gone)
    host.play(table, second)
    host.play(table, first, "disconnected")
    assert came_to(table) == expected


@pytest.mark.parametrize("games_before", [0, 1])
def test_nobody_wins_a_table_that_both_have_left(games_before):
    host, table, first, second = one_table()
    for _ in range(games_before):
        host.play(table)
    host.play(table, first, "no_show", moves=0, absent=[first, second])
    assert (came_to(table), host.run.active) == (("double_forfeit", (0, 0)), [])
    assert host.pair().note == "It ended after 1 round: fewer than two players are left."


def test_a_game_that_crashed_is_a_draw_so_that_the_round_can_end():
    host, table, _, _ = one_table(games_per_round=1)
    host.play(table, reason="cancelled")
    assert came_to(table) == ("draw", (1, 1))


def test_a_bye_earns_the_game_points_of_a_whole_round():
    host = Host(entrants(3), preset="club")
    host.pair()
    host.finish_round()
    assert [each.game_points for each in host.run.standings() if each.points] == [2, 2]


def test_standings_and_the_export_follow_a_correction():
    host, table, first, second = one_table()
    host.play(table, first)
    host.play(table, first)
    host.post(Corrected(1, 1, "first_wins"))
    assert [(each.player, each.game_points) for each in host.run.standings()] == [(first, 2), (second, 0)]
    game = host.export()["rounds"][0]["games"][0]
    assert (game["result"], game["corrected"]) == ("first_wins", True)
    assert [(each["id"], each["first"], each["winner"]) for each in game["matches"]] == [
        ("friday.1.1.1.1", first, second),
        ("friday.1.1.1.2", second, second),
    ]


def test_the_export_lists_a_forfeits_winner_first_and_counts_it_apart():
    host, table, first, second = one_table()
    host.play(table, first, "no_show", moves=0)
    exported = host.export()
    game, counts = exported["rounds"][0]["games"][0], exported["statistics"][0]
    assert (game["first"], game["result"], game["game_points"]) == (second, "first_wins_by_forfeit", [2, 0])
    assert (counts["games"], counts["forfeits"]) == (0, 1)


@pytest.mark.parametrize(("players", "rounds"), [(6, 5), (8, 7), (2, 4), (3, 7)])
def test_every_round_is_played_and_the_export_marks_the_rematches(players, rounds):
    with_rematches = 0
    for seed in range(12):
        host, random = Host(entrants(players), seed, preset="club", rounds=rounds), Random(seed)
        while not isinstance(host.pair(), Closed):
            assert bool(host.run.round_note) == any(table.is_rematch for table in host.tables)
            for table in host.tables * 2:
                host.play(table, random.choice(table.seated(1)))
        exported = host.export()
        games = [game for each in exported["rounds"] for game in each["games"]]
        meetings = {frozenset((game["first"], game["second"])) for game in games}
        assert (len(exported["rounds"]), exported["note"]) == (rounds, "")
        assert sum(game["rematch"] for game in games) == len(games) - len(meetings)
        with_rematches += len(games) > len(meetings)
    assert with_rematches


@pytest.mark.parametrize(("points", "version", "tie_break"), [(1, 1, 0.5), (0.5, 2, 0.25), (0, 2, 0)])
def test_a_bye_is_worth_what_the_director_chose(points, version, tie_break):
    host = Host(entrants(3), preset="club", bye_points=points)
    holder = host.pair().bye
    assert (host.run.points(holder), host.export()["rounds"][0]["bye_points"]) == (0, None)
    host.finish_round()
    exported = host.export()
    (standing,) = [each for each in read_export(exported).standings if each.player == holder]
    assert (standing.points, standing.game_points, standing.sonneborn_berger) == (
        points,
        2 * points,
        tie_break,
    )
    assert (exported["version"], host.run.points(holder)) == (version, points)


@pytest.mark.parametrize("reason", ["resigned", "timeout", "illegal_move", "cancelled"])
def test_someone_who_never_came_gets_nothing_from_what_the_other_does(reason):
    host, table, first, second = one_table()
    host.play(table, first, reason, moves=0, absent=[second])
    assert (came_to(table), host.run.away) == (("first_wins_by_forfeit", (4, 0)), {second: "no_show"})


def test_a_run_can_end_early_instead_and_says_why_when_all_have_met():
    host, *_ = one_table(dead_end="finish")
    host.finish_round()
    assert "no pairing is left" in host.pair().note
    assert host.run.status == "finished"


def test_a_latecomer_scores_nothing_for_missed_rounds_and_is_paired():
    host, *_ = one_table()
    host.finish_round()
    host.post(*roll_call(host.run, entrants(4)))
    assert len(host.pair().tables) == 2
    assert host.export()["rounds"][0]["unpaired"] == [{"player": n, "kind": "absent"} for n in (3, 4)]
    assert host.run.points(3) == 0


def test_latecomers_stop_at_the_limit_on_players():
    host, *_ = one_table(max_players=3)
    assert roll_call(host.run, entrants(6)) == [Arrived(entrant(3))]


def test_the_player_not_selected_stays_out_however_they_enter_again():
    run = Host(entrants(17), late_arrival="next_round").run
    number = int(run.drawn.not_selected.name.split()[1])
    assert roll_call(run, [entrant(number, "person")]) == []


@pytest.mark.parametrize(("preset", "returns"), [("t4", False), ("club", True)])
@pytest.mark.parametrize("reason", ["disconnected", "no_show", "exited", "kicked"])
def test_only_club_takes_back_a_player_who_left(preset, returns, reason):
    host = Host(entrants(16), preset=preset)
    host.post(Left(5, reason))
    assert roll_call(host.run, entrants(16)) == [Arrived(entrant(5))] * returns


def test_a_log_gives_the_status_and_a_new_draw_starts_afresh():
    host, *_ = one_table()
    host.post(Held(paused=True), Held(paused=False), Closed(cancelled=True))
    statuses = [from_log(host.log[:length]).status for length in range(2, 7)]
    assert statuses == ["drawn", "running", "paused", "running", "cancelled"]
    assert from_log([*host.log[:2], host.log[0]]).rounds == []


@pytest.mark.parametrize("name", BOARD_GAMES)
@pytest.mark.parametrize("length", [2, 20])
def test_an_opening_is_legal_and_leaves_the_game_unfinished(name, length):
    host, table, *_ = one_table(variations=[name], opening_moves=length)
    position = host.games[name].start()
    for move in table.draw.opening:
        position = position.play(move)
    assert position.outcome is None
    assert len(table.draw.opening) == length or all(position.play(m).outcome for m in position.legal_moves)


def test_openings_differ_between_tables_and_repeat_from_the_seed():
    def openings(seed):
        return [
            table.opening for table in Host(entrants(12), seed, preset="club", opening_moves=4).pair().tables
        ]

    assert openings(1) == openings(1) != openings(2)
    assert len(set(openings(1))) == 6


def test_a_change_of_preset_resets_its_rules_and_keeps_the_rest():
    club = Settings(preset="club", opening_moves=2, bot_seconds=1)
    assert club.changed({"preset": "t4"}) == Settings(bot_seconds=1)
    assert Settings(rounds=3).changed({"preset": "club"}) == Settings(preset="club", rounds=3)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"opening_moves": 2}, "two games a round"),
        ({"max_players": 10}, "at least 16"),
        ({"variations": ["slide", "slide"]}, "listed twice"),
        ({"bye_points": 0.3}, "bye_points"),
        ({"bot_seconds": float("nan")}, "bot_seconds"),
    ],
)
def test_settings_that_cannot_work_are_refused(values, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(**values)
