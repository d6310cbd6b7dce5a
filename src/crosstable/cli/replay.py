from pathlib import Path
from typing import Annotated, Any

import typer

from crosstable.cli.output import JsonOption, say, say_json, spare_stdout
from crosstable.games.board import Board
from crosstable.games.board_rules import Moved
from crosstable.games.registry import load_game
from crosstable.referee.record import Record


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as play --record saves it.")],
    verify: Annotated[bool, typer.Option("--verify", help="Judge the game again.")] = False,
    game: Annotated[str | None, typer.Option(help="The .py file of a coded variation, for --verify.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a record move by move."""
    record = Record.load(file)
    if verify:
        with spare_stdout(as_json):
            record.verify(load_game(game) if game else None)
    if as_json:
        say_json(summary(record) | {"verified": verify})
        return
    show(record, every_board=True)
    if verify:
        say("Verified: the referee rules the same on every move.")


def show(record: Record, *, every_board: bool) -> None:
    board = Board(record.game.size)
    last_move = max((n for n, _, event in record.log if isinstance(event, Moved)), default=0)
    for n, _, event in record.log:
        say(event.narrate(record.players))
        if isinstance(event, Moved) and (every_board or n == last_move):
            say(f"\n{board.draw(event.state)}\n")


def summary(record: Record) -> dict[str, Any]:
    outcome = record.outcome
    return {
        "game": record.game.name,
        "players": record.players,
        "seed": record.started.seed,
        "winner": outcome and outcome.winner,
        "reason": outcome and outcome.reason,
        "line": outcome and outcome.line,
        "moves": record.moves,
    }
