"""A trial game for a variation that someone else coded, to catch its slips before anyone sits down."""

import json
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from crosstable.errors import VariationError
from crosstable.games.board_rules import BoardRules
from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES, check_size, require
from crosstable.games.moves import read_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position
from crosstable.games.source import describe_crash


def tried(game: object) -> Game:
    """The game itself, once it has been played through. Raises VariationError."""
    if not isinstance(game, Game):
        raise VariationError("A coded variation must set a variable game = Game(...).")
    try:
        _play_through(game)
    except VariationError:
        raise
    except (Exception, SystemExit) as error:
        raise VariationError(f"A trial game failed with {describe_crash(error)}.") from error
    return game


def sample_view(game: Game) -> dict[str, Any]:
    """The end of the trial game, which shows what the game looks like."""
    rules = BoardRules(game)
    with suppress(Exception, SystemExit):  # Code that passed its trial may still fail later.
        *_, last = _random_game(game)
        return rules.view(last) | {"outcome": last.outcome}
    return rules.view(game.start())


def _random_game(game: Game) -> Iterator[Position]:
    """Always the same one, cut off after MAX_MOVES."""
    position, random = game.start(), Random(0)
    yield position
    for _ in range(MAX_MOVES):
        if position.outcome is not None:
            return
        position = position.play(position.legal_moves[int(random.random() * len(position.legal_moves))])
        yield position


def _play_through(game: Game) -> None:
    texts = (game.name, game.title, game.rules)
    require(all(isinstance(text, str) for text in texts), "The name, title and rules must be strings.")
    require(type(game.version) is int, "The version must be a whole number.")
    check_size(game.board.size)
    rules = BoardRules(game)
    require(game.start().legal_moves, "The first player has no legal move.")
    for position in _random_game(game):
        hash(position)
        json.dumps(rules.view(position))
        require(len(position.cells) == len(game.board.cells), "cells must keep one character a cell.")
        if position.outcome is not None:
            require(isinstance(position.outcome, Outcome), "judge must return an Outcome or None.")
            return
        for move in position.legal_moves:
            if read_move(str(move)) != move:
                raise VariationError(f'moves gave {move!r:.40}; a move looks like 4, "4:X" or "3>4".')
    raise VariationError(f"A trial game had not ended after {MAX_MOVES:,} moves: set max_moves.")
