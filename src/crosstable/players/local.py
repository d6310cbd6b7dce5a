"""Games on this machine. Objects play in this process; files and commands in processes of their own."""

import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from crosstable.errors import CrosstableError, MachineError, RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.moves import Move
from crosstable.games.outcome import Outcome
from crosstable.games.registry import is_shipped, open_game
from crosstable.games.rules import Fault, Request
from crosstable.games.seeds import secret_seed
from crosstable.games.source import describe_crash
from crosstable.games.turns import MoveRequest
from crosstable.players.adapter import Adapter
from crosstable.players.faults import AFTER_THE_GAME, BotFaultError, GameFaultError
from crosstable.players.game_faults import came_from_referee, crash_ahead, describe_game_crash, game_crash
from crosstable.players.kinds import Bots, bots_for
from crosstable.players.limits import DEFAULT_LIMITS, Limits, check_seconds
from crosstable.players.loading import is_program, kind_of
from crosstable.players.muted import Muted
from crosstable.players.player import Player
from crosstable.players.tracebacks import own_traceback
from crosstable.referee.events import Entry, Kind, Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.output import Notebook, Output
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for

if TYPE_CHECKING:
    from crosstable.games.truckin.world import World
    from crosstable.players.match_processes import MatchProcesses
    from crosstable.players.processes.process import BotProcess
    from crosstable.players.trucking.trucker import Trucker


@lru_cache(maxsize=64)
def _seats(names: tuple[str, ...], kinds: tuple[Kind, ...], move_time: float | None) -> tuple[Seat, ...]:
    return tuple(Seat(name, kind, move_time) for name, kind in zip(distinct_names(names), kinds, strict=True))


def _check_opening(game: Any, opening: Sequence[Move]) -> None:
    if not game.has_openings:
        raise CrosstableError("Only a board game has an opening.")
    position = game.start()
    for move in opening:
        position = position.play(move)


def _names(players: Sequence[Any]) -> tuple[str, ...]:
    if len(set(map(id, players))) < len(players):
        raise CrosstableError("One player object cannot take both seats; create two.")
    try:
        return tuple([str(player.ask_player_name()) for player in players])
    except (Exception, SystemExit) as error:
        raise CrosstableError(f"ask_player_name failed: {describe_crash(error)}.") from error


