"""What bots printed during a game, and their tracebacks, each kept beside an event of its record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.errors import CrosstableError

# Characters for each seat and game, once for what is printed and once for tracebacks.
BUDGET = 32_000
# A note costs this much besides its text, so that thousands of tiny ones cannot swell a record.
_OVERHEAD = 50
_SPENT = "[No more of this bot's output is kept in this game.]\n"


@dataclass(frozen=True)
class Output:
    """What the bot at `seat` printed on its way to event `n`."""

    n: int
    seat: int
    printed: str = ""
    traceback: str = ""

    def labelled(self, names: Sequence[str]) -> str:
        return label(names[self.seat], self.printed, self.traceback)


def label(name: str, printed: str, traceback: str) -> str:
    return "\n".join(f"[{name}] {line}" for line in (*printed.splitlines(), *traceback.splitlines()))


class Notebook:
    """The collector of what bots print during one game.

    Keeps output within the budget, and each different traceback once.
    """

    def __init__(self) -> None:
        self.kept: list[Output] = []
        self._printed: Counter[int] = Counter()
        self._traced: Counter[int] = Counter()
        self._seen: set[tuple[int, str]] = set()

    def add(self, n: int, seat: int, printed: str, traceback: str) -> Output | None:
        if self._printed[seat] >= BUDGET:
            printed = ""
        elif printed:
            self._printed[seat] += len(printed) + _OVERHEAD
            if self._printed[seat] >= BUDGET:
                printed = printed.removesuffix("\n") + "\n" + _SPENT
        if (seat, traceback) in self._seen or self._traced[seat] >= BUDGET:
            traceback = ""
        elif traceback:
            self._traced[seat] += len(traceback) + _OVERHEAD
            self._seen.add((seat, traceback))
        if not (printed or traceback):
            return None
        self.kept.append(Output(n, seat, printed, traceback))
        return self.kept[-1]


def read_output(events: Sequence[dict[str, Any]], seats: int) -> tuple[Output, ...]:
    kept = []
    for n, event in enumerate(events, start=1):
        notes = event.get("output", [])
        for note in notes if isinstance(notes, list) else [None]:
            match note:
                case {"seat": int(seat), "printed": str(printed), "traceback": str(trace)} if (
                    0 <= seat < seats
                ):
                    kept.append(Output(n, seat, printed, trace))
                case _:
                    raise CrosstableError(f"The output in event {n} cannot be read.")
    return tuple(kept)
