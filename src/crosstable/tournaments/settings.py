"""The rules of a tournament. A preset is only a set of values for them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from crosstable.games.base import MAX_SEATS

MAX_PLAYERS = 4096
MAX_ROUNDS = 50
ROUNDS_OF_HEATS = 3
HEAT_SIZE = 4
PERSON_SECONDS = 60.0
BOT_SECONDS = 5.0
GRACE_SECONDS = 30.0
NO_SHOW_SECONDS = 10.0
TRUCKIN_PACE_SECONDS = 0.25

# The fields' own defaults are those of t4.
PRESETS: dict[str, dict[str, Any]] = {
    "t4": {},
    "club": {
        "min_tables": 1,
        "max_players": MAX_PLAYERS,
        "odd_player": "bye",
        "games_per_round": 2,
        "when_gone": "forfeit_round",
        "late_arrival": "next_round",
        "server_failure": "resume",
    },
}
PRESETS["heats"] = PRESETS["club"] | {"variations": ("pig",), "games_per_round": 1}
PRESETS["truckin"] = PRESETS["heats"] | {"variations": ("truckin",), "pace_seconds": TRUCKIN_PACE_SECONDS}

Seconds = Annotated[float, Field(ge=0.1, le=86_400)]


def in_heats(preset: str) -> bool:
    """Whether a preset's format is heats, and not Swiss."""
    return preset not in ("t4", "club")


class Settings(BaseModel):
    """The rules of a tournament."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    preset: Literal["t4", "club", "heats", "truckin"] = "t4"
    variations: Annotated[tuple[str, ...], Field(min_length=1, max_length=50)] = ("classic",)
    min_tables: Annotated[int, Field(ge=1, le=MAX_PLAYERS // 2)] = 8
    max_players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] = 64
    odd_player: Literal["not_selected", "bye"] = "not_selected"
    bye_points: Annotated[float, Field(ge=0, le=1, multiple_of=0.5)] = 1
    dead_end: Literal["rematch", "finish"] = "rematch"
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    games_per_round: Annotated[int, Field(ge=1, le=2)] = 1
    opening_moves: Annotated[int, Field(ge=0, le=20)] = 0
    when_gone: Literal["forfeit_run", "forfeit_round"] = "forfeit_run"
    late_arrival: Literal["next_run", "next_round"] = "next_run"
    server_failure: Literal["cancel", "resume"] = "cancel"
    person_seconds: Seconds = PERSON_SECONDS
    bot_seconds: Seconds = BOT_SECONDS
    grace_seconds: Seconds = GRACE_SECONDS
    no_show_seconds: Seconds = NO_SHOW_SECONDS
    pace_seconds: Annotated[float, Field(ge=0, le=30)] = 0.8
    break_seconds: Annotated[float, Field(ge=0, le=3600)] = 8
    heat_size: Annotated[int, Field(ge=2, le=MAX_SEATS)] = HEAT_SIZE
    advice: bool = True
    game_settings: dict[str, Any] = Field(default_factory=dict)

    @property
    def in_heats(self) -> bool:
        return in_heats(self.preset)

    @field_validator("game_settings")
    @classmethod
    def _drop_blanks(cls, chosen: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in chosen.items() if value is not None}

    @model_validator(mode="before")
    @classmethod
    def _start_from_the_preset(cls, values: Any) -> Any:
        return (
            {**PRESETS.get(str(values.get("preset")), {}), **values} if isinstance(values, dict) else values
        )

    @model_validator(mode="after")
    def _check_they_agree(self) -> Self:
        if self.max_players < 2 * self.min_tables:
            raise ValueError(f"`max_players` must be at least {2 * self.min_tables}, twice `min_tables`")
        if self.opening_moves and self.games_per_round == 1:
            raise ValueError(
                "`opening_moves` needs two games a round, so that both players get each side of it"
            )
        if len(set(self.variations)) < len(self.variations):
            raise ValueError("a variation is listed twice")
        if self.in_heats and self.variations[1:]:
            raise ValueError("heats are of one game, so `variations` can list only one")
        if self.in_heats and (self.games_per_round, self.odd_player) != (1, "bye"):
            raise ValueError("`games_per_round` and `odd_player` do not apply to heats")
        if "seats" in self.game_settings:
            raise ValueError("a Swiss table has two seats, and `heat_size` sets those of a heat")
        return self

    def changed(self, changes: dict[str, Any]) -> "Settings":
        """A change of preset first resets every rule on which the presets differ."""
        kept = self.model_dump()
        if (preset := changes.get("preset", self.preset)) != self.preset:
            reset = {*PRESETS[self.preset], *PRESETS.get(str(preset), ()), "opening_moves"}
            kept = {key: value for key, value in kept.items() if key not in reset}
        return Settings.model_validate(kept | changes)
