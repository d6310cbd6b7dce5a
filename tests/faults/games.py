"""Games on a server in another process, of which a test knows only what clients are told."""

import secrets

from tests.support.bots import Lowest, Submitted
from tests.support.servers import new_token
from tests.support.sockets import Client

UNHURRIED = dict.fromkeys(["bot_seconds", "person_seconds", "grace_seconds", "no_show_seconds"], 3600)


def two_people(server, game="classic"):
    """Ada and Bob in a room of their own, once Ada has the first move."""
    room, pair = secrets.token_hex(4), []
    for name in ("Ada", "Bob"):
        pair.append(Client(server, name=name, kind="person").send("seek", game=game, room=room))
        pair[-1].expect("room")
    pair[0].expect("your_turn", turn=1)
    pair[1].expect("seated")
    return pair


def play_on(first, second, moves, turn=1):
    """Makes the moves from this turn on, which must have been offered. Returns the last view."""
    for number, move in enumerate(moves, turn):
        mover = first if number % 2 else second
        if number > turn:
            mover.expect("your_turn", turn=number)
        mover.request(move, number)
    return view_after(second, event=turn + len(moves))


def view_after(client, event):
    while True:
        message = client.expect("view")
        if any(each["n"] == event for each in message["events"]):
            return message["view"]


class Stepper(Lowest):
    """Makes `moves` moves, and ponders the next until it `may_answer`."""

    def __init__(self, name, moves):
        super().__init__(name, ponders=True)
        self.moves = moves

    def ask_move(self, state, legal_moves):
        if self.moves:
            self.moves -= 1
            return legal_moves[0]
        return super().ask_move(state, legal_moves)


def enter_bots(server, tournament, bots, through=None):
    """Each stays for one run, and dials the server or else the relay that it goes `through`."""
    tokens = [new_token(server.register(bot.name)) for bot in bots]
    visits = [
        Submitted(bot, through or server, token=token, tournament=tournament, runs=1)
        for bot, token in zip(bots, tokens, strict=True)
    ]
    return [visit.reporting("You are entered.") for visit in visits]
