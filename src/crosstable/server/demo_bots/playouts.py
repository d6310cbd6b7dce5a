"""Plays each move out at random a few times, and takes the one that won most."""

from crosstable import Player
from crosstable.games.moves import Move

EFFORT = 1


class Playouts(Player):
    def wins_after(self, move: Move) -> bool:
        position = self.position.play(move)
        while not position.outcome:
            position = position.play(self.random.choice(position.legal_moves))
        return bool(position.outcome.winner == self.position.to_move)

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        wins = {move: sum(self.wins_after(move) for _ in range(EFFORT)) for move in legal_moves}
        print(wins)
        return max(legal_moves, key=lambda move: (wins[move], self.random.random()))
