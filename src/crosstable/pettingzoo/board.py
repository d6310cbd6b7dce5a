"""The environment of a board game, whose observations are planes of its cells."""

from collections.abc import Iterable
from itertools import permutations
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstable.errors import CrosstableError
from crosstable.games.board import BLOCKED, EMPTY
from crosstable.games.description import has_own_marks
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.moves import SWAP, Move, is_word, read_move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import MARKS
from crosstable.pettingzoo.base import SAMPLED_POSITIONS, GameEnv

_FEATURES = ("other symbol", "recency", "second player", "to move", "moves left", "lead")


class BoardEnv(GameEnv):
    """The environment of a board game."""

    def __init__(self, game: Game, render_mode: str | None, moves: Iterable[Move] | None) -> None:
        found, symbols = _vocabulary(game)
        own_marks = has_own_marks(game)
        self._symbols = (symbols, MARKS[::-1] + symbols[2:] if own_marks else symbols)
        self.planes = (*(("own", "opponent") if own_marks else MARKS), *symbols[2:], *_FEATURES)
        self._shape = (game.board.layers * game.board.rows, game.board.columns, len(self.planes))
        super().__init__(game, render_mode, found if moves is None else _checked(moves), (0, 1, self._shape))
        self.position = game.start()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so the seed changes nothing."""
        self.position = self.game.start()
        self._ages = np.full(len(self.position.cells), np.inf)
        self._seat_agents()
        self._go_on(self.position.to_move, self.position.outcome)

    def _play(self, move: Move) -> None:
        before = self.position
        if move in before.legal_moves:
            self.position = before.play(move)
        else:
            forfeit = Outcome(1 - before.to_move, "illegal_move")
            self.position = before.replace(outcome=forfeit, legal_moves=())
        self._ages += 1
        self._ages[[old != new for old, new in zip(before.cells, self.position.cells, strict=True)]] = 1
        self._go_on(self.position.to_move, self.position.outcome)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat, position = self.possible_agents.index(agent), self.position
        to_move = seat == position.to_move and position.outcome is None
        symbols, scores = self._symbols[seat], position.scores()
        lead = scores[seat] - scores[1 - seat] if len(scores) == 2 else 0
        planes = np.zeros((len(position.cells), len(self.planes)), np.float32)
        columns = [symbols.index(symbol) if symbol in symbols else len(symbols) for symbol in position.cells]
        planes[range(len(columns)), columns] = 1
        planes[:, len(symbols) + 1] = 1 / self._ages
        moves_left = 1 if position.moves_left is None else position.moves_left / (self.game.max_moves or 1)
        planes[:, len(symbols) + 2 :] = (seat, to_move, min(moves_left, 1), (1 + lead / (1 + abs(lead))) / 2)
        mask = self._mask(position.legal_moves if to_move else ())
        return {"observation": planes.reshape(self._shape), "action_mask": mask}

    def _draw(self) -> str:
        return self.position.game.board.draw(self.position.cells)


def _checked(moves: Iterable[Move]) -> tuple[Move, ...]:
    read = {move: move if is_word(move) else read_move(move) for move in moves}
    if unreadable := [move for move, listed in read.items() if listed is None]:
        raise CrosstableError(
            f'{unreadable[0]!r} is not a move; a move looks like 4, "4:X", "3>4" or "pass".'
        )
    return tuple(dict.fromkeys(move for move in read.values() if move is not None))


def _vocabulary(game: Game) -> tuple[tuple[Move, ...], str]:
    """Every move of the kinds that the game has, and its symbols."""
    seen, symbols = _sample(game)
    cells = game.board.cells
    picks = range(len(game.board.column_cells)) if game.drops else cells
    moves: list[Move] = [*picks] if any(isinstance(move, int) for move in seen) else []
    keys = sorted({key.upper() for _, _, key in map(split_move, seen) if key})
    moves += [f"{pick}:{key}" for pick in picks for key in keys]
    if isinstance(game, DeclaredGame):
        if game.definition.then == "slide":
            moves += [f"{cell}>{target}" for cell in cells for target in game.slide_targets[cell]]
        moves += [SWAP] * game.definition.swap
    elif any(">" in str(move) for move in seen):
        moves += [f"{cell}>{target}" for cell, target in permutations(cells, 2)]
    moves += sorted(seen.difference(moves), key=str)  # Words, and numbers beyond the board.
    known = MARKS + EMPTY + BLOCKED
    return tuple(moves), known + "".join(sorted(symbols.difference(known)))


def _sample(game: Game) -> tuple[set[Move], set[str]]:
    """The moves and symbols of seeded random games. A declared game shows its kinds at the start."""
    position, random = game.start(), Random(0)
    moves, symbols = set(position.legal_moves), set(position.cells)
    for _ in range(0 if isinstance(game, DeclaredGame) else SAMPLED_POSITIONS):
        position = game.start() if position.outcome else position
        position = position.play(position.legal_moves[int(random.random() * len(position.legal_moves))])
        moves.update(position.legal_moves)
        symbols.update(position.cells)
    return moves, symbols


KIND = BoardEnv
