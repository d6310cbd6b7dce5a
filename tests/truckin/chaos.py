"""Games of random requests, sensible and senseless, with players who come, go and crash."""

from contextlib import suppress
from functools import cache
from random import Random

from crosstable.errors import RefusedError
from crosstable.games.rules import Fault
from crosstable.games.truckin import requests as rq
from crosstable.games.truckin.figures import MODELS
from crosstable.games.truckin.game import Truckin
from crosstable.referee.codec import decode
from crosstable.referee.events import Seat
from tests.truckin.scene import new_match, submit

SECRET = 0xFEDCBA9876543210_FEDCBA9876543210
NONSENSE = [-(10**30), -1, 0, 1, 2, 3, 7, 40, 66, 67, 10**30]


def chaotic_match(seed):
    random = Random(seed)
    in_rounds = seed % 3 == 0
    fresh = new_match(
        random.randint(1, 6),
        seed,
        SECRET,
        board=random.choice(["BWTruckin", "ColorTruckin"]),
        game_type="rounds" if in_rounds else "timed",
        real_time=seed % 3 == 1,
        duration=20 if in_rounds else 250,
        bandits=random.choice([0, 2, 2, 30]),
        bandit_period=random.randint(8, 40),
        gas_period=random.randint(1, 20),
        alice_stay=random.randint(1, 4),
        missed_turns=seed % 5 > 0,
    )
    if seed % 2:
        return fresh
    # Nearly dry pumps give the gas truck something to do.
    stops = tuple(s.replace(quantity=5) if s.kind == "gas_station" else s for s in fresh.state.stops)
    return new_match(len(fresh.seats), seed, SECRET, Truckin.from_world(fresh.state.replace(stops=stops)))


def decisions(match, seed):
    """Plays the match out, and yields the entries of each decision."""
    random = Random(seed)
    while not match.outcome:
        luck, anyone, now = random.random(), random.randrange(len(match.seats)), random.choice([0, 0, 0, 2.5])
        match.start_clock(0)
        if luck < 0.03:
            entries = []
            with suppress(RefusedError):
                entries = _upset(match, random, anyone, now)
            yield entries
        else:
            yield submit(match, _request(match, random), now)


@cache
def played(seed):
    """A finished match, and its world after each decision with the length of the log by then."""
    match = chaotic_match(seed)
    return match, [(len(match.log), match.state) for _ in decisions(match, seed)]


def _upset(match, random, seat, now):
    kind = random.randrange(8)
    if kind < 3:
        return match.join(Seat(f"Late {len(match.seats)}", random.choice(["bot", "person"])), now)
    if kind == 3:
        return match.submit(seat, None, rq.RemovePlayerRequest("x" * 500), now)
    return (
        match.fault(seat, Fault("kicked"), now)
        if kind == 4
        else match.fault(match.awaited, Fault("crashed"), now)
    )


def _request(match, random):
    world = match.state
    truck = world.trucks[match.awaited]
    if truck.status == "choosing":
        return rq.AddPlayerRequest(random.choice(list(MODELS)))
    if random.random() < 0.7:
        return _click(match, random)
    here = truck.stop if random.random() < 0.9 else random.choice(NONSENSE)
    quantity = random.choice([*NONSENSE, None, 2.5, float("nan"), float("inf")])
    return random.choice(
        [
            rq.MoveRequest(
                here, random.choice([*NONSENSE, "RS5", "?" * 999, truck.stop + random.randint(-9, 9)])
            ),
            rq.BuyRequest(here, quantity),
            rq.SellRequest(
                here, random.choice([1, 1, 1, *NONSENSE]), quantity, random.choice([None, *NONSENSE])
            ),
        ]
    )


def _click(match, random):
    """One of the view's choices, as a page would send it."""
    choices = match.rules.view(match.state)["choices"]
    weights = [{"union_hall": 1, "pass": 4, "drive": 16}.get(name, 30) for name in choices]
    (choice,) = random.choices(list(choices.values()), weights)
    request = dict(choice["request"])
    if "stops" in choice:
        request["to_stop"] = random.choice(choice["stops"])
    if "most" in choice and random.random() < 0.5:
        request["requested_quantity"] = random.randint(1, choice["most"])
    return decode(request, match.rules.requests)
