"""Any game that is played by moves as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.extras import advice
from crosstable.games.base import BaseGame
from crosstable.games.kinds import part_for, rules_type
from crosstable.games.moves import Move
from crosstable.games.registry import open_game
from crosstable.games.turns import REQUESTS

try:
    import gymnasium  # noqa: F401
    from pettingzoo import AECEnv  # noqa: F401
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(f"crosstable.pettingzoo {advice('pettingzoo')}") from error

__all__ = ["env"]


def env(
    game: "BaseGame | str | PathLike[str]",
    *,
    render_mode: str | None = None,
    moves: Iterable[Move] | None = None,
    seats: int | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Any:
    """The environment of a game, given as to `load_game`, by default for its fewest `seats`.

    Action `n` plays `env.moves[n]`, and `env.planes` names the observation's last axis. `moves` is needed
    only by a coded game with a kind of move so rare that random games do not show it.
    """
    opened = open_game(game, {**(settings or {}), **({} if seats is None else {"seats": seats})})
    if rules_type(opened.spec_for(opened.seats[0], 0)).requests != REQUESTS:
        raise CrosstableError(f"{opened.title} has no list of moves to make actions of.")
    return OrderEnforcingWrapper(part_for(__name__, opened.kind)(opened, render_mode, moves))
