"""What only several servers on one PostgreSQL need: leases, fencing, races and shared throttles."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Barrier

import pytest
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from crosstable.errors import CrosstableError, RefusedError
from crosstable.store import accounts, hall, nodes, throttles, tournaments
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
