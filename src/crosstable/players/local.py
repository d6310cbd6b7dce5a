"""Games on this machine. Objects play in this process; files and commands in processes of their own."""

import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, Any

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.board_rules import BoardRules, MoveRequest
from crosstable.games.catalogue import open_game, spec_for
from crosstable.games.game import Game, GameSpec
from crosstable.games.moves import Move
from crosstable.games.outcome import Outcome
from crosstable.games.position import Position
from crosstable.games.rules import Fault, Rules
from crosstable.games.source import describe_crash
from crosstable.players.attendant import Attendant, Attending, attendant_for
from crosstable.players.faults import AFTER_THE_GAME, BotFaultError
from crosstable.players.limits import DEFAULT_LIMITS, Limits, check_seconds
from crosstable.players.loading import is_program, kind_of, load_player, load_trucker
from crosstable.players.player import Player
from crosstable.players.searching import warm_up_for
from crosstable.referee.events import Entry, Kind, Seat, Started, distinct_names
from crosstable.referee.match import Match
from crosstable.referee.output import Notebook, Output
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin
    from crosstable.games.truckin.world import World
    from crosstable.players.bench import Bench
    from crosstable.players.processes.process import BotProcess
    from crosstable.players.trucking.trucker import Trucker


@lru_cache(maxsize=64)
def _seats(names: tuple[str, ...], kinds: tuple[Kind, ...], move_time: float | None) -> tuple[Seat, ...]:
    return tuple(Seat(name, kind, move_time) for name, kind in zip(distinct_names(names), kinds, strict=True))


def _set_table(
    game: "Game | Truckin", players: list[Any], started: Started, seed: int, bench: "Bench | None"
) -> tuple[Rules[Any], list[Attending]]:
    first = len(players) * seed
    if bench is None and isinstance(game, Game):
        return BoardRules(game), [Attendant(p, n, started, game, first + n) for n, p in enumerate(players)]
    rules = BoardRules(game) if isinstance(game, Game) else rules_for(started)
    assert rules is not None
    processes = bench.processes if bench else {}
    return rules, [
        p.attend(n, rules, first + n) if n in processes else attendant_for(p, n, started, rules, first + n)
        for n, p in enumerate(players)
    ]


def _needs_no_bench(players: Sequence[object]) -> bool:
    """The quick way, for house bots and `Player` objects."""
    for player in players:
        if is_program(player) if isinstance(player, str) else not isinstance(player, Player):
            return False
    return True


def _check_opening(game: "Game | Truckin", opening: Sequence[Move]) -> None:
    if not isinstance(game, Game):
        raise CrosstableError("Only a board game has an opening.")
    reduce(Position.play, opening, game.start())


