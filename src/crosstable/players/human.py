"""A person at the terminal."""

import re

from crosstable.games.moves import Move, read_move, split_move
from crosstable.players.player import RESIGN, Player


class HumanPlayer(Player):
    """Asks again after a typo, so that no illegal move is ever made."""

    name = "human"

    def tell_start_game(self, other_name: str, mark: str) -> None:
        super().tell_start_game(other_name, mark)
        if self._game:
            self.say("%s", self._game.rules)

    def tell_move(self, other_name: str, move: Move, new_state: str) -> None:
        self.say("%s played %s.", other_name, move)

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        if self._position:
            self.say("\n%s", self._board.draw(self._position.cells))
        super().tell_winner(winner_name, positions)

    def stop(self) -> None:
        pass

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        self.say("\n%s", self._picture(state))
        while True:
            try:
                typed = input(f"Your move (such as {legal_moves[0]}, or resign): ").strip()
            except EOFError:
                return RESIGN
            if typed.lower() == RESIGN:
                return RESIGN
            if (move := _meant(typed, legal_moves)) is not None:
                return move
            self.say("%r is not a legal move. Choose from: %s", typed, " ".join(map(str, legal_moves)))

    def _picture(self, state: str) -> str:
        if self._game is None or not self._game.drops:
            return self._board.draw(state, numbered=True)
        picks, board = self._game.describe()["picks"], self._board
        width = len(str(max(picks)))
        heading = board.lay_out([str(pick) for pick in picks]).splitlines()[0]
        return f"{heading}\n{board.lay_out([symbol.upper().rjust(width) for symbol in state])}"


def _meant(typed: str, legal_moves: tuple[Move, ...]) -> Move | None:
    """The legal move that was typed, whatever separates its parts: `3 4`, `3-4` and `4x` all serve."""
    if (move := read_move(typed)) in legal_moves:
        return move
    parts = re.fullmatch(r"([0-9]+)(?:[\s,:>-]+([0-9]+)|[\s,:>-]*([a-z]))", typed.lower())
    for move in legal_moves if parts else ():
        cell, target, symbol = split_move(move)
        if parts and (str(cell), symbol or str(target)) == (parts[1], parts[2] or parts[3]):
            return move
    return None
