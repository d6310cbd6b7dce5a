"""Leagues between players of known strength, to see how often the intervals hold the truth.

In every world a player's expected score against another follows Elo's curve exactly.
"""

from collections import Counter
from itertools import combinations, product

import numpy as np

from crosstable.league.ratings import AVERAGE, POINTS_A_LOGIT, Evidence, fit_ratings

WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)


def pairings(random, strengths, games=10, draws=0.0, sway=0.0, gauntlet=False, repeating=False):
    """`draws` is their rate between equals. `sway` is how much of a result the first move decides."""
    everyone = range(len(strengths))
    for pair in product([0], everyone[1:]) if gauntlet else combinations(everyone, 2):
        score = 1 / (1 + np.exp(strengths[pair[1]] - strengths[pair[0]]))
        edge, sides = sway * min(score, 1 - score), []
        for own in (score + edge, score - edge):
            drawn = 2 * draws * min(own, 1 - own)
            chances = [own - drawn / 2, drawn, 1 - own - drawn / 2]
            sides.append([(WIN, DRAW, LOSS)[n] for n in random.choice(3, games // 2, p=chances)])
        rounds = list(zip(*sides, strict=True))
        if repeating:
            yield Evidence(pair, rounds[0], copies=games // 2)
        else:
            yield from (Evidence(pair, each, times) for each, times in Counter(rounds).items())


def heats(random, strengths, boards=20, road=0.5):
    """`road` is how often a game only repeats the finishing order that the board favours."""
    for _ in range(boards):
        for heat in random.permutation(len(strengths)).reshape(-1, 4):
            favoured, *others = (strengths[heat] + random.gumbel(size=4) for _ in range(5))
            forms = [favoured if random.random() < road else each for each in others]
            yield Evidence(tuple(heat), tuple(tuple(1 + np.argsort(np.argsort(-each))) for each in forms))


def coverage(leagues, players, spread, world=pairings, **options):
    """The share of intervals that hold the true rating, and their median width."""
    random, held, widths = np.random.default_rng(1), [], []
    for _ in range(leagues):
        truths = random.normal(0, spread, players)
        ratings = fit_ratings(players, list(world(random, truths / POINTS_A_LOGIT, **options)))
        truths += AVERAGE - truths[[each.in_average for each in ratings]].mean()
        held += [each.low <= truth <= each.high for each, truth in zip(ratings, truths, strict=True)]
        widths += [each.high - each.low for each in ratings]
    return float(np.mean(held)), float(np.median(widths))
