"""Opening a hall's database, which is a SQLite file or a PostgreSQL URL, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from pydantic_core import from_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from crosstable.errors import CrosstableError
from crosstable.extras import advice
from crosstable.store.bulk import as_json
from crosstable.store.database import StoreError, cause_of
from crosstable.store.leftovers import refuse_a_foreign_log
from crosstable.store.trigrams import optional_trigrams

_COMMON: dict[str, Any] = {
    "json_serializer": as_json,
    "json_deserializer": from_json,
    "hide_parameters": True,
}
_MIGRATION_LOCK = 30303
# A frozen node's transaction would otherwise keep the others from taking over.
_FROZEN_MILLISECONDS = 4000


def open_engine(place: Path | str) -> Engine:
    """A file is created if need be."""
    engine = _sqlite(place) if isinstance(place, Path) else _postgresql(place)
    name, option = (place, "--data") if isinstance(place, Path) else (describe(place), "--database")
    config = Config()
    config.set_main_option("script_location", "crosstable.store:migrations")
    try:
        with engine.begin() as connection:
            if not isinstance(place, Path):
                _require_utf8(connection, name)
                # Nodes that start together migrate one at a time.
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if (tables := inspect(connection).get_table_names()) and "alembic_version" not in tables:
                raise StoreError(f"{name} is the database of another program; give another {option}.")
            config.attributes["connection"] = connection
            with nullcontext() if isinstance(place, Path) else optional_trigrams(connection):
                command.upgrade(config, "head")
    except DBAPIError as error:
        raise StoreError(f"Cannot use {name} as the database: {cause_of(error)}.") from None
    except CommandError:
        raise StoreError(f"{name} was written by a newer Crosstable; upgrade to open it.") from None
    return engine


@contextmanager
def opened(place: Path | str) -> Iterator[Engine]:
    engine = open_engine(place)
    try:
        yield engine
    finally:
        engine.dispose()


def describe(place: Path | str) -> str:
    """Without its password."""
    return str(place) if isinstance(place, Path) else _url(place).set(query={}).render_as_string()


def _sqlite(path: Path) -> Engine:
    refuse_a_foreign_log(path)
    with suppress(OSError):  # It will hold real names. Why it cannot be made, SQLite says next.
        path.touch(0o600, exist_ok=False)
    engine = create_engine(URL.create("sqlite", database=str(path)), **_COMMON)
    # Many rows in one statement: after each statement the writer waits for a busy event loop to let it run.
    engine.dialect.use_insertmanyvalues_wo_returning = True

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # We begin transactions ourselves, so that migrations are atomic too.
        connection.isolation_level = None
        # Without fullfsync, a sync on macOS goes no further than the drive's cache.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        reading = connection.get_execution_options().get("reading")
        connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")

    return engine


def _postgresql(typed: str) -> Engine:
    if not (find_spec("psycopg") and find_spec("nats")):
        raise CrosstableError(f"A hall on PostgreSQL {advice('cluster')}")
    url = _url(typed).set(drivername="postgresql+psycopg")
    options = f"-c idle_in_transaction_session_timeout={_FROZEN_MILLISECONDS} {url.query.get('options', '')}"
    settings = {"connect_timeout": 3, "tcp_user_timeout": 5000, "options": options}
    return create_engine(url, connect_args=settings, client_encoding="utf8", pool_pre_ping=True, **_COMMON)


def _require_utf8(connection: Connection, name: object) -> None:
    if (encoding := connection.scalar(select(func.current_setting("server_encoding")))) != "UTF8":
        raise StoreError(
            f"{name} has the encoding {encoding}, which cannot hold everyone's name; give a database made "
            "with createdb --encoding UTF8 --template template0, and move any hall there with pg_dump."
        )


def _url(typed: str) -> URL:
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("postgresql", "postgres"):
        raise CrosstableError("A database's address is written postgresql://USER:PASSWORD@HOST/NAME.")
    if "@" in (url.host or ""):
        raise CrosstableError("In a database's address, write a password's @ as %40.")
    return url
