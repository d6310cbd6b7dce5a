"""An assignment's bots at live tables: its final, and a room in which a student plays one of them."""

from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.model import Assignment
from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.league.planning import heat_size_for
from crosstable.server import letters
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.hall import Hall
from crosstable.server.hosting.commands import DrawTables, EnrolVersions, Start
from crosstable.server.hosting.configuring import new_settings
from crosstable.server.hosting.entries import stand_ins
from crosstable.server.letters import OpenRoom, Visitor
from crosstable.server.limits.throttles import Rate
from crosstable.store import finals, tournaments, versions
from crosstable.store.accounts import Account
from crosstable.tournaments import formats
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.suitability import fewest_seats, heats_preset

# With " final" after it, the name still fits a tournament.
_MOST_OF_THE_NAME = 50
NEW_ROOMS = Rate("rooms against versions", 20, 15, "You have asked for too many games against handed-in bots")


async def hold_final(hall: Hall, assignment: Assignment, *, start: bool) -> str:
    """Returns the tournament's id. Calling it again finishes what a failure has left half done.

    A final that is over is played again only if the active versions have changed since.
    """
    database = hall.services.database
    made = await database.read(finals.find, assignment.id)
    if made and not await database.read(can_start, assignment.id):
        return made
    bots = await database.read(_bots, assignment.id)
    if bots:
        await hall.services.running_versions.require_sandbox()
    game = await _playable_game(hall, assignment)
    settings = await new_settings(hall.services.variations, _tournament_settings(assignment, game))
    name = f"{assignment.name[:_MOST_OF_THE_NAME].strip()} final"
    tournament = await database.write(finals.create, assignment, name, settings)
    await hall.ask_host(tournament, EnrolVersions(bots))
    try:
        for order in (DrawTables(), Start()) if start else ():
            await hall.ask_host(tournament, order)
    except RefusedError as error:  # Another click was quicker, or it stays open until there are two players.
        if error.reason not in ("wrong_status", "too_few_players"):
            raise
    return tournament


async def open_room(hall: Hall, assignment: Assignment, version: int, account: Account) -> str:
    """Returns the code of a new room, in which only this account can take a seat."""
    services = hall.services
    bot = await services.database.read(_opponent, assignment, version, account)
    await services.running_versions.require_sandbox()
    game = await _playable_game(hall, assignment)
    await NEW_ROOMS.spend(services.throttles, account.identity, services.clock.wall.now())
    bots = [bot, *stand_ins(max(0, fewest_seats(game) - 2), game)]
    code: str = await services.postmaster.ask(
        letters.lobby_of(services.postmaster.node),
        OpenRoom(game.name, assignment.settings.game_settings, bots),
        Visitor("", account.identity, account.name),
    )
    return code


async def _playable_game(hall: Hall, assignment: Assignment) -> BaseGame:
    """Tables play the hall's game, so it must still be the assignment's. Raises RefusedError."""
    settings = assignment.settings
    _, game = await hall.services.variations.find(settings.game, settings.game_settings)
    if assignment.rules and game.spec != (await frozen_game(assignment, hall.assignments.supply)).spec:
        message = f"The rules of {game.name} have changed since {assignment.name} was set; put its file back."
        raise RefusedError("unknown_game", message)
    return game


def _tournament_settings(assignment: Assignment, game: BaseGame) -> dict[str, Any]:
    """Both presets let latecomers in, and go on after a restart."""
    settings = assignment.settings
    chosen = {name: value for name, value in settings.game_settings.items() if name != "seats"}
    common = {"variations": [game.name], "game_settings": chosen, "opening_moves": settings.opening_moves}
    if size := heat_size_for(game, settings.heat_size):
        return common | {"preset": heats_preset(game), "heat_size": size}
    return common | {"preset": "club"}


def is_being_played(connection: Connection, assignment: str) -> bool:
    made = finals.find(connection, assignment)
    return made is not None and tournaments.get(connection, made).status in ("running", "paused")


def can_start(connection: Connection, assignment: str) -> bool:
    """Not while it is being played. Once it is over or cancelled, only if an active version is new."""
    if (made := finals.find(connection, assignment)) is None:
        return True
    found = tournaments.get(connection, made)
    if found.status not in ("finished", "cancelled"):
        return not is_being_played(connection, assignment)
    drawn = formats.from_log(tournaments.run_log(connection, made, found.run)).entrants.values()
    return not {each.version for each in _bots(connection, assignment)} <= {each.version for each in drawn}


def _bots(connection: Connection, assignment: str) -> list[Entrant]:
    return finals.entrants(connection, versions.active(connection, assignment))


def _opponent(connection: Connection, assignment: Assignment, version: int, account: Account) -> Entrant:
    """Any active version, reference bot or version of their own. A director may play any that works."""
    found = versions.get(connection, version)
    is_allowed = (
        found
        and (found.assignment_id, found.status) == (assignment.id, "accepted")
        and (
            account.may_direct
            or found.account_id in (None, account.id)
            or versions.active_among(connection, [version])
        )
    )
    if not (found and is_allowed and (bots := finals.entrants(connection, [found]))):
        raise RefusedError(
            "not_found", "That bot is no longer on the ladder; reload the page, and choose again."
        )
    return bots[0]
