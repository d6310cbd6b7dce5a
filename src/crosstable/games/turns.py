"""What board games and `State` games share: a seat moves or resigns, and a fault loses the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from crosstable.games.rules import Event, Fault, Request

NO_RULES = "The rules of this game are no longer on this server."
MAX_WRITTEN_MOVE = 40

_FORFEITS = {
    "resigned": "{} resigns.",
    "timeout": "{} ran out of time.",
    "illegal_move": "{} made an illegal move.",
    "crashed": "{} crashed.",
    "disconnected": "{} was disconnected for too long.",
    "no_show": "{} did not show up.",
    "exited": "{} left the tournament.",
    "kicked": "{} was removed by the director.",
}


@dataclass(frozen=True)
class MoveRequest(Request):
    type = "move"
    move: str


@dataclass(frozen=True)
class ResignRequest(Request):
    type = "resign"
    needs_turn = False


REQUESTS: Mapping[str, type[Request]] = {each.type: each for each in (MoveRequest, ResignRequest)}


@dataclass(frozen=True)
class Forfeited(Event):
    """A seat's fault or resignation, which loses it the game.

    `move` is the attempt, where the reason is an illegal move.
    """

    type = "forfeited"
    seat: int
    reason: str
    detail: str = ""
    move: str | None = None

    @property
    def seat_out(self) -> int:
        return self.seat

    @property
    def cause(self) -> tuple[int, Request | Fault]:
        return self.seat, Fault(self.reason, self.detail) if self.move is None else MoveRequest(self.move)

    def narrate(self, names: Sequence[str]) -> str:
        sentence = _FORFEITS.get(self.reason, "{} forfeits.").format(names[self.seat])
        return f"{sentence[:-1]}: {self.detail}" if self.detail else sentence
