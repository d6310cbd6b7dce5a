"""Local matches with a student's bot, in which some moves come from outside the interpreter."""

from collections.abc import Sequence
from typing import Any

from crosstable.games.moves import Move
from crosstable.players.kinds import Bots
from crosstable.players.local import LocalMatch
from crosstable.players.quiet import QuietPlayer
from crosstable.referee.events import Started
from crosstable.referee.match import Match
from crosstable.workshop.transcripts import Step, take_step


class RemotePlayer(QuietPlayer):
    """A stand-in for the student or for a bot in the hall. Its `move` is set before it is asked."""

    move = ""

    def ask_move(self, state: Any, legal_moves: tuple[Move, ...]) -> Move:
        return self.move


class WorkshopMatch(LocalMatch):
    """A `LocalMatch` that times the bots of students' files, and keeps what they print."""

    _keeps_output = True

    @property
    def referee(self) -> Match[Any]:
        return self._match

    def repeat(self, steps: Sequence[Step], until: int) -> None:
        """Takes these steps for the players, who are told of them, until the log has that many events."""
        for step in steps:
            if len(self._match.log) < until and not self.outcome:
                self._tell(take_step(self._match, step))

    def _seat(self, bots: Bots, players: list[Any], started: Started, seeds: Sequence[int]) -> None:
        super()._seat(bots, players, started, seeds)
        for seat, player in enumerate(players):
            if supervisor := vars(player).get("_crosstable_supervisor"):
                self._adapters[seat] = supervisor.around(self._adapters[seat])
