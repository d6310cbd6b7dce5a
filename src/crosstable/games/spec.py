"""What a log says of its game."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class GameSpec:
    """What a log says of its game: a declared variation's definition, a coded game's name and version.

    A game without a board has no `size`. A coded game's `definition` is whatever its rules start from.
    """

    name: str
    version: int = 1
    size: tuple[int, ...] = ()
    definition: dict[str, Any] | None = None

    @property
    def settings(self) -> dict[str, Any]:
        settings = (self.definition or {}).get("settings")
        return settings if isinstance(settings, dict) else {}

    @property
    def is_declared(self) -> bool:
        """Whether the definition is the whole of the rules, so that no code is needed."""
        return bool(self.size) and self.definition is not None and "settings" not in self.definition
