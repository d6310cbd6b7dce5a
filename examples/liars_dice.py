"""Liar's dice for three. Try it with: crosstable play liars_dice.py human mcts random"""

from crosstable import CHANCE, Game, Outcome, State, picture

BIDS = [f"{count}x{face}" for count in range(1, 7) for face in range(1, 7)]


class LiarsDice(State):
    to_move = CHANCE
    dice: tuple = ()  # Two for each seat, in the order of the seats.
    bids: tuple = ()

    def chances(self):
        return range(1, 7)

    def moves(self, seat):
        return [*BIDS[BIDS.index(self.bids[-1]) + 1 :], "liar"] if self.bids else BIDS

    def after(self, move):
        if self.to_move == CHANCE:
            return self.replace(dice=(*self.dice, move), to_move=CHANCE if len(self.dice) < 5 else 0)
        return self.replace(bids=(*self.bids, move), to_move=(self.to_move + 1) % 3)

    def judge(self):
        if "liar" not in self.bids:
            return None
        count, face = map(int, self.bids[-2].split("x"))
        bidder, caller = (len(self.bids) - 2) % 3, (len(self.bids) - 1) % 3
        scores = [0, 0, 0]
        scores[bidder], scores[caller] = (1, -1) if self.dice.count(face) >= count else (-1, 1)
        return Outcome.from_scores(scores)

    def seen_by(self, seat):
        own = tuple(die if n // 2 == seat else None for n, die in enumerate(self.dice))
        return self if self.outcome else self.replace(dice=own)

    def move_seen_by(self, seat, move):
        return move if self.to_move != CHANCE or seat == len(self.dice) // 2 else None

    def picture(self, seat):
        hands = [picture.dice(self.dice[2 * each : 2 * each + 2], seat=each) for each in range(3)]
        return [*hands, picture.text(", ".join(self.bids) or "None yet", "Bids")]


game = Game(
    "liars-dice",
    LiarsDice,
    title="Liar's dice",
    seats=3,
    rules="Each rolls two dice in secret. A bid of 2x5 says that at least two of the six dice show a 5. "
    "Bid higher, or call the last bidder a liar: whoever is right wins, and the other comes last.",
)
