"""Sample games with chosen results, in place of playing them."""

from itertools import pairwise

from crosstable.analysis.measures import measure
from crosstable.analysis.playing import SampleGame, rungs


def games_of(first, second, first_wins, second_wins, draws, length=20):
    winners = [0] * first_wins + [1] * second_wins + [None] * draws
    return [SampleGame(first, second, winner, length, length // 2, ()) for winner in winners]


def measures_of(strong=(90, 80, 30), steps=(0.8, 0.8, 0.8), late_start=0.1, length=20):
    """At 2,000 simulations, of a game that is even in weak play."""

    def match(player, opponent, score):
        won = round(100 * score)
        return games_of(player, opponent, won, 100 - won, 0) + games_of(opponent, player, 100 - won, won, 0)

    games = games_of(2000, 2000, *strong, length) + games_of(125, 125, 50, 50, 0)
    for (weaker, stronger), score in zip(pairwise(rungs(2000)), steps, strict=True):
        games += match(stronger, weaker, score)
    return measure(games + match("late-start", 500, late_start), 2000)
