"""What the tests of erasing and renaming share."""

import zipfile

from crosstable import Record
from crosstable.client.api import Api
from tests.security.browsing import slip_of
from tests.support.faults import sql, take_backup

CLASS_LIST = "ID,Name,Nickname\nS7001,Augusta Quillfeather,Zephyr\nS7002,Bartholomew Underbough,Mistral"
AUGUSTA = ("Augusta", "Quillfeather", "S7001", "Zephyr")


def erase(server, what, name="", **more):
    return server.director.call("POST", "/erase", json={"what": what, "name": name, **more})


def students(server, **params):
    """The logins of Zephyr and Mistral."""
    server.director.call("POST", "/class-list", content=CLASS_LIST, params=params)
    return [Api.log_in(server.url, name, slip_of(server, name)) for name in ("Zephyr", "Mistral")]


def left_of(server, words):
    """Those that are anywhere in the bytes of the database, of its log or of a new backup."""
    stored = b"".join(file.read_bytes() for file in server.data.parent.glob(f"{server.data.name}*"))
    stored = (stored + zipfile.ZipFile(take_backup(server)).read("crosstable.db")).lower()
    stored = stored.replace(b"erased player", b"")  # The lots may pick Player 1 to become Erased player 1.
    return [word for word in words if word.lower().encode() in stored]


def verified_records(server):
    finished = sql(server, "SELECT id FROM matches WHERE finished ORDER BY created_at")
    records = [Record.from_events(server.events(match)) for (match,) in finished]
    for record in records:
        record.verify()
    return records


def standings(server):
    results = server.results()
    names = {each["player"]: each["name"] for each in results["entrants"]}
    return {names[each["player"]]: each["points"] for each in results["standings"]}
