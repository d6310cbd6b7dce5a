"""Keeping classmates out of a student's feedback."""

import json

import pytest

from crosstable import Player, play
from crosstable.class_lists.identity import Identity
from crosstable.feedback.redaction import NameRedactor, anonymous
from crosstable.grading.marks import SeatedGame
from crosstable.referee.output import Output
from crosstable.referee.record import Record
from crosstable.replays.making import replay_of, restore
from crosstable.truckin import Trucker, Truckin

READER = Identity("Mary Ann Lee", "s1234567")
CLASS = [READER, Identity("Ann Lee", "12"), Identity("José O'Neil", "s7654321", "joneil"), Identity("Max")]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("thanks, ANN LEE!", "thanks, [a classmate]!"),
        ("Lee, Ann wins", "[a classmate] wins"),
        ("oneiljose_4411_bot.py", "[a classmate]_4411_bot.py"),
        ("jose_o_neil.py, by S7654321 (joneil)", "[a classmate].py, by [a classmate] ([a classmate])"),
        ("Jose\u0301 O'Neil", "[a classmate]"),
        ("Max = max(a) on line 12", "[a classmate] = max(a) on line 12"),
        ("Mary Ann Lee, s1234567, Ann Leeson", "Mary Ann Lee, s1234567, Ann Leeson"),
    ],
)
def test_a_classmate_is_found_however_written(written, shown):
    assert NameRedactor(CLASS).redact(written, READER) == shown


class Tells(Player):
    name = "Secret Name"

    def ask_move(self, state, legal_moves):
        return "secret move"


class Drives(Trucker):
    name = "Secret Name"

    def take_turn(self):
        if self.world.clock > 8:
            self.leave("secret reason")
        self.move("secret stop")
        raise ValueError("secret error")


@pytest.mark.parametrize(
    ("game", "rival", "own"),
    [("classic", Tells, "random"), ("pig", Tells, "random"), (Truckin(duration=20), Drives, "peddler")],
)
def test_nothing_that_a_rival_chose_to_write_is_in_a_replay(game, rival, own):
    record = Record(play(game, [rival(), own], seed=1).log, [Output(2, 0, "secret print")])
    told = ["Secret Name", *(f"secret {each}" for each in ("move", "stop", "error", "reason", "print"))]
    assert sum(each in record.to_json() for each in told) >= 3
    kept = anonymous(SeatedGame(record, 1), [], str)
    everything = kept.to_json() + json.dumps(replay_of(restore(kept, None)), default=vars)
    assert [each for each in told if each in everything] == []
    assert kept.players == ["Rival 1", "Your bot"]
