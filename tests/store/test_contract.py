"""What the server expects of its store, asked of SQLite and of PostgreSQL alike."""

import asyncio
from dataclasses import replace
from threading import Event, current_thread

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, select

from crosstable import Outcome, load_game, play
from crosstable.errors import RefusedError
from crosstable.referee.record import Record
from crosstable.server.hosting.entries import stand_ins
from crosstable.store import accounts, classes, guests, hall, matches, schema, tournaments
from crosstable.store.copying import copy_hall
from crosstable.store.database import ROWS_AT_ONCE, Database, StoreError
from crosstable.store.engines import opened
from crosstable.tournaments.events import Begun, Entrant, Held
from crosstable.tournaments.settings import Settings

ADA, BOB = Entrant("account:1", "Ada", "person"), Entrant("account:2", "Bob 'the' \"bot\" 語", "bot")


@pytest.fixture(params=["sqlite", "postgresql"])
def engine(request, tmp_path):
    is_file = request.param == "sqlite"
    with opened(
        tmp_path / "hall.db" if is_file else request.getfixturevalue("postgres").new_database()
    ) as each:
        yield each


@pytest.fixture
def connection(engine):
    with engine.begin() as connection:
        yield connection


def write_together(engine, queries):
    """The answers to queries that queue up while a commit is being made, and the names then stored."""

    async def write():
        database, began, may_end = Database(engine), Event(), Event()
        slow = asyncio.create_task(database.write(lambda _: (began.set(), may_end.wait())))
        await asyncio.to_thread(began.wait)
        queued = asyncio.gather(*map(database.write, queries), return_exceptions=True)
        assert await database.read(accounts.find) == [], "a read waits for no commit"
        may_end.set()
        await slow
        answers, stored = await queued, await database.read(accounts.find)
        database.close()
        return answers, [account.name for account in stored]

    return asyncio.run(write())


def adding(name):
    return lambda connection: accounts.add(connection, name, "player").name


def test_the_migrations_build_the_schema(engine):
    with engine.connect() as connection:
        common = {"include_name": lambda name, *_: not (name or "").startswith("trigrams_")}
        assert compare_metadata(MigrationContext.configure(connection, opts=common), schema.metadata) == []


def test_writes_that_queue_up_share_one_commit(engine):
    commits, names = [], [f"Player {number:02}" for number in range(30)]
    event.listen(engine, "commit", lambda _: commits.append(current_thread().name))
    assert write_together(engine, map(adding, names)) == (names, names)
    assert commits.count("commit") == 2


def test_items_for_one_query_are_written_by_one_call_and_a_bad_one_spoils_no_other(engine):
    calls = []

    def add_all(connection, names):
        calls.append(names)
        return [accounts.add(connection, name, "player").name for name in names]

    async def write(*names):
        writes = [database.write_in_bulk(add_all, name) for name in names]
        return await asyncio.gather(*writes, return_exceptions=True)

    database = Database(engine)
    assert (asyncio.run(write("Ada", "Bob")), calls) == (["Ada", "Bob"], [["Ada", "Bob"]])
    database.close()
    database = Database(engine)
    assert [type(each) for each in asyncio.run(write("Cy", "ada", "Di"))] == [str, RefusedError, str]
    database.close()


def test_a_failed_write_leaves_nothing_and_spoils_no_other(engine):
    def half_done(connection):
        accounts.add(connection, "Half", "player")
        connection.exec_driver_sql("INSERT INTO nowhere VALUES (1)")

    answers, stored = write_together(engine, [adding("Ada"), half_done, adding("ada"), adding("Bob")])
    assert [type(answer) for answer in answers] == [str, StoreError, RefusedError, str]
    assert stored == ["Ada", "Bob"]


