"""Taking classmates' names out of what a student's bot wrote, and rivals' words out of its games."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from crosstable.class_lists.identity import Identity, folded
from crosstable.grading.marks import SeatedGame
from crosstable.referee.events import Started, distinct_names
from crosstable.referee.record import Record
from crosstable.replays.kinds import replayer_for

OWN_SEAT = "Your bot"
_REDACTED = "[a classmate]"
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_MOST_WORDS = 6
# A shorter ID or user name could as well be a line number or a variable.
_SHORTEST_ID = 5


class NameRedactor:
    """The remover of a class's names and IDs from text.

    A full name is found in any case, surname first too, and whatever joins its words, as in a file's name.
    A name of one word is found only as it is written, so that Max does not hide `max`.
    """

    def __init__(self, everyone: Iterable[Identity]) -> None:
        self._spellings = {spelling for each in everyone for spelling in _spellings(each)}

    def redact(self, text: str, reader: Identity) -> str:
        """The reader's own name stays."""
        words, own = list(_WORD.finditer(text)), _spellings(reader)
        keys = [folded(word[0]) for word in words]
        pieces, done, first = [], 0, 0
        while first < len(words):
            ends = range(min(first + _MOST_WORDS, len(words)), first, -1)
            readings = [
                *(("".join(keys[first:end]), end) for end in ends),
                (f"={words[first][0]}", first + 1),
            ]
            found, end = next((each for each in readings if each[0] in self._spellings), (None, first + 1))
            if found and found not in own:
                pieces += [text[done : words[first].start()], _REDACTED]
                done = words[end - 1].end()
            first = end
        return "".join([*pieces, text[done:]])


def anonymous(game: SeatedGame, references: Collection[str], redact: Callable[[str], str]) -> Record:
    """The game with only the reference bots named, and only the student's own words, through `redact`."""
    record, own = game
    names = [
        OWN_SEAT if n == own else seat.name if seat.name in references else f"Rival {n + 1}"
        for n, seat in enumerate(record.started.seats)
    ]
    return retold(record, names, own, redact)


def retold(record: Record, names: Sequence[str], own: int | None, redact: Callable[[str], str]) -> Record:
    """The game under other names, with no bot's words but those of the seat `own`, through `redact`."""
    names = distinct_names(names)  # One reference bot may fill several seats.
    seats = tuple(replace(seat, name=name) for seat, name in zip(record.started.seats, names, strict=True))
    reworded, log = replayer_for(record.game).reworded, []
    for entry in record.log:
        if isinstance(event := entry.event, Started):
            event = replace(event, seats=seats)
        else:
            is_own = own is not None and vars(event).get("seat") == own
            event = reworded(event, redact if is_own else lambda _: "(not shown)")
        log.append(entry._replace(event=event))
    output = [
        replace(each, printed=redact(each.printed), traceback=redact(each.traceback))
        for each in record.output
        if each.seat == own
    ]
    return Record(log, output)


def _spellings(who: Identity) -> set[str]:
    """Each is its folded words joined, or else `=` and one word as it is written."""
    name = _WORD.findall(who.name or "")
    spellings = {folded("".join(name[n:] + name[:n])) for n in range(len(name))}
    if len(name) == 1:
        spellings = {f"={name[0]}"}
    for known in (who.student_id, who.user_name, who.email, who.system_id):
        if len(joined := folded(known or "")) >= _SHORTEST_ID:
            spellings.add(joined)
    return spellings
