"""Kuhn poker: one card each, and one bet."""

from typing import Any, Self

from crosstable import CHANCE, Game, Outcome, State, picture

DECKS = {2: "JQK", 3: "JQKA", 4: "TJQKA"}  # By the number of seats, lowest first. T is the ten.


class Kuhn(State):
    to_move: Any = CHANCE
    cards: tuple[Any, ...] = ()  # By seat.
    calls: tuple[str, ...] = ()  # Each "pass" or "bet" so far, round the table from the first seat.

    def chances(self) -> list[str]:
        return [card for card in DECKS[self.seats] if card not in self.cards]

    def moves(self, seat: int) -> list[str]:
        return ["pass", "bet"]

    def after(self, move: Any) -> Self:
        if self.to_move == CHANCE:
            cards = (*self.cards, move)
            return self.replace(cards=cards, to_move=CHANCE if len(cards) < self.seats else 0)
        return self.replace(calls=(*self.calls, move), to_move=(self.to_move + 1) % self.seats)

    def judge(self) -> Outcome | None:
        if len(self.calls) < self.seats + (self.calls.index("bet") if "bet" in self.calls else 0):
            return None
        winner = max(self._contenders(), key=lambda seat: DECKS[self.seats].index(self.cards[seat]))
        stakes = self._stakes()
        winnings = [sum(stakes) * (seat == winner) - stake for seat, stake in enumerate(stakes)]
        return Outcome.from_scores(winnings, "pot")

    def seen_by(self, seat: int | None) -> Self:
        showdown = self._contenders() if self.outcome and len(self._contenders()) > 1 else []
        shown = (card if each in (seat, *showdown) else None for each, card in enumerate(self.cards))
        return self.replace(cards=tuple(shown))

    def move_seen_by(self, seat: int | None, move: Any) -> Any:
        return move if self.to_move != CHANCE or seat == len(self.cards) else None

    def scores(self) -> list[int]:
        return [round(score) for score in self.outcome.scores] if self.outcome else []

    def picture(self, seat: int | None) -> list[Any]:
        faces = [10 if card == "T" else card for card in self.cards]
        calls = [", ".join(self.calls[each :: self.seats]) for each in range(self.seats)]
        hands = [picture.cards([face], calls[each], seat=each) for each, face in enumerate(faces)]
        return [*hands, picture.counters({"Pot": sum(self._stakes())})]

    def _stakes(self) -> list[int]:
        return [1 + ("bet" in self.calls[seat :: self.seats]) for seat in range(self.seats)]

    def _contenders(self) -> list[int]:
        return [seat for seat, stake in enumerate(self._stakes()) if stake == max(self._stakes())]


game = Game(
    "kuhn",
    Kuhn,
    title="Kuhn poker",
    seats=range(2, 5),
    score_name="chips",
    rules="Each puts a chip in the pot and gets one card; the deck has one card more than there are players. "
    "Pass, or bet one more chip. After a bet, each of the others bets too or passes to fold. The highest "
    "card that is still in takes the pot.",
)