def test_a_credential_serves_one_purpose_until_it_expires(engine):
    with engine.begin() as connection:
        ada = accounts.add(connection, "Ada", "player")
        login = accounts.issue(connection, "login", ada, lifetime=3600)
        assert accounts.holder(connection, "login", login) == ada
        assert accounts.holder(connection, "bot", login) is None
        assert (
            accounts.holder(connection, "login", accounts.issue(connection, "login", ada, lifetime=-1))
            is None
        )


def test_a_read_sees_one_moment(engine):
    async def read_around_a_write():
        database, has_looked, is_written = Database(engine), Event(), Event()

        def look_twice(connection):
            before = accounts.find(connection)
            has_looked.set()
            is_written.wait()
            return before, accounts.find(connection)

        reading = asyncio.create_task(database.read(look_twice))
        await asyncio.to_thread(has_looked.wait)
        await database.write(adding("Ada"))
        is_written.set()
        seen = await reading
        database.close()
        return seen

    assert asyncio.run(read_around_a_write()) == ([], [])


def test_a_game_is_stored_in_pieces_and_comes_back_whole(connection):
    log = play("classic", ["perfect", "random"], seed=3).log
    new = matches.NewMatch("one", [ADA, BOB], log[:1], room="attic")
    assert matches.create(connection, [new, new._replace(match="two")]) == [[], []]
    matches.append(connection, [matches.Addition("one", log[1:3], [0]), matches.Addition("two", log[1:2])])
    assert [len(events) for events in matches.create(connection, [new])] == [3]
    assert (matches.sitters(connection, "one"), matches.absentees(connection, "one")) == ({0}, {1})
    matches.append(connection, [matches.Addition("one", log[3:], [1])])
    assert Record.from_events(matches.events(connection, "one")).log == list(log)
    assert matches.holders(connection, "one") == [ADA, BOB]
    assert [row.id for row in matches.unfinished(connection)] == [matches.latest_in(connection, "attic").id]
    matches.cancel(connection, "two")
    assert matches.tally(connection, [BOB.identity]) == {"classic": {"loss": 1}}
    played = {
        (row.id, row.result, row.opponent) for row in matches.played_by(connection, [ADA.identity], 9, 0)
    }
    assert played == {("one", "win", BOB.name), ("two", "cancelled", BOB.name)}


def test_more_games_than_one_statement_takes_are_all_stored(connection):
    log = play("classic", ["random", "random"], seed=3).log
    wanted = [matches.NewMatch(f"100% {{{n}}}?", [ADA, BOB], log) for n in range(ROWS_AT_ONCE + 1)]
    assert not any(matches.create(connection, wanted))
    assert {len(events) for events in matches.create(connection, wanted)} == {len(log)}
    assert matches.tally(connection, [BOB.identity])["classic"].total() == len(wanted)


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ((2, 3, 1), [(1, "win"), (2, "loss")]),
        ((1, 3, 2), [(1, "win"), (2, "loss")]),
        ((2, 2, 1), [(1, "draw"), (1, "draw")]),
        ((1, 3, 1), [(1, "win"), (2, "loss")]),
    ],
)
def test_a_players_place_and_result_do_not_count_stand_ins(connection, places, expected):
    *log, last = play(load_game("pig", goal=2), ["random"] * 3, seed=1).log
    outcome = Outcome.from_scores(-place for place in places)
    log.append(last._replace(event=replace(last.event, outcome=outcome)))
    matches.create(connection, [matches.NewMatch("one", [ADA, BOB, *stand_ins(1)], log[:1], room="attic")])
    matches.append(connection, [matches.Addition("one", log[1:], [0, 1, 2])])
    rows = [matches.played_by(connection, [each.identity], 9, 0)[0] for each in (ADA, BOB)]
    assert [(row.place, row.result) for row in rows] == expected
    assert [(row.opponents, row.stand_ins) for row in rows] == [(2, 1), (2, 1)]
    assert matches.tally(connection, [ADA.identity]) == {"pig": {expected[0][1]: 1}}


