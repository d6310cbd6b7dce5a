"""What happens in Truckin'. The names follow the messages of the MultiMachine Truckin memo.

An event carries all that its sentence needs, signs and sums included, so it can be told without the world.
`ticks` is the time charged for the request that it answers, and 0 where the world acted unasked.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from crosstable.games.rules import Event
from crosstable.games.truckin.commentary import (
    DRIVES,
    FAILED_TRADES,
    STAYS,
    BuyReason,
    MoveReason,
    SellReason,
    TowReason,
    dollars,
    plural,
    units,
)
from crosstable.text import counted, listed

_REMOVALS = {
    "LocalRequest": "{} leaves the game",
    "exited": "{} leaves the game",
    "no_show": "{} did not show up",
    "timeout": "{} took too long and is out of the game",
    "disconnected": "{} was disconnected for too long and is out of the game",
    "kicked": "{} is removed by the director",
}


@dataclass(frozen=True)
class SeatTaken(Event):
    type = "seat_taken"
    routine = True
    seat: int
    name: str
    person: bool = False

    def narrate(self, names: Sequence[str]) -> str:
        return f"{self.name} is choosing a truck."


@dataclass(frozen=True)
class AddPlayer(Event):
    type = "add_player"
    seat: int
    truck_type: str

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} climbs into a {self.truck_type.removesuffix('Truck')}."


@dataclass(frozen=True)
class RemovePlayer(Event):
    """A truck's departure from the game.

    The reason is LocalRequest, with the player's own words as `detail`, or else the name of a fault.
    """

    type = "remove_player"
    ends_turn = False
    seat: int
    reason: str
    detail: str = ""

    @property
    def seat_out(self) -> int:
        return self.seat

    def narrate(self, names: Sequence[str]) -> str:
        sentence = _REMOVALS.get(self.reason, "{} is out of the game").format(names[self.seat])
        return f"{sentence}: {self.detail}" if self.detail else f"{sentence}."


@dataclass(frozen=True)
class AddBandit(Event):
    type = "add_bandit"
    name: str

    def narrate(self, names: Sequence[str]) -> str:
        return f"The bandit {self.name} is on the loose."


@dataclass(frozen=True)
class StartGame(Event):
    type = "start_game"
    end_time: int

    def narrate(self, names: Sequence[str]) -> str:
        return "The road is open."


@dataclass(frozen=True)
class MaxMove(Event):
    type = "max_move"
    routine = True
    seat: int
    max_move: int

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} may drive up to {counted(self.max_move, 'stop')}."


@dataclass(frozen=True)
class MoveMade(Event):
    """A truck's move along the road.

    `from_stop` is 0 for a newcomer. The truck stayed put if the two stops are the same.
    """

    type = "move_made"
    seat: int
    from_stop: int
    to_stop: int
    sign: str
    requested_stop: int | str | None = None
    reason: MoveReason | None = None
    system_reason: TowReason | None = None
    miss_turns: int = 0
    ticks: int = 0

    def narrate(self, names: Sequence[str]) -> str:
        if self.from_stop == self.to_stop:
            sentence = STAYS.get(self.reason, "{who} idles at {where}.")
        else:
            sentence = DRIVES.get(self.reason, DRIVES[None]) if self.from_stop else "{who} starts at {where}."
        return sentence.format(who=names[self.seat], where=f"{self.sign} (stop {self.to_stop})")


@dataclass(frozen=True, kw_only=True)
class Trade(Event):
    """A purchase or a sale.

    `amount` is the change in cash, a fine included, and `cash` what the truck has afterwards.
    """

    seat: int
    reason: BuyReason | SellReason | None = None
    road_position: int
    sign: str
    goods: str | None
    requested_quantity: int
    quantity: int
    penalty_percent: int
    amount: int
    cash: int
    ticks: int

    def _failure(self, reason: BuyReason | SellReason, who: str) -> str:
        sentence = FAILED_TRADES[reason].format(who=who, where=self.sign, goods=plural(self.goods))
        return f"{sentence}: a fine of {dollars(-self.amount)}." if self.amount else f"{sentence}."


@dataclass(frozen=True, kw_only=True)
class BuyMade(Trade):
    type = "buy_made"
    reason: BuyReason | None = None
    miss_turns: int = 0
    fragility: int | None = None
    lifetime: int | None = None

    def narrate(self, names: Sequence[str]) -> str:
        if self.reason:
            return self._failure(self.reason, names[self.seat])
        load = units(self.quantity, self.goods)
        return f"{names[self.seat]} buys {load} at {self.sign} for {dollars(-self.amount)}."


@dataclass(frozen=True, kw_only=True)
class SellMade(Trade):
    type = "sell_made"
    reason: SellReason | None = None
    cargo_position: int
    asking_ratio: int | None = None

    def narrate(self, names: Sequence[str]) -> str:
        who, load = names[self.seat], units(self.quantity, self.goods)
        if self.reason:
            return self._failure(self.reason, who)
        if self.amount <= 0:
            return f"{who} pays {dollars(-self.amount)} to leave {load} at {self.sign}."
        return f"{who} sells {load} to {self.sign} for {dollars(self.amount)}."


@dataclass(frozen=True)
class BreakCargo(Event):
    type = "break_cargo"
    seat: int
    cargo_position: int
    goods: str

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes a rough road too fast, and there go the {plural(self.goods)}."


@dataclass(frozen=True)
class SpoilCargo(Event):
    type = "spoil_cargo"
    seat: int
    cargo_position: int
    goods: str

    def narrate(self, names: Sequence[str]) -> str:
        return f"The {plural(self.goods)} that {names[self.seat]} is hauling have gone bad."


@dataclass(frozen=True)
class Robbery(Event):
    """A bandit's theft from a truck. `goods` are the luxuries taken, every lot of them."""

    type = "robbery"
    seat: int
    bandit: str
    amount: int
    goods: tuple[str, ...] = ()

    def narrate(self, names: Sequence[str]) -> str:
        loot = [dollars(self.amount)] if self.amount else []
        if not (loot := loot + [f"the {plural(goods)}" for goods in self.goods]):
            return f"{self.bandit} holds up {names[self.seat]} and finds nothing to take."
        return f"{self.bandit} robs {names[self.seat]} of {listed(loot)}."


