"""A record, a saved world or a variation file is either usable or refused in a sentence."""

import json
import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosstable import CrosstableError, LocalMatch, Record, play
from crosstable.cli.records import show, summary
from crosstable.games import registry
from crosstable.games.board_rules import BoardRules
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.editing import SIDES, edited, form_of
from crosstable.games.grid.validation import declare, key_of, parse_toml, read_toml, toml_values
from crosstable.games.grid.writing import to_toml, with_format
from crosstable.games.kinds import describe_game
from crosstable.games.truckin import saves, view
from crosstable.truckin import Truckin
from tests.security.fuzzing import spoilt, trying, values

SOURCES = [source for name in registry.game_names() if (source := registry.shipped_source(name))]


@cache
def record_of(game):
    if game == "truckin":
        return play(Truckin(board="ColorTruckin", duration=40), ["peddler", "highroller"], seed=1)
    return play(game, ["random", "random"], seed=1)


@pytest.mark.parametrize("game", ["slide", "sos", "truckin"])
@trying(60)
@given(data=st.data())
def test_a_record_is_refused_or_can_be_shown_and_judged(tmp_path, game, data):
    path = tmp_path / "record.json"
    path.write_text(json.dumps(data.draw(spoilt(json.loads(record_of(game).to_json())))))
    with suppress(CrosstableError):
        record = Record.load(path)
        show(record, in_full=True)
        assert summary(record)["players"]
        record.verify()
        assert record.outcome


@trying(60)
@given(data=st.data())
def test_a_saved_world_is_refused_or_can_be_played_on(data):
    document = saves.to_document(list(record_of("truckin").states())[12])
    with suppress(CrosstableError):
        world = saves.from_document(data.draw(spoilt(document)))
        assert saves.from_document(json.loads(saves.to_json(world).encode())) == world
        json.dumps([view.describe(world), view.view(world)], allow_nan=False)
        match = LocalMatch(Truckin.from_world(world), ["peddler", "highroller"], seed=1)
        for _ in range(5):
            if match.world.phase != "over":
                match.play_turn()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"marks": 10**400}, "past the limit"),
        ({"blocked": [16**5000]}, "past the limit"),
        ({"marks": "9" * 400, "then": "vanish"}, "at most 512"),
        ({"title": "\ud800"}, "not valid Unicode"),
    ],
)
def test_a_value_that_could_not_be_written_out_is_refused(changes, cause):
    with pytest.raises(CrosstableError, match=cause):
        declare("mine", changes)


def test_a_record_with_a_huge_count_can_be_shown():
    events = json.loads(record_of("sos").to_json())["events"]
    events[0]["opening"] = 10**400
    record = Record.from_events(events)
    assert f"{10**400} moves" in record.started.narrate(record.players)


@st.composite
def variation_files(draw):
    source = draw(st.sampled_from(SOURCES))
    if draw(st.booleans()):
        start = draw(st.integers(0, len(source)))
        junk = draw(
            st.text(max_size=4) | st.sampled_from(["9" * 5000, "1979-05-27", "nan", "\\u0000", "[[x]]"])
        )
        return source[:start] + junk + source[start + draw(st.integers(0, 4)) :]
    more = st.dictionaries(st.sampled_from(sorted(vars(Definition()))), values, max_size=1)
    return draw(spoilt(read_toml(source) | draw(more), least=0))


@trying(200)
@given(variation_files())
def test_a_variation_is_refused_or_can_be_described_and_played_to_an_end(written):
    with suppress(CrosstableError):
        game = parse_toml("mine", with_format(written if isinstance(written, str) else to_toml(written)))
        position, lots = game.start(), random.Random(1)
        assert json.dumps(
            [describe_game(game), BoardRules(game).view(position)], default=vars, allow_nan=False
        )
        for _ in range(2000):
            if position.outcome:
                break
            position = position.play(lots.choice(position.legal_moves))
        assert position.outcome


@trying(200)
@given(
    variation_files(),
    st.sampled_from([*SIDES, "cell", "title", "k", "then", "gravity"]),
    st.none() | st.booleans() | st.integers() | st.sampled_from([2.5, 1e300, 10**4299]) | st.text(max_size=4),
)
def test_an_edit_is_refused_or_changes_only_its_own_keys(written, field, value):
    own = {"size", "blocked", "extra_lines"} if field in (*SIDES, "cell") else {field}

    def others(text):
        return repr({key: each for key, each in toml_values(text).items() if key_of(key) not in own})

    with suppress(CrosstableError):
        before = written if isinstance(written, str) else to_toml(written)
        after, _ = edited(before, field, value)
        assert json.dumps(form_of(after), allow_nan=False)
        assert others(after) == others(before)
