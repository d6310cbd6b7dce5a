"""The bots of board games."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.games.rules import Rules
from crosstable.games.spec import GameSpec
from crosstable.players.adapter import Adapter, PlayerAdapter
from crosstable.players.human import HumanPlayer
from crosstable.players.kinds import Bots
from crosstable.players.loading import refuse_name
from crosstable.players.player import Player, hush
from crosstable.players.warming_up import warm_up_for
from crosstable.referee.events import Started

_MOST_MOVES_SHOWN = 30


def describe_question(state: object, moves: tuple[Move, ...]) -> str:
    """The arguments of `ask_move`."""
    shown = repr(moves[:_MOST_MOVES_SHOWN])
    return f"state = {state!r}, legal_moves = {f'{shown[:-1]}, ...)' if moves[_MOST_MOVES_SHOWN:] else shown}"


def describe_position(position: Position) -> str:
    asked = describe_question(position.cells, position.legal_moves)
    return f"{position.game.board.draw(position.cells)}\nIt plays {position.mark.upper()}; {asked}"


class PlayerBots(Bots):
    """The bots that extend `Player`, and a person at the terminal."""

    base = Player

    def hush(self, player: Any) -> Sequence[str]:
        return hush(player)

    def warm_up(self, player: object, game: Any) -> None:
        warm_up_for(player, game)

    def _load_other(self, typed: str) -> object:
        if typed.strip().lower() == "human":
            return HumanPlayer()
        return refuse_name(typed, Player, [*self.house, "human"])


class BoardBots(PlayerBots):
    """The bots of board games."""

    kind = "board"
    has_chance = False

    @cached_property
    def house(self) -> Mapping[str, Callable[[], Any]]:
        from crosstable.players.house import HOUSE_BOTS

        return HOUSE_BOTS

    def seeds(self, spec: GameSpec, seats: int, seed: int) -> Sequence[int]:
        return range(seats * seed, seats * (seed + 1))

    def situation(self, rules: Rules[Any], state: Any, seat: int, names: Sequence[str]) -> str:
        return describe_position(state)

    def _adapter(self, player: Any, seat: int, started: Started, game: Any, seed: int | None) -> Adapter:
        return PlayerAdapter(player, seat, started, game, seed)

    def _load_other(self, typed: str) -> object:
        if typed.strip().lower().startswith("learner:") and (memory := typed.partition(":")[2].strip()):
            from crosstable.players.learner import Learner

            return Learner(file=Path(memory).expanduser())
        return super()._load_other(typed)


KIND = BoardBots()
