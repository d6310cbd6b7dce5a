"""From a tournament's name to its id: making one, and finding the tournament that someone means."""

import secrets

from sqlalchemy import Connection, select

from crosstable.errors import RefusedError
from crosstable.protocol.names import MAX_SLUG, hyphenated, name_key, slug, slug_loses_letters
from crosstable.store import schema, tournaments
from crosstable.tournaments.settings import Settings

_SUFFIX_BYTES = 2


def create(connection: Connection, name: str, settings: Settings) -> str:
    """Returns the new tournament's id. Raises RefusedError if its name would find another."""
    tournament = slug(name)
    if not tournament or tournaments.find(connection, tournament):
        if _named(connection, name) or tournaments.find(connection, hyphenated(name)):
            raise RefusedError("name_taken", f"There is already a tournament with the name or id {name!r}.")
        stem = tournament[: MAX_SLUG - 2 * _SUFFIX_BYTES - 1].rstrip("-") or "tournament"
        while not tournament or tournaments.find(connection, tournament):
            tournament = f"{stem}-{secrets.token_hex(_SUFFIX_BYTES)}"
    tournaments.create(connection, tournament, name, settings)
    return tournament


def id_of(connection: Connection, typed: str) -> str:
    """Tries it as an id, as a name, and as a name less its accents and punctuation. Raises RefusedError."""
    typed = typed.replace("\0", " ")  # PostgreSQL cannot even compare a text that has one.
    if tournaments.find(connection, hyphenated(typed)):
        return hyphenated(typed)
    named = _named(connection, typed)
    if slug(typed) in named:
        return slug(typed)
    _require_only_one(typed, named)
    if named:
        return named[0]
    similar = tournaments.find(connection, slug(typed))
    # "语文 3" does not mean "数学 3". But one that was renamed still answers to its first name.
    if similar and (not slug_loses_letters(typed) or slug(similar.name) != similar.id):
        return similar.id
    return tournaments.get(connection, typed).id


def exact_id_of(connection: Connection, typed: str) -> str:
    """For what cannot be undone: only its id, or a present name that no other has. Raises RefusedError."""
    nearest = tournaments.get(connection, id_of(connection, typed))
    if typed == nearest.id:
        return typed
    if hyphenated(typed) != hyphenated(nearest.name):
        message = (
            f"{typed!r} is not the exact name of {nearest.name}; if you mean that one, give {nearest.id}."
        )
        raise RefusedError("not_found", message)
    _require_only_one(typed, _named(connection, typed))
    return nearest.id


def _require_only_one(typed: str, named: list[str]) -> None:
    if len(named) > 1:
        message = f"Several tournaments are called {typed!r}; give an id: {', '.join(named[:10])}."
        raise RefusedError("bad_name", message)


def _named(connection: Connection, name: str) -> list[str]:
    ids = select(schema.tournaments.c.id).filter_by(name_key=name_key(name)).order_by("id")
    return list(connection.scalars(ids))
