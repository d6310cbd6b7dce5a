"""The manual's pages on the Python library."""

import re

import crosstable
from crosstable import Game, Learner, Limits, LocalMatch, Player, Region, search, truckin
from tests.test_examples import page


def test_whatever_looks_public_is_in_the_manual():
    game, match = Game("plain", rules="Classic."), LocalMatch("classic", ["random", "random"])
    record = match.play_out()
    objects = [game, game.start(), record, record.outcome, match, Region(()), Limits(), Player(), Learner()]
    objects += [truckin.Truckin(), search.Solution()]
    names = {name for each in objects for name in dir(each) if not name.startswith("_")}
    names.update(crosstable.__all__, search.__all__, truckin.__all__)
    quoted = re.findall(r"`[^`\n]+`", page("python") + page("players") + page("search"))
    assert names - set(re.findall(r"\w+", " ".join(quoted))) == set()
