"""What a director chooses for an assignment."""

import re
from datetime import UTC, date, datetime, time
from functools import cache, lru_cache
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from crosstable.errors import CrosstableError
from crosstable.grading.rubric import Rubric, default_rubric, read_rubric
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.sandbox.imports import denied_modules
from crosstable.text import suggestion

MAX_REFERENCES = 12
_YEARS = range(1970, 3000)

Name = Annotated[str, Field(min_length=1, max_length=100)]
Seconds = Annotated[float, Field(ge=0.001, le=600, allow_inf_nan=False)]


def _read_time(typed: object) -> datetime:
    """A date alone means the end of that day."""
    text = re.sub(r" (?=\d:)", " 0", " ".join(str(typed).split()))
    try:
        read = datetime.fromisoformat(text)
        if len(text) <= len("2026-10-05"):
            read = datetime.combine(date.fromisoformat(text), time(23, 59, 59))
        if read.year in _YEARS:
            return read
    except ValueError:
        pass
    raise ValueError(f"Write it as 2026-10-05 17:00, or 2026-10-05 for the end of that day, not {text!r:.40}")


TypedTime = Annotated[datetime, BeforeValidator(_read_time)]


class Settings(BaseModel):
    """What a director chooses for an assignment.

    `rubric` is a rubric's TOML, or empty for the default one. `deadline` is a time in the `time_zone`.
    `references` are named as in a rubric: a house bot, or a file that the director has uploaded.
    `games` is how many are played against each of them at first. In heats it counts boards.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Name
    game_settings: dict[str, Any] = {}
    instructions: Annotated[str, Field(max_length=20_000)] = ""
    move_time: Seconds = 1
    start_time: Seconds = DEFAULT_LIMITS.start_time
    memory: Annotated[int, Field(ge=64, le=2**20)] = DEFAULT_LIMITS.megabytes
    denied: Annotated[list[Name], Field(max_length=100)] = ["house"]
    references: Annotated[list[Name], Field(max_length=MAX_REFERENCES)] = []
    rubric: str = ""
    games: Annotated[int, Field(ge=1, le=10_000)] | None = None
    heat_size: Annotated[int, Field(ge=2, le=16)] | None = None
    opening_moves: Annotated[int, Field(ge=0, le=100)] = 0
    deadline: TypedTime | None = None
    time_zone: Name = "UTC"
    hand_ins_a_day: Annotated[int, Field(ge=1, le=1000)] = 20
    class_only: bool = False

    @field_validator("time_zone")
    @classmethod
    def _check_zone(cls, typed: str) -> str:
        if zone := _zones().get(typed.strip().replace(" ", "_").lower()):
            return zone
        cities = [each for each in _zones().values() if each.lower().endswith(f"/{typed.strip().lower()}")]
        advice = suggestion(cities[0] if cities else typed, _zones().values())
        advice = advice if advice.endswith("?") else "give one such as Europe/London or America/New_York"
        raise ValueError(f"There is no time zone {typed!r}; {advice}")

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        try:
            self.limits(sandbox=True)
            if self.rubric.strip():
                _read_rubric(self.rubric)
            if self.deadline:
                self.instant(self.deadline)
        except CrosstableError as error:
            raise ValueError(str(error)) from None
        return self

    @property
    def closes_at(self) -> float | None:
        return self.instant(self.deadline) if self.deadline else None

    @property
    def rubric_in_force(self) -> Rubric:
        """Every bot that it names is among the `references`."""
        return _read_rubric(self.rubric) if self.rubric.strip() else default_rubric(self.references)

    def instant(self, typed: datetime) -> float:
        """Of a time in the time zone, unless it has an offset. One that comes twice means the later.

        Raises CrosstableError for one that the clocks skip.
        """
        if typed.tzinfo:
            return typed.timestamp()
        seconds = typed.replace(tzinfo=ZoneInfo(self.time_zone), fold=1).timestamp()
        if self.local_time(seconds).replace(tzinfo=None) != typed:
            raise CrosstableError(
                f"There is no {typed:%Y-%m-%d %H:%M} in {self.time_zone}, since the clocks go forward then; "
                "choose another time."
            )
        return seconds

    def local_time(self, seconds: float) -> datetime:
        return datetime.fromtimestamp(seconds, UTC).astimezone(ZoneInfo(self.time_zone))

    def in_words(self, seconds: float) -> str:
        return f"{self.local_time(seconds):%Y-%m-%d %H:%M %Z}"

    def limits(self, *, sandbox: bool) -> Limits:
        return Limits(
            start_time=self.start_time,
            move_time=self.move_time,
            megabytes=self.memory,
            denied=denied_modules(self.denied),
            sandbox=sandbox,
            cpu_time=True,
        )


@cache
def _zones() -> dict[str, str]:
    """By their names in lower case. Debian's `localtime` is another zone on each machine."""
    return {each.lower(): each for each in available_timezones() - {"localtime"}}


@lru_cache
def _read_rubric(text: str) -> Rubric:
    """A house bot's name is read in any case, as on the command line."""
    rubric = read_rubric(text.removeprefix("\ufeff"), "The rubric")
    against = [each.model_copy(update={"bot": reference_name(each.bot)}) for each in rubric.against]
    return rubric.model_copy(update={"against": against})


def reference_name(typed: str) -> str:
    return typed.strip() if "." in typed else typed.strip().lower()
