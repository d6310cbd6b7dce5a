"""Both ways of following a match, with everything passing through JSON as it would on the wire."""

import json
from functools import cache

import pytest
from pydantic_core import to_json

from crosstable import CrosstableError, Record
from crosstable.errors import RefusedError
from crosstable.games.rules import DriftError
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin import saves
from crosstable.games.truckin.view import essentials
from crosstable.referee.codec import decode_entry, encode_entry
from crosstable.referee.events import Seat
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_for
from crosstable.referee.values import changes, fingerprint, patched
from crosstable.server.tables.visibility import Sight
from tests.truckin.chaos import SECRET, chaotic_match, decisions, played
from tests.truckin.scene import Scene, new_match, open_road, stop, submit

SEEDS = range(3)


def sent(value):
    return json.loads(to_json(value))


def without_nulls(view):
    if not isinstance(view, dict):
        return view
    return {name: without_nulls(value) for name, value in view.items() if value is not None}


def copy_from(entries):
    """A message-centred follower, which knows only what it is sent."""
    log = Record.from_events([sent(encode_entry(entry)) for entry in entries]).log
    return Match.from_log(rules_for(log[0].event), log)


@cache
def watched(seed):
    """The master's world and view after each single event, and the start as followers were told it."""
    master = chaotic_match(seed)
    (start,) = master.seen_by(None)
    moments, take_in = [(master.state, master.view())], master.apply

    def apply(entry):
        take_in(entry)
        moments.append((master.state, master.view()))

    master.apply = apply
    for _ in decisions(master, seed):
        pass
    return [start, *master.log[1:]], moments


def test_the_watched_games_have_arrivals_and_departures():
    types = {entry.event.type for seed in SEEDS for entry in watched(seed)[0]}
    assert types >= {"joined", "remove_player", "robbery", "start_round", "ended"}


@pytest.mark.parametrize("share_missed", [0, 0.6])
@pytest.mark.parametrize("seed", SEEDS)
def test_both_kinds_of_follower_agree_with_the_master_after_every_event(seed, share_missed):
    log, moments = watched(seed)
    first = int(len(log) * share_missed)
    copy, values, last_view = copy_from(log[: first + 1]), {}, {}
    assert copy.started.seed is None
    for entry, (world, view) in zip(log[first:], moments[first:], strict=True):
        if entry.n > len(copy.log):
            copy.apply(decode_entry(sent(encode_entry(entry)), copy.rules.events))
        values, last_view = patched(values, sent(changes(last_view, view))), view
        assert (copy.state, copy.turn, copy.awaited) == (world, view["turn"], view["to_move"])
        assert values == without_nulls(sent(view))
        if entry.n % 10 == 0:
            assert fingerprint(values) == fingerprint(copy.view()) == fingerprint(view)
    assert copy.outcome == log[-1].event.outcome


def test_changed_values_are_only_what_changed():
    scene = Scene(stop(10, "H&J Saws"))
    before = scene.rules.view(scene.world)
    scene.buy(2)
    patch = changes(before, scene.rules.view(scene.world))
    assert patch["stops"] == {"RS10": {"quantity": 198}}
    assert patch["lots"]["Lot1"] | {"owner": "Ada", "goods": "Saw", "quantity": 2} == patch["lots"]["Lot1"]
    truck = {"cash": 9_120, "weight": 100, "volume": 100, "time_used": 1, "cargo": ["Lot1"]}
    assert patch["trucks"] == {"AdaTruck": truck}


@pytest.mark.parametrize(
    ("asked", "drift"),
    [
        (rq.MoveRequest(10, 12), {"stop": 11}),
        (rq.BuyRequest(10, 1), {"stop": 11}),
        (rq.BuyRequest(10, 1), {"cash": 9_999}),
    ],
)
def test_an_event_that_does_not_fit_exposes_a_drifted_copy(asked, drift):
    event = Scene(stop(10, "H&J Saws")).send(asked)
    with pytest.raises(DriftError):
        Scene(stop(10, "H&J Saws"), **drift).take([event])


def on_the_wire(view):
    return fingerprint(essentials(view))


