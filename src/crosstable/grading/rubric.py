"""What earns marks, as a teacher writes it in TOML."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from crosstable.errors import CrosstableError, wrong_setting
from crosstable.text import counted, listed, suggestion
from crosstable.versions import check_version

FORMAT = 1
MAX_BYTES = 8 * 1024
# Unless the rubric says otherwise, a score in doubt has its games doubled up to four times.
_GROWTH = 16


def _share(written: object) -> float:
    """A bare number could be a share, a percentage or a number of marks."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s*%", str(written).strip())
    if not found or (percent := float(found[1].replace(",", "."))) > 100:
        raise ValueError(f'Write a percentage from "0%" to "100%", in quotes, in place of {written!r:.30}')
    return percent / 100


Share = Annotated[float, BeforeValidator(_share)]
Marks = Annotated[float, Field(ge=0, le=10_000, allow_inf_nan=False)]


def percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"


class _Section(BaseModel):
    """A part of a rubric, which refuses a key that it does not know."""

    model_config = ConfigDict(frozen=True, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, values: Any) -> Any:
        keys = cls.model_fields
        if not isinstance(values, dict):
            raise ValueError(f"Write it as a heading in square brackets, with {listed(keys)} below")
        for key in values:
            if key in Rubric.model_fields and key not in keys:
                raise ValueError(f"Move {key} to the top of the file, above the first heading")
            if key not in keys:
                raise ValueError(f"There is no key {key!r:.40}; {suggestion(key, keys)}")
        if missing := [key for key, field in keys.items() if field.is_required() and key not in values]:
            raise ValueError(f"It needs {listed(missing)}")
        return values


class Runs(_Section):
    """The part of a rubric that gives marks for having no more faults than are allowed."""

    marks: Marks
    faults_allowed: Annotated[int, Field(ge=0)] = 0


class Against(_Section):
    """The marks for each score against one reference bot. Only the highest that is reached counts."""

    bot: Annotated[str, Field(min_length=1)]
    marks: dict[Share, Marks]

    @field_validator("marks", mode="before")
    @classmethod
    def _check_form(cls, marks: object) -> object:
        if not isinstance(marks, dict) or not marks:
            raise ValueError('Give the marks for each score, as in { "60%" = 10, "90%" = 20 }')
        if len(set(map(_share, marks))) < len(marks):
            raise ValueError("One score is given twice")
        return marks

    @field_validator("marks")
    @classmethod
    def _check_order(cls, marks: dict[float, float]) -> dict[float, float]:
        marks = dict(sorted(marks.items()))
        if list(marks.values()) != sorted(marks.values()):
            raise ValueError("A higher score must not earn fewer marks; they are not added up")
        return marks

    @property
    def out_of(self) -> float:
        return max(self.marks.values())

    @property
    def scale(self) -> str:
        return listed(f"{percent(share)} earns {marks:g}" for share, marks in self.marks.items())

    def earned(self, score: float) -> float:
        return max((marks for share, marks in self.marks.items() if round(score - share, 9) >= 0), default=0)


class Rank(_Section):
    """The part of a rubric that gives marks in proportion to the place in a league of the class."""

    marks: Marks


class Late(_Section):
    """The share of its marks that late work loses. The `deadline` is for a download that only gives times."""

    penalty: Share
    deadline: datetime | None = None

    @field_validator("deadline", mode="before")
    @classmethod
    def _to_end_of_day(cls, deadline: object) -> object:
        if not isinstance(deadline, date):
            raise ValueError("Write it with no quotes, as in 2026-10-05 23:59:59")
        return deadline if isinstance(deadline, datetime) else datetime.combine(deadline, time.max)


class Rubric(_Section):
    """What earns marks. `most_games` limits the games against one reference bot."""

    format: int
    most_games: Annotated[int, Field(ge=2, le=100_000)] | None = None
    runs: Runs | None = None
    against: list[Against] = []
    rank: Rank | None = None
    late: Late | None = None

    @field_validator("against", mode="before")
    @classmethod
    def _allow_single_brackets(cls, against: object) -> object:
        return [against] if isinstance(against, dict) else against

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        if not self.out_of:
            raise ValueError("It gives no marks; add some under [runs], [[against]] or [rank]")
        bots = [each.bot for each in self.against]
        if twice := [bot for bot in bots if bots.count(bot) > 1]:
            raise ValueError(f"{twice[0]!r} is named twice; give all its scores under one [[against]]")
        return self

    @property
    def out_of(self) -> float:
        fixed = [each.marks for each in (self.runs, self.rank) if each]
        return round(sum(fixed) + sum(each.out_of for each in self.against), 2)

    def game_limit(self, first_games: int) -> int:
        return self.most_games or _GROWTH * first_games

    def in_words(self) -> Iterator[str]:
        if self.runs:
            allowed = self.runs.faults_allowed
            faults = f"with at most {counted(allowed, 'fault')}" if allowed else "without faults"
            yield f"Running {faults} earns {self.runs.marks:g}."
        for each in self.against:
            yield f"Against {each.bot}, {each.scale}."
        if self.rank:
            yield f"Rank in the class earns up to {self.rank.marks:g}."
        if self.late:
            after = f" The deadline is {self.late.deadline:%Y-%m-%d %H:%M}." if self.late.deadline else ""
            yield f"Late work loses {percent(self.late.penalty)} of its marks.{after}"


def read_rubric(text: str, source: str) -> Rubric:
    """Raises CrosstableError, with a sentence that begins with the `source`."""
    if len(text) > MAX_BYTES:
        raise CrosstableError(f"{source} is larger than the limit of {MAX_BYTES // 1024} KiB.")
    try:
        values = tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise CrosstableError(
            f"{source} is not valid TOML: {error}. Words and percentages need straight quotes, "
            'as in marks = { "60%" = 10 }, and each reference bot a heading [[against]].'
        ) from None
    if "format" not in values:
        raise CrosstableError(f"{source} must begin with the line format = {FORMAT}.")
    check_version(source, values["format"], FORMAT)
    try:
        return Rubric.model_validate(values)
    except ValidationError as error:
        raise CrosstableError(f"{source}: {wrong_setting(error.errors()).replace('?.', '?')}") from None


def default_rubric(bots: Sequence[str]) -> Rubric:
    """Out of 100: 40 for running, and equal shares of 60 for the reference bots."""
    ends = [round(60 * n / len(bots), 2) for n in range(len(bots) + 1)]
    shares = [round(end - start, 2) for start, end in pairwise(ends)]
    against = [
        {"bot": bot, "marks": {"40%": round(marks / 2, 2), "70%": marks}}
        for bot, marks in zip(bots, shares, strict=True)
    ]
    return Rubric.model_validate({"format": FORMAT, "runs": {"marks": 40}, "against": against})
