"""Showing a `State` game."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from crosstable.cli.kinds import Display, with_output
from crosstable.cli.output import say, say_table
from crosstable.games.base import BaseGame
from crosstable.games.rules import WHOLE, Rules
from crosstable.games.state.events import Step
from crosstable.players.drawing import draw_view
from crosstable.referee.match import Match
from crosstable.referee.record import Record, rules_of
from crosstable.referee.rulebook import rules_without_code


class StateDisplay(Display):
    """The terminal's output for `State` games."""

    def show_game(self, game: BaseGame, typed: str) -> None:
        say(f"Try it with: crosstable play {typed} human{' random' * (game.seats[0] - 1)}")

    def show_record(self, record: Record, game: BaseGame | None, *, in_full: bool) -> None:
        steps = [(n, event) for n, _, event in record.log if isinstance(event, Step)]
        # Chance's draws come in runs, and one picture after the last of them is enough.
        drawn = {n for n, event in steps if event.state["to_move"] != "chance"} if in_full else set()
        pictures = _pictures(record, game, drawn | {n for n, _ in steps[-1:]})
        for n, _, event in with_output(record):
            if not event.routine:
                say(event.narrate(record.players))
            if n in pictures:
                say(f"\n{pictures[n]}\n")
        if outcome := record.outcome:
            rows = zip(
                outcome.places, record.players, (f"{each:.10g}" for each in outcome.scores), strict=True
            )
            say()
            say_table(["Place", "Player", "Score"], sorted(rows))


def _pictures(record: Record, game: BaseGame | None, wanted: Collection[int]) -> dict[int, str]:
    """The game's own, unless its code is not here, fails, or makes something else of the log."""
    with suppress(Exception):
        return _drawn_by(rules_of(record, game), record, wanted)
    return _drawn_by(rules_without_code(record.started), record, wanted)


def _drawn_by(rules: Rules[Any], record: Record, wanted: Collection[int]) -> dict[int, str]:
    match, pictures = Match(rules, record.started), {}
    for entry in record.log[1:]:
        match.apply(entry)
        if entry.n in wanted:
            if not rules.agrees_with_log(match.state):
                raise ValueError(entry.n)
            pictures[entry.n] = draw_view(match.view(WHOLE), record.players)
    return pictures


KIND = StateDisplay()
