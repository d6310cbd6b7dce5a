"""Assignments and versions, put straight into a LocalServer's database."""

from crosstable.assignments.settings import Settings
from crosstable.league.model import LeagueEntrant
from crosstable.store import accounts, assignments, versions

FIRST = """
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        print("thinking")
        return legal_moves[0]
"""


def read(server, query, *arguments):
    return server.run(server.hall.services.database.read(query, *arguments))


def write(server, query, *arguments):
    """Wakes the assignments afterwards, as a route does."""

    async def write_and_wake():
        answer = await server.hall.services.database.write(query, *arguments)
        server.hall.assignments.wake()
        return answer

    return server.run(write_and_wake())


def add_assignment(server, name="unit", game="classic", **settings):
    now = server.clock.time_of_day()
    return write(server, assignments.create, name, Settings(game=game, **settings), {}, now)


def add_version(server, student, source=FIRST, assignment="unit"):
    """Makes the student's account too, if need be. Returns the version's id."""

    def add(connection):
        account = accounts.named(connection, student) or accounts.add(connection, student, "player")
        bot = LeagueEntrant(student, "bot.py", {"bot.py": source.encode()})
        return versions.hand_in(connection, assignment, account.id, bot, server.clock.time_of_day())

    return write(server, add)
