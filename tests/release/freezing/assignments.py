"""What a hall keeps of assignments, the workshop and a search for games."""

import time

from crosstable.client.api import Api
from tests.assignments.handing import BROKEN, FIRST, LAST, create, encoded, hand_in
from tests.support.servers import PASSWORD

RUBRIC = """format = 1
most_games = 4

[runs]
marks = 30
faults_allowed = 1

[[against]]
bot = "teacher.py"
marks = { "40%" = 15, "85%" = 30 }

[rank]
marks = 10

[late]
penalty = "20%"
deadline = 2026-10-05 23:59:59
"""
WORKSHOP_TEXT = "# Zoë's draft\r\n\t欧"


def without_sentences(value):
    """Marks are explained in sentences, which may be reworded."""
    if isinstance(value, list):
        return [*map(without_sentences, value)]
    if not isinstance(value, dict):
        return value
    prose = {"explanation", "flags", "notes", "reason", "scale", "title", "why"}
    prose |= {"rubric"} if isinstance(value.get("rubric"), list) else set()
    return {key: without_sentences(each) for key, each in value.items() if key not in prose}


def student_of(server):
    return Api.log_in(server.url, "Dee", PASSWORD)


def fill(server):
    """Unit has released marks and a final. Cards is open, and its ladder is paused."""
    director, dee, eve = server.director, server.register("Dee"), server.register("Eve")
    dee.call("PUT", "/workshop/files/classic/bot.py", json={"text": WORKSHOP_TEXT})
    terms = {"files": {"teacher.py": FIRST + "# Mine\n"}, "games": 2, "move_time": 30, "rubric": RUBRIC}
    create(server, "Unit", deadline="2100-01-01", time_zone="Europe/London", instructions="Win.", **terms)
    for name in ("Dee", "Eve", "007"):
        director.call("PATCH", "/assignments/unit/class", json={"name": name, "in_class": True})
    for student, source in ((dee, FIRST), (dee, BROKEN), (eve, LAST)):
        hand_in(student, source)
    create(server, "Cards", game="kuhn", **terms)
    for student, source in ((dee, FIRST), (eve, LAST)):
        student.call("POST", "/assignments/cards/versions", json={"files": encoded({"bot.py": source})})
    director.call("POST", "/assignments/unit/extensions", json={"name": "007", "deadline": "2100-02-01"})
    for path in ("/assignments/unit", "/assignments/cards"):
        _rate(director, path)
    director.call("POST", "/assignments/unit/close")
    wait_until(lambda: director.call("GET", "/assignments/unit")["status"] == "graded")
    director.call("POST", "/assignments/unit/release")
    director.call("POST", "/assignments/unit/final", params={"start": False})

    director.call("POST", "/inventions", json={"seconds": 15, "seed": 1, "max_cells": 16})
    wait_until(lambda: director.call("GET", "/inventions/1")["status"] != "running")


def wait_until(condition):
    """Longer than tests wait, since workers run at a low priority."""
    give_up = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.5)


def _rate(director, path):
    director.call("POST", f"{path}/resume")
    wait_until(lambda: len(director.call("GET", path)["standings"]) == 2)
    director.call("POST", f"{path}/pause")


def answers(server):
    """Those that say what is stored, and not what the machine is doing."""
    director, dee = server.director, student_of(server)
    found = {"search": director.call("GET", "/inventions/1"), "workshop": dee.call("GET", "/workshop/files")}
    for path in ("/assignments/unit", "/assignments/cards"):
        found[path] = director.call("GET", path)
        found[f"{path}/students"] = director.call("GET", f"{path}/students")
        found |= {path + part: dee.call("GET", path + part) for part in ("/versions", "/ladder/progress")}
    found["grades"] = director.call("GET", "/assignments/unit/grades")
    found["mark"] = dee.call("GET", "/assignments/unit/mark")
    found["final"] = server.show("unit-final")
    return found
