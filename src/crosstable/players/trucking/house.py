"""The truckers that come with Crosstable."""

from collections.abc import Callable

from crosstable.players.trucking.classics import HighRoller, Peddler, Traveler
from crosstable.players.trucking.trucker import Trucker
from crosstable.players.trucking.tycoon import Tycoon

HOUSE_TRUCKERS: dict[str, Callable[[], Trucker]] = {
    "traveler": Traveler,
    "peddler": Peddler,
    "highroller": HighRoller,
    "tycoon": Tycoon,
}
