import pytest

from crosstable import Record, load_game
from crosstable.errors import RefusedError
from crosstable.games.board_rules import BoardRules, Moved
from crosstable.games.grid.validation import declare
from crosstable.games.rules import Fault
from crosstable.games.turns import Forfeited, MoveRequest, ResignRequest
from crosstable.referee.events import Ended, Entry, Resumed, Seat, Started, distinct_names
from crosstable.referee.match import Match

SEATS = (Seat("Ada", "person", 60), Seat("Bot", "bot", 5))


def new_match(game="classic", seats=SEATS):
    game = load_game(game)
    match = Match(BoardRules(game), Started(game.spec, seats))
    match.start_clock(100)
    return match


def move(match, written, now=100):
    entries = match.submit(match.awaited, match.turn, MoveRequest(written), now)
    match.start_clock(now)
    return entries


def test_a_move_is_logged_with_the_time_it_took():
    match = new_match()
    assert move(match, "4", now=102.5) == [Entry(2, 2500, Moved(0, "4", "....x...."))]
    assert (match.awaited, match.turn, match.seconds_left(103.5), match.deadline(103.5)) == (1, 2, 4, 107.5)


def test_a_line_ends_the_match():
    match = new_match()
    for cell in "0314":
        move(match, cell)
    assert [type(entry.event) for entry in move(match, "2")] == [Moved, Ended]
    view = match.view()
    assert (view["verdict"], view["outcome"]["line"]) == ("Ada wins by a line.", (0, 1, 2))
    assert (view["to_move"], view["legal_moves"], match.deadline(100)) == (None, [], None)


def test_the_same_board_is_judged_by_each_games_own_rules():
    winners = []
    for game in ("classic", "misere", declare("classic", {"on_line": "mover-loses"})):
        match = new_match(game)
        for cell in "03142":
            move(match, cell)
        winners.append(match.outcome.winner)
    assert winners == [0, 1, 1]


@pytest.mark.parametrize(
    ("seat", "turn", "request_", "reason"),
    [
        (0, 1, MoveRequest("0"), "stale_turn"),
        (1, 1, MoveRequest("0"), "stale_turn"),
        (1, None, MoveRequest("0"), "stale_turn"),
        (0, 2, MoveRequest("0"), "not_your_turn"),
        (2, None, ResignRequest(), "not_seated"),
        (-1, None, ResignRequest(), "not_seated"),
    ],
)
def test_a_refused_request_changes_nothing(seat, turn, request_, reason):
    match = new_match()
    move(match, "4")
    with pytest.raises(RefusedError) as refusal:
        match.submit(seat, turn, request_, 101)
    assert (refusal.value.reason, len(match.log), match.deadline(101)) == (reason, 2, 105)


def test_nobody_joins_a_board_game():
    match = new_match()
    with pytest.raises(RefusedError, match="Nobody can join"):
        match.join(Seat("Late"), 100)
    assert match.names == ["Ada", "Bot"]


@pytest.mark.parametrize("written", ["4", "9", "", "four", "0>1", "x" * 10_000])
def test_an_illegal_move_loses(written):
    match = new_match()
    move(match, "4")
    forfeit, _ = move(match, written)
    assert (forfeit.event.move, match.outcome.winner) == (written[:40], 0)
    assert match.outcome.reason == "illegal_move"
    Record(match.log).verify()


def test_the_clock_runs_out_exactly_on_time():
    match = new_match()
    assert match.tick(159.999) == []
    assert match.tick(160)[0] == Entry(2, 60_000, Forfeited(0, "timeout"))
    assert match.outcome.winner == 1
    Record(match.log).verify()


def test_a_late_move_loses_even_before_anyone_looks_at_the_clock():
    match = new_match()
    move(match, "4", now=161)
    assert (match.outcome.reason, str(match.state)) == ("timeout", ".........")


def test_nobody_is_charged_until_the_clock_is_started():
    match = new_match()
    match.submit(0, 1, MoveRequest("4"), 101)
    assert (match.tick(900), match.deadline(900), match.seconds_left(900)) == ([], None, 5)


def test_a_seat_without_a_clock_may_think_for_ever():
    match = new_match(seats=(Seat("Ada"), Seat("Bot")))
    assert (match.tick(1e9), match.deadline(1e9), match.seconds_left(1e9)) == ([], None, None)


def test_a_pause_stops_the_clock_and_refuses_moves():
    match = new_match()
    match.pause(110)
    match.start_clock(110)
    assert match.pause(111) == match.tick(999) == []
    with pytest.raises(RefusedError, match="paused"):
        move(match, "4", now=500)
    assert match.resume(1000) == [Entry(3, 0, Resumed(890_000))]
    assert match.resume(1000) == []
    match.start_clock(1000)
    assert (match.turn, match.deadline(1000)) == (1, 1050)
    match.tick(1050)
    Record(match.log).verify()


def test_a_player_may_resign_out_of_turn_and_during_a_pause():
    match = new_match()
    match.pause(101)
    match.submit(1, None, ResignRequest(), 102)
    assert (match.outcome.winner, match.outcome.reason, match.paused) == (0, "resigned", False)
    Record(match.log).verify()


def test_a_fault_loses_and_then_nothing_more_happens():
    match = new_match()
    forfeit, _ = match.fault(1, Fault("crashed", "Out of memory."), 101)
    assert forfeit.event.narrate(match.names) == "Bot crashed: Out of memory."
    assert match.outcome.scores == (1, 0)
    assert match.tick(999) == match.pause(999) == match.cancel(999) == []
    with pytest.raises(RefusedError, match="over"):
        match.fault(0, Fault("kicked"), 102)


def test_a_cancelled_match_scores_nothing():
    match = new_match()
    match.cancel(101)
    assert (match.outcome.scores, match.view()["verdict"]) == ((0, 0), "The game was cancelled.")
    Record(match.log).verify()


def test_a_match_from_its_log_goes_on_with_the_time_that_was_left():
    match = new_match("slide")
    move(match, "4", now=130)
    match.pause(132)
    recovered = Match.from_log(BoardRules(load_game("slide")), match.log)
    assert (recovered.view(), recovered.log) == (match.view(), match.log)
    recovered.resume(7)
    recovered.start_clock(7)
    assert recovered.deadline(7) == 10
    assert move(recovered, "0", now=8) == [Entry(5, 1000, Moved(1, "0", "o...x...."))]


def test_players_at_a_table_never_share_a_name():
    assert distinct_names(["A", "A (3)", "A"]) == ["A", "A (3)", "A (3) (3)"]
