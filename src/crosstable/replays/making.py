"""From a record to the plain data that a page replays."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.referee.events import Entry
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for, rules_without_code
from crosstable.referee.verification import start_of
from crosstable.replays.kinds import replayer_for
from crosstable.text import printable

_MOST_PRINTED_A_STEP = 2_000


def replay_of(finished: Match[Any]) -> dict[str, Any]:
    """The game's description and a frame for each step, with nothing hidden. This runs the game's code."""
    frames = replayer_for(finished.started.game).frames(finished)
    return {"game": finished.rules.describe(), "frames": [*frames]}


def replay_from(record: Record, game: BaseGame) -> tuple[Match[Any], dict[str, Any]]:
    """The match and its replay: by the game's code, or from the log alone if that fails."""
    from pydantic_core import to_json  # As in `restore`.

    match = restore(record, game)
    with suppress(Exception, SystemExit):  # A game's pictures can fail where its moves do not.
        to_json(replay := replay_of(match), serialize_unknown=True)
        return match, replay
    return (match := without_code(record.log)), replay_of(match)


def add_prints(frames: list[dict[str, Any]], record: Record) -> None:
    """Each goes with the step that it led to."""
    ends = [frame["n"] for frame in frames]
    for each in record.output:
        frame = frames[min(bisect_left(ends, each.n), len(frames) - 1)]
        printed = frame.get("printed", "") + printable(each.printed)
        if len(printed) > _MOST_PRINTED_A_STEP:
            printed = "[...]" + printed[-_MOST_PRINTED_A_STEP:]
        frame["printed"] = printed


def without_code(log: Sequence[Entry]) -> Match[Any]:
    """The match as far as its log shows it. While it is unfinished, that tells nobody what may be secret."""
    return Match.from_log(rules_without_code(start_of(log)), log)


def restore(record: Record, game: BaseGame | None) -> Match[Any]:
    """This runs the game's code."""
    from pydantic_core import to_json  # A browser does not have it, and needs the rest of this module.

    with suppress(Exception, SystemExit):  # An outsider's code can fail in any way.
        if rules := rules_for(record.started, lambda spec: game and game.matching(spec)):
            match = Match.from_log(rules, record.log)
            to_json(match.view())
            if replayer_for(record.game).agrees_with_log(match):
                return match
    return without_code(record.log)
