"""Routes for one's own files in the workshop."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query

from crosstable.errors import RefusedError
from crosstable.games.registry import MAX_NAME
from crosstable.server.api.access import COSTLY, Anyone, Body, Member, Text, TheHall
from crosstable.server.hall import Hall
from crosstable.server.limits.throttles import Rate
from crosstable.store import accounts, workshop
from crosstable.store import hall as stored_hall

# A page saves once a second while its student types.
SAVES = Rate("saves", 300, 0.5, "This account has saved too often")

router = APIRouter(prefix="/api/workshop/files", tags=["workshop"])

Revision = Annotated[int, Query(ge=0, lt=2**53, description="What the change was made from; 0 for nothing.")]


class FileText(Body):
    text: str


async def _owner(hall: Hall, account: accounts.Account) -> str:
    """Names the account to a browser. An id would not do: a new hall at this address gives it out again."""
    secret = await hall.services.database.read(stored_hall.secret)
    return accounts.digest(f"workshop/{account.id}/{secret}")[:16]


async def _file(
    game: Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]+$", max_length=MAX_NAME)],
    name: Annotated[str, Path(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$", max_length=64)],
    account: Member,
    hall: TheHall,
    owner: Annotated[Text, Query(description="If given, it must be the one that the list gives.")] = "",
) -> workshop.FileKey:
    await SAVES.spend(hall.services.throttles, account.identity, hall.services.clock.wall.now())
    # A tab that was left open must not save its work to whoever has logged in since.
    if owner and owner != await _owner(hall, account):
        raise RefusedError("other_account", "Somebody else has logged in since this page was opened.")
    return workshop.FileKey(account.id, game, name)


File = Annotated[workshop.FileKey, Depends(_file)]


@router.get("", dependencies=COSTLY)
async def list_files(account: Anyone, hall: TheHall) -> dict[str, Any]:
    if account is None or account.is_kicked:
        return {"owner": None, "files": []}
    files = await hall.services.database.read(workshop.files_of, account.id)
    return {"owner": await _owner(hall, account), "files": files}


@router.put("/{game}/{name}")
async def save_file(file: File, form: FileText, hall: TheHall, revision: Revision = 0) -> dict[str, int]:
    now = hall.services.clock.wall.now()
    return {"revision": await hall.services.database.write(workshop.save, file, form.text, revision, now)}


@router.delete("/{game}/{name}", status_code=204)
async def delete_file(file: File, hall: TheHall, revision: Revision) -> None:
    await hall.services.database.write(workshop.remove, file, revision)
