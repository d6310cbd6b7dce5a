"""Many games between the same two players, for one of them to learn from."""

from collections import Counter
from collections.abc import Iterable

from crosstable.games.game import Game
from crosstable.games.outcome import result_for
from crosstable.players.local import play
from crosstable.players.player import Player
from crosstable.players.processes.process import BotProcess


def practise(
    game: Game, pupil: Player, opponent: "Player | BotProcess", seeds: Iterable[int]
) -> Counter[str]:
    """One game a seed; the pupil moves first on even ones. Counts its games "won", "drawn" and "lost"."""
    results: Counter[str] = Counter()
    for seed in seeds:
        seat = seed % 2
        outcome = play(game, [opponent, pupil] if seat else [pupil, opponent], seed=seed).outcome
        assert outcome is not None
        results[result_for(outcome, seat)] += 1
    return results
