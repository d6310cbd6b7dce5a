"""How long a server rests between opening tables."""

import pytest

from crosstable.server.hosting.pacer import CROWDED_TABLES, TABLES_AT_ONCE, Pacer


def test_a_classroom_never_waits():
    pacer = Pacer()
    pacer.note_opening(now=10, due=9, at_play=CROWDED_TABLES)
    assert pacer.rests_until <= 10


def test_a_crowded_server_that_keeps_up_opens_150_tables_a_second():
    """Tables that have waited only for the pacer are no sign of a busy server."""
    pacer, now = Pacer(), 10.0
    for _ in range(1500 // TABLES_AT_ONCE):
        pacer.note_opening(now, due=10, at_play=CROWDED_TABLES + 1)
        now = pacer.rests_until
    assert now == pytest.approx(20)


@pytest.mark.parametrize(("lateness", "rest"), [(0.01, 0.087), (0.05, 0.327), (30, 0.5)])
def test_a_server_that_wakes_late_rests_longer_but_never_stops_opening(lateness, rest):
    pacer = Pacer()
    pacer.note_opening(now=100, due=100 - lateness, at_play=500)
    assert pacer.rests_until - 100 == pytest.approx(rest, abs=0.001)
