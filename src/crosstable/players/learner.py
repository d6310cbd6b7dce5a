"""A player that learns from its results. It uses only what every subclass of `Player` may use."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from crosstable.errors import CrosstableError, first_problem
from crosstable.games.moves import Move
from crosstable.players.player import Player
from crosstable.text import read_document, write_text

FORMAT = "crosstable-learner"
VERSION = 1
MAX_STATES = 200_000
MAX_FILE_BYTES = 256 * 1024 * 1024


class Experience(NamedTuple):
    """How the games went in which one move was played in one state.

    A move is `refuted` once the opponent has shown how to win after it, whatever the learner does next.
    """

    won: int = 0
    drawn: int = 0
    lost: int = 0
    refuted: bool = False

    def merit(self) -> tuple[bool, float]:
        # The score alone would never give up a gamble that usually pays.
        return not self.refuted, (self.won - self.lost) / max(1, self.won + self.drawn + self.lost)


UNTRIED = Experience()


class Learner(Player):
    """Remembers how each move that it played turned out, and plays the one that did best.

    Given a `file`, it starts from the memory there, if there is one, and saves to it after every game.
    """

    name = "learner"

    def __init__(self, name: str | None = None, *, file: str | PathLike[str] | None = None) -> None:
        super().__init__(name)
        self.memory: dict[str, dict[str, Experience]] = {}
        self._file = file
        self._played: list[tuple[str, Move, tuple[Move, ...]]] = []
        self._other_name = self._mark = ""
        if file is not None and Path(file).exists():
            self.load(file)

    def tell_start_game(self, other_name: str, mark: str) -> None:
        self._other_name, self._mark, self._played = other_name, mark, []

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        try:
            situation = self.position.key  # Unlike the picture, it tells games and hidden state apart.
        except CrosstableError:
            situation = f"{state} {self._mark}"
        tried = self.memory.get(situation, {})
        merits = [tried.get(str(move), UNTRIED).merit() for move in legal_moves]
        top = max(merits)
        best = [move for move, merit in zip(legal_moves, merits, strict=True) if merit == top]
        move = best[int(self.random.random() * len(best))]
        self._played.append((situation, move, legal_moves))
        return move

    def tell_game_error(self, message: str, *args: Any) -> None:
        self._played.clear()  # A forfeit says nothing about the moves.

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        drawn, lost = winner_name is None, winner_name == self._other_name
        won, doomed = not drawn and not lost, lost
        for situation, move, legal_moves in reversed(self._played):
            tried = self.memory.get(situation, {})
            old = tried.get(str(move), UNTRIED)
            tried[str(move)] = Experience(
                old.won + won, old.drawn + drawn, old.lost + lost, old.refuted or doomed
            )
            if len(self.memory) < MAX_STATES:
                self.memory[situation] = tried
            # The blame passes to the move before only if nothing here would have helped.
            doomed = doomed and all(tried.get(str(each), UNTRIED).refuted for each in legal_moves)

    def stop(self) -> None:
        if self._file is not None:
            self.save(self._file)

    def say(self, message: str, *args: Any) -> None:
        pass

    def tell_move(self, other_name: str, move: Move, new_state: str) -> None:
        pass

    def save(self, path: str | PathLike[str]) -> None:
        write_text(path, json.dumps({"format": FORMAT, "version": VERSION, "states": self.memory}) + "\n")

    def load(self, path: str | PathLike[str]) -> None:
        """Replace the memory with a saved one. Raises CrosstableError, changing nothing."""
        from pydantic import NonNegativeInt, TypeAdapter, ValidationError

        document = read_document(path, "a learner's memory", FORMAT, VERSION, MAX_FILE_BYTES)
        written = TypeAdapter(
            dict[str, dict[str, tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, bool]]]
        )
        try:
            states = written.validate_python(document.get("states"))
        except ValidationError as error:
            raise CrosstableError(
                f"{path} is damaged: in its states, {first_problem(error.errors())}."
            ) from None
        self.memory = {
            situation: {move: Experience(*counts) for move, counts in tried.items()}
            for situation, tried in states.items()
        }
