"""The bots of Truckin'."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from crosstable.games.kinds import TRUCKIN
from crosstable.games.registry import find_game
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.spec import GameSpec
from crosstable.games.truckin.events import EndTurn, RemovePlayer
from crosstable.games.truckin.requests import EndTurnRequest, RemovePlayerRequest
from crosstable.players.adapter import Adapter
from crosstable.players.kinds import Bots
from crosstable.players.trucking.adapter import TruckerAdapter, check_truck
from crosstable.players.trucking.trucker import Trucker
from crosstable.referee.events import Entry, Started


class Truckers(Bots):
    """The bots of Truckin'."""

    kind = TRUCKIN
    base = Trucker
    trucker = True
    library = "crosstable.truckin"
    death = "died"  # A crash costs only a pass.

    @cached_property
    def house(self) -> Mapping[str, Callable[[], Any]]:
        from crosstable.players.trucking.house import HOUSE_TRUCKERS

        return HOUSE_TRUCKERS

    def check(self, player: Any) -> None:
        check_truck(player)

    def rules_to_follow(self, started: Started, game: Any) -> Rules[Any]:
        return super().rules_to_follow(started, game or find_game(started.game))

    def seeds(self, spec: GameSpec, seats: int, seed: int) -> Sequence[int]:
        """They follow from the road's seed. A saved world has none, so its dice's must do if it is small."""
        public = (spec.definition or {}).get("seed", seed if seed < 2**64 else None)
        if public is None:
            return super().seeds(spec, seats, seed)
        return range(seats * public, seats * (public + 1))

    def fault_in(self, event: Event) -> tuple[int, Fault] | None:
        if isinstance(event, EndTurn) and event.error is not None:
            return event.seat, Fault("crashed", event.error)
        if isinstance(event, RemovePlayer) and event.reason != "LocalRequest":
            return event.seat, Fault(event.reason, event.detail)
        return None

    def time_at(self, state: Any, log: Sequence[Entry]) -> int:
        return int(state.clock) if state.phase == "playing" else -1

    def situation(self, rules: Rules[Any], state: Any, seat: int, names: Sequence[str]) -> str:
        truck = state.trucks[seat]
        if not truck.stop:
            return "It has yet to choose a truck."
        cargo = ", ".join(f"{lot.quantity} {lot.goods}" for lot in truck.cargo) or "nothing"
        return (
            f"At time {state.clock} it is at stop {truck.stop}, {state.stop(truck.stop).sign}, with "
            f"${truck.cash:,}, {truck.fuel} fuel and a max_move of {truck.max_move}, carrying {cargo}."
        )

    def after_crash(self, *, can_go_on: bool) -> Request:
        return EndTurnRequest() if can_go_on else RemovePlayerRequest("Its program failed.")

    def _adapter(self, player: Any, seat: int, started: Started, game: Any, seed: int | None) -> Adapter:
        return TruckerAdapter(player, seat, seed)


KIND = Truckers()
