"""The job that answers for a bot at the hall's tables. The page holds the socket."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from typing import Any

from crosstable.analysis.checking.explanations import explain_crash
from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event
from crosstable.games.source import describe_crash
from crosstable.games.spec import GameSpec
from crosstable.games.turns import MoveRequest
from crosstable.players.faults import BotFaultError, GameFaultError
from crosstable.players.kinds import bots_for
from crosstable.players.tracebacks import own_traceback
from crosstable.referee.codec import with_definition
from crosstable.referee.events import MATCH_EVENTS, Entry, Seat, Started
from crosstable.referee.match import Match
from crosstable.workshop.session import Job, Message, Session, game_from
from crosstable.workshop.supervision import SupervisedBot

# For a seat with no clock.
_SECONDS_AT_MOST = 600
_NESTED = {"game": GameSpec, "outcome": Outcome}


def play(session: Session, file: str) -> Job:
    """Each report is answered with news: the `seat`, its new `events`, its `view`, and any `offer` of a turn.

    A log that begins again is another game, and comes with its `code` if that is the hall's own.
    """
    seat = BotSeat(SupervisedBot(session.folder / file, session.game, session.limits, session.alarm))
    report: Message = {}
    while True:
        report = seat.hear(**(yield {"type": "reply", **report}))


class BotSeat:
    """One bot at one match after another, with its own copy of each game.

    It is the part of the client's `Follower` that a browser can run: the page's script handles the protocol.
    """

    def __init__(self, bot: SupervisedBot) -> None:
        self._bot = bot
        self._copy: Match[Any] | None = None
        self._report: Message = {}

    def hear(
        self, seat: int, events: list[Message], view: Message, code: str | None, offer: Message | None
    ) -> Message:
        """Returns what the bot `printed`, any `problem`, and its `move` or that it `resigns`."""
        self._report = {}
        for data in events:
            if data["type"] == Started.type:
                event: Event = self._start(seat, data, code)
            elif self._copy:
                event = _decode({**MATCH_EVENTS, **self._copy.rules.events}[data["type"]], data)
                self._copy.apply(Entry(data["n"], data["ms"], event))
            else:
                continue
            self._bot.show(view)
            with self._noting_faults():
                self._bot.tell(event, self._state())
        if offer and self._copy:
            self._bot.start_clock(_SECONDS_AT_MOST if offer["seconds"] is None else offer["seconds"])
            with self._noting_faults():
                request = self._bot.answer(self._state())
                self._report |= vars(request) if isinstance(request, MoveRequest) else {"resigns": True}
        printed, stack = self._bot.take_output()
        if problem := self._report.get("problem"):
            problem["traceback"] = problem["traceback"] or stack
        return self._report | {"printed": printed}

    def _start(self, seat: int, data: Message, code: str | None) -> Started:
        if self._copy and not self._copy.outcome:
            with suppress(Exception, SystemExit):
                self._bot.abandon("The game ended while the connection was down.")
        started: Started = _decode(Started, with_definition(data))
        bots, game = bots_for(started.game), _game_of(started.game, code)
        bots.check_for_game(self._bot.player, started.game)
        self._copy = Match(bots.rules_to_follow(started, game), started)
        self._bot.around(bots.adapter(self._bot.player, seat, started, game, seed=None))
        return started

    def _state(self) -> Any:
        return self._copy.state if self._copy and self._copy.rules.has_code else None

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """A bot that crashes resigns. For one that is slow, the hall's clock decides."""
        try:
            yield
        except BotFaultError as error:
            self._report["problem"] = {"explanation": f"Your bot was stopped. {error}", "traceback": ""}
        except (Exception, SystemExit) as error:
            problem = {"explanation": explain_crash(describe_crash(error)), "traceback": own_traceback(error)}
            self._report |= {"problem": problem, "resigns": True}
            self._copy = None


def _game_of(spec: GameSpec, code: str | None) -> BaseGame | None:
    """None for one that a browser cannot load. A bot can still play it, but not look ahead."""
    with suppress(CrosstableError, GameFaultError, ImportError):
        return game_from(vars(spec), code)
    return None


def _decode(kind: Any, data: Mapping[str, Any]) -> Any:
    """The dataclass of an event, or of a part of one. The hall wrote it, so it needs no validation."""
    values = {each.name: data[each.name] for each in fields(kind) if each.name in data}
    for name, value in values.items():
        if name in _NESTED:
            values[name] = _decode(_NESTED[name], value)
        elif isinstance(value, list):
            values[name] = tuple(_decode(Seat, each) if kind is Started else each for each in value)
    return kind(**values)
