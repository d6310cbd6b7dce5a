"""Trial games for rules that someone else coded, to catch their mistakes before anyone sits down."""

import json
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import FrozenInstanceError
from random import Random
from typing import Any, NamedTuple

from crosstable.errors import VariationError
from crosstable.games.base import BaseGame
from crosstable.games.game import Game
from crosstable.games.grid.soundness import require
from crosstable.games.kinds import part_for
from crosstable.games.moves import Move
from crosstable.games.source import describe_crash

_IMPURE = (
    "The same moves gave different games. Rules must not use random numbers, the time or a variable that "
    "changes; for dice and cards, subclass State and set to_move to CHANCE."
)
_CLOCKS = frozenset(
    [
        "time",
        "time_ns",
        "monotonic",
        "monotonic_ns",
        "perf_counter",
        "perf_counter_ns",
        "localtime",
        "gmtime",
        "strftime",
        "datetime.now",
        "datetime.utcnow",
    ]
)
_WATCHED_STEPS = 20
# One replay can agree by luck, so there are more while they are quick.
_MOST_REPLAYS, _SECONDS_FOR_REPLAYS = 12, 0.02


class TrialStep(NamedTuple):
    """A position of a trial game, and the move that was made from it."""

    facts: object
    move: Move | None


class Trial(ABC):
    """A test of a game's code: seeded random games, checked at every position and then played again."""

    def __init__(self, game: Any) -> None:
        self.game = game

    @abstractmethod
    def run(self, twin: Any) -> None:
        """Calls `play` for each game that is to be tried. Raises VariationError."""

    @abstractmethod
    def check(self, position: Any, number: int) -> None:
        """Raises VariationError for a mistake that shows in a game's position of that number, from 0."""

    @abstractmethod
    def facts(self, position: Any) -> object:
        """All that must be the same when the same moves are played again."""

    def choose(self, position: Any, random: Random) -> Move | None:
        """The next move, or None to stop."""
        moves: Sequence[Move] = position.legal_moves
        return moves[int(random.random() * len(moves))] if moves else None

    def play(self, twin: Any, seed: int, *seats: int) -> int:
        """Plays one game, and replays it by the twin's rules. Returns how many positions it had."""
        position, random, steps = self.game.start(*seats), Random(seed), list[TrialStep]()
        while True:
            self.check(position, len(steps))
            json.dumps(position.outcome, default=vars)
            steps.append(TrialStep(self.facts(position), move := self.choose(position, random)))
            if move is None:
                break
            position = position.play(move)
        if seed == 0 and _reads_the_clock(lambda: self._replays(twin.start(*seats), steps[:_WATCHED_STEPS])):
            time.sleep(1)  # The rules may count in whole seconds.
        enough = time.process_time() + _SECONDS_FOR_REPLAYS
        for _ in range(_MOST_REPLAYS):
            require(self._replays(twin.start(*seats), steps), _IMPURE)
            if time.process_time() > enough:
                break
        return len(steps)

    def _replays(self, position: Any, steps: list[TrialStep]) -> bool:
        for facts, move in steps:
            if self.facts(position) != facts:
                return False
            position = position if move is None else position.play(move)
        return True


def tried(game: object, twin: object = None) -> BaseGame:
    """The game itself, once it has passed. `twin` is the same game, loaded again. Raises VariationError."""
    if not isinstance(game, Game):
        raise VariationError("A coded variation must set a variable game = Game(...).")
    texts = (game.name, game.title, game.rules)
    require(all(isinstance(text, str) for text in texts), "The name, title and rules must be strings.")
    require(type(game.version) is int, "The version must be a whole number.")
    try:
        part_for(__name__, game.kind)(game).run(twin or game)
    except VariationError:
        raise
    except FrozenInstanceError as error:
        advice = "A state never changes, so return self.replace(name=value) instead"
        raise VariationError(f"A trial game failed with {describe_crash(error)}. {advice}.") from error
    except (Exception, SystemExit) as error:
        raise VariationError(f"A trial game failed with {describe_crash(error)}.") from error
    return game


def check_words(moves: Sequence[Move]) -> None:
    """Words are read in any letter case, and a bot gives up by answering with one."""
    seen: dict[str, str] = {}
    for word in (move for move in moves if isinstance(move, str)):
        folded = word.casefold()
        require(
            folded != "resign", f"moves gave {word!r}, which every game has already; choose another word."
        )
        first = seen.setdefault(folded, word)
        require(first == word, f"moves gave {first!r} and {word!r}, which differ only by case.")


def _reads_the_clock(call: Callable[[], object]) -> bool:
    if sys.getprofile():  # A profiler is at work, and could not be put back.
        return False
    called = set[str]()
    sys.setprofile(lambda _, event, function: called.add(function.__qualname__ if event == "c_call" else ""))
    try:
        call()
    finally:
        sys.setprofile(None)
    return not called.isdisjoint(_CLOCKS)
