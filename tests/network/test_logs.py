import logging
import re

import httpx2

from crosstable.client.api import Api
from crosstable.server.operations.logs import REPEATS_A_MINUTE, FloodFilter, PlainLines
from tests.support.network import ask, plug
from tests.support.servers import PASSWORD, PATIENCE, ServerProcess, eventually, new_token, refused
from tests.support.sockets import Client


def entry(message, *arguments, at=0, level=logging.WARNING):
    return logging.makeLogRecord({"msg": message, "args": arguments, "created": at, "levelno": level})


def test_a_days_log_tells_what_happened_and_holds_no_secret(tmp_path):
    with ServerProcess(tmp_path, "--log-level", "debug", log=tmp_path / "log") as server:
        ada = server.register("Ada")
        slips = server.director.fetch("POST", "/slips", params={"name": "Ada"}).decode()
        code, slip_token = re.search(r"/slip/(\w+)", slips)[1], re.search(r"--token (\w+)", slips)[1]
        setup = server.setup_link().rpartition("/")[2]
        for page in (f"slip/{code}", f"slip/{code}x", f"slip/{code}/x", f"setup/{setup}", f"?{code}"):
            httpx2.get(f"{server.url}/{page}", trust_env=False, timeout=PATIENCE)
        with refused("wrong_login"):
            Api.log_in(server.url, PASSWORD, "a wrong password")
        with refused("bad_request"):
            Api(server.url).call("POST", "/login", json={"name": [PASSWORD], "password": 1})
        with plug(server) as line:
            assert ask(line, f"GET /slip/{code} NONSENSE\r\n\r\n".encode())[0] == 400
        token = new_token(ada)
        Client(server, token=token).round_trip()
        Client(server, ada).round_trip()
        assert Client(server, token=f"{token}x").greeting["reason"] == "bad_token"
        reset = server.direct("reset-password", "Ada")["password"]
        server.create(preset="club", rounds=1)
        server.order("house-bots", players=["random"], count=2)
        server.order("draw")
        server.order("start")
        eventually(lambda: server.show()["status"] == "finished")
        server.process.terminate()
        server.process.wait(PATIENCE)
    log = server.log
    secrets = (
        PASSWORD,
        "a wrong password",
        reset,
        code,
        slip_token,
        setup,
        token,
        ada.token,
        server.director.token,
    )
    assert [secret for secret in secrets if secret in log] == []
    for news in (
        f"serves {server.data} at {server.url}.",
        "WARNING A login failed: POST /api/login from 127.0.0.1, status 401.",
        "WARNING A login failed: GET /slip/{code} from 127.0.0.1",
        "WARNING Refused a hello from 127.0.0.1: bad_token.",
        "DEBUG GET /setup/{secret} from 127.0.0.1",
        "INFO Director 'Teacher': reset password 'Ada'.",
        "INFO Run 1 of friday is running.",
        "INFO Run 1 of friday is finished.",
        "INFO Stopped.",
    ):
        assert news in log


def test_users_text_can_neither_forge_an_entry_nor_steer_a_terminal():
    written = PlainLines().format(entry("Kicked %s.", "Ada\n2026 INFO Stopped.\r\x1b[2J%s"))
    assert written == "Kicked Ada\n    2026 INFO Stopped.\\r\\x1b[2J%s."


def test_a_flood_is_counted_and_silences_nothing_else():
    flood = FloodFilter()
    passed = [flood.filter(entry("Refused %s.", number, at=number / 100)) for number in range(1000)]
    assert sum(passed) == REPEATS_A_MINUTE
    assert flood.filter(entry("A login of %s failed.", "Ada", at=11))
    assert flood.filter(entry("Refused %s.", "Ada", at=11, level=logging.INFO))
    assert flood.filter(later := entry("Refused %s.", "Ada", at=60))
    assert PlainLines().format(later) == "Refused Ada. (990 more like this were left out.)"
