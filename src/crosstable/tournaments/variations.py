"""Which variation each table of a round plays, and from which opening."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.tournaments.events import TableDraw
from crosstable.tournaments.lots import shuffled
from crosstable.tournaments.run import Run

# Improving by swaps takes time in the square of the tables, and large fields hardly need it.
_MOST_TABLES_TO_SWAP = 64


def assign_variations(
    run: Run[Any], pairs: Sequence[tuple[int, int]], games: Mapping[str, BaseGame]
) -> tuple[TableDraw, ...]:
    """Any two variations get as many tables, give or take one. Players get what they have had least."""
    seed = (run.drawn.seed, len(run.rounds))
    had = Counter((player, table.variation) for each in run.rounds for player, table in each.table_of.items())
    names = shuffled(games, seed, "variations")
    costs = [
        {name: had[first, name] ** 2 + had[second, name] ** 2 for name in names} for first, second in pairs
    ]
    chosen = _spread(costs, names)
    improving = len(pairs) <= _MOST_TABLES_TO_SWAP
    while improving:
        improving = False
        for a, b in combinations(range(len(pairs)), 2):
            if costs[a][chosen[b]] + costs[b][chosen[a]] < costs[a][chosen[a]] + costs[b][chosen[b]]:
                chosen[a], chosen[b] = chosen[b], chosen[a]
                improving = True
    return tuple(
        TableDraw(first, second, name, draw_opening(games[name], run.settings.opening_moves, (seed, first)))
        for (first, second), name in zip(pairs, chosen, strict=True)
    )


def _spread(costs: list[dict[str, int]], names: list[str]) -> list[str]:
    share, spare = divmod(len(costs), len(names))
    taken: Counter[str] = Counter()
    chosen = []
    for cost in costs:
        name = min((n for n in names if taken[n] < share + (spare > 0)), key=lambda n: (cost[n], taken[n]))
        taken[name] += 1
        spare -= taken[name] > share
        chosen.append(name)
    return chosen


def draw_opening(game: Any, length: int, seed: object) -> tuple[str, ...]:
    """Random moves that leave the game unfinished; fewer than asked for if it is that short."""
    if not (length and game.has_openings):
        return ()
    position = game.start()
    moves: list[str] = []
    while len(moves) < length:
        choices = shuffled(position.legal_moves, seed, len(moves))
        move = next((each for each in choices if position.play(each).outcome is None), None)
        if move is None:
            break
        position = position.play(move)
        moves.append(str(move))
    return tuple(moves)
