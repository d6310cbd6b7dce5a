"""What can be chosen about a game of Truckin'."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from crosstable.errors import VariationError
from crosstable.games.setting import Setting
from crosstable.games.truckin.figures import BOARDS
from crosstable.text import listed, suggestion

# Trucks and bandits together always leave a free place on the small board.
MAX_TRUCKS = 24
MAX_BANDITS = 30
MAX_TICKS = 20_000
MAX_ROUNDS = 1_000

MEANINGS = {
    "board": "BWTruckin has 66 stops, and ColorTruckin 28",
    "game_type": "timed, counted in ticks, or rounds",
    "real_time": "true charges a bot a tick for each whole second of thought, and at least one",
    "duration": "Ticks or rounds in the game",
    "bandit_period": "Time between the bandits' moves",
    "gas_period": "Time between the gas truck's runs",
    "alice_stay": "The longest stay at Alice's without a tow",
    "seats": "How many trucks may be on the road at once",
    "bandits": "How many bandits there are",
    "missed_turns": "false lets off those who should miss a turn",
    "layout": "The seed of a road to use again, with new stocks and prices",
}
_WORDS = {"board": tuple(BOARDS), "game_type": ("timed", "rounds")}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What can be chosen about a game of Truckin'. Times are in ticks, or in the round game in rounds."""

    board: str = "BWTruckin"
    game_type: str = "timed"
    real_time: bool = False
    duration: int
    bandit_period: int
    gas_period: int
    alice_stay: int
    seats: int
    bandits: int = 2
    missed_turns: bool = True
    layout: int | None = None

    def __post_init__(self) -> None:
        for name, words in _WORDS.items():
            self._require(name, getattr(self, name) in words, listed(words, "or"))
        for name in ("real_time", "missed_turns"):
            self._require(name, type(getattr(self, name)) is bool, "true or false")
        times = (1, MAX_ROUNDS if self.in_rounds else MAX_TICKS)
        ranges = dict.fromkeys(("duration", "bandit_period", "gas_period", "alice_stay"), times)
        for name, (low, high) in (ranges | {"seats": (1, MAX_TRUCKS), "bandits": (0, MAX_BANDITS)}).items():
            value = getattr(self, name)
            self._require(name, type(value) is int and low <= value <= high, f"from {low} to {high:,}")
        self._require("layout", self.layout is None or type(self.layout) is int, "a seed, a whole number")
        if self.real_time and self.in_rounds:
            raise VariationError('The setting `real_time` cannot go with `game_type = "rounds"`.')

    @classmethod
    def suited_to(cls, trucks: int, choices: Mapping[str, Any]) -> Self:
        """The choices, and defaults for the rest. Raises VariationError."""
        known = [field.name for field in fields(cls)]
        for name in choices:
            if name not in known:
                raise VariationError(f"Truckin' has no setting {name[:40]!r}; {suggestion(name[:40], known)}")
        choices = {name: _spelt(name, value) for name, value in choices.items()}
        if not 1 <= trucks <= MAX_TRUCKS:
            raise VariationError(f"A game of Truckin' takes from 1 to {MAX_TRUCKS} truckers.")
        # Every truck's requests run the one clock, so times grow with the field. Four get those of 1983.
        times = (225 * trucks, 15 * trucks, 75 * trucks, (15 * trucks + 1) // 2)
        if choices.get("game_type") == "rounds":
            times = (200, 5, 40, 3)
        defaults = dict(zip(("duration", "bandit_period", "gas_period", "alice_stay"), times, strict=True))
        settings = cls(**{**defaults, "seats": max(8, trucks), **choices})
        settings._require("seats", settings.seats >= trucks, f"at least the {trucks} truckers who start")
        return settings

    @property
    def in_rounds(self) -> bool:
        return self.game_type == "rounds"

    @property
    def time_unit(self) -> str:
        return "round" if self.in_rounds else "tick"

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise VariationError(f"The setting `{name}` must be {wanted}, not {getattr(self, name)!r:.40}.")


class _Computed(Setting):
    """A setting whose default, None, is worked out for each game."""

    def __post_init__(self) -> None:
        pass


def _offered(name: str, default: object) -> Setting:
    counts = {"seats": range(1, MAX_TRUCKS + 1), "bandits": range(MAX_BANDITS + 1), "layout": range(2**32)}
    allowed = {**_WORDS, **counts}.get(name, range(1, MAX_TICKS + 1))
    if default is None:
        return _Computed(None, allowed, MEANINGS[name])
    return Setting(default, (False, True) if isinstance(default, bool) else allowed, MEANINGS[name])


# For lists and forms. `Settings` is what judges a choice, since some depend on others.
OFFERED = {name: _offered(name, getattr(Settings, name, None)) for name in MEANINGS}


def _spelt(name: str, value: object) -> object:
    """A setting's word, in whatever case it was typed."""
    return next((word for word in _WORDS.get(name, ()) if word.lower() == str(value).lower()), value)
