from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli.options import GameArgument, JsonOption
from crosstable.cli.output import say, say_json, spare_stdout
from crosstable.text import as_typed

_STAGES = 10


def train(
    game: GameArgument,
    file: Annotated[Path, typer.Argument(help="The learner's memory: created, or added to.", metavar="FILE")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.", metavar="N")] = 50_000,
    opponent: Annotated[str, typer.Option(help="Whom to practise against.", metavar="PLAYER")] = "random",
    seed: Annotated[int | None, typer.Option(help="Makes the training repeatable.", metavar="N")] = None,
    as_json: JsonOption = False,
) -> None:
    """Train the learner, which then plays as learner:FILE."""
    from random import Random

    from crosstable.games.registry import board_game
    from crosstable.players.kinds import bots_for
    from crosstable.players.learner import Learner
    from crosstable.players.loading import class_file, is_program
    from crosstable.players.processes.foreground import loaded
    from crosstable.players.processes.starting import start_bot
    from crosstable.players.training import practise

    with spare_stdout(as_json):
        rules, learner = board_game(game), Learner()
        is_apart = is_program(opponent) and not class_file(opponent)  # A class is faster in this process.
        partner = loaded(start_bot(opponent)) if is_apart else bots_for(rules).load(opponent)
    if file.exists():
        learner.load(file)
    first, stages = int(Random(seed).random() * 2**32), []
    for start, end in pairwise(sorted({games * stage // _STAGES for stage in range(_STAGES + 1)})):
        try:
            with spare_stdout(as_json):
                results = practise(rules, learner, partner, range(first + start, first + end))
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
        command = as_typed(["crosstable", "play", game, "human", f"learner:{file}"])
        say(f"Saved {len(learner.memory):,} states. To play it: {command}")
