"""Truckin' as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.outcome import Outcome
from crosstable.games.rules import Event, Fault, Request, Rules
from crosstable.games.spec import GameSpec
from crosstable.games.truckin import driving, trading, view
from crosstable.games.truckin import events as ev
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.effects import EFFECTS, apply
from crosstable.games.truckin.figures import MODELS
from crosstable.games.truckin.ruling import Ruling
from crosstable.games.truckin.schedule import carry_on
from crosstable.games.truckin.starting import first_world
from crosstable.games.truckin.view import essentials
from crosstable.games.truckin.world import MAX_SEATS_EVER, World
from crosstable.text import listed


class TruckinRules(Rules[World]):
    """The referee's rules for Truckin'.

    `secret` seeds the dice. Without it these rules can follow a game, but not referee one.
    """

    requests: ClassVar = {each.type: each for each in rq.REQUESTS}
    events: ClassVar = {each.type: each for each in EFFECTS}

    def __init__(self, spec: GameSpec, world: World, secret: str | None = None) -> None:
        self.spec = spec
        self._start = world
        self._secret = secret
        # The decision just made, kept so that applying its events does not work them out a second time.
        self._latest: Ruling | None = None
        self.charges_thought = world.settings.real_time

    @classmethod
    def for_match(
        cls, game: BaseGame | None, spec: GameSpec, players: Sequence[tuple[str, bool]], seed: int | None
    ) -> Self:
        return cls(spec, first_world(spec, players), None if seed is None else str(seed))

    def describe(self) -> dict[str, Any]:
        return view.describe(self._start)

    def start(self) -> World:
        return self._start

    def awaited(self, state: World) -> int | None:
        return state.awaited

    def decide(self, state: World, seat: int, request: Request, thought_ms: int = 0) -> list[Event]:
        truck, ruling = state.trucks[seat], self._ruling(state)
        if truck.status == "removed":
            raise RefusedError("removed", "You are out of this game.")
        ticks = max(1, thought_ms // 1000) if state.settings.real_time and not truck.person else 1
        if isinstance(request, rq.RemovePlayerRequest):
            ruling.announce(ev.RemovePlayer(seat, "LocalRequest", request.reason[: rq.MAX_TEXT]))
        elif isinstance(request, rq.AddPlayerRequest):
            _add_player(ruling, seat, request.truck_type)
        elif truck.status == "choosing":
            raise RefusedError("no_truck", "Choose a truck first.")
        elif isinstance(request, rq.MoveRequest):
            if request.system_reason is not None:
                raise RefusedError("system_reason", "Only the world itself can order a tow.")
            driving.drive(ruling, seat, request, ticks)
        elif isinstance(request, rq.BuyRequest):
            ruling.announce(trading.buy(state, seat, request, ticks, ruling.dice))
        elif isinstance(request, rq.SellRequest):
            ruling.announce(trading.sell(state, seat, request, ticks))
        elif isinstance(request, rq.EndTurnRequest):
            ruling.announce(ev.EndTurn(seat, ticks))
        else:
            raise RefusedError("bad_request", f"Truckin' has no request {type(request).__name__}.")
        carry_on(ruling, time_passed=ruling.world.clock > state.clock)
        return ruling.events

    def penalise(self, state: World, seat: int, fault: Fault) -> list[Event]:
        """A crash in a turn only ends the turn. Any other fault takes the truck off the road."""
        status, ruling = state.trucks[seat].status, self._ruling(state)
        if status == "removed":
            return []
        if fault.reason == "crashed" and status == "driving" and seat == state.awaited:
            ruling.announce(ev.EndTurn(seat, 1, fault.detail))
        else:
            ruling.announce(ev.RemovePlayer(seat, fault.reason, fault.detail))
        carry_on(ruling, time_passed=ruling.world.clock > state.clock)
        return ruling.events

    def admit(self, state: World, seat: int, name: str, person: bool) -> list[Event]:
        if any(truck.driver.casefold() == name.casefold() for truck in state.trucks):
            raise RefusedError("name_conflict", f"The name {name} is taken in this game.")
        present = sum(truck.status != "removed" for truck in state.trucks)
        if present >= state.settings.seats or seat >= MAX_SEATS_EVER:
            raise RefusedError("room_full", "Every seat in this game is taken.")
        return [ev.SeatTaken(seat, name, person)]

    def seats_out(self, state: World) -> frozenset[int]:
        return frozenset(seat for seat, truck in enumerate(state.trucks) if truck.status == "removed")

    def informed(self, events: Iterable[Event]) -> Self:
        told = (event.secret for event in events if isinstance(event, ev.GameOver))
        return type(self)(self.spec, self._start, self._secret or next(told, None))

    def apply(self, state: World, event: Event) -> World:
        step = self._latest.steps.get(id(event)) if self._latest else None
        return step[1] if step and step[0] is state else apply(state, event)

    def cause(self, event: Event) -> tuple[int, Request | Fault] | None:
        match event:
            case ev.MoveMade(requested_stop=int() | str() as target):
                return event.seat, rq.MoveRequest(event.from_stop, target)
            case ev.BuyMade():
                return event.seat, rq.BuyRequest(event.road_position, event.requested_quantity)
            case ev.SellMade():
                offer = (event.cargo_position, event.requested_quantity, event.asking_ratio)
                return event.seat, rq.SellRequest(event.road_position, *offer)
            case ev.EndTurn(error=str() as error):
                return event.seat, Fault("crashed", error)
            case ev.EndTurn():
                return event.seat, rq.EndTurnRequest()
            case ev.AddPlayer():
                return event.seat, rq.AddPlayerRequest(event.truck_type)
            case ev.RemovePlayer(reason="LocalRequest"):
                return event.seat, rq.RemovePlayerRequest(event.detail)
            case ev.RemovePlayer():
                return event.seat, Fault(event.reason, event.detail)
        return None

    def mover_of(self, event: Event) -> int | None:
        """Only driving, trading and passing by choice count."""
        if isinstance(event, ev.MoveMade | ev.Trade):
            return event.seat if event.ticks else None
        return event.seat if isinstance(event, ev.EndTurn) and event.error is None else None

    def view(self, state: World) -> dict[str, Any]:
        return view.view(state)

    def essentials(self, view: Mapping[str, Any]) -> dict[str, Any]:
        return essentials(view)

    def outcome(self, state: World) -> Outcome | None:
        """Equal cash shares a place. Those who were removed score nothing and come after all the others."""
        if state.phase != "over":
            return None
        finals = [truck.cash if truck.status == "driving" else None for truck in state.trucks]
        ranked = [cash for cash in finals if cash is not None]
        places = tuple(1 + sum(cash is None or other > cash for other in ranked) for cash in finals)
        winner = places.index(1) if ranked and places.count(1) == 1 else None
        scores = tuple(float(cash or 0) for cash in finals)
        return Outcome(winner, "cash" if ranked else "abandoned", places=places, scores=scores)

    def _ruling(self, world: World) -> Ruling:
        if self._secret is None:
            raise CrosstableError("The dice of a game of Truckin' stay secret until it is played to its end.")
        self._latest = ruling = Ruling(world, self._secret)
        return ruling


def _add_player(ruling: Ruling, seat: int, truck_type: str) -> None:
    if ruling.world.trucks[seat].status != "choosing":
        raise RefusedError("has_truck", "You have a truck already.")
    if truck_type not in MODELS:
        raise RefusedError(
            "unknown_truck", f"The trucks are {listed(MODELS)}; there is no {truck_type!r:.40}."
        )
    ruling.announce(ev.AddPlayer(seat, truck_type))
    driving.place(ruling, seat)
