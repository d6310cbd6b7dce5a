"""Whole runs with departures, returns and latecomers, checked after every pairing."""

from collections import Counter
from itertools import combinations
from math import ceil, log2
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from crosstable.referee.codec import decode
from crosstable.tournaments.decisions import roll_call
from crosstable.tournaments.document import read_export
from crosstable.tournaments.events import RUN_EVENTS, Closed, Left
from crosstable.tournaments.formats import from_log
from crosstable.tournaments.results import score_sheets
from crosstable.tournaments.run import LEAVING
from tests.tournaments import judge
from tests.tournaments.host import Host, entrants

VARIATIONS = ("classic", "misere", "slide", "wild")


@pytest.mark.parametrize("preset", ["t4", "club"])
@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(
    extra=st.integers(0, 14),
    rounds=st.none() | st.integers(1, 9),
    variations=st.integers(1, 4),
    dead_end=st.sampled_from(["rematch", "finish"]),
    bye_points=st.sampled_from([1, 0.5, 0]),
    leaving=st.sampled_from([0, 0.1, 0.3, 0.6]),
    seed=st.integers(0, 2**32),
)
def test_a_run_holds_the_invariants(preset, extra, rounds, variations, dead_end, bye_points, leaving, seed):
    random, club = Random(seed), preset == "club"
    count = extra + (2 if club else 16)
    everyone = entrants(count + 3)
    rules = {"rounds": rounds, "dead_end": dead_end, "bye_points": bye_points}
    host = Host(everyone[:count], seed, preset=preset, variations=VARIATIONS[:variations], **rules)
    run = host.run
    field = count if club else count - count % 2
    assert (len(run.entrants), run.drawn.not_selected is None) == (field, field == count)
    planned = rounds or ceil(log2(field))
    expected = set(run.entrants.values())
    while True:
        assert {run.entrants[player] for player in run.active} == expected
        sheets = score_sheets(run.active, run.results())
        event = host.pair()
        if isinstance(event, Closed):
            break
        rematches = check_pairing(event, sheets, limit_sides=not club)
        assert rematches == sum(table.is_rematch for table in host.tables)
        assert not rematches or (dead_end == "rematch" and len(sheets) < 2 * len(run.rounds) + 1)
        check_variations(run, host.games)
        for table in host.tables:
            expected -= {run.entrants[player] for player in play_table(host, table, random, leaving)}
        if run.active and random.random() < leaving:
            host.post(Left(random.choice(run.active), "exited"))
            expected.remove(run.entrants[host.log[-1].player])
        present = [each for each in everyone if random.random() < 0.8]
        host.post(*roll_call(run, present))
        if club:
            expected = set(present) if len(present) > 1 else expected | set(present)
    assert (len(run.rounds) == planned) == (not event.note)
    assert len(run.rounds) <= planned
    if event.note and len(sheets) > 1:
        assert dead_end == "finish"
        assert judge.best_cost(sheets, limit_sides=False)[0] > 0
    check_what_is_derived(host)


def check_pairing(paired, sheets, limit_sides):
    """Returns the number of rematches."""
    pairs = [(table.first, table.second) for table in paired.tables]
    assert sorted([*sum(pairs, ()), *filter(None, [paired.bye])]) == sorted(sheets)
    if paired.bye:
        assert judge.byes(sheets[paired.bye]) == min(map(judge.byes, sheets.values()))
    cost = judge.cost_of(pairs, paired.bye, sheets, limit_sides)
    if len(sheets) <= 12:
        assert cost == judge.best_cost(sheets, limit_sides)
    elif len(next(iter(sheets.values()))) <= 4:
        assert not cost[2], "a field this large has no need to break the limits on sides"
    return cost[0]


def check_variations(run, games):
    *earlier, now = run.rounds
    tables = Counter(table.draw.variation for table in now.tables)
    assert max(tables[name] for name in games) - min(tables[name] for name in games) <= 1
    had = Counter(
        (player, table.draw.variation) for each in earlier for player, table in each.table_of.items()
    )

    def repeats(table, host_table):
        return sum(had[player, host_table.draw.variation] ** 2 for player in table.seated(1))

    for a, b in combinations(now.tables, 2):
        assert repeats(a, a) + repeats(b, b) <= repeats(a, b) + repeats(b, a)


def play_table(host, table, random, leaving):
    """Returns those who left."""
    moved = set()
    while table.number in host.run.rounds[-1].unfinished:
        seated = table.seated(len(table.games) + 1)
        loser, moves = random.choice(seated), random.randrange(3)
        moved |= set(seated[:moves])
        if random.random() < leaving:
            host.play(table, loser, random.choice(LEAVING), moves)
            line = score_sheets([loser], host.run.results())[loser][-1]
            assert line.mark == ("loss" if loser in moved else "forfeit_loss")
            return [loser]
        if table.draw.variation == "classic" and random.random() < 0.5:
            host.play(table)
            moved |= set(seated)
        else:
            host.play(table, loser, random.choice(["resigned", "timeout", "illegal_move"]), moves)
    assert len(table.games) == host.run.settings.games_per_round
    return []


def check_what_is_derived(host):
    run, exported = host.run, host.export()
    assert [each.figures() for each in read_export(exported).standings] == exported["standings"]
    assert all(run.points(each.player) == each.points for each in run.standings())
    stored = [to_jsonable_python({"type": event.type, **vars(event)}) for event in host.log]
    assert from_log(decode(each, RUN_EVENTS) for each in stored).standings() == run.standings()
