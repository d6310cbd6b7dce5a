import httpx2
import pytest

from crosstable.client.api import Api
from crosstable.server.people.accounts import Accounts
from crosstable.server.people.moderation import kick
from crosstable.server.tuning import Tuning
from crosstable.store import accounts
from tests.support.faults import sql
from tests.support.servers import PASSWORD, new_token, refused
from tests.support.sockets import Client, bot_of


def set_up(server, link, name, password=PASSWORD):
    form = {"secret": link.rpartition("/")[2], "name": name, "password": password}
    return Api(server.url, Api(server.url).call("POST", "/setup", json=form)["token"])


def test_registering_logging_in_and_logging_out(server):
    first = server.register(" Ada ")
    second = Api.log_in(server.url, "ADA", PASSWORD)
    assert second.call("GET", "/account") == {"name": "Ada", "role": "player"}
    page = Client(server, second)
    second.call("POST", "/logout")
    page.expect("notice", reason="revoked")
    page.expect_close()
    with refused("not_logged_in"):
        second.call("GET", "/account")
    assert first.call("GET", "/account")["name"] == "Ada"
    for name, password in (("Ada", "wrong password"), ("Nobody", PASSWORD), ("Ada", "")):
        with refused("wrong_login"):
            Api.log_in(server.url, name, password)


def test_what_cannot_be_registered(server):
    for name, password, reason in [
        ("TEACHER", PASSWORD, "name_taken"),
        ("Random 3", PASSWORD, "name_taken"),
        ("", PASSWORD, "bad_name"),
        ("Ada", "short", "weak_password"),
        ("Ada", "x" * 201, "bad_request"),
    ]:
        with refused(reason):
            Api(server.url).call("POST", "/register", json={"name": name, "password": password})
    assert sql(server, "SELECT name FROM accounts") == [("Teacher",)]


@pytest.mark.tuning(password_hasher=Tuning().password_hasher)
def test_no_secret_is_stored(server):
    ada = server.register("Ada")
    secrets = [PASSWORD, ada.token, new_token(ada), server.setup_link().rpartition("/")[2]]
    secrets.append(server.direct("reset-password", "Teacher")["password"])
    stored = b"".join(file.read_bytes() for file in server.data.parent.glob("crosstable.db*"))
    assert b"$argon2id$v=19$m=19456,t=2,p=1$" in stored
    assert [secret for secret in secrets if secret.encode() in stored] == []


def test_a_revoked_token_stops_its_bot_and_no_other(server):
    ada, bob = server.account("Ada"), server.account("Bob")
    doomed, spared = bot_of(server, ada), bot_of(server, ada)
    path = f"/tokens/{ada.call('GET', '/tokens')[0]['id']}"
    with refused("not_found"):
        bob.call("DELETE", path)
    ada.call("DELETE", path)
    doomed.expect("notice", reason="revoked")
    doomed.expect_close()
    assert doomed.again().greeting["reason"] == "bad_token"
    assert spared.settled().name == "Ada"


def test_a_bot_token_is_no_login(server):
    with refused("not_logged_in"):
        Api(server.url, new_token(server.director)).call("GET", "/people")


def test_a_new_password_ends_other_logins_but_not_bots(server):
    old = server.register("Ada")
    token = new_token(old)
    old.call("POST", "/account/password", json={"password": "another one", "old_password": PASSWORD})
    with refused("not_logged_in"):
        old.call("GET", "/account")
    with refused("wrong_login"):
        Api.log_in(server.url, "Ada", PASSWORD)
    assert Api.log_in(server.url, "Ada", "another one").token
    assert Client(server, token=token).name == "Ada"


def test_only_the_latest_set_up_link_works_and_only_once(server):
    old, link = server.setup_link(), server.setup_link()
    with refused("link_used"):
        set_up(server, old, "Eve")
    with refused("weak_password"):
        set_up(server, link, "Ada", "short")
    assert set_up(server, link, "Ada").call("GET", "/account")["role"] == "director"
    with refused("link_used"):
        set_up(server, link, "Eve")


def test_a_set_up_link_takes_an_account_from_whoever_had_it(server):
    squatter = server.account("Head")
    server.direct("kick", "Head")
    head = set_up(server, server.setup_link(), "head")
    assert head.call("GET", "/audit")[0].items() >= {"action": "become director", "subject": "Head"}.items()
    with refused("not_logged_in"):
        squatter.call("GET", "/people")


@pytest.mark.parametrize("host", ["127.0.0.1", "hall.local"])
def test_the_cookie_works_over_plain_http_and_only_from_the_halls_own_pages(server, host):
    own = {"Host": f"{host}:{server.port}", "Origin": f"http://{host}:{server.port}"}
    with httpx2.Client(base_url=server.url, headers=own, trust_env=False, timeout=60) as browser:
        cookie = browser.post("/api/login", json={"name": "Teacher", "password": PASSWORD}).headers[
            "set-cookie"
        ]
        assert ("HttpOnly" in cookie, "Secure" in cookie) == (True, False)
        browser.headers["Cookie"] = cookie.partition(";")[0]
        assert browser.post("/api/tokens", json={}).status_code == 200
        foreign = browser.post("/api/tokens", json={}, headers={"Origin": "http://elsewhere.example"})
        assert foreign.json()["reason"] == "foreign_origin"


def test_a_kick_reaches_a_connection_that_is_just_coming_in(server, monkeypatch):
    token, look_up = new_token(server.account("Ada")), Accounts.holder

    async def kicked_meanwhile(service, purpose, secret):
        monkeypatch.undo()
        found = await look_up(service, purpose, secret)
        await kick(
            server.hall,
            await server.hall.services.database.read(accounts.get, "Teacher"),
            "Ada",
            True,
            None,
            "",
        )
        return found

    monkeypatch.setattr(Accounts, "holder", kicked_meanwhile)
    assert Client(server, token=token).greeting.get("reason") == "kicked"
