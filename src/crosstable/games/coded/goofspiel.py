"""Goofspiel, in which all bid at once for one prize after another."""

from typing import Any, Self

from crosstable import CHANCE, Game, Outcome, Setting, State, picture


class Goofspiel(State):
    to_move: Any = CHANCE
    hands: tuple[tuple[int, ...], ...] = ()
    points: tuple[int, ...] = ()
    prizes: tuple[int, ...] = ()  # Those still to be turned up.
    prize: int = 0
    bids: tuple[int, ...] = ()  # Those for the prize before.

    def begin(self) -> Self:
        suit = tuple(range(1, self.game.settings["cards"] + 1))
        return self.replace(hands=(suit,) * self.seats, points=(0,) * self.seats, prizes=suit)

    def chances(self) -> tuple[int, ...]:
        return self.prizes

    def moves(self, seat: int) -> tuple[int, ...]:
        return self.hands[seat]

    def after(self, move: Any) -> Self:
        if self.to_move == CHANCE:
            return self.replace(prize=move, prizes=without(self.prizes, move), to_move=(*range(self.seats),))
        winner = move.index(max(move)) if move.count(max(move)) == 1 else None
        points = tuple(had + self.prize * (seat == winner) for seat, had in enumerate(self.points))
        hands = tuple(map(without, self.hands, move))
        state = self.replace(hands=hands, points=points, prize=0, bids=move, to_move=CHANCE)
        if len(state.prizes) == 1:  # Nobody has a choice left.
            return state.after(*state.prizes).after(tuple(card for (card,) in hands))
        return state

    def judge(self) -> Outcome | None:
        return None if self.hands[0] else Outcome.from_scores(self.points)

    def scores(self) -> tuple[int, ...]:
        return self.points

    def picture(self, seat: int | None) -> list[Any]:
        parts = [picture.cards([self.prize], "Prize")] if self.prize else []
        parts += [picture.counters(self.bids, "Last bids")] if self.bids else []
        for each, hand in enumerate(self.hands):
            parts += [picture.cards(hand, seat=each, moves=hand if each == seat else None)] if hand else []
        return parts


def without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    return tuple(each for each in cards if each != card)


game = Game(
    "goofspiel",
    Goofspiel,
    seats=range(2, 5),
    settings={"cards": Setting(13, range(2, 14), "Cards in each hand")},
    rules="Everyone holds the same cards. A prize is turned up, and all bid one card for it at once. The "
    "highest bid scores the prize; after a tie for highest, nobody does. The most points win.",
)
