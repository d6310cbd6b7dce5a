"""The record of a match: its whole log, as a versioned JSON file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules, Moved
from crosstable.games.game import Game, GameSpec
from crosstable.games.outcome import Outcome
from crosstable.games.registry import find_game
from crosstable.referee.events import Ended, Entry, Started
from crosstable.referee.verification import check_shape, verify
from crosstable.text import read_document

FORMAT = "crosstable-record"
VERSION = 1
MAX_FILE_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Record:
    log: Sequence[Entry]

    @property
    def started(self) -> Started:
        started = self.log[0].event
        assert isinstance(started, Started)
        return started

    @property
    def game(self) -> GameSpec:
        return self.started.game

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.started.seats]

    @property
    def moves(self) -> list[str]:
        """In written form."""
        return [entry.event.move for entry in self.log if isinstance(entry.event, Moved)]

    @property
    def outcome(self) -> Outcome | None:
        """None while the game is unfinished."""
        last = self.log[-1].event
        return last.outcome if isinstance(last, Ended) else None

    def verify(self, game: Game | None = None) -> None:
        """Judge the game again, and raise CrosstableError at the first difference.

        A coded variation that is not installed must be passed as `game`. A declared one is always judged
        by the definition in the record, whatever has become of its file.
        """
        if game is None or self.game.definition is not None:
            game = find_game(self.game)
        if game is None or (game.name, game.version) != (self.game.name, self.game.version):
            wanted = f"version {self.game.version} of the coded variation {self.game.name}"
            raise CrosstableError(f"This record can be judged only with {wanted}; name its file as the game.")
        verify(BoardRules(game), self.log)

    def to_json(self) -> str:
        """One event a line, so that people can read and compare records."""
        from crosstable.referee.codec import encode_entry

        lines = (json.dumps(encode_entry(entry), default=vars, ensure_ascii=False) for entry in self.log)
        # A bot's words may hold half a surrogate pair, which only an escape can store.
        events = ",\n".join(lines).encode(errors="backslashreplace").decode()
        return f'{{"format": "{FORMAT}", "version": {VERSION}, "events": [\n{events}\n]}}\n'

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.to_json(), encoding="utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        document = read_document(path, "a record", FORMAT, VERSION, MAX_FILE_BYTES)
        try:
            return cls.from_events(document.get("events"))
        except CrosstableError as error:
            raise CrosstableError(f"{path} is damaged. {error}") from None

    @classmethod
    def from_events(cls, events: Any) -> Self:
        from crosstable.referee.codec import decode_entry

        if not isinstance(events, list) or not all(isinstance(each, dict) for each in events):
            raise CrosstableError("Its events are not a list of objects.")
        log = [decode_entry(each, BoardRules.events) for each in events]
        check_shape(log)
        return cls(log)
