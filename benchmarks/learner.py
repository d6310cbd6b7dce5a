"""The learner's curve: its losses to `random` at classic, from each side, as training goes on.

Each figure comes from games with fresh seeds, played by a copy that learns nothing from them.
"""

from itertools import pairwise

from crosstable import Learner, load_game
from crosstable.players.kinds import bots_for
from crosstable.players.training import practise

STAGES = (0, 1_000, 5_000, 10_000, 20_000, 50_000)
LEARNERS = 5
EXAM_GAMES = 2_000
TARGET = 0.02


class Examinee(Learner):
    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        pass


def main() -> None:
    game, opponent = load_game("classic"), bots_for("board").load("random")
    learners = [Learner() for _ in range(LEARNERS)]
    print(f"Mean (worst) of {LEARNERS} learners, each examined in {EXAM_GAMES:,} games a side")
    print(f"{'Trained on':>10}  {'Lost as first':>15}  {'Lost as second':>15}  {'Won':>6}")
    for start, end in pairwise((0, *STAGES)):
        losses: tuple[list[float], list[float]] = ([], [])
        won = 0
        for number, learner in enumerate(learners):
            seeds = range(number * 10**6, (number + 1) * 10**6)
            practise(game, learner, opponent, seeds[start:end])
            examinee = Examinee()
            examinee.memory = learner.memory
            for seat in (0, 1):
                results = practise(game, examinee, opponent, seeds[seat::2][-EXAM_GAMES:])
                losses[seat].append(results["lost"] / EXAM_GAMES)
                won += results["won"]
        first, second = (f"{sum(side) / LEARNERS:.2%} ({max(side):.2%})" for side in losses)
        print(f"{end:>10,}  {first:>15}  {second:>15}  {won / (2 * LEARNERS * EXAM_GAMES):>6.1%}", flush=True)
    worst = max(map(max, losses))
    print(f"Target, under {TARGET:.0%} from either side: {'met' if worst < TARGET else 'missed'}")


if __name__ == "__main__":
    main()
