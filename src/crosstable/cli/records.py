"""Showing the record of a game."""

from typing import Any

from crosstable.cli.kinds import display_for
from crosstable.games.base import BaseGame
from crosstable.players.faults import faults_in
from crosstable.referee.record import Record


def show(record: Record, game: BaseGame | None = None, *, in_full: bool) -> None:
    """In full, it has a picture after every move, or the whole of a long story."""
    display_for(record.game).show_record(record, game, in_full=in_full)


def show_result(record: Record) -> None:
    display_for(record.game).show_result(record)


def summary(record: Record) -> dict[str, Any]:
    outcome = record.outcome
    return {
        "game": record.game.name,
        "players": record.players,
        "seed": record.started.seed,
        "winner": outcome and outcome.winner,
        "reason": outcome and outcome.reason,
        "line": outcome and outcome.line,
        "places": outcome and outcome.places,
        "scores": outcome and outcome.scores,
        "moves": record.moves,
        "faults": [fault._asdict() for fault in faults_in(record)],
        "output": [vars(each) for each in record.output],
    }
