"""Trouble at one table stays at that table."""

from tests.faults.games import play_on, two_people, view_after
from tests.support.faults import FRAGILE, failing_writes, install
from tests.support.sockets import FIRST_WINS


def test_a_coded_variation_that_raises_ends_its_own_game_and_the_others_play_on(process):
    install(process, "fragile.py", FRAGILE.format(method="after"))
    (ada, bob), others = two_people(process, "fragile"), two_people(process)
    play_on(ada, bob, "4")
    bob.expect("your_turn", turn=2)
    install(process, "broken", "")
    bob.request("0", 2).expect("refused", reason="server_error")
    assert view_after(ada, event=3)["outcome"]["reason"] == "cancelled"
    assert play_on(*others, FIRST_WINS)["outcome"]["reason"] == "line"


def test_a_table_whose_moves_the_store_rejects_holds_up_no_other(process):
    (ada, bob), others = two_people(process), two_people(process)
    with failing_writes(process, "match_events", when=f"NEW.match_id = '{ada.match}'"):
        ada.request("4", 1).expect("refused", reason="store_failed")
        assert play_on(*others, FIRST_WINS)["outcome"]["reason"] == "line"
    ada.expect("your_turn", turn=1)
    assert play_on(ada, bob, "4")["state"] == "....x...."
