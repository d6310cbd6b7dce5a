"""How the commands show each kind of game, and its records."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crosstable.cli.output import say
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.kinds import kind_of, part_for
from crosstable.games.spec import GameSpec
from crosstable.players.faults import faults_in
from crosstable.referee.events import Entry
from crosstable.referee.record import Record
from crosstable.text import listed


class Display(ABC):
    """The terminal's output for one kind of game."""

    # Whether even a short telling has every move, so that what bots print can wait to be shown beside it.
    tells_every_move = True

    @abstractmethod
    def show_game(self, game: Any, typed: str) -> None:
        """What follows a game's rules: how to move, or a command to try. `typed` is how it was named."""

    @abstractmethod
    def show_record(self, record: Record, game: BaseGame | None, *, in_full: bool) -> None:
        """`game` is a coded one that is not installed."""

    def surface(self, game: Any) -> str:
        """What it is played on, in a word or two."""
        return ""

    def spec_of(self, game: BaseGame) -> GameSpec:
        return game.spec

    def show_result(self, record: Record) -> None:
        """Of a finished game, in a few lines."""
        assert record.outcome is not None
        names = record.players
        players = listed(names) if names[2:] else " against ".join(names)
        say(f"{players} at {record.game.name}. {record.outcome.describe(names)}")
        for fault in faults_in(record):
            if fault.detail:
                say(f"  {fault.detail}")

    def check_has_world(self) -> None:
        raise CrosstableError("Only a game of Truckin' has a world to save.")

    def save_world(self, record: Record, time: int, path: Path) -> None:
        self.check_has_world()


def display_for(game: BaseGame | GameSpec) -> Display:
    display: Display = part_for(__name__, kind_of(game) if isinstance(game, GameSpec) else game.kind)
    return display


def with_output(record: Record) -> Iterator[Entry]:
    """Each entry, after printing what the bots printed on the way to it."""
    waiting = deque(sorted(record.output, key=lambda output: output.n))
    for entry in record.log:
        while waiting and waiting[0].n == entry.n:
            say(waiting.popleft().labelled(record.players))
        yield entry