@dataclass(frozen=True)
class Toll(Event):
    """A charge that a truck owes on the road.

    A truck that cannot pay it all pays nothing, and misses a turn.
    """

    type = "toll"
    seat: int
    amount: int
    paid: bool

    def narrate(self, names: Sequence[str]) -> str:
        if self.paid:
            return f"{names[self.seat]} pays {dollars(self.amount)} at the scales."
        return f"{names[self.seat]} cannot pay {dollars(self.amount)} at the scales, and forfeits a turn."


@dataclass(frozen=True)
class FreshStart(Event):
    """A truck's new start.

    The Union Hall empties the truck, fills its tank and sets its cash. `amount` is the change in cash.
    """

    type = "fresh_start"
    seat: int
    amount: int

    def narrate(self, names: Sequence[str]) -> str:
        change = f", {dollars(abs(self.amount))} {'richer' if self.amount > 0 else 'poorer'}"
        return f"{names[self.seat]} starts afresh at the Union Hall{change if self.amount else ''}."


@dataclass(frozen=True)
class ParkedAtAlice(Event):
    type = "parked_at_alice"
    seat: int
    time: int

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes a table at Alice's."


@dataclass(frozen=True)
class BanditMove(Event):
    """A bandit's move along the road. `forward` is the bandit's heading for its next move."""

    type = "bandit_move"
    bandit: str
    from_stop: int
    to_stop: int
    sign: str
    forward: bool
    system_reason: TowReason | None = None

    def narrate(self, names: Sequence[str]) -> str:
        if self.system_reason:
            return f"{self.bandit} is thrown out of Alice's and towed to the Union Hall."
        return f"{self.bandit} lies in wait at {self.sign} (stop {self.to_stop})."


@dataclass(frozen=True)
class GasFill(Event):
    """A refilling by the gas truck, which comes from position 0 and goes home to it."""

    type = "gas_fill"
    prev_position: int
    new_position: int
    new_quantity: int = 0
    new_ratio: int = 0
    sign: str = ""

    def narrate(self, names: Sequence[str]) -> str:
        if self.new_position:
            return f"The gas truck fills the pumps at {self.sign}, and the price doubles."
        return "The gas truck heads home."


@dataclass(frozen=True)
class EndTurn(Event):
    """The end of a truck's turn. `error` tells of the crash that ended the turn, if one did."""

    type = "end_turn"
    seat: int
    ticks: int
    error: str | None = None

    @property
    def routine(self) -> bool:
        return self.error is None

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} {'passes.' if self.error is None else f'breaks down: {self.error}'}"


@dataclass(frozen=True)
class TurnMissed(Event):
    type = "turn_missed"
    seat: int

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} sits out a turn."


@dataclass(frozen=True)
class StartRound(Event):
    type = "start_round"
    routine = True
    round: int

    def narrate(self, names: Sequence[str]) -> str:
        return f"Round {self.round} begins."


@dataclass(frozen=True)
class StartTurn(Event):
    type = "start_turn"
    routine = True
    seat: int

    def narrate(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the wheel."


@dataclass(frozen=True)
class GameOver(Event):
    """The end of the game.

    `doubled` are the seats parked at Alice's. `secret` seeded the dice, so now anyone can verify.
    """

    type = "game_over"
    time: int
    doubled: tuple[int, ...]
    secret: str

    def narrate(self, names: Sequence[str]) -> str:
        diners = listed(name for seat, name in enumerate(names) if seat in self.doubled)
        return f"The road closes. {f'Alice doubles the cash of {diners}' if diners else 'Nobody dines'}."
