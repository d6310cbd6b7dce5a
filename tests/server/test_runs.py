"""Setting up a run, and telling one run's results from another's."""

from tests.support.servers import refused
from tests.support.sockets import begin, come_back, field, finish_round, finish_run, started, tables


def test_a_draw_that_is_cancelled_does_not_hide_the_last_results(server):
    finish_run(started(server))
    for order in ("draw", "cancel", "draw"):
        server.order(order)
        assert server.results()["run"] == 1
    server.order("start")
    assert server.results()["run"] == 3


def test_a_correction_lands_on_the_run_that_it_names_or_else_on_the_one_exported(server):
    def correct(result, **run):
        server.order("corrections", round=1, table=1, result=result, **run)

    players = started(server)
    finish_run(players)
    server.order("draw")
    correct("draw")
    assert server.pairings(run=1)[0]["result"] == "draw"
    server.order("start")
    with refused("no_result", "in run 2"):
        correct("draw")
    tables(players)[0][0].resign()
    correct("double_forfeit", run=1)
    with refused("not_found", "no run 3"):
        correct("draw", run=3)
    server.restart()
    assert [server.pairings(run=run)[0]["result"] for run in (1, 2)] == ["double_forfeit", "second_wins"]
    assert server.show()["run"] == 2


def test_club_has_rounds_enough_for_those_who_are_entered_but_come_late(server):
    players = field(server, 8, preset="club")
    for late in players[2:]:
        late.hang_up()
    begin(server)
    players[2:] = map(come_back, players[2:])
    finish_round(players)
    assert (server.show()["rounds"], len(tables(players))) == (3, 4)


def test_the_others_play_rematches_and_are_told_so_if_they_never_come(server):
    players = field(server, 5, preset="club")
    for absent in players[2:]:
        absent.hang_up()
    begin(server)
    finish_round(players[:2])
    assert server.show()["text"] == "Round 2 of 3. It has a rematch at 1 table, as no other pairing was left."
    finish_run(players[:2])
    assert [each["games"][0]["rematch"] for each in server.results()["rounds"]] == [False, True, True]


def test_house_bots_that_are_named_join_a_field_that_needs_none(server):
    field(server, 2)
    assert len(server.order("house-bots")["entries"]) == 2
    entries = server.order("house-bots", players=["greedy", "random", "Random"])["entries"]
    assert [each["name"] for each in entries if each["kind"] == "house"] == ["greedy 1", "random 1"]
