from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from crosstable.cli.output import GameArgument, JsonOption, say, say_json, spare_stdout
from crosstable.games.registry import load_game
from crosstable.players.learner import Learner
from crosstable.players.loading import load_player
from crosstable.players.training import practise

_STAGES = 10


def train(
    game: GameArgument,
    file: Annotated[Path, typer.Argument(help="The learner's memory: created, or added to.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 50_000,
    against: Annotated[str, typer.Option(help="The opponent.", metavar="PLAYER")] = "random",
    seed: Annotated[int | None, typer.Option(help="Makes the training repeatable.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Train the learner, which then plays as learner:FILE."""
    rules, learner = load_game(game), Learner()
    with spare_stdout(as_json):
        opponent = load_player(against)
    if file.exists():
        learner.load(file)
    first, stages = int(Random(seed).random() * 2**32), []
    for start, end in pairwise(sorted({games * stage // _STAGES for stage in range(_STAGES + 1)})):
        try:
            with spare_stdout(as_json):
                results = practise(rules, learner, opponent, range(first + start, first + end))
        finally:
            learner.save(file)  # Ctrl-C keeps what was learnt.
        counts = {word: results[word] for word in ("won", "drawn", "lost")}
        stages.append({"games": end, **counts})
        if not as_json:
            shares = ", ".join(f"{word} {count / (end - start):.1%}" for word, count in counts.items())
            say(f"Games {start + 1:,} to {end:,}: {shares}")
    if as_json:
        say_json({"states": len(learner.memory), "stages": stages})
    else:
        say(f"Saved {len(learner.memory):,} states. To play it: crosstable play {game} human learner:{file}")
