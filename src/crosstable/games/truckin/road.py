"""Building a road from a public seed."""

from crosstable.games.dice import Dice
from crosstable.games.truckin.figures import (
    ALICES_SIGN,
    BOARDS,
    HALL_SIGN,
    ON_EVERY_ROAD,
    ON_SOME_ROADS,
    SITES,
)
from crosstable.games.truckin.settings import Settings
from crosstable.games.truckin.world import Stop


def build_road(settings: Settings, seed: int) -> tuple[Stop, ...]:
    rows, columns = BOARDS[settings.board]
    layout = Dice(seed if settings.layout is None else settings.layout, "layout")
    signs = [ALICES_SIGN, ALICES_SIGN, *ON_EVERY_ROAD, *layout.shuffled(list(ON_SOME_ROADS))]
    signs = [HALL_SIGN, *layout.shuffled(signs[: rows * columns - 1])]
    market = Dice(seed, "market")
    return tuple(_open(number, sign, market) for number, sign in enumerate(signs, start=1))


def _open(number: int, sign: str, dice: Dice) -> Stop:
    site = SITES[sign]
    if site.goods is None:
        return Stop(number, sign)
    quantity = dice.roll(site.quantity * 7 // 10, site.quantity * 13 // 10)
    if site.kind == "dump":
        return Stop(number, sign, quantity, site.ratio)
    # A real number cut down to hundredths never lands on the top of its range.
    return Stop(number, sign, quantity, dice.roll(site.ratio * 8 // 10, site.ratio * 12 // 10 - 1))
