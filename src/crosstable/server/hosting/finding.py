"""Which tournament a request means."""

from crosstable.protocol.names import hyphenated
from crosstable.server import letters
from crosstable.server.services import Services
from crosstable.store import tournament_names


async def tournament_id(services: Services, typed: str) -> str:
    """From its name or id. The id of one that has a host needs no database. Raises RefusedError."""
    if services.postmaster.knows(letters.host_of(hyphenated(typed))):
        return hyphenated(typed)
    return await services.database.read(tournament_names.id_of, typed)
