"""Moving a hall from its SQLite file to PostgreSQL."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from crosstable.games.folder import VariationFolder
from crosstable.games.registry import is_shipped
from crosstable.server.running import only_server_on
from crosstable.store import variations
from crosstable.store.copying import copy_hall
from crosstable.store.database import StoreError, cause_of, without_idle_timeout
from crosstable.store.engines import opened


def transfer(data: Path, folder: VariationFolder, database: str) -> dict[str, int]:
    """All or nothing, and the file stays as it is. Returns how many rows each table has."""
    own = [name for name, game in folder.games.items() if not is_shipped(game)]
    texts = {name: text for name in own if (text := folder.source(name))}
    with only_server_on(data), opened(data) as old, opened(database) as new:
        try:
            with old.begin() as source, new.begin() as target:
                counts = copy_hall(source, without_idle_timeout(target))
                for name, text in texts.items():
                    variations.publish(target, name, text)
        except DBAPIError as error:
            raise StoreError(f"Nothing was transferred: {cause_of(error)}.") from None
    return counts | {"variations": len(texts)}
