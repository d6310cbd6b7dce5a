"""Putting a bot back in a position of a record, in this process, where a debugger can follow it."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.rules import Request, Rules
from crosstable.players.faults import faults_in
from crosstable.players.kinds import bots_for
from crosstable.players.loading import class_file, create_bot, is_program, split_file
from crosstable.players.processes.seeding import seed_globals
from crosstable.players.script import restoring_interpreter, run_as_script
from crosstable.referee.events import Joined, Paused
from crosstable.referee.match import Match
from crosstable.referee.record import Record, rules_of
from crosstable.referee.verification import judged_steps
from crosstable.referee.views import view_of


class AwaitedTurn(NamedTuple):
    """A turn in a record. The seat was awaited in this state of these rules, and event `n` came next."""

    n: int
    seat: int
    state: Any
    rules: Rules[Any]


def picture(record: Record, turn: AwaitedTurn) -> str:
    """What the player faces."""
    return bots_for(record.game).situation(turn.rules, turn.state, turn.seat, record.players)


def turn_before(record: Record, seat: int, n: int, game: BaseGame | None = None) -> AwaitedTurn | None:
    """The seat's turn that led to event `n`, if that came of a turn of its own."""
    turns = list(takewhile(lambda turn: turn.n <= n, _turns(record, game)))
    return turns[-1] if turns and turns[-1].seat == seat else None


def find_turn(record: Record, seat: int | None, at: int | None, game: BaseGame | None) -> AwaitedTurn:
    """The seat's first turn after `at` moves, ticks or rounds. With no `at`, its first fault or last turn."""
    if seat is not None and not 0 <= seat < len(record.players):
        raise CrosstableError(f"This game has seats 0 to {len(record.players) - 1}.")
    turns = [turn for turn in _turns(record, game) if seat in (None, turn.seat)]
    fault = next((each for each in faults_in(record) if seat in (None, each.seat)), None)
    if at is not None:
        time_at = bots_for(record.game).time_at
        turns = list(
            islice((each for each in turns if time_at(each.state, record.log[: each.n - 1]) >= at), 1)
        )
    elif fault:
        # A bot can also fail while it is only being told something, and then it is asked nothing.
        told = AwaitedTurn(fault.n, fault.seat, None, rules_of(record, game))
        return turn_before(record, fault.seat, fault.n, game) or told
    if not turns:
        whose = "no turn" if seat is None else f"no turn of seat {seat}"
        raise CrosstableError(f"This record has {whose}{'' if at is None else f' at {at:,} or later'}.")
    return turns[-1]


def seat_named(record: Record, player: str, own_name: str) -> int | None:
    """The one seat that the record gives to this bot: by its own name, or as a league or a server has it."""
    file = (split_file(player) or (Path(), None))[0]
    names = [re.sub(r" \(\d+\)$", "", name).casefold() for name in record.players]
    for wanted in (own_name, player, file.stem, file.absolute().parent.name):
        if names.count(wanted.casefold()) == 1:
            return names.index(wanted.casefold())
    house = bots_for(record.game).house
    others = [
        n for n, seat in enumerate(record.started.seats) if seat.kind == "bot" and names[n] not in house
    ]
    return others[0] if len(others) == 1 and is_program(player) else None


@contextmanager
def debug_session(
    record: Record, player: str, seat: int | None, at: int | None, game: BaseGame | None
) -> Iterator["DebugSession"]:
    """At the turn that `find_turn` finds. With no `seat`, it takes the one that the record names."""
    with DebugSession(record, player, find_turn(record, seat, at, game), game) as session:
        if seat is not None or (seat := seat_named(record, player, session.name)) in (
            None,
            session.turn.seat,
        ):
            yield session
            return
    # Its name is known only once it has loaded, and it loads with the seed of its seat.
    with DebugSession(record, player, find_turn(record, seat, at, game), game) as session:
        yield session


class DebugSession:
    """A bot put back into a record's game, for a debugger. It is a context manager, which loads the bot.

    The bot is seeded as it was in a local game. Raises CrosstableError if it does not load.
    """

    def __init__(self, record: Record, player: str, turn: AwaitedTurn, game: BaseGame | None) -> None:
        self._record, self._player, self.turn, self._game = record, player, turn, game
        self._bots = bots_for(record.game)
        self._seed = self._bots.seeds(record.game, len(record.players), record.started.seed or 0)[turn.seat]

    def __enter__(self) -> Self:
        seed_globals(self._seed)
        with ExitStack() as stack:
            self._bot = self._load(self._player, stack)
            self._loaded = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._loaded.close()

    def _load(self, player: str, stack: ExitStack) -> Any:
        if not is_program(player):
            bot = self._bots.load(player)
        elif named := class_file(player):
            stack.enter_context(restoring_interpreter())
            bot = create_bot(run_as_script(named[0], prefers_own_folder=True), *named, self._bots.base)
        else:
            from crosstable.players.processes.foreground import start_in_foreground  # Not for a browser.

            return stack.enter_context(start_in_foreground(player, self._bots.trucker))
        self._bots.hush(bot)
        return bot

    @property
    def name(self) -> str:
        return str(self._bot.ask_player_name())

    def run(self, *, fresh: bool) -> Request | None:
        """Tell it the game so far, and ask it. Exceptions from its code pass through.

        Unless `fresh`, it is first asked on each of its earlier turns, so that its own state is as it was.
        """
        record, target, seat = self._record, self.turn, self.turn.seat
        match = Match(rules_of(record, self._game), record.started)
        asked = {turn.n for turn in _turns(record, self._game) if turn.seat == seat and not fresh}
        seed_globals(self._seed)
        game = getattr(match.rules, "game", None)
        adapter = self._bots.adapter(self._bot, seat, record.started, game, self._seed)
        for entry in record.log[: target.n - 1]:
            if entry.n in asked and entry.n > 1 + record.started.opening:
                with _silently(), suppress(Exception):
                    adapter.start_clock(match.seats[seat].move_time)
                    adapter.answer(match.state)
            if entry.n > 1:
                match.apply(entry)
            if adapter.needs_views:
                adapter.show(view_of(match, viewer=seat))
            adapter.tell(match.seen_by(seat, entry.n - 1)[0].event, match.state)
        adapter.start_clock(match.seats[seat].move_time)
        return None if target.state is None else adapter.answer(match.state)


@contextmanager
def _silently() -> Iterator[None]:
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook


def _turns(record: Record, game: BaseGame | None) -> Iterator[AwaitedTurn]:
    """Each time that a seat was awaited and something came of it."""
    for match in judged_steps(rules_of(record, game), record.log):
        for n, _, event in record.log[len(match.log) : len(match.log) + 1]:
            if match.awaited is not None and not match.paused and not isinstance(event, Paused | Joined):
                seat = getattr(event, "seat", None)
                mover = seat if isinstance(seat, int) and seat in match.movers else match.awaited
                yield AwaitedTurn(n, mover, match.state, match.rules)