class LocalMatch:
    """A game to be played a turn at a time. It takes the arguments of `play`, and two more.

    `clock` gives the time in seconds, and is read only if there is a `move_time` or the game charges
    for thought. `on_output` hears at once of whatever output the record keeps.
    """

    _bench: "Bench | None" = None
    _notebook: Notebook | None = None

    def __init__(
        self,
        game: "Game | Truckin | str | os.PathLike[str]",
        players: "Sequence[Player | Trucker | BotProcess | str]",
        *,
        seed: int | None = None,
        move_time: float | None = None,
        limits: Limits = DEFAULT_LIMITS,
        clock: Callable[[], float] = time.monotonic,
        on_output: Callable[[Output, list[str]], None] | None = None,
        opening: Sequence[Move] = (),
    ) -> None:
        game = open_game(game)
        if opening:
            _check_opening(game, opening)
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        spec = spec_for(game, 0 if isinstance(players, str) else len(players), seed)
        if move_time is not None:
            check_seconds("a move", move_time)
        load = load_player if isinstance(game, Game) else load_trucker
        if _needs_no_bench(players):
            seated = [load(player) for player in players]
        else:
            from crosstable.players.bench import Bench

            self._bench = Bench(players, load, load is load_trucker, seed, limits)
            seated = self._bench.seated
        self._on_output = on_output
        try:
            self._begin(game, spec, seated, seed, move_time, clock, opening)
        except BaseException:
            self.close()
            raise

    def _begin(
        self,
        game: "Game | Truckin",
        spec: GameSpec,
        seated: list[Any],
        seed: int,
        move_time: float | None,
        clock: Callable[[], float],
        opening: Sequence[Move],
    ) -> None:
        if len(set(map(id, seated))) < len(seated):
            raise CrosstableError("One player object cannot take both seats; create two.")
        try:
            names = tuple([str(player.ask_player_name()) for player in seated])
        except (Exception, SystemExit) as error:
            raise CrosstableError(f"ask_player_name failed: {describe_crash(error)}.") from error
        if move_time is not None and isinstance(game, Game):
            for player in seated:
                warm_up_for(player, game)
        seats = _seats(names, tuple(map(kind_of, seated)), move_time)
        started = Started(spec, seats, seed, len(opening))
        rules, self._attendants = _set_table(game, seated, started, seed, self._bench)
        self._match = Match(rules, started)
        self._clock = clock if move_time is not None or rules.charges_thought else None
        self._tell(self._match.log[:])
        for move in opening:
            if (seat := self._match.awaited) is not None:  # A bot may have crashed already.
                self._tell(self._match.submit(seat, self._match.turn, MoveRequest(str(move)), 0))

    @property
    def position(self) -> Position:
        """Of a board game."""
        position: Position = self._match.state
        return position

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
        if self._bench:
            self._bench.close(at_once=True)

    def play_turn(self) -> Outcome | None:
        """Ask the player to move, tell all what happened, and return the outcome if the game is over."""
        match, clock = self._match, self._clock
        seat = match.awaited
        if seat is None:
            raise CrosstableError("The game is over.")
        if clock:
            match.start_clock(clock())
        try:
            request = self._attendants[seat].answer(match.state)
        except (Exception, SystemExit) as error:
            entries = self._crashed(seat, error)
        else:
            try:
                entries = match.submit(seat, match.turn, request, clock() if clock else 0)
            except RefusedError as refusal:
                entries = self._crashed(seat, BotFaultError(Fault("crashed", str(refusal))))
        self._tell(entries)
        return match.outcome

    def play_out(self) -> Record:
        """Play all the remaining turns."""
        outcome = self._match.outcome
        try:
            while outcome is None:
                outcome = self.play_turn()
        except BaseException:
            self.close()
            raise
        return self.record

    def _tell(self, entries: list[Entry]) -> None:
        state, bench = self._match.state, self._bench
        if bench and entries:
            self._collect_output(bench, entries[0].n)
        for entry in entries:
            event = entry.event
            for attendant in self._attendants:
                try:
                    attendant.tell(event, state)
                except (Exception, SystemExit) as error:
                    entries += self._crashed(self._attendants.index(attendant), error)
        if bench and entries and (entries[0].n == 1 or self._match.outcome):
            if self._match.outcome:
                bench.close()
            self._collect_output(bench, entries[-1].n)

    def _collect_output(self, bench: "Bench", n: int) -> None:
        for seat, process in bench.processes.items():
            printed, traceback = process.take_output()
            if printed or traceback:
                self._keep(n, seat, printed, traceback)

    def _keep(self, n: int, seat: int, printed: str, traceback: str) -> None:
        self._notebook = self._notebook or Notebook()
        if (kept := self._notebook.add(n, seat, printed, traceback)) and self._on_output:
            self._on_output(kept, self._match.names)

    def _crashed(self, seat: int, error: BaseException) -> list[Entry]:
        match = self._match
        now, n = self._clock() if self._clock else 0, len(match.log) + (not match.outcome)
        if isinstance(error, BotFaultError):
            fault, traceback = error.fault, ""
        else:
            from crosstable.players.tracebacks import own_traceback

            fault, traceback = Fault("crashed", f"{describe_crash(error)}."), own_traceback(error)
        if self._bench and seat in self._bench.processes:
            self._keep(n, seat, *self._bench.processes[seat].take_output())
        if not match.outcome:
            self._keep(n, seat, "", traceback)
            return match.fault(seat, fault, now)
        self._keep(n, seat, "", f"{traceback}{AFTER_THE_GAME}{fault.detail}\n")
        if traceback:
            import logging

            logging.getLogger(__name__).warning(
                "%s crashed after the game: %s", match.names[seat], fault.detail
            )
        return []


def play(
    game: "Game | Truckin | str | os.PathLike[str]",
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

    The game "truckin", or a `Truckin` with settings, or a saved world's .json file, takes truckers instead.
    The moves of an `opening` are played for the players of a board game, who are told of them.
    """
    return LocalMatch(
        game, players, seed=seed, move_time=move_time, limits=limits, opening=opening
    ).play_out()
