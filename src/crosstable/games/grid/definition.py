"""The parameters of a declared variation."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self

from crosstable.games.board import Board

FORMAT = 1
MAX_FILE_BYTES = 64 * 1024


@dataclass(frozen=True)
class Definition:
    """The parameters of a declared variation.

    One field for each key of a variation file. `validation` builds these from untrusted input.
    """

    format: int = FORMAT
    title: str | None = None
    rules: str | None = None
    size: tuple[int, ...] = (3, 3)
    k: int = 3
    wrap: bool = False
    blocked: tuple[int, ...] = ()
    extra_lines: tuple[tuple[int, ...], ...] = ()
    gravity: bool = False
    symbols: Literal["own", "either", "shared"] = "own"
    on_line: Literal["mover-wins", "mover-loses", "first-wins"] = "mover-wins"
    on_no_move: Literal["draw", "stuck-loses", "second-wins"] = "draw"
    marks: int | None = None
    then: Literal["slide", "vanish"] | None = None
    steps: Literal["orthogonal", "lines"] = "orthogonal"
    max_moves: int | None = None
    grid: Literal["square", "hex"] = "square"
    exact: bool = False
    losing_k: int | None = None
    per_turn: tuple[int, ...] = (1, 1)
    swap: bool = False
    start_x: tuple[int, ...] = ()
    start_o: tuple[int, ...] = ()

    @classmethod
    def trusted(cls, values: dict[str, Any]) -> Self:
        """From values that were validated before, so that a bot's process need not import pydantic."""
        return cls(**{key: frozen(value) for key, value in values.items()})

    def board(self) -> Board:
        return Board(self.size, self.k, self.wrap, self.blocked, self.extra_lines, self.grid, self.exact)

    def left_in_turn(self, on_board: int) -> int:
        """How many marks the mover has yet to place in this turn, with so many on the board."""
        (first, later), placed = self.per_turn, on_board - len(self.start_x) - len(self.start_o)
        return first - placed if placed < first else later - (placed - first) % later

    def parameters(self) -> dict[str, Any]:
        """The keys that affect play and differ from their defaults."""
        return {
            key: value for key, value in self.written().items() if key not in ("format", "title", "rules")
        }

    def written(self) -> dict[str, Any]:
        """The format's version, and the keys that differ from their defaults."""
        defaults = {each.name: each.default for each in fields(self)}
        return {"format": FORMAT} | {k: v for k, v in asdict(self).items() if v != defaults[k]}


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value
