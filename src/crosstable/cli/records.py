"""Showing the record of a game."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from crosstable.cli.output import say
from crosstable.games.board import Board
from crosstable.games.board_rules import Moved
from crosstable.players.faults import faults_in
from crosstable.referee.events import Entry
from crosstable.referee.record import Record


def show(record: Record, *, in_full: bool) -> None:
    """In full, it has the board after every move, or all of Truckin's story."""
    if record.game.size:
        _show_board_game(record, in_full)
        return
    from crosstable.cli.trucking import show_standings

    for _, _, event in _with_output(record) if in_full else (record.log[0], record.log[-1]):
        if not event.routine:
            say(event.narrate(record.players))
    show_standings(record)


def show_result(record: Record) -> None:
    """Of a finished game, in a few lines."""
    if not record.game.size:
        show(record, in_full=False)
        return
    assert record.outcome is not None
    names = record.players
    say(f"{' against '.join(names)} at {record.game.name}. {record.outcome.describe(names)}")
    for fault in faults_in(record):
        if fault.detail:
            say(f"  {fault.detail}")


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


def _show_board_game(record: Record, in_full: bool) -> None:
    board = Board(record.game.size)
    last_move = max((n for n, _, event in record.log if isinstance(event, Moved)), default=0)
    for n, _, event in _with_output(record):
        say(event.narrate(record.players))
        if isinstance(event, Moved) and (in_full or n == last_move):
            say(f"\n{board.draw(event.state)}\n")


def _with_output(record: Record) -> Iterator[Entry]:
    """Each entry, after printing what the bots printed on the way to it."""
    waiting = deque(sorted(record.output, key=lambda output: output.n))
    for entry in record.log:
        while waiting and waiting[0].n == entry.n:
            say(waiting.popleft().labelled(record.players))
        yield entry
