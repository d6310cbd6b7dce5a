"""The bots that come with Crosstable."""

from collections.abc import Callable

from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.players.learner import Learner
from crosstable.players.player import Player
from crosstable.players.quiet import QuietPlayer
from crosstable.players.searching import EasyMctsPlayer, HardMctsPlayer, MctsPlayer, PerfectPlayer


class RandomPlayer(QuietPlayer):
    """Plays any legal move."""

    name = "random"

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        return self.pick(legal_moves)


class GreedyPlayer(QuietPlayer):
    """Wins when it can, and otherwise avoids moves that lose at once or let the opponent win."""

    name = "greedy"

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        position = self.position
        seat = position.to_move
        following = {move: position.play(move) for move in legal_moves}
        winners = {move: after.outcome.winner for move, after in following.items() if after.outcome}
        if wins := [move for move, winner in winners.items() if winner == seat]:
            return self.pick(wins)
        candidates = [move for move in legal_moves if winners.get(move) is None] or list(legal_moves)
        untried = candidates[:]
        threats: list[Move] = []
        while untried:
            move = self.pick(untried)
            if not _opponent_wins_next(following[move], seat, threats):
                return move
            untried.remove(move)
        return self.pick(candidates)


def _opponent_wins_next(position: Position, seat: int, threats: list[Move]) -> bool:
    """Known `threats` are tried first and added to, which keeps a block on a large board quick."""
    if position.to_move == seat:
        return False
    for reply in (*(move for move in threats if move in position.legal_moves), *position.legal_moves):
        outcome = position.play(reply).outcome
        if outcome and outcome.winner == 1 - seat:
            if reply not in threats:
                threats.append(reply)
            return True
    return False


HOUSE_BOTS: dict[str, Callable[[], Player]] = {
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "learner": Learner,
    "mcts-easy": EasyMctsPlayer,
    "mcts": MctsPlayer,
    "mcts-hard": HardMctsPlayer,
    "perfect": PerfectPlayer,
}
