"""A program in any language as a `Player` or a `Trucker`, so that whatever seats those can seat it.

Their attendants hand each event and question straight on to the program.
"""

import weakref
from dataclasses import replace
from secrets import randbits
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board_rules import BoardRules, Moved
from crosstable.games.game import Game, GameSpec
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.games.rules import Event, Request, Rules
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.players.player import Player
from crosstable.players.processes.command_bot import CommandBot
from crosstable.players.trucking.trucker import Trucker
from crosstable.referee.events import Started
from crosstable.referee.output import label
from crosstable.referee.rulebook import rules_for
from crosstable.text import to_standard_error


class _Pictures(BoardRules):
    """For a coded variation that is not installed here: positions are whatever the server says."""

    def __init__(self, spec: GameSpec, seat: int) -> None:
        super().__init__(Game(spec.name, rules="", size=spec.size, version=spec.version))
        self.legal_moves: tuple[Move, ...] = ()
        self._seat = seat

    def apply(self, state: Position, event: Event) -> Position:
        return state.replace(cells=event.state) if isinstance(event, Moved) else state

    def awaited(self, state: Position) -> int | None:
        return self._seat if self.legal_moves else None

    def view(self, state: Position) -> dict[str, Any]:
        return super().view(state.replace(legal_moves=self.legal_moves))


class Relay:
    """One seat in one game. What the program prints goes to standard error."""

    def __init__(self, bot: CommandBot, seat: int, game: Game | None) -> None:
        self._bot, self._seat, self._game = bot, seat, game
        self._rules: Rules[Any] | None = None
        self._unanswered: Request | None = None

    def tell(self, event: Event, state: object) -> None:
        if isinstance(event, Started):
            rules = rules_for(replace(event, seed=None), lambda _: self._game)
            self._rules = rules or _Pictures(event.game, self._seat)
            self._bot.attend(self._seat, self._rules, 0)
        if event.ends_turn and getattr(event, "seat", None) == self._seat:
            self._unanswered = None
        try:
            self._bot.tell(event, state)
        finally:
            _show_output(self._bot)

    def answer(self, state: object) -> Request:
        """Until the last request has been ruled on, it is that one again."""
        try:
            self._unanswered = self._unanswered or self._bot.answer(state)
        finally:
            _show_output(self._bot)
        return self._unanswered

    def ask(self, state: str, legal_moves: tuple[Move, ...]) -> Request:
        if not isinstance(self._rules, _Pictures):
            return self.answer(state)
        self._rules.legal_moves = legal_moves
        try:
            return self.answer(state)
        finally:
            self._rules.legal_moves = ()


class _Relayed:
    """Raises CrosstableError if the program does not start. It is stopped when this object goes."""

    name: str | None

    def __init__(self, command: str) -> None:
        self._bot = bot = CommandBot(command, isinstance(self, Trucker), randbits(31), DEFAULT_LIMITS)
        self.close = weakref.finalize(self, bot.close)
        self.name = bot.ask_player_name()
        _show_output(bot)
        if bot.failure:
            raise CrosstableError(f"{self.name} failed to start. {bot.failure}")

    def _crosstable_relay(self, seat: int, game: Game | None) -> Relay:
        return Relay(self._bot, seat, game)


class CommandPlayer(_Relayed, Player):
    pass


class CommandTrucker(_Relayed, Trucker):
    pass


def _show_output(bot: CommandBot) -> None:
    if text := label(bot.name, *bot.take_output()):
        to_standard_error(text)
