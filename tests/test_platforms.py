"""What Windows and macOS do otherwise, brought about here."""

import mimetypes
import socket
import sys
from types import SimpleNamespace

import httpx2
import pytest

from crosstable import CrosstableError, text
from crosstable.players import bot_files
from crosstable.server.network.addresses import listen
from crosstable.server.network.socket_limits import room_for
from crosstable.server.network.tracked_socket import TrackedSocket
from crosstable.store.engines import opened
from tests.support.servers import PATIENCE, LocalServer

WINDOWS = SimpleNamespace(platform="win32")


def test_a_script_is_served_as_one_though_the_system_calls_it_text(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with LocalServer(tmp_path) as server:
        answer = httpx2.get(f"{server.url}/static/dom.js", trust_env=False, timeout=PATIENCE)
    assert answer.headers["content-type"].startswith("text/javascript")


def test_a_connection_that_cannot_be_shut_down_is_still_closed_and_released():
    released = []
    place = TrackedSocket(socket.socket(), "127.0.0.1", SimpleNamespace(release=released.append))
    place.shutdown(socket.SHUT_RDWR)
    place.close()
    assert released == [place]


def test_a_port_that_is_taken_is_explained_in_the_systems_words():
    with (
        listen("127.0.0.1", 0) as taken,
        pytest.raises(CrosstableError, match=r"\d: [\w ()/]+; try") as raised,
    ):
        listen(*taken.getsockname())
    assert "address" in str(raised.value).lower()
    assert "attempting" not in str(raised.value)


def test_open_files_rise_to_a_ceiling_that_the_system_does_not_report(monkeypatch):
    resource, limits = pytest.importorskip("resource"), [(256, -1)]

    def set_limit(_, wanted):
        if wanted[0] > 10_240:
            raise ValueError("not allowed to raise maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert room_for(10_000) == 10_000


def test_sqlite_is_told_to_flush_the_drive(tmp_path):
    with opened(tmp_path / "hall.db") as engine, engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.parametrize("name", ["why?.txt", "data/Aux.py", "nul/bot.py", "Icon\r"])
def test_a_submission_with_a_name_that_windows_forbids_is_refused(name, monkeypatch):
    monkeypatch.setattr(bot_files, "sys", WINDOWS)
    bot_files.check_names({"auxiliary.py": b"", "falcon.py": b""})
    with pytest.raises(CrosstableError, match="Windows allows no file"):
        bot_files.check_names({name: b""})


def test_a_command_to_copy_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(text, "sys", WINDOWS)
    assert text.as_typed([r"C:\bots\a.py", "my bot.py", "dask>=1"]) == r'C:\bots\a.py "my bot.py" "dask>=1"'


def test_a_name_that_the_code_page_lacks_is_escaped(monkeypatch):
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(encoding="cp1252"))
    assert text.for_stdout("Zoë 李") == "Zoë \\u674e"
