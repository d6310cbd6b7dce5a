"""Guessing is slow, and locks nobody out. Logins end."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest
from argon2 import PasswordHasher

from crosstable.client.api import Api
from crosstable.server.people.accounts import CHANGES, MAX_LOGINS, PURGE_SECONDS, REGISTRATIONS
from crosstable.server.people.passwords import MAX_WAITING, PATIENCE_SECONDS, TRIES, Caller
from crosstable.store import accounts
from tests.security.browsing import HOME, ask, browser, log_in, slip_of, use_up, verdict
from tests.support.faults import sql
from tests.support.servers import CHEAP_HASHING, PASSWORD, PATIENCE, TUNING, eventually, new_token, refused
from tests.support.sockets import Client

IN_LINE = PATIENCE_SECONDS // TRIES.seconds


class Watched(PasswordHasher):
    """Lists the passwords that it has checked, and checks none unless it `may_work`."""

    def __init__(self):
        super().__init__(**CHEAP_HASHING)
        self.checked, self.may_work = [], Event()
        self.may_work.set()

    def verify(self, hashed, password):
        self.may_work.wait(PATIENCE)
        self.checked.append(password)
        return super().verify(hashed, password)


@pytest.fixture
def hasher(server):
    server.options["tuning"] = replace(TUNING, password_hasher=(hasher := Watched()))
    server.restart()
    return hasher


def guess(server, names):
    """Starts a wrong login for each name, all at once."""

    async def start():
        return [asyncio.create_task(server.hall.accounts.log_in(name, "a guess", HOME)) for name in names]

    return server.run(start())


def reasons(guesses):
    return sorted(each.exception().reason for each in guesses if each.done())


def enrol(server, count):
    hashed, names = TUNING.password_hasher.hash(PASSWORD), [f"Student {n}" for n in range(count)]

    def add(connection):
        for name in names:
            accounts.add(connection, name, "player", password_hash=hashed)

    server.run(server.hall.services.database.write(add))
    return names


def test_guesses_are_paced_and_a_flood_of_them_is_refused(server, hasher):
    server.register("Ada")
    guesses = guess(server, ["Ada"] * (TRIES.burst + IN_LINE + 20))
    eventually(lambda: len(reasons(guesses)) == TRIES.burst + 20)
    assert reasons(guesses) == ["too_often"] * 20 + ["wrong_login"] * TRIES.burst
    with browser(server) as client:
        answer = log_in(client, "a.d.a", "another")
    assert (verdict(answer), answer.headers["retry-after"]) == ((429, "too_often"), str(TRIES.seconds))
    server.advance(TRIES.seconds)
    eventually(lambda: len(reasons(guesses)) == TRIES.burst + 21)
    assert len(hasher.checked) == TRIES.burst + 1
    server.advance(PATIENCE_SECONDS)
    eventually(lambda: len(reasons(guesses)) == len(guesses))


def test_the_owner_gets_a_turn_between_a_guessers(server, hasher):
    server.register("Ada")
    alarms = len(server.clock.alarms)
    guesses = guess(server, ["Ada"] * (TRIES.burst + 1))
    eventually(lambda: len(reasons(guesses)) == TRIES.burst)
    with ThreadPoolExecutor() as pool:
        login = pool.submit(Api.log_in, server.url, "Ada", PASSWORD)
        eventually(lambda: len(server.clock.alarms) == alarms + 2)
        server.advance(2 * TRIES.seconds)
        assert login.result().call("GET", "/account")["name"] == "Ada"
    eventually(lambda: len(reasons(guesses)) == len(guesses))


def test_a_try_that_was_waiting_fails_once_the_password_is_reset(server, hasher):
    server.register("Ada")
    use_up(server, TRIES, f"account:2/{HOME.address}")
    alarms = len(server.clock.alarms)
    with ThreadPoolExecutor() as pool:
        login = pool.submit(Api.log_in, server.url, "Ada", PASSWORD)
        eventually(lambda: len(server.clock.alarms) > alarms)
        server.direct("reset-password", "Ada")
        server.advance(TRIES.seconds)
        with refused("wrong_login"):
            login.result()


def test_a_flood_stops_no_known_browser_slip_other_address_or_other_student(server, hasher):
    for name in ("Ada", "Eve"):
        server.register(name)
    with browser(server) as adas, browser(server) as eves:
        for client, name in ((adas, "Ada"), (eves, "Eve")):
            log_in(client, name)
            client.post("/api/logout")
        use_up(server, TRIES, f"account:2/{HOME.address}", leaving=-IN_LINE)
        assert verdict(log_in(eves, "Ada")) == (429, "too_often")
        assert log_in(adas, "Ada").json()["name"] == "Ada"
        assert log_in(eves, "Eve").json()["name"] == "Eve"
    assert Api.log_in(server.url, "Ada", slip_of(server, "Ada")).token
    assert (
        server.run(server.hall.accounts.log_in("Ada", PASSWORD, Caller("another address")))[0].name == "Ada"
    )


def test_a_first_try_goes_ahead_of_a_flood_that_fills_the_line(server, hasher):
    honest, *targets = enrol(server, 41)
    hasher.may_work.clear()
    guesses = guess(server, targets * TRIES.burst)
    turned_away = len(guesses) - MAX_WAITING - 1
    eventually(lambda: reasons(guesses) == ["busy"] * turned_away)
    with ThreadPoolExecutor() as pool:
        login = pool.submit(Api.log_in, server.url, honest, PASSWORD)
        eventually(lambda: len(reasons(guesses)) > turned_away)
        hasher.may_work.set()
        assert login.result().token
    assert hasher.checked.index(PASSWORD) <= len(targets)
    eventually(lambda: len(reasons(guesses)) == len(guesses))


def test_sixty_at_once_from_one_address_all_get_in_while_the_clock_stands(server):
    names = enrol(server, 60)
    with ThreadPoolExecutor(len(names)) as pool:
        logins = list(pool.map(lambda name: Api.log_in(server.url, name, PASSWORD), names))
    assert len({login.token for login in logins}) == 60


def test_a_wrong_login_shows_neither_who_has_a_password_nor_who_is_kicked(server, hasher):
    server.account("Ada")
    server.register("Bob")
    server.direct("kick", "Bob")
    with browser(server) as client:
        answers = {log_in(client, name, f"{name}'s").text for name in ("Ada", "Bob", "Nobody")}
    assert (len(answers), hasher.checked) == (1, ["Ada's", "Bob's"])


def test_what_is_refused_anyway_costs_no_hash(server):
    server.hall.accounts.passwords.work.close()
    with refused("link_used"):
        Api(server.url).call(
            "POST", "/setup", json={"secret": "made up", "name": "Eve", "password": PASSWORD}
        )
    server.account("Ada")
    with refused("name_taken"):
        server.register("Ada")


def test_a_new_password_needs_the_old_one_or_a_slip(server, hasher):
    def change(login, **old):
        answer = login.call("POST", "/account/password", json={"password": "another one", **old})
        return Api(server.url, answer["token"])

    ada = change(server.account("Ada"))
    for old in ({}, {"old_password": PASSWORD}, {"old_password": slip_of(server, "Teacher")}):
        with refused("old_password"):
            change(ada, **old)
    assert change(change(ada, old_password="another one"), old_password=slip_of(server, "Ada")).token


def test_an_expired_login_is_purged_and_its_connection_closed(server):
    ada = server.register("Ada")
    page, bot = Client(server, ada), Client(server, token=new_token(ada))
    server.elapse(PURGE_SECONDS)
    page.round_trip()
    sql(server, "UPDATE credentials SET expires_at = expires_at - 30 * 86400 WHERE account_id = 2")
    with refused("not_logged_in"):
        ada.call("GET", "/account")
    server.elapse(PURGE_SECONDS)
    assert page.expect("notice", reason="revoked")["message"] == "Your login has expired."
    page.expect_close()
    bot.round_trip()
    assert sql(server, "SELECT account_id, purpose FROM credentials ORDER BY id") == [
        (1, "login"),
        (2, "bot"),
    ]


def test_an_account_keeps_only_its_latest_logins(server):
    page, slip = Client(server, server.account("Ada")), slip_of(server, "Ada")
    logins = [Api.log_in(server.url, "Ada", slip) for _ in range(MAX_LOGINS)]
    page.expect("notice", reason="revoked")
    assert logins[0].call("GET", "/account")["name"] == "Ada"
    assert sql(server, "SELECT count(*) FROM credentials WHERE purpose = 'login'") == [(MAX_LOGINS + 1,)]


def test_registrations_are_limited_by_address(server):
    use_up(server, REGISTRATIONS, HOME.address, leaving=1)
    server.register("Ada")
    answer = ask(server, "POST", "/api/register", json={"name": "Bob", "password": PASSWORD})
    assert (verdict(answer), answer.headers["retry-after"]) == ((429, "too_often"), "60")
    assert server.run(server.hall.accounts.register("Cy", PASSWORD, Caller("another address")))
    server.advance(60)
    assert server.register("Bob").token


def test_a_members_changes_are_limited_but_not_a_directors(server):
    server.create()
    ada, slip = server.account("Ada"), slip_of(server, "Ada")
    for identity in ("account:1", "account:2"):
        use_up(server, CHANGES, identity)
    for verb, path in [
        *(("POST", "/tokens"), ("DELETE", "/tokens/1")),
        *((verb, "/tournaments/friday/entry") for verb in ("POST", "DELETE")),
    ]:
        with refused("too_often"):
            ada.call(verb, path, json={})
    with refused("too_often"):
        Api.log_in(server.url, "Ada", slip)
    assert new_token(server.director)
    server.advance(1)
    assert new_token(ada)