class LocalMatch:
    """A game to be played a turn at a time. It takes the arguments of `play`, and three more.

    `clock` gives the time in seconds, and is read only if there is a `move_time` or the game charges
    for thought. `on_output` hears at once of whatever output the record keeps, but only at the end
    where a person plays a game with secrets. `chance_seed` decides any dice in the place of `seed`.
    """

    _processes: "MatchProcesses | None" = None
    _notebook: Notebook | None = None
    _prefers_own_folders = False
    _keeps_output = _withholds_output = False

    def __init__(
        self,
        game: "BaseGame | str | os.PathLike[str]",
        players: "Sequence[Player | Trucker | BotProcess | str]",
        *,
        seed: int | None = None,
        move_time: float | None = None,
        limits: Limits = DEFAULT_LIMITS,
        clock: Callable[[], float] = time.monotonic,
        on_output: Callable[[Output, list[str]], None] | None = None,
        opening: Sequence[Move] = (),
        chance_seed: int | None = None,
    ) -> None:
        self._game = game = open_game(game)
        bots = bots_for(game)
        if opening:
            _check_opening(game, opening)
        if seed is None:
            seed = secret_seed() if bots.has_chance else int.from_bytes(os.urandom(4))
        spec = game.spec_for(0 if isinstance(players, str) else len(players), seed)
        if chance_seed is not None and bots.has_chance:
            seed = chance_seed
        if move_time is not None:
            check_seconds("a move", move_time)
        seeds = bots.seeds(spec, len(players), seed)
        seated = [
            bots.house[each]() if isinstance(each, str) and each in bots.house else each for each in players
        ]
        if any(
            is_program(each) if isinstance(each, str) else not isinstance(each, Player) for each in seated
        ):
            from crosstable.players.match_processes import MatchProcesses

            self._processes = MatchProcesses(seated, bots, seeds, limits, self._prefers_own_folders)
            seated, self._keeps_output = self._processes.seated, True
        else:
            seated = list(map(bots.load, seated))
        self._on_output, self._move_time = on_output, move_time
        try:
            seats = _seats(_names(seated), tuple(map(kind_of, seated)), move_time)
            self._seat(bots, seated, Started(spec, seats, seed, len(opening)), seeds)
            self._clock = clock if move_time is not None or self._match.rules.charges_thought else None
            self._begin(opening)
        except BaseException as error:
            self._fail(error)
            raise

    def _seat(self, bots: Bots, players: list[Any], started: Started, seeds: Sequence[int]) -> None:
        game, processes = self._game, self._processes
        rules = rules_for(started, lambda _: game)
        assert rules is not None
        self._match, self._per_seat = Match(rules, started), rules.per_seat
        if game.hides and any(seat.kind == "person" for seat in started.seats):
            self._keeps_output = self._withholds_output = True
        self._adapters: list[Adapter] = []
        for seat, player in enumerate(players):
            if processes and processes.runs(player):
                self._adapters.append(player.attend(seat, rules, seeds[seat]))
                continue
            if started.seats[seat].move_time is not None:
                bots.warm_up(player, game)
            adapter = bots.adapter(player, seat, started, game, seeds[seat])
            is_muted = self._withholds_output and started.seats[seat].kind != "person"
            self._adapters.append(Muted(adapter) if is_muted else adapter)

    def _begin(self, opening: Sequence[Move]) -> None:
        match = self._match
        if self._per_seat:
            match.begin(0)
        self._tell(match.log[:])
        for move in opening:
            if (seat := match.awaited) is not None:  # A bot may have crashed already.
                self._tell(match.submit(seat, match.turn, MoveRequest(str(move)), 0))

    @property
    def position(self) -> Any:
        """The `Position` or the whole `State`."""
        return self._match.rules.position(self._match.state)

    @property
    def world(self) -> "World":
        """Of a game of Truckin'."""
        world: World = self._match.state
        return world

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    @property
    def record(self) -> Record:
        return Record(tuple(self._match.log), tuple(self._notebook.kept) if self._notebook else ())

    def close(self) -> None:
        """End the processes that were started for this game. Only an unfinished game needs this."""
        if self._processes:
            self._processes.close(at_once=True)

    def play_turn(self) -> Outcome | None:
        """Ask whoever is to move, tell all what happened, and return the outcome if the game is over."""
        match, clock = self._match, self._clock
        seat = match.awaited
        if seat is None:
            raise CrosstableError("The game is over.")
        try:
            if self._per_seat:
                self._tell(self._ask_movers())
                return match.outcome
            if clock:
                match.start_clock(clock())
            adapter = self._adapters[seat]
            adapter.start_clock(self._move_time)
            try:
                request = adapter.answer(match.state)
            except (Exception, SystemExit) as error:
                entries = self._crashed(seat, error)
            else:
                try:
                    entries = match.submit(seat, match.turn, request, clock() if clock else 0)
                except RefusedError as refusal:
                    entries = self._crashed(seat, BotFaultError(Fault("crashed", str(refusal))))
            self._tell(entries)
        except BaseException as error:
            self._fail(error)
            raise
        return match.outcome

    def play_out(self) -> Record:
        """Play all the remaining turns."""
        outcome = self._match.outcome
        while outcome is None:
            outcome = self.play_turn()
        return self.record

    def _ask_movers(self) -> list[Entry]:
        """They are asked one after another, and ruled on as if all had begun to think at the same moment."""
        match = self._match
        first, turn, earlier = len(match.log), match.turn, 0.0
        answers = [(*self._timed_answer(seat), seat) for seat in match.movers]
        for seconds, answer, seat in sorted(answers, key=itemgetter(0)):
            # The first of several late answers runs out the clocks of all who are still awaited.
            is_awaited = match.turn == turn and seat in match.movers
            self._collect_output(seat, len(match.log) + is_awaited)
            if is_awaited:
                match.start_clock(earlier)
                earlier = seconds
                if isinstance(answer, Request):
                    match.submit(seat, turn, answer, seconds)
                else:
                    self._crashed(seat, answer, seconds)
        return match.log[first:]

    def _timed_answer(self, seat: int) -> tuple[float, Request | BaseException]:
        clock = self._clock
        answer: Request | BaseException
        began = clock() if clock else 0
        self._adapters[seat].start_clock(self._move_time)
        try:
            answer = self._adapters[seat].answer(None)
        except (Exception, SystemExit) as error:
            self._excuse(error)
            answer = error
        return round(clock() - began, 3) if clock else 0, answer

    def _tell_all(self, entries: list[Entry]) -> None:
        """A crash while being told adds entries, which all are then told in their turn."""
        state = self._match.state
        for entry in entries:
            event = entry.event
            for adapter in self._adapters:
                try:
                    adapter.tell(event, state)
                except (Exception, SystemExit) as error:
                    entries += self._crashed(self._adapters.index(adapter), error)

    def _tell(self, entries: list[Entry]) -> None:
        """Tell the seats what they may know of these entries, and keep what they print."""
        if not entries:
            return
        match = self._match
        if self._keeps_output:
            self._collect_all_output(entries[0].n)
        if self._per_seat:
            self._tell_each_seat(entries[0].n - 1)
        else:
            self._tell_all(entries)
        if self._keeps_output and (entries[0].n == 1 or match.outcome):
            if self._processes and match.outcome:
                self._processes.close()
            self._collect_all_output(len(match.log))
            if self._withholds_output and match.outcome and self._on_output:
                for output in self.record.output:
                    self._on_output(output, match.names)

    def _tell_each_seat(self, told: int) -> None:
        match, crashes = self._match, []
        for seat, adapter in enumerate(self._adapters):
            for entry in match.seen_by(seat, told):
                if adapter.needs_views and entry.n == max(told, 1) + 1:  # It knows that only once seated.
                    from crosstable.referee.views import view_of

                    adapter.show(view_of(match, viewer=seat))
                try:
                    adapter.tell(entry.event, None)
                except (Exception, SystemExit) as error:
                    crashes.append((seat, error))
        told = len(match.log)
        for seat, crash in crashes:
            self._crashed(seat, crash)
        if len(match.log) > told:
            self._tell_each_seat(told)

    def _collect_all_output(self, n: int) -> None:
        for seat in range(len(self._adapters)):
            self._collect_output(seat, n)

    def _collect_output(self, seat: int, n: int) -> None:
        printed, traceback = self._adapters[seat].take_output()
        if printed or traceback:
            self._keep(n, seat, printed, traceback)

    def _keep(self, n: int, seat: int, printed: str, traceback: str) -> None:
        self._notebook = self._notebook or Notebook()
        kept = self._notebook.add(n, seat, printed, traceback)
        if kept and self._on_output and not self._withholds_output:
            self._on_output(kept, self._match.names)

    def _crashed(self, seat: int, error: BaseException, now: float | None = None) -> list[Entry]:
        self._excuse(error)
        match = self._match
        if now is None:
            now = self._clock() if self._clock else 0
        if isinstance(error, BotFaultError):
            fault, traceback = error.fault, ""
        else:
            fault, traceback = Fault("crashed", f"{describe_crash(error)}."), own_traceback(error)
        is_over = match.outcome is not None
        entries = [] if is_over else match.fault(seat, fault, now)
        n = entries[0].n if entries else len(match.log)
        self._collect_output(seat, n)
        self._keep(n, seat, "", f"{traceback}{AFTER_THE_GAME}{fault.detail}\n" if is_over else traceback)
        if is_over and traceback:
            import logging

            logging.getLogger(__name__).warning(
                "%s crashed after the game: %s", match.names[seat], fault.detail
            )
        return entries

    def _excuse(self, error: BaseException) -> None:
        """Raises if the machine failed, or a bot only tripped on the game's code. Our rules are no excuse."""
        if isinstance(error, MachineError):
            raise error
        if is_shipped(self._game) or self._game.spec.is_declared:
            return
        crash = game_crash(error)
        if isinstance(error, BotFaultError) and error.blames_game:  # It may lie, or have broken its own copy.
            spare = rules_for(self._match.started, lambda _: self._game)
            crash = crash_ahead(self._match, spare) if spare else None
        if crash:
            raise self._game_fault(crash) from error

    def _fail(self, error: BaseException) -> None:
        """Ends the bots' processes, and raises GameFaultError for an error that the rules have raised."""
        self.close()
        if isinstance(error, Exception | SystemExit) and came_from_referee(error):
            raise self._game_fault(describe_game_crash(error)) from error

    def _game_fault(self, crash: str) -> GameFaultError:
        return GameFaultError(f"The code of the game {self._game.name} failed, so nobody is scored: {crash}.")


class CommandLineMatch(LocalMatch):
    """A `LocalMatch` whose Python bots run in their own folders, as under every command."""

    _prefers_own_folders = True


def play(
    game: "BaseGame | str | os.PathLike[str]",
    players: "Sequence[Player | Trucker | BotProcess | str]",
    *,
    seed: int | None = None,
    move_time: float | None = None,
    limits: Limits = DEFAULT_LIMITS,
    opening: Sequence[Move] = (),
) -> Record:
    """Play one whole game. The first of the players moves first.

    A player is a `Player`, a house bot's name, "bot.py", "bot.py:Class", "exec:COMMAND", or a process from
    `start_bot`. A player that raises an exception, makes an illegal move or takes more than `move_time`
    seconds over one loses the game. Files and commands run in processes of their own, within the `limits`.
    If the game's own code fails, nobody loses: that raises CrosstableError.

    The game "truckin", or a `Truckin` with settings, or a saved world's .json file, takes truckers instead.
    The moves of an `opening` are played for the players of a board game, who are told of them.
    """
    return LocalMatch(
        game, players, seed=seed, move_time=move_time, limits=limits, opening=opening
    ).play_out()
