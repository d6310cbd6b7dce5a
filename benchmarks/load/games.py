"""The games that a load plays, and how long each move took to arrive."""

import random
import time
import zlib
from dataclasses import dataclass, field

# Both fill the board: a draw, and a win with the last move.
SCRIPTS = ("402635718", "012345768")


@dataclass
class Game:
    """`due` has the moment at which each move was to be sent, and `known` the moves that each seat has."""

    script: str
    due: list[float] = field(default_factory=list)
    known: list[int] = field(default_factory=lambda: [0, 0])


class Scoresheet:
    """With `every` 0, a move is due as soon as it is asked for."""

    def __init__(self, every: float) -> None:
        self.games: dict[str, Game] = {}
        self.delays: list[float] = []
        self.wall_delays: list[float] = []
        self.round_changes: list[float] = []
        self.refusals: list[str] = []
        self.reconnections = 0
        self._every = every
        self._random = random.Random(1)
        self._last_move_in: dict[str, float] = {}
        self._round_began: dict[str, tuple[int, float]] = {}

    def game(self, match: str) -> Game:
        if match not in self.games:
            self.games[match] = Game(SCRIPTS[zlib.crc32(match.encode()) % len(SCRIPTS)])
        return self.games[match]

    def schedule(self, game: Game, turn: int) -> float:
        """A game's first turn fixes the times of all its moves, so a stall delays all that it covers."""
        if len(game.due) < turn:
            if game.due and self._every:
                game.due.append(game.due[-1] + self._every)
            else:
                game.due.append(time.monotonic() + self._random.uniform(0, self._every))
        return game.due[turn - 1]

    def arrived(self, tournament: str, game: Game, seat: int, moves: int) -> None:
        both_had, now = min(game.known), time.monotonic()
        game.known[seat] = max(game.known[seat], moves)
        for due in game.due[both_had : min(game.known)]:
            self.delays.append(now - due)
            self._last_move_in[tournament] = now

    def round_opened(self, tournament: str, number: int) -> None:
        if self._round_began.get(tournament, (0, 0))[0] != number:
            self._round_began[tournament] = (number, now := time.monotonic())
            if number > 1:
                self.round_changes.append(now - self._last_move_in[tournament])

    def overdue(self) -> list[float]:
        """How long the moves that have not arrived have waited."""
        now = time.monotonic()
        waiting = (due for game in self.games.values() for due in game.due[min(game.known) :])
        return [now - due for due in waiting if due < now]
