"""What the house bots have in common."""

from typing import Any

from crosstable.games.moves import Move
from crosstable.players.player import Player


class QuietPlayer(Player):
    """A player that says nothing, and so spends no time on the words."""

    def tell_start_game(self, other_name: str, mark: str) -> None:
        pass

    def tell_move(self, other_name: str, move: Any, new_state: Any) -> None:
        pass

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        pass

    def stop(self) -> None:
        pass

    def say(self, message: str, *args: Any) -> None:
        pass

    def pick(self, moves: tuple[Move, ...] | list[Move]) -> Move:
        # Of the generator's methods, only random() gives the same numbers in every version of Python.
        return moves[int(self.random.random() * len(moves))]
