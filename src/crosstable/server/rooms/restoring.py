"""Setting a room up again from the store, after a restart or once it has closed."""

import time
from typing import Any

from sqlalchemy import Row

from crosstable.errors import RefusedError
from crosstable.games.kinds import kind_of
from crosstable.protocol.messages import Seek
from crosstable.server.letters import Visitor
from crosstable.server.rooms.kinds import room_type
from crosstable.server.rooms.room import Room
from crosstable.server.services import Services
from crosstable.server.tables.archive import stored_record
from crosstable.store import matches, rooms
from crosstable.tournaments.events import Entrant

# After this, someone who did not play in a room's last game is taken to want a new room.
SPECTATORS_RETURN_SECONDS = 3600


async def interrupted_room(services: Services, code: str) -> Room | None:
    """The room as a server left it when it stopped. A game that it left unfinished goes on."""
    latest = await services.database.read(matches.latest_in, code)
    setup = await services.database.read(rooms.setup_of, code)
    if latest and not latest.finished:
        return await _room_of(services, latest, setup or {})
    if not setup:
        return None
    try:
        key, game = await services.variations.find(setup["game"], setup.get("settings"))
    except RefusedError:  # The game has been removed or changed meanwhile.
        await services.database.write(rooms.save, {code: None})
        return None
    room = room_type(game.kind)(services, code, key, game, [Entrant(**each) for each in setup["house"]])
    room.restore(setup)
    return room


async def closed_room(services: Services, code: str, seek: Seek, visitor: Visitor) -> Room | None:
    """A room with its last game on show, if the seek means that and not a new room with its code."""
    latest = await services.database.read(matches.latest_in, code)
    if not (latest and latest.finished and latest.room_setup is None):
        return None
    holders = await services.database.read(matches.holders, latest.id)
    is_theirs = any(each.identity == visitor.identity for each in holders)
    is_same_game = seek.game in (None, latest.game)
    if seek.resume:  # Its players may know their game by a draft's key.
        returns = is_theirs or (is_same_game and time.time() - latest.created_at < SPECTATORS_RETURN_SECONDS)
    else:  # A bot asks again for a rematch. In a new room, its opponent's open page would start that unasked.
        has_a_person = any(each.kind == "person" for each in holders)
        returns = is_theirs and is_same_game and has_a_person and visitor.kind == "bot" and not seek.opponent
    room = await _room_of(services, latest, {}) if returns else None
    return room if room and (seek.resume or room.has_settings(seek.settings)) else None


async def _room_of(services: Services, latest: Row[Any], newer_setup: dict[str, Any]) -> Room | None:
    record = await stored_record(services, latest.id)  # Replaying it would keep the whole lobby waiting.
    holders = await services.database.read(matches.holders, latest.id)
    game = await services.variations.played_by(spec := record.game)
    if not (game or latest.finished):
        return None
    room = room_type(kind_of(spec))(services, latest.room, spec.name, game, holders)
    if latest.finished:
        room.show(latest.id)
    else:
        room.resume(latest.id, spec, len(record.started.seats), (latest.room_setup or {}) | newer_setup)
    return room
