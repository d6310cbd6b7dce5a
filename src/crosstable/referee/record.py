"""The record of a match: its whole log, as a versioned JSON file."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Self

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.kinds import rules_type
from crosstable.games.outcome import Outcome
from crosstable.games.registry import find_game
from crosstable.games.rules import Rules
from crosstable.games.spec import GameSpec
from crosstable.referee.events import Ended, Entry, Joined, Started
from crosstable.referee.output import Output, read_output
from crosstable.referee.rulebook import rules_for
from crosstable.referee.verification import check_shape, judged_steps, start_of, verify
from crosstable.text import read_document, write_text

FORMAT = "crosstable-record"
VERSION = 1
MAX_FILE_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Record:
    """A game as it was played. `play`, `load` and `from_events` make one."""

    log: Sequence[Entry]
    output: Sequence[Output] = ()

    @property
    def started(self) -> Started:
        return start_of(self.log)

    @property
    def game(self) -> GameSpec:
        return self.started.game

    @property
    def players(self) -> list[str]:
        """By seat, with those who joined late."""
        late = (entry.event.seat for entry in self.log if isinstance(entry.event, Joined))
        return [seat.name for seat in (*self.started.seats, *late)]

    @property
    def moves(self) -> list[str]:
        """The players' moves in written form, in a game that is played by moves."""
        return [vars(event)["move"] for _, _, event in self.log if event.type in ("moved", "sealed")]

    @property
    def outcome(self) -> Outcome | None:
        """None while the game is unfinished."""
        last = self.log[-1].event
        return last.outcome if isinstance(last, Ended) else None

    def verify(self, game: BaseGame | None = None) -> None:
        """Judge the game again, and raise CrosstableError at the first difference.

        A coded variation that is not installed must be passed as `game`. A declared one is always judged
        by the definition in the record, whatever has become of its file.
        """
        verify(rules_of(self, game), self.log)

    def states(self, game: BaseGame | None = None) -> Iterator[Any]:
        """The position or the world at the start and after each decision, judged as `verify` judges."""
        rules = rules_of(self, game)
        return (rules.position(match.state) for match in judged_steps(rules, self.log))

    def to_json(self) -> str:
        """One event a line, so that people can read and compare records."""
        from crosstable.referee.codec import encode_entry

        write = json.JSONEncoder(default=vars, ensure_ascii=False).encode
        encoded = [encode_entry(entry) for entry in self.log]
        for each in self.output:
            note = {"seat": each.seat, "printed": each.printed, "traceback": each.traceback}
            encoded[each.n - 1].setdefault("output", []).append(note)
        lines = map(write, encoded)
        # A bot's words may hold half a surrogate pair, which only an escape can store.
        events = ",\n".join(lines).encode(errors="backslashreplace").decode()
        return f'{{"format": "{FORMAT}", "version": {VERSION}, "events": [\n{events}\n]}}\n'

    def save(self, path: str | PathLike[str]) -> None:
        write_text(path, self.to_json())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        document = read_document(path, "a record", FORMAT, VERSION, MAX_FILE_BYTES)
        try:
            return cls.from_events(document.get("events"))
        except CrosstableError as error:
            raise CrosstableError(f"{path} is damaged. {error}") from None

    @classmethod
    def from_events(cls, events: Any) -> Self:
        """From the `events` of a record's JSON. Raises CrosstableError."""
        from crosstable.referee.codec import decode_entry

        if not isinstance(events, list) or not all(isinstance(each, dict) for each in events):
            raise CrosstableError("Its events are not a list of objects.")
        first = [decode_entry(each, {}) for each in events[:1] if each.get("type") == Started.type]
        game_events = rules_type(start_of(first).game).events
        log = [decode_entry(each, game_events) for each in events]
        check_shape(log)
        return cls(log, read_output(events, len(cls(log).players)))


def rules_of(record: Record, given: BaseGame | None = None) -> Rules[Any]:
    """Those that it was played by. `given` is for a coded variation that is not installed."""

    def find(spec: GameSpec) -> BaseGame | None:
        same = given and given.matching(spec)
        return same or (find_game(spec) if given is None or spec.is_declared else None)

    if (rules := rules_for(record.started, find)) is None:
        wanted = f"version {record.game.version} of the coded variation {record.game.name}"
        raise CrosstableError(
            f"This record can be judged only with {wanted}; name its file as the game (--game FILE)."
        )
    return rules
