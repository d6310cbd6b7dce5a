"""The one engine behind every declared variation."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from typing import Self, cast

from crosstable.games.board import EMPTY, Line
from crosstable.games.game import Game, GameSpec
from crosstable.games.grid.definition import Definition
from crosstable.games.grid.rules_text import rules_text
from crosstable.games.moves import Move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position


class DeclaredGame(Game):
    def __init__(self, name: str, definition: Definition) -> None:
        super().__init__(
            name,
            VanishingPosition if definition.then == "vanish" else DeclaredPosition,
            title=definition.title,
            rules=definition.rules or rules_text(definition),
            max_moves=definition.max_moves,
            drops=definition.gravity,
        )
        self.definition = definition
        self.board = definition.board()
        digest = sha256(repr(sorted(definition.parameters().items())).encode()).hexdigest()
        self.key = f"{name}#{digest[:8]}"

    @cached_property
    def spec(self) -> GameSpec:
        return GameSpec(self.name, self.version, self.board.size, self.definition.written())

    @property
    def slide_targets(self) -> tuple[Line, ...]:
        return self.board.next_along_lines if self.definition.steps == "lines" else self.board.beside


def has_few_positions(game: Game) -> bool:
    """True promises also that the cells, the mover and the moves left are the whole of a position."""
    return isinstance(game, DeclaredGame) and len(game.board.cells) <= 9 and game.definition.then != "vanish"


class DeclaredPosition(Position):
    @property
    def definition(self) -> Definition:
        return cast(DeclaredGame, self.game).definition

    def moves(self) -> Iterable[Move]:
        definition, cells = self.definition, self.cells
        if definition.then == "slide" and cells.count(self.mark) == definition.marks:
            return self._slides()
        if definition.gravity:
            targets = [
                n for n, column in enumerate(self.game.board.column_cells) if cells[column[0]] == EMPTY
            ]
        else:
            targets = self.empty_cells()
        if definition.symbols == "either":
            return [f"{target}:{key}" for target in targets for key in "OX"]
        return targets

    def after(self, move: Move) -> Self:
        definition = self.definition
        cell, target, symbol = split_move(move)
        if target is not None:
            return super().after(move)
        if definition.gravity:
            cell = self._landing_cell(cell)
        return self.put(cell, symbol or ("x" if definition.symbols == "shared" else self.mark))

    def judge(self, mover: int) -> Outcome | None:
        line = self.completed_line()
        if line is None:
            return None
        if self.definition.on_line == "mover-loses":
            return Outcome(1 - mover, "losing_line", line)
        return Outcome(0 if self.definition.on_line == "first-wins" else mover, "line", line)

    def judge_stuck(self) -> Outcome:
        winners = {"draw": None, "stuck-loses": 1 - self.to_move, "second-wins": 1}
        return Outcome(winners[self.definition.on_no_move], super().judge_stuck().reason)

    def _slides(self) -> list[Move]:
        targets, mark = cast(DeclaredGame, self.game).slide_targets, self.mark
        own = (cell for cell, symbol in enumerate(self.cells) if symbol == mark)
        return [f"{cell}>{target}" for cell in own for target in targets[cell] if self.cells[target] == EMPTY]

    def _landing_cell(self, column: int) -> int:
        landing, *below = self.game.board.column_cells[column]
        for cell in below:
            if self.cells[cell] != EMPTY:
                break
            landing = cell
        return landing


class VanishingPosition(DeclaredPosition):
    # Each player's cells, oldest first.
    placed: tuple[Line, Line] = ((), ())

    def after(self, move: Move) -> Self:
        position, own = self, (*self.placed[self.to_move], int(move))
        if len(own) - 1 == self.definition.marks:
            position, own = self.put(own[0], EMPTY, to_move=self.to_move), own[1:]
        placed = (self.placed[0], own) if self.to_move else (own, self.placed[1])
        return position.put(int(move), self.mark, placed=placed)

    def faded_cells(self) -> Iterable[int]:
        return [own[0] for own in self.placed if len(own) == self.definition.marks and not self.outcome]
