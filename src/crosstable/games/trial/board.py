"""The trial of a game that is written as a `Position`."""

import json
import re

from crosstable.errors import VariationError
from crosstable.games.description import has_own_marks
from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES, check_size, require
from crosstable.games.moves import is_word, read_move
from crosstable.games.position import Position, view_of
from crosstable.games.trial import Trial, check_words


class BoardTrial(Trial):
    """The test of a `Position` subclass."""

    game: Game

    def run(self, twin: Game) -> None:
        check_size(self.game.board.size)
        require(self.game.start().legal_moves, "The first player has no legal move.")
        self.play(twin, 0)
        has_own_marks(self.game)  # Now, and not later on a server's event loop.

    def check(self, position: Position, number: int) -> None:
        require(number <= MAX_MOVES, f"A trial game had not ended after {MAX_MOVES:,} moves: set max_moves.")
        hash(position)
        json.dumps(view_of(position))
        require(len(position.cells) == len(self.game.board.cells), "cells must keep one character a cell.")
        require(position.to_move in (0, 1) or position.outcome, "to_move must be seat 0 or seat 1.")
        for move in position.legal_moves:
            if read_move(str(move)) != move and not is_word(move):
                raise VariationError(f'moves gave {move!r:.40}; a move looks like 4, "4:X", "3>4" or "pass".')
        check_words(position.legal_moves)

    def facts(self, position: Position) -> object:
        key = re.sub(r" at 0x\w+", "", position.key)  # An attribute may be any hashable object.
        return key, view_of(position), position.outcome and vars(position.outcome)


KIND = BoardTrial
