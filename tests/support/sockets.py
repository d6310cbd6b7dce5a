"""A client of the WebSocket protocol that shares only the dialling with Crosstable's own."""

import json
from contextlib import ExitStack, suppress
from itertools import takewhile
from threading import Condition, Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from crosstable.client.address import is_secure, socket_url
from crosstable.client.tls import trust_for
from tests.support.servers import PATIENCE, eventually, new_token

FIRST_WINS = "03142"
DRAW = "402635718"


def dial(server, login=None, **options):
    """`login` is the Api of an account, whose cookie is sent as a browser would."""
    cookie = {"Cookie": f"crosstable-{server.port}={login.token}"} if login else {}
    address = socket_url(server.url)
    options |= {"ssl": trust_for(server.url)} if is_secure(server.url) else {}
    options |= {"proxy": None, "open_timeout": PATIENCE, "ping_interval": None}
    return connect(address, additional_headers=cookie, **options)


class Client:
    """`unread` has the messages that nobody has expected yet, and `latest` the last one of each type."""

    def __init__(self, server, login=None, **hello):
        self.server, self.login, self.hello = server, login, hello
        self.unread, self.latest = [], {}
        self.closed = False
        self._news = Condition()
        self.socket = ExitStack().enter_context(dial(server, login))
        Thread(target=self._read, daemon=True).start()
        self.send("hello", **{"protocol": 1, **hello})
        self._wait_for(lambda: self.unread, "a greeting")
        self.greeting = self.unread.pop(0)
        self.name = self.greeting.get("name")

    @property
    def match(self):
        return self._seated()["match"]

    @property
    def seat(self):
        return self._seated()["seat"]

    def send(self, kind, /, **fields):
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps({"type": kind, **fields}))
        return self

    def expect(self, kind, /, **fields):
        """Takes the first unread message of this type that has these values."""
        found = self._wait_for(lambda: self.heard(kind, **fields), f"{kind} {fields}")[0]
        self.unread.remove(found)
        return found

    def heard(self, kind, /, **fields):
        return [each for each in self.unread[:] if each.items() >= {"type": kind, **fields}.items()]

    def expect_hold_up(self, cause):
        """Until the hall is held up for this cause. A slow disk or node may have held it up before."""

        def is_held_up():
            latest_first = reversed(self.heard("notice", match=None))
            in_force = takewhile(lambda each: each["reason"] == "store_failed", latest_first)
            return any(cause in each["message"] for each in in_force)

        self._wait_for(is_held_up, f"a hold-up with {cause!r}")

    def expect_close(self):
        self._wait_for(lambda: self.closed, "the end of the connection")

    def settled(self):
        """Returns once the server has dealt with all that was sent, and its answers are here."""
        self.round_trip()
        self.server.settle()
        self.round_trip()
        return self

    def round_trip(self):
        self.send("hello", protocol=1).expect("refused", reason="second_hello")

    def now(self, kind):
        return self.settled().latest[kind]

    def outcome(self):
        """That of the game on show, or None while it goes on."""
        return self.now("view")["view"]["outcome"]

    def request(self, move, turn=None):
        """Sends a move or "resign", whether or not it is wanted."""
        request = {"type": "resign"} if move == "resign" else {"type": "move", "move": move}
        return self.send("request", match=self.match, turn=turn, request=request)

    def move(self, move):
        offer = self.now("your_turn")
        self.request(move, offer["turn"]).settled()
        assert not self.heard("refused")

    def resign(self):
        self.settled().request("resign").settled()

    def hang_up(self):
        inside = self.server.hall.admissions.inside
        before = len(inside)
        self.socket.close()
        eventually(lambda: len(inside) < before)
        self.server.settle()

    def again(self):
        """Another connection of the same player."""
        guest_key = {"guest_key": self.greeting["guest_key"]} if self.greeting["guest_key"] else {}
        return Client(self.server, self.login, **self.hello | guest_key)

    def _seated(self):
        return self._wait_for(lambda: self.latest.get("seated"), "a seat")

    def _wait_for(self, condition, what):
        with self._news:
            self._news.wait_for(lambda: condition() or self.closed, PATIENCE)
            value = condition()
            assert value, f"{what} never came; the last unread are {self.unread[-5:]}"
            return value

    def _read(self):
        with suppress(ConnectionClosed):
            for frame in self.socket:
                for message in json.loads(frame):
                    if message["type"] == "heartbeat":
                        self.send("heartbeat")
                    with self._news:
                        self.unread.append(message)
                        self.latest[message["type"]] = message
                        self._news.notify_all()
        with self._news:
            self.closed = True
            self._news.notify_all()


def bot_of(server, account):
    return Client(server, token=new_token(account))


def in_seat_order(*clients):
    return sorted(clients, key=lambda client: client.settled().seat)


def quick_match(server, game="classic", **hello):
    """Ada moves first against Bob."""
    pair = [Client(server, name=name, **hello).send("seek", game=game).settled() for name in ("Ada", "Bob")]
    return in_seat_order(*pair)


def play(first, second, moves):
    for number, move in enumerate(moves):
        (first, second)[number % 2].move(move)


def enter(server, name, tournament="friday"):
    """A person with a new account."""
    return Client(server, server.account(name)).send("enter", tournament=tournament).settled()


def come_back(client, tournament="friday"):
    return client.again().send("attend", tournament=tournament).settled()


def field(server, count, **settings):
    """Creates the tournament, small enough for this many people, and enters them."""
    server.create(**{"min_tables": 1, **settings})
    return [enter(server, f"Player {number}") for number in range(1, count + 1)]


def begin(server, tournament="friday"):
    server.order("draw", tournament)
    server.order("start", tournament)


def tables(clients):
    """The pairs among these who are playing now, first mover first."""
    seated = {}
    for client in clients:
        if client.now("entry")["state"] == "playing":
            seated.setdefault(client.match, []).append(client)
    return [in_seat_order(*seated[match]) for match in sorted(seated)]


def started(server, count=2, **settings):
    """Everyone in a new run, table by table and first mover first. An odd player comes last."""
    players = field(server, count, **settings)
    begin(server)
    seated = [player for table in tables(players) for player in table]
    return seated + [player for player in players if player not in seated]


def finish_round(clients):
    """Whoever has the later name resigns every game."""

    def round_number():
        return clients[0].now("tournament")["round"]

    number = round_number()
    while round_number() == number and (playing := tables(clients)):
        for table in playing:
            max(table, key=lambda client: client.name).resign()


def finish_run(clients):
    while clients[0].now("tournament")["status"] == "running":
        assert tables(clients), "the run waits for someone else"
        finish_round(clients)
