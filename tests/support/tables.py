"""Tables of any game that a test opens itself, with the settings that only a tournament would give."""

from crosstable.games.registry import load_game
from crosstable.protocol.messages import Seated
from crosstable.server import letters
from crosstable.server.tables.house import house_entrant
from crosstable.server.tables.match_setup import MatchSetup
from crosstable.server.tables.table import Table
from crosstable.tournaments.settings import Settings
from tests.support.sockets import Client

NAMES = ("Ada", "Bob", "Cy", "Dee")


def guests(server, count, **hello):
    return [Client(server, name=name, **hello) for name in NAMES[:count]]


def room_of(server, game, count, settings=None, **hello):
    """Ada, Bob and so on in the room `den`, in the order of their seats."""
    wish = {"game": game, "room": "den", "settings": {"seats": count, **(settings or {})}}
    return [each.send("seek", **wish).settled() for each in guests(server, count, **hello)]


def view_of(client):
    return client.now("view")["view"]


class OpenTable:
    """`players` are clients, or names of house bots. The seats that are `late` have yet to be taken."""

    match = "table"

    def __init__(self, server, game, players, late=(), **settings):
        self.server, self.players = server, players
        game = load_game(game)
        entrants = [
            house_entrant(each, None, [each]) if isinstance(each, str) else self._visitor(each).entrant
            for each in players
        ]
        presence = ["unseen" if seat in late else "seen" for seat in range(len(players))]
        settings = Settings(**{"pace_seconds": 0, **settings})
        setup = MatchSetup(self.match, game.spec_for(len(players), 0), game, entrants, presence, settings)
        self.server.call(Table, server.hall.services, setup)
        for seat, each in enumerate(players):
            if seat not in late and not isinstance(each, str):
                self.seat(seat)

    def seat(self, seat):
        self._send(self._visitor(self.players[seat]).nickname, Seated(self.match, seat, True))

    def tell(self, message):
        self._send(letters.table_of(self.match), message)

    def _send(self, nickname, message):
        self.server.call(self.server.hall.services.postmaster.forward_to, nickname, message)
        self.server.settle()

    def _visitor(self, client):
        return next(each for each in self.server.visitors() if each.name == client.name)