def test_a_later_release_may_add_to_the_view_and_reword_it():
    view = open_road(new_match()).view()
    more = {
        "trucks": {name: {"colour": "red"} for name in view["trucks"]},
        "choices": {"pass": {"label": "Wait"}},
    }
    assert on_the_wire(patched(view, more | {"weather": "rain"})) == on_the_wire(view)


@pytest.mark.parametrize("drift", [{"fuel": 1}, {"cash": 1}, {"missed_turns": 1}])
def test_the_fingerprint_exposes_any_other_drift_and_the_log_mends_it(drift):
    master = open_road(new_match())
    copy = copy_from(master.seen_by(None))
    first, *others = copy.state.trucks
    copy.state = copy.state.replace(trucks=(first.replace(**drift), *others))
    assert on_the_wire(copy.view()) != on_the_wire(master.view())
    assert on_the_wire(copy_from(master.seen_by(None)).view()) == on_the_wire(master.view())


def test_the_fingerprint_exposes_a_lost_patch():
    master = open_road(new_match())
    views = [master.view()]
    for _ in range(2):
        submit(master, rq.EndTurnRequest())
        views.append(master.view())
    assert fingerprint(patched(views[0], changes(views[1], views[2]))) != fingerprint(views[2])
    assert fingerprint(patched(views[0], changes(views[0], views[2]))) == fingerprint(views[2])


def test_the_dice_seed_is_withheld_until_the_end():
    master = open_road(new_match(secret=SECRET, duration=5))
    while not master.outcome:
        public = [master.seen_by(None), master.rules.describe(), master.view(), saves.to_json(master.state)]
        assert str(SECRET) not in repr(public)
        submit(master, rq.EndTurnRequest())
    assert copy_from(Sight.of(master, None, 0).entries).started.seed == SECRET


def test_a_follower_cannot_try_the_dice():
    copy = copy_from(open_road(new_match()).seen_by(None))
    with pytest.raises(CrosstableError, match="stay secret"):
        submit(copy, rq.MoveRequest(2, 3))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_followers_own_log_verifies_once_the_end_has_told_the_seed(seed):
    record = Record(watched(seed)[0])
    assert list(record.states())[-1] == watched(seed)[1][-1][0]


@pytest.mark.parametrize("seed", range(12))
def test_any_match_is_saved_loaded_and_judged_the_same(seed, tmp_path):
    match, _ = played(seed)
    Record(match.log).save(tmp_path / "game.json")
    record = Record.load(tmp_path / "game.json")
    record.verify()
    assert (record.players, record.outcome) == (match.names, match.outcome)


def test_a_recovered_master_rolls_the_same_dice():
    master = open_road(new_match(secret=SECRET))
    recovered = copy_from(master.log)
    for _ in range(20):
        here = master.state.trucks[master.awaited].stop
        assert submit(recovered, rq.MoveRequest(here, here + 1)) == submit(
            master, rq.MoveRequest(here, here + 1)
        )


def test_a_rivals_leaving_keeps_the_turn_and_its_clock():
    master = open_road(new_match(move_time=30))
    turn, seat = master.turn, master.awaited
    master.start_clock(0)
    master.submit(0, None, rq.RemovePlayerRequest(), 12)
    assert (master.turn, master.awaited, master.seconds_left(12)) == (turn, seat, 18)


def test_a_newcomer_who_stalls_holds_the_others_up_only_until_its_deadline():
    master = open_road(new_match(move_time=30))
    turn, seat = master.turn, master.awaited
    master.join(Seat("Zed", move_time=5), 0)
    with pytest.raises(RefusedError, match="That reply is for turn"):
        master.submit(seat, turn, rq.EndTurnRequest(), 0)
    master.start_clock(0)
    assert master.deadline(0) == 5
    master.tick(5)
    assert (master.awaited, master.state.trucks[3].reason) == (seat, "timeout")


def test_the_referee_charges_thought_in_real_time_but_not_a_pause():
    master = open_road(new_match(real_time=True))
    master.start_clock(0)
    master.pause(2.5)
    master.resume(100)
    master.start_clock(100)
    submit(master, rq.EndTurnRequest(), 101)
    assert master.state.clock == 3
