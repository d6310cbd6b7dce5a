"""Showing a board game."""

from crosstable.cli.kinds import Display, with_output
from crosstable.cli.output import say
from crosstable.games.base import BaseGame
from crosstable.games.board import Board
from crosstable.games.board_rules import Moved
from crosstable.games.game import Game
from crosstable.referee.record import Record


class BoardDisplay(Display):
    """The terminal's output for board games."""

    def show_game(self, game: Game, typed: str) -> None:
        start = game.start()
        say(f"{game.board.draw(start.cells, numbered=True)}\n")
        say(f"A first move is written like this: {start.legal_moves[0]}{' (a column)' if game.drops else ''}")

    def show_record(self, record: Record, game: BaseGame | None, *, in_full: bool) -> None:
        board = Board.shaped_like(record.game)
        last_move = max((n for n, _, event in record.log if isinstance(event, Moved)), default=0)
        cause, losing = _turning_point(record, game) if in_full else ("", None)
        for n, _, event in with_output(record):
            say(event.narrate(record.players) + " <- the losing move" * (n == losing))
            if isinstance(event, Moved) and (in_full or n == last_move):
                say(f"\n{board.draw(event.state)}\n")
        if cause:
            say(cause)

    def surface(self, game: Game) -> str:
        return " x ".join(map(str, game.board.size)) + " hex" * (game.board.grid == "hex")


def _turning_point(record: Record, game: BaseGame | None) -> tuple[str, int | None]:
    """A sentence, and the number of the losing move's event."""
    from crosstable.analysis.review import Mistake, review_record

    cause = review_record(record, game)
    moves = [n for n, _, event in record.log if isinstance(event, Moved)]
    losing = moves[cause.index] if isinstance(cause, Mistake) else None
    return cause.describe(record.players) if cause else "", losing


KIND = BoardDisplay()