def test_an_event_number_is_written_only_once(engine):
    log = play("classic", ["random", "random"], seed=1).log

    async def append_twice():
        database = Database(engine)
        await database.write_in_bulk(
            matches.create, matches.NewMatch("one", [ADA, BOB], log[:2], room="attic")
        )
        try:
            await database.write_in_bulk(matches.append, matches.Addition("one", log[1:3]))
        finally:
            database.close()

    with pytest.raises(StoreError, match=r"(?i)unique"):
        asyncio.run(append_twice())


def test_a_tournament_keeps_its_entries_and_its_runs(connection):
    tournaments.create(connection, "friday", "Friday", Settings())
    tournaments.change_entries(connection, "friday", [ADA, BOB], [])
    tournaments.change_entries(connection, "friday", [ADA], [BOB.identity])
    tournaments.append(connection, "friday", 1, 0, [Begun(), Held(True)], "paused")
    tournaments.append(connection, "friday", 2, 0, [Held(False)], "drawn")
    stored = tournaments.get(connection, "friday")
    assert (stored.entered, stored.settings, tournaments.entrants(connection, "friday")) == (
        1,
        Settings(),
        [ADA],
    )
    assert tournaments.run_log(connection, "friday", 1) == [Begun(), Held(True)]
    assert (tournaments.default_run(connection, stored), tournaments.live(connection)) == (1, ["friday"])


def test_tournaments_are_found_by_name_game_and_status(connection):
    for tournament, name, games, status in [
        ("a", "Friday Club", ("classic", "slide"), "running"),
        ("b", "100% Straße", ("slide-4",), "finished"),
        ("c", "Monday club", ("classic",), "open"),
        ("d", "Renamed", ("misere",), "cancelled"),
    ]:
        tournaments.create(connection, tournament, "Unnamed", Settings())
        tournaments.change(
            connection, tournament, name=name, settings=Settings(variations=games), status=status
        )

    def found(limit=9, offset=0, **wanted):
        return "".join(each.id for each in tournaments.search(connection, limit, offset, **wanted))

    assert (found(), found(2, 1), found(offset=9)) == ("acdb", "cd", "")
    assert [found(name=name) for name in ("CLUB", "day  c", "strasse", "%", "_", "unnamed")] == [
        *("ac", "ac", "b", "b", "", "")
    ]
    assert [found(game=game) for game in ("Slide", "slide-4", "classic", "%")] == ["a", "b", "ac", ""]
    assert (found(status="finished"), found(name="club", game="classic", status="open")) == ("b", "c")


def test_settings_kicks_and_classes_are_kept(connection):
    hall.change_settings(connection, {"guests_allowed": False})
    hall.audit(connection, "Teacher", "kick", "Eve", {"reason": "tab\there"})
    guests.kick(connection, "Eve", "noise", None)
    tournaments.create(connection, "friday", "Friday", Settings())
    ada = accounts.add(connection, "Ada", "player", real_name="Ada Lovelace", student_id="007")
    classes.add_to_class(connection, "friday", [ada])
    assert hall.settings(connection) == {"guests_allowed": False}
    assert hall.audited(connection, 9, 0)[0]["details"] == {"reason": "tab\there"}
    assert guests.kick_in_force(connection, "EVE").reason == "noise"
    guests.readmit(connection, "eve")
    assert not guests.was_kicked(connection, "Eve")
    assert classes.students(connection, "friday") == [ada]


def test_a_hall_that_is_copied_in_has_every_row_and_goes_on_counting(connection, tmp_path):
    with opened(tmp_path / "old.db") as old, old.begin() as source:
        test_settings_kicks_and_classes_are_kept(source)
        test_a_game_is_stored_in_pieces_and_comes_back_whole(source)
        assert copy_hall(source, connection)["match_events"] > 5
        for table in schema.metadata.sorted_tables:
            query = select(table).order_by(*table.primary_key)
            assert connection.execute(query).all() == source.execute(query).all()
    assert accounts.add(connection, "Bob", "player").id == 2
