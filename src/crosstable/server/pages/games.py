"""The page that shows every game, a coded game's file, and the choices that start a game."""

import asyncio
from dataclasses import dataclass, replace

from fastapi import APIRouter, Depends, Request, Response

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.games.kinds import describe_game
from crosstable.games.playout import sample_view
from crosstable.games.registry import is_shipped, shipped_source
from crosstable.games.setting import Setting, wanted
from crosstable.server.api.access import COSTLY, Text, TheHall, anyone
from crosstable.server.api.downloads import download
from crosstable.server.hosting.entries import house_menu
from crosstable.server.pages.rendering import page
from crosstable.server.rooms.kinds import room_type
from crosstable.tournaments.suitability import fewest_seats

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


@dataclass(frozen=True)
class Menu:
    """What a page offers to whoever starts a game."""

    game: BaseGame

    @property
    def has_own_room(self) -> bool:
        """Whether its room's page makes all the choices."""
        return room_type(self.game.kind).is_listed

    @property
    def house(self) -> dict[str, str]:
        return house_menu([self.game])

    @property
    def opponent(self) -> str:
        """The house bot for a first game."""
        return "mcts-easy" if "mcts-easy" in self.house else next(iter(self.house))

    @property
    def credit(self) -> str:
        """The comment on a shipped variation's first line. A director's comments stay private."""
        source = shipped_source(self.game.name) if is_shipped(self.game) else None
        return source.splitlines()[0].removeprefix("# ") if source and source.startswith("# ") else ""

    @property
    def players(self) -> str:
        """Their number, as in "2 to 6 players"."""
        fewest, most = self.game.seats[0], self.game.seats[-1]
        return f"{fewest} to {most} players" if fewest < most else f"{most} player{'s' * (most > 1)}"

    @property
    def offered(self) -> dict[str, Setting]:
        """The settings that anyone may choose, with the number of seats first."""
        seats = Setting(fewest_seats(self.game), tuple(self.game.seats), "Players")
        every = {"seats": seats, **self.game.offered}.items()
        return {name: _as_words(each) for name, each in every if len(each.allowed or ()) > 1}

    @property
    def meanings(self) -> dict[str, str]:
        return {name: each.meaning or name.capitalize() for name, each in self.game.offered.items()}

    @property
    def settings(self) -> list[str]:
        """Each of the game's own, in words."""
        return [
            f"{self.meanings[name]}: "
            + (f"{wanted(each)}, usually " if each.allowed else "")
            + str(each.default)
            for name, each in self.game.offered.items()
        ]


def _as_words(setting: Setting) -> Setting:
    """A form sends nothing for an empty checkbox, so True and False are chosen from a list."""
    if not isinstance(setting.default, bool):
        return setting
    return replace(setting, default=str(setting.default).lower(), allowed=("true", "false"))


@router.get("/games", dependencies=COSTLY)
async def games_page(request: Request, hall: TheHall) -> Response:
    variations = hall.services.variations
    menus = {name: Menu(game) for name, game in (await variations.games()).items()}
    drawn = [menu.game for menu in menus.values() if not menu.has_own_room]
    pictures = await asyncio.to_thread(
        lambda: [{"game": describe_game(game), "view": sample_view(game)} for game in drawn]
    )
    coded = {name for name in menus if variations.folder.code(name) and not menus[name].game.spec.is_declared}
    shipped = {name for name in coded if is_shipped(menus[name].game)}
    return page(request, "games.html", menus=menus, pictures=pictures, coded=coded, shipped=shipped)


@router.get("/games/{name}.py", dependencies=COSTLY)
async def game_file(name: Text, hall: TheHall) -> Response:
    key, _ = await hall.services.variations.find(name)
    if (code := await hall.services.variations.code(key)) is None:
        raise RefusedError("not_found", f"This hall has no Python file for {key}.")
    return download(code, "text/x-python", f"{key}.py")
