import io
import zipfile

import httpx2
import pytest

from crosstable.client.api import Api
from crosstable.server.api.workshop import SAVES
from crosstable.store.workshop import MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES
from tests.support.faults import sql
from tests.support.servers import PASSWORD, PATIENCE, LocalServer, refused

FILES = "/workshop/files"


def save(account, text, revision=0, name="bot.py", **params):
    params["revision"] = revision
    return account.call("PUT", f"{FILES}/classic/{name}", params=params, json={"text": text})["revision"]


def remove(account, revision, name="bot.py"):
    account.call("DELETE", f"{FILES}/classic/{name}", params={"revision": revision})


def texts(account):
    return {each["name"]: each["text"] for each in account.call("GET", FILES)["files"]}


def test_a_stale_change_is_refused_and_a_repeated_one_is_harmless(server):
    ada = server.account("Ada")
    first = save(ada, "one")
    second = save(ada, "two\r\n\t欧", first)
    assert save(ada, "two\r\n\t欧", first) == second > first
    for stale in (0, first):
        with refused("conflict", "bot.py"):
            save(ada, "three", stale)
        with refused("conflict"):
            remove(ada, stale)
    assert texts(ada) == {"bot.py": "two\r\n\t欧"}
    remove(ada, second)
    remove(ada, second)
    server.advance(1)
    assert save(ada, "edited after it was deleted", second) > second


def test_files_are_their_owners_alone(server):
    ada, bo, stranger = server.account("Ada"), server.account("Bo"), Api(server.url)
    owner = ada.call("GET", FILES)["owner"]
    save(ada, "mine", owner=owner)
    with refused("other_account"):
        save(bo, "from Ada's tab", owner=owner)
    with refused("not_logged_in"):
        save(stranger, "")
    assert [texts(each) for each in (bo, stranger, server.director)] == [{}] * 3


def test_each_limit_is_named_and_loses_nothing(server):
    ada, bo = server.account("Ada"), server.account("Bo")
    with refused("too_large", "128 KiB"):
        save(ada, "é" * (MAX_FILE_BYTES // 2 + 1))
    full = [
        save(ada, "\n" * MAX_FILE_BYTES, name=f"{n}.py") for n in range(MAX_TOTAL_BYTES // MAX_FILE_BYTES)
    ]
    with refused("too_many", "2 MiB"):
        save(ada, "x")
    save(ada, "shorter", full[0], "0.py")
    save(ada, "x")

    revisions = [save(bo, "", name=f"{n}.py") for n in range(MAX_FILES)]
    with refused("too_many", "100 files"):
        save(bo, "")
    save(bo, "still editable", revisions[0], "0.py")


@pytest.mark.slow
def test_saving_has_a_rate(server):
    ada = server.account("Ada")
    for _ in range(SAVES.burst):
        save(ada, "")
    with refused("too_often"):
        save(ada, "")
    server.advance(SAVES.seconds)
    save(ada, "")


def test_a_bad_name_or_text_is_refused(server):
    ada = server.account("Ada")
    for name, text in ((".hidden", ""), ("a%0A", ""), ("a" * 65, ""), ("bot.py", "\0")):
        with refused("bad_request"):
            save(ada, text, name=name)


def test_files_are_in_a_backup_and_go_with_their_account(server, tmp_path):
    ada, bo = server.register("Ada"), server.account("Bo")
    save(ada, "Ada's secret opening")
    save(bo, "Bo's")
    zipfile.ZipFile(io.BytesIO(server.director.fetch("POST", "/backup"))).extractall(tmp_path / "copy")
    ada.call("POST", "/account/erase", json={"password": PASSWORD})
    assert sql(server, "SELECT text FROM workshop_files") == [("Bo's",)]
    restored = LocalServer(tmp_path / "copy")
    restored.start()
    try:
        assert texts(Api(restored.url, ada.token)) == {"bot.py": "Ada's secret opening"}
    finally:
        restored.stop()


def test_a_login_ends_when_it_comes_with_the_mark_of_a_logout(server):
    ada, name = server.account("Ada"), f"crosstable-{server.port}"
    answer = httpx2.get(
        f"{server.url}/api{FILES}",
        headers={"Cookie": f"{name}={ada.token}; {name}-out=1"},
        trust_env=False,
        timeout=PATIENCE,
    )
    assert answer.json()["owner"] is None
    with refused("not_logged_in"):
        ada.call("GET", "/account")
