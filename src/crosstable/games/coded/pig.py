"""Pig, in which a turn goes on for as long as you dare."""

from dataclasses import field
from typing import Any, Self

from crosstable import CHANCE, Game, Outcome, Setting, State, picture


class Pig(State):
    banked: tuple[int, ...] = ()
    pot: int = 0
    roller: int = 0
    die: int | None = field(default=None, compare=False)  # Only for show: nothing later depends on it.

    def begin(self) -> Self:
        return self.replace(banked=(0,) * self.seats)

    def moves(self, seat: int) -> list[str]:
        return ["hold"] if self.banked[seat] + self.pot >= self.game.settings["goal"] else ["roll", "hold"]

    def chances(self) -> range:
        return range(1, 7)

    def after(self, move: Any) -> Self:
        if move == "roll":
            return self.replace(to_move=CHANCE)
        if move == "hold":
            banked = tuple(had + self.pot * (seat == self.roller) for seat, had in enumerate(self.banked))
            return self._next_turn(banked=banked, die=None)
        if move == 1:
            return self._next_turn(die=1)
        return self.replace(to_move=self.roller, pot=self.pot + move, die=move)

    def judge(self) -> Outcome | None:
        return Outcome.from_scores(self.banked) if max(self.banked) >= self.game.settings["goal"] else None

    def scores(self) -> tuple[int, ...]:
        return self.banked

    def picture(self, seat: int | None) -> list[Any]:
        return [
            picture.dice([self.die] if self.die else [], "Last roll"),
            picture.counters({"Pot": self.pot, "Goal": self.game.settings["goal"]}),
        ]

    def _next_turn(self, **changes: Any) -> Self:
        roller = (self.roller + 1) % self.seats
        return self.replace(to_move=roller, roller=roller, pot=0, **changes)


game = Game(
    "pig",
    Pig,
    seats=range(2, 7),
    settings={"goal": Setting(100, range(1, 501), "Points needed to win")},
    max_moves=1000,
    rules="Roll the die as often as you like: each roll adds to the pot, but a 1 empties it and ends your "
    "turn. Hold to bank the pot. The first to bank the goal wins.",
)
