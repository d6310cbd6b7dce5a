"""A bot and a trucker with annotations, which pass mypy --strict. Run it with Python to see them play."""

from crosstable import Player, Position, Record, load_game, play
from crosstable.truckin import Trucker, Truckin


def wins(position: Position, seat: int) -> bool:
    return position.outcome is not None and position.outcome.winner == seat


class Finisher(Player):
    def ask_move(self, state: str, legal_moves: tuple[int | str, ...]) -> int | str:
        here = self.position
        winning = [move for move in legal_moves if wins(here.play(move), here.to_move)]
        return self.random.choice(winning or legal_moves)


class Tourist(Trucker):
    def take_turn(self) -> None:
        self.move(by=1)


def verdict(record: Record) -> str:
    return record.outcome.describe(record.players) if record.outcome else "It is not over."


if __name__ == "__main__":
    print(verdict(play(load_game("slide"), [Finisher(), "random"], seed=1)))
    print(verdict(play(Truckin(duration=20), [Tourist(), "peddler"], seed=1)))
