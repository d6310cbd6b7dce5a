"""The bots of `State` games. Each works from what its own seat is told, wherever it runs."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.moves import as_listed
from crosstable.games.rules import Event, Request, Rules
from crosstable.games.state.events import Drawn, Moved, Revealed, SetUp, Step
from crosstable.games.state.game import StateGame
from crosstable.games.state.state import CHANCE, State
from crosstable.games.turns import MoveRequest
from crosstable.players.adapter import Adapter, HookCaller, request_for
from crosstable.players.drawing import draw_view
from crosstable.players.game_faults import keeping_a_copy
from crosstable.players.human import HumanPlayer
from crosstable.players.kinds.board import KIND as BOARD_BOTS
from crosstable.players.kinds.board import PlayerBots, describe_question
from crosstable.players.player import Player, Seating
from crosstable.players.sampling import Sampler
from crosstable.referee.events import Ended, Started
from crosstable.referee.rulebook import rules_without_code
from crosstable.text import listed


class StateSeating(Seating):
    """What a player knows of a `State` game: its seat's events, and what it asks to have worked out."""

    def __init__(self, started: Started, game: StateGame | None, seat: int, seed: int | None) -> None:
        super().__init__(started.game, game, seed)
        self.seat, self.names = seat, [each.name for each in started.seats]
        self.history: list[Event] = []
        self._sampler: Sampler | None = None
        # How much of the history the position or the sampler has taken in.
        self._used = 0

    def current(self) -> State | None:
        if self.game is None or self.game.hides:
            return None
        with keeping_a_copy():
            state: State = self.position or self.game.start(len(self.names))
            for event in self._unused():
                if isinstance(event, Step) and not isinstance(event, SetUp):
                    made: Any = event.moves if isinstance(event, Revealed) else event.move
                    state = state.play(made)
        self.position = state
        return state

    def sample(self) -> State | None:
        if self.game is None or not self.game.hides:
            return self.current()
        if self._sampler is None:
            self._sampler = Sampler(self.game, len(self.names), self.seat)
        for event in self._unused():
            self._sampler.tell(event)
        return self._sampler.sample(self.generator())

    def lacking(self, attribute: str) -> CrosstableError:
        if self.game is None:
            return super().lacking(attribute)
        return CrosstableError(
            f"self.{attribute} is not available: {self.game.name} hides part of the game from you. "
            "`state` is what you see, and self.sample() draws a whole state that agrees with it."
        )

    def role(self, mark: str) -> str:
        return f"seat {mark}"

    def describe_move(self, name: str, move: object, state: Any) -> str:
        if name == CHANCE and name not in self.names:
            return "" if move is None else f"Chance drew {move}."
        return f"{name} moved in secret." if move is None else f"{name} played {move}."

    def describe_ending(self) -> str | None:
        last = self.history[-1] if self.history else None
        return last.narrate(self.names) if isinstance(last, Ended) else None

    def _unused(self) -> list[Event]:
        events, self._used = self.history[self._used :], len(self.history)
        return events


class StateAdapter(HookCaller):
    """The adapter that turns one seat's events of a `State` game into calls on a `Player`.

    It ignores any state that it is handed, so no bot can be given more than its seat is told.
    """

    def __init__(
        self, player: Player, seat: int, started: Started, game: StateGame | None, seed: int | None
    ) -> None:
        self.player, self._seat = player, seat
        self._seating = player._crosstable_seating = StateSeating(started, game, seat, seed)
        self._names = self._seating.names
        self._latest: Step = SetUp({})
        # A person is shown the game's picture, which only views carry.
        self.needs_views = isinstance(player, HumanPlayer)

    def tell(self, event: Event, state: object = None) -> None:
        names = self._names
        if isinstance(event, Started):
            others = listed([name for seat, name in enumerate(names) if seat != self._seat] or ["nobody"])
            self.player.tell_start_game(others, str(self._seat))
            return
        self._seating.history.append(event)
        if not isinstance(event, Step):
            self._tell_ending(event)
            return
        self._latest = event
        for seat, move in _moves_in(event):
            if seat != self._seat or getattr(event, "by_lot", False):
                name = CHANCE if seat is None else names[seat]
                self.player.tell_move(name, None if move is None else as_listed(move), self._view())

    def answer(self, state: object = None) -> Request:
        written = self._latest.legal_moves
        move = self.player.ask_move(self._view(), tuple(map(as_listed, written)))
        return MoveRequest(move) if isinstance(move, str) and move in written else request_for(move)

    def _view(self) -> dict[str, Any]:
        return {name: _copy(value) for name, value in self._latest.state.items()} | {"seat": self._seat}


def _moves_in(event: Step) -> list[tuple[int | None, str | None]]:
    """Each with its seat, or None for chance."""
    if isinstance(event, Revealed):
        return list(zip(event.seats, event.moves, strict=True))
    if isinstance(event, Moved):
        return [(event.seat, event.move)]
    return [(None, event.move)] if isinstance(event, Drawn) else []


def _copy(value: object) -> object:
    return [_copy(each) for each in value] if isinstance(value, list) else value


class StateBots(PlayerBots):
    """The bots of `State` games."""

    kind = "state"

    @cached_property
    def house(self) -> Mapping[str, Callable[[], Any]]:
        return {name: BOARD_BOTS.house[name] for name in ("random", "mcts-easy", "mcts", "mcts-hard")}

    def rules_to_follow(self, started: Started, game: object) -> Rules[Any]:
        return rules_without_code(started)

    def warm_up(self, player: object, game: Any) -> None:
        """The compiled search is for boards alone."""

    def situation(self, rules: Rules[Any], state: Any, seat: int, names: Sequence[str]) -> str:
        view = rules.view_for(state, seat)
        asked = describe_question(view["state"] | {"seat": seat}, tuple(map(as_listed, view["legal_moves"])))
        return f"{draw_view(view, names)}\nIt has seat {seat}; {asked}"

    def check(self, player: Any) -> None:
        is_ours = type(player).__module__.startswith("crosstable.")
        for name, create in BOARD_BOTS.house.items() if is_ours else ():
            if type(player) is create and name not in self.house:
                raise self._boards_only(name)

    def _boards_only(self, name: str) -> CrosstableError:
        return CrosstableError(f"{name} plays only board games; this one has {listed(self.house)}.")

    def _load_other(self, typed: str) -> object:
        if (name := typed.strip().lower().partition(":")[0]) in BOARD_BOTS.house:
            raise self._boards_only(name)
        return super()._load_other(typed)

    def _adapter(self, player: Any, seat: int, started: Started, game: Any, seed: int | None) -> Adapter:
        self.check(player)
        return StateAdapter(player, seat, started, game, seed)


KIND = StateBots()
