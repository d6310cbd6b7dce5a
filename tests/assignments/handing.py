"""Setting an assignment and handing in for it, through the API."""

from base64 import b64encode

from tests.support.assignments import FIRST
from tests.support.servers import eventually

UNIT = "/assignments/unit"
LAST = FIRST.replace("[0]", "[-1]")
BROKEN = FIRST.replace("legal_moves[0]", "1 // 0")


def encoded(files):
    as_bytes = {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}
    return {name: b64encode(each).decode() for name, each in as_bytes.items()}


def create(server, name="Unit", files=None, **settings):
    """With its ladder paused, and time enough to load on a busy machine."""
    settings = {"game": "classic", "start_time": 60, **settings}
    form = {"name": name, "settings": settings, "files": encoded(files or {})}
    made = server.director.call("POST", "/assignments", json=form)
    return server.director.call("POST", f"/assignments/{made['id']}/pause")


def change(server, files=None, **settings):
    return server.director.call("PATCH", UNIT, json={"settings": settings, "files": encoded(files or {})})


def hand_in(student, files=FIRST, **more):
    files = files if isinstance(files, dict) else {"bot.py": files}
    return student.call("POST", f"{UNIT}/versions", json={"files": encoded(files), **more})


def checked(student, version):
    def finished():
        now = student.call("GET", f"{UNIT}/versions/{version['id']}")
        return now["status"] != "checking" and now

    return eventually(finished)


def states(student, **params):
    """The oldest first."""
    listed = student.call("GET", f"{UNIT}/versions", params=params)["versions"]
    return ["active" if each["active"] else each["status"] for each in reversed(listed)]
