"""What release 1.0.0 played of a league is not played again.

These lines are as it wrote them. The frozen journal's keys are of a build before it.
"""

from pathlib import Path

import pytest

from crosstable import Limits
from tests.league.leagues import in_process

HEADER = '{"format": "crosstable-league", "version": 1}\n'
ADA = """from crosstable import Player
class A(Player):
    def ask_move(self, state, legal_moves): return legal_moves[0]
"""
PAIRING = """{"key":"9a881d34680dff8e","rounds":[[[2,1],[2,1]]],"scores":[0.0,2.0],\
"repeated":"84a951f2f1fc619a","faults":[],"idle":[]}"""
HEAT = """{"key":"d6ebb3f0e3055b81","rounds":[[[1,2],[1,2]]],"scores":[39960.0,19837.0],\
"repeated":null,"faults":[],"idle":[]}"""


@pytest.mark.parametrize(
    ("line", "league", "options", "winner"),
    [
        (PAIRING, ["classic", "ada.py", "random"], {"games": 2, "opening_moves": 2}, "random"),
        (HEAT, ["truckin", "peddler", "traveler"], {"boards": 1, "settings": {"duration": 5}}, "peddler"),
    ],
    ids=["pairing", "heat"],
)
def test_a_finished_sitting_is_kept(tmp_path, monkeypatch, line, league, options, winner):
    monkeypatch.chdir(tmp_path)
    Path("ada.py").write_bytes(ADA.encode())
    Path("out").mkdir()
    Path("out", "league-results.jsonl").write_text(HEADER + line)
    report, played = in_process(*league, limits=Limits(start_time=60), **options)
    assert (played, report.standings[0].name, report.standings[0].won) == (0, winner, 2)
