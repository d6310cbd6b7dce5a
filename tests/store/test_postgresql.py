"""What only several servers on one PostgreSQL need: leases, fencing, races and shared throttles."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count
from threading import Barrier

import psycopg
import pytest
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from crosstable.errors import CrosstableError, RefusedError
from crosstable.store import accounts, hall, nodes, throttles, tournament_names, tournaments
from crosstable.store.database import Database, EvictedError
from crosstable.store.engines import open_engine, opened
from crosstable.tournaments.settings import Settings


@pytest.fixture
def engine(postgres):
    with opened(postgres.new_database()) as engine:
        with engine.begin() as connection:
            for node in "ab":
                nodes.join(connection, node)
        yield engine


@pytest.mark.parametrize("failed", [True, False])
def test_a_lease_has_one_holder_and_says_how_it_was_lost(engine, failed):
    with engine.begin() as connection:
        tournaments.create(connection, "cup", "Cup", Settings())
        tournaments.change(connection, "cup", status="running")
        cup = "tournament/cup"
        assert [nodes.claim(connection, cup, node) for node in "aba"] == [("a", False)] * 3
        nodes.claim(connection, "room/attic", "a")
        nodes.release(connection, [cup], "b")
        assert [nodes.held_by_others(connection, node) for node in "ab"] == [set(), {cup, "room/attic"}]
        nodes.remove(connection, "a", failed=failed)
        assert (nodes.held_by_others(connection, "b"), nodes.beat(connection, "b")) == (set(), {"b": 1})
        assert nodes.claim(connection, cup, "b") == ("b", not failed)
        assert nodes.claim(connection, "room/attic", "b") == ("b", False)


def test_an_evicted_node_writes_nothing(engine):
    async def write_around_an_eviction():
        database = Database(engine)
        database.guard = partial(nodes.require_membership, node="a")
        await database.write(accounts.add, "Ada", "player")
        with engine.begin() as connection:
            nodes.remove(connection, "a", failed=True)
        with pytest.raises(EvictedError):
            await database.write(accounts.add, "Bob", "player")
        stored = await database.read(accounts.find)
        database.close()
        return [account.name for account in stored]

    assert asyncio.run(write_around_an_eviction()) == ["Ada"]


@pytest.mark.slow
def test_an_eviction_waits_for_a_write_but_not_for_one_that_is_frozen(engine):
    with engine.connect() as frozen, engine.connect() as other:
        nodes.require_membership(frozen, "a")
        accounts.add(frozen, "Ada", "player")
        other.exec_driver_sql("SET LOCAL lock_timeout = 50")
        with pytest.raises(DBAPIError, match="lock timeout"):
            nodes.remove(other, "a", failed=True)
        other.rollback()
        nodes.remove(other, "a", failed=True)
        with pytest.raises(DBAPIError, match="idle-in-transaction"):
            frozen.commit()
        assert accounts.find(other) == []


def test_of_two_nodes_that_start_together_the_second_keeps_the_firsts_secret(engine):
    first = []

    @event.listens_for(engine, "after_cursor_execute")
    def overtake(_connection, _cursor, statement, *_):
        if "FROM hall_settings" in statement and not first:
            first.append(None)
            with engine.begin() as other:
                hall.ensure_secret(other)
                first[0] = hall.secret(other)

    async def start():
        with closing(Database(engine)) as database:
            await database.write(hall.ensure_secret)
            return await database.read(hall.secret)

    assert [asyncio.run(start())] == first


def test_of_two_nodes_that_take_one_name_at_once_one_is_told_so(engine):
    both_have_looked, looks = Barrier(2), []

    @event.listens_for(engine, "before_cursor_execute")
    def wait_for_the_other(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO accounts"):
            looks.append(both_have_looked.wait(60))

    def add(connection):
        accounts.add(connection, "Ada", "player")

    async def race():
        databases = [Database(engine), Database(engine)]
        answers = await asyncio.gather(*(each.write(add) for each in databases), return_exceptions=True)
        for each in databases:
            each.close()
        return {type(answer) for answer in answers}

    assert (asyncio.run(race()), len(looks)) == ({type(None), RefusedError}, 2)


def test_no_charge_is_lost_among_many_and_none_is_taken_past_the_limit(engine):
    def charge(_):
        with engine.begin() as connection:
            return throttles.charge(connection, "ada", 1000, 5500)

    with ThreadPoolExecutor(4) as threads:
        debts = sorted(round(debt, -3) for debt in threads.map(charge, range(8)))
    assert debts == [0, 1000, 2000, 3000, 4000, 5000, 6000, 6000]


def test_a_wrong_address_is_explained_without_its_password(postgres):
    with pytest.raises(CrosstableError, match="is written postgresql://"):
        open_engine("mysql://hall:hunter2@localhost/hall")
    with pytest.raises(CrosstableError, match='"absent" does not exist') as raised:
        open_engine(postgres.url("absent").replace("hall@", "hall:hunter2@"))
    assert "hunter2" not in str(raised.value)
    with pytest.raises(CrosstableError, match="as %40"):
        open_engine(postgres.url("absent").replace("hall@", "hall:hunter@2@"))


def test_a_search_is_planned_for_its_own_values_however_often_it_is_made(engine):
    def plans(connection):
        counts = "SELECT generic_plans, custom_plans FROM pg_prepared_statements WHERE statement ~ ' LIKE '"
        return connection.exec_driver_sql(counts).one()

    async def search_again_and_again():
        with closing(Database(engine)) as database:
            for _ in range(20):
                await database.read(tournaments.search, 50, 950, "monday", "slide", "finished")
            return await database.read(plans)

    generic, custom = asyncio.run(search_again_and_again())
    assert (generic, custom > 5) == (0, True)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused_and_left_empty(postgres, encoding):
    url = postgres.new_database(f"ENCODING {encoding} TEMPLATE template0")
    with pytest.raises(CrosstableError, match=f"has the encoding {encoding}, .* createdb --encoding UTF8"):
        open_engine(url)
    assert "CREATE TABLE" not in postgres.dump(url)


def test_any_name_is_stored_and_found_whatever_the_clients_encoding_would_be(postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    with opened(url) as engine, engine.begin() as connection:
        ids = {name: tournament_names.create(connection, name, Settings()) for name in ("数学 3班", "数学 3")}
        assert {name: tournament_names.id_of(connection, name) for name in ids} == ids
        with pytest.raises(RefusedError, match="no tournament"):
            tournament_names.id_of(connection, "a\0")


ELSEWHERE = "CREATE SCHEMA tools; CREATE EXTENSION pg_trgm SCHEMA tools"


@pytest.mark.parametrize(
    ("prepared", "indexes", "granted_later"),
    [
        ("SELECT", 0, "CREATE EXTENSION pg_trgm"),
        (ELSEWHERE, 0, "GRANT USAGE ON SCHEMA tools TO PUBLIC"),
        (f"{ELSEWHERE}; GRANT USAGE ON SCHEMA tools TO PUBLIC", 2, "SELECT"),
    ],
)
def test_a_hall_works_without_pg_trgm_and_uses_it_once_it_may(postgres, prepared, indexes, granted_later):
    def trigram_indexes_after_a_start():
        with opened(url.replace("hall@", f"{user}@")) as engine, engine.begin() as connection:
            cup = tournament_names.create(connection, f"Cup {next(numbers)}", Settings())
            assert tournaments.search(connection, 1, 0, "cup", "classic")[0].id == cup
        return len(owner.execute("SELECT FROM pg_indexes WHERE indexdef ~ 'gin_trgm_ops'").fetchall())

    url, numbers = postgres.new_database(), count()
    user = f"user_of_{url.rpartition('/')[2]}"
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute(f"CREATE ROLE {user} LOGIN; GRANT CREATE ON SCHEMA public TO {user}; {prepared}")
        assert trigram_indexes_after_a_start() == indexes
        owner.execute(granted_later)
        assert trigram_indexes_after_a_start() == 2


def test_the_owner_of_a_database_adds_pg_trgm(engine):
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT FROM pg_indexes WHERE indexdef ~ 'trgm'").rowcount == 2
