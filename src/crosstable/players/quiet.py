"""What the house bots have in common."""

from typing import Any

from crosstable.games.moves import Move
from crosstable.players.player import Player


class QuietPlayer(Player):
    def tell_move(self, other_name: str, move: Move, new_state: str) -> None:
        """Spares drawing a board that nobody would see."""

    def say(self, message: str, *args: Any) -> None:
        pass

    def pick(self, moves: tuple[Move, ...] | list[Move]) -> Move:
        # Of the generator's methods, only random() gives the same numbers in every version of Python.
        return moves[int(self.random.random() * len(moves))]
