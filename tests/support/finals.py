"""Versions that are ready to play, and the finals that they play in."""

from crosstable.league.model import LeagueEntrant
from crosstable.store import accounts, jobs, schema, versions
from tests.support.assignments import FIRST

FINAL = "unit-final"


def accept(connection, student, source=FIRST, main="bot.py"):
    """As if it had passed its check. Returns its id."""
    account = accounts.named(connection, student) or accounts.add(connection, student, "player")
    bot = LeagueEntrant(student, main, {main: source if isinstance(source, bytes) else source.encode()})
    version = versions.hand_in(connection, "unit", account.id, bot, 0)
    jobs.remove(connection, schema.jobs.c.purpose == "check")
    versions.record_check(connection, version, {"problem": None, "text": ""})
    return version


def click(server, **params):
    return server.director.call("POST", "/assignments/unit/final", params=params)


def change(server, **settings):
    server.director.call("PATCH", f"/tournaments/{FINAL}", json={"settings": settings})
