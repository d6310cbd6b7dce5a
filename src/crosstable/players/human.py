"""A person at the terminal."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from crosstable.errors import IllegalMoveError
from crosstable.games.board import EMPTY
from crosstable.games.description import picks_of
from crosstable.games.game import Game
from crosstable.games.moves import Move, choose_move, split_move
from crosstable.players.drawing import draw_view, move_called
from crosstable.players.player import RESIGN, Player


class HumanPlayer(Player):
    """A person at the terminal. Asks again after a typo, so that no illegal move is ever made."""

    name = "human"

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        # It raises EOFError where no answer will come. A networked game brings one that it can interrupt.
        self.read_line: Callable[[str], str] = input

    def tell_start_game(self, other_name: str, mark: str) -> None:
        super().tell_start_game(other_name, mark)
        if game := self._crosstable_seating.game:
            self.say("%s", game.rules)

    def tell_move(self, other_name: str, move: Any, new_state: Any) -> None:
        if isinstance(new_state, str):  # The board is drawn when it is their turn.
            self.say("%s played %s.", other_name, move)
        else:
            super().tell_move(other_name, move, new_state)

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        if view := self._view_with_picture:
            self._say_picture(view)
        elif position := self._crosstable_seating.position:
            self.say("\n%s", position.game.board.draw(position.cells))
            self._say_standing()
        super().tell_winner(winner_name, positions)

    def stop(self) -> None:
        pass

    def ask_move(self, state: Any, legal_moves: tuple[Move, ...]) -> Move:
        choices = " ".join(map(str, legal_moves))
        if view := self._view_with_picture:
            self._say_picture(view)
        else:
            self.say("\n%s", self._picture(state))
            self._say_standing()
        if view or _cells_are_restricted(state, legal_moves, self._crosstable_seating.game):
            self.say("Choose from: %s", choices)
        while True:
            try:
                typed = self.read_line(f"Your move (such as {legal_moves[0]}, or resign): ").strip()
            except EOFError:
                return RESIGN
            with suppress(IllegalMoveError):
                return choose_move(typed, legal_moves)
            if typed.lower() == RESIGN:
                return RESIGN
            if (move := move_called(typed, view) if view else _meant(typed, legal_moves)) is not None:
                return move
            self.say("%r is not a legal move. Choose from: %s", typed, choices)

    @property
    def _view_with_picture(self) -> Mapping[str, Any] | None:
        view = self._crosstable_seating.view
        return view if view and "picture" in view else None

    def _say_picture(self, view: Mapping[str, Any]) -> None:
        self.say("\n%s", draw_view(view, [seat["name"] for seat in view["seats"]]))

    def _say_standing(self) -> None:
        """What a coded variation shows beside its cells."""
        position = self._crosstable_seating.position
        if position is None:
            return
        if scores := position.scores():
            self.say("Score: first player %s, second player %s.", *scores)
        for region in position.regions():
            if region.mark:
                first, last = min(region.cells), max(region.cells)
                self.say("%s owns the block from %s to %s.", region.mark.upper(), first, last)

    def _picture(self, state: str) -> str:
        game, board = self._crosstable_seating.game, self._crosstable_seating.board
        if game is None or not game.drops:
            return board.draw(state, numbered=True)
        picks = picks_of(game)
        width = len(str(max(picks)))
        heading = board.lay_out([str(pick) for pick in picks]).splitlines()[0]
        return f"{heading}\n{board.lay_out([symbol.upper().rjust(width) for symbol in state])}"


def _cells_are_restricted(state: str, legal_moves: tuple[Move, ...], game: Game | None) -> bool:
    empty = {cell for cell, symbol in enumerate(state) if symbol == EMPTY}
    return not (game and game.drops) and {split_move(move)[0] for move in legal_moves} != empty


def _meant(typed: str, legal_moves: tuple[Move, ...]) -> Move | None:
    """The legal move that was typed, whatever separates its parts: `3 4`, `3-4` and `4x` all serve."""
    parts = re.fullmatch(r"([0-9]+)(?:[\s,:>-]+([0-9]+)|[\s,:>-]*([a-z]))", typed.lower())
    for move in legal_moves if parts else ():
        cell, target, symbol = split_move(move)
        if parts and (str(cell), symbol or str(target)) == (parts[1], parts[2] or parts[3]):
            return move
    return None
