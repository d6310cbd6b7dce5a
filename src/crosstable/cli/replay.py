from pathlib import Path
from typing import Annotated, Any

import typer

from crosstable.cli.bots import with_output
from crosstable.cli.output import JsonOption, say, say_json, spare_stdout
from crosstable.errors import CrosstableError
from crosstable.games.board import Board
from crosstable.games.board_rules import Moved
from crosstable.games.registry import load_game
from crosstable.players.faults import faults_in
from crosstable.referee.record import Record

SaveWorldOption = Annotated[
    Path | None,
    typer.Option("--save-world", help="Save a world of Truckin' to play on from.", metavar="FILE"),
]
AtOption = Annotated[
    int | None, typer.Option(help="The tick or round for --save-world.  [default: 0]", metavar="TIME", min=0)
]


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as play --record saves it.")],
    verify: Annotated[bool, typer.Option("--verify", help="Judge the game again.")] = False,
    game: Annotated[str | None, typer.Option(help="The .py file of a coded variation, for --verify.")] = None,
    world_file: SaveWorldOption = None,
    at: AtOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a record move by move."""
    record = Record.load(file)
    check_world_options(world_file, at, has_world=not record.game.size)
    if verify:
        with spare_stdout(as_json):
            record.verify(load_game(game) if game else None)
    save_world(record, world_file, at)
    if as_json:
        say_json(summary(record) | {"verified": verify})
        return
    show(record, in_full=True)
    if verify:
        say("Verified: the referee rules the same on every move.")


def check_target(path: Path | None, what: str) -> None:
    if path is not None and (path.is_dir() or not path.parent.is_dir()):
        raise CrosstableError(f"Cannot save the {what} as {path}: name a file in a folder that exists.")


def check_world_options(path: Path | None, at: int | None, *, has_world: bool) -> None:
    check_target(path, "world")
    if path is None and at is not None:
        raise CrosstableError("--at says when to save the world, so it needs --save-world FILE.")
    if path is not None and not has_world:
        raise CrosstableError("Only a game of Truckin' has a world to save.")
    if path is not None and path.suffix.lower() != ".json":
        raise CrosstableError(f"Give the world a name that ends in .json, so that play knows it: not {path}.")


def save_world(record: Record, path: Path | None, at: int | None) -> None:
    if path is not None:
        from crosstable.cli import trucking

        trucking.save_world_at(record, at or 0, path)


def show(record: Record, *, in_full: bool) -> None:
    if not record.game.size:
        from crosstable.cli import trucking

        trucking.show(record, in_full=in_full)
        return
    board = Board(record.game.size)
    last_move = max((n for n, _, event in record.log if isinstance(event, Moved)), default=0)
    for n, event in with_output(record):
        say(event.narrate(record.players))
        if isinstance(event, Moved) and (in_full or n == last_move):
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
        "places": outcome and outcome.places,
        "scores": outcome and outcome.scores,
        "moves": record.moves,
        "faults": [fault._asdict() for fault in faults_in(record)],
        "output": [vars(each) for each in record.output],
    }
