"""Players and walls that speak the public protocol, cheaply enough for thousands to share one core."""

import asyncio
import time
from functools import lru_cache
from typing import Any

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect
from pydantic_core import from_json, to_json

from load.games import Scoresheet

Message = dict[str, Any]
# Every wall is sent the same large frames.
_read_shared = lru_cache(maxsize=8)(from_json)


class _Socket(WSListener):
    def __init__(self, client: "Client") -> None:
        self._client = client

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self._client.receive(frame.get_payload_as_bytes())


class Client:
    def __init__(self, url: str, tournament: str, sheet: Scoresheet) -> None:
        self.tournament, self.sheet = tournament, sheet
        self.status = ""
        self._url = f"{url.replace('http', 'ws', 1)}/ws"
        self._socket: WSTransport | None = None

    async def dial(self, *messages: Message) -> None:
        self._socket, _ = await ws_connect(lambda: _Socket(self), self._url, websocket_handshake_timeout=60)
        for message in messages:
            self.send(message)

    def hang_up(self) -> None:
        if self._socket:
            self._socket.disconnect(graceful=False)
            self._socket = None

    def send(self, message: Message) -> None:
        if self._socket:
            self._socket.send(WSMsgType.TEXT, to_json(message))

    def receive(self, frame: bytes) -> None:
        for message in from_json(frame) if len(frame) < 4096 else _read_shared(frame):
            match message["type"]:
                case "heartbeat":
                    self.send({"type": "heartbeat"})
                case "tournament":
                    self.status = message["status"]
                case "refused":
                    self.sheet.refusals.append(message["reason"])
            self.hear(message)

    def hear(self, message: Message) -> None:
        raise NotImplementedError


class Player(Client):
    def __init__(self, url: str, tournament: str, sheet: Scoresheet, token: str) -> None:
        super().__init__(url, tournament, sheet)
        self.entered = False
        self._hello = {"type": "hello", "protocol": 1, "token": token}
        self._seats: dict[str, int] = {}
        self._round = 0
        self._planned: asyncio.TimerHandle | None = None

    async def enter(self) -> None:
        await self.dial(self._hello, {"type": "enter", "tournament": self.tournament})

    async def reconnect(self) -> None:
        if self._socket:
            self.hang_up()
            if self._planned:  # It could arrive before the seat is given again. The turn is offered anew.
                self._planned.cancel()
            self.sheet.reconnections += 1
            # The game may have ended meanwhile, and then nobody seats it again.
            follow = [{"type": "follow", "match": match} for match in self._seats]
            await self.dial(self._hello, {"type": "attend", "tournament": self.tournament}, *follow)

    def hear(self, message: Message) -> None:
        match message["type"]:
            case "view" if (match := message["match"]) in self._seats:
                view, game = message["view"], self.sheet.game(match)
                moves = len(view["state"]) - view["state"].count(".")
                self.sheet.arrived(self.tournament, game, self._seats[match], moves)
                if view["outcome"]:
                    del self._seats[match]
                    if moves < len(game.script):
                        self.sheet.refusals.append(view["outcome"]["reason"])
            case "your_turn":
                self._plan(message["match"], message["turn"])
            case "seated":
                self._seats[message["match"]] = message["seat"]
            case "tournament":
                self._round = message["round"]
            case "entry":
                self.entered = True

    def _plan(self, match: str, turn: int) -> None:
        game = self.sheet.game(match)
        if not game.due:
            self.sheet.round_opened(self.tournament, self._round)
        request = {"type": "move", "move": game.script[turn - 1]}
        message = {"type": "request", "match": match, "turn": turn, "request": request}
        if self._planned:
            self._planned.cancel()
        if (wait := self.sheet.schedule(game, turn) - time.monotonic()) > 0:
            self._planned = asyncio.get_running_loop().call_later(wait, self.send, message)
        else:
            self.send(message)


class Wall(Client):
    """A table is stale from when a move is due until the wall shows that move, or a later game."""

    def __init__(self, url: str, tournament: str, sheet: Scoresheet) -> None:
        super().__init__(url, tournament, sheet)
        self._shown: dict[int, tuple[str, int]] = {}

    async def watch(self) -> None:
        await self.dial({"type": "hello", "protocol": 1}, {"type": "watch", "tournament": self.tournament})

    def staleness(self, table: int) -> float:
        match, moves = self._shown.get(table, ("", 0))
        due = self.sheet.games[match].due if match in self.sheet.games else ()
        return time.monotonic() - due[moves] if moves < len(due) else 0

    def worst_staleness(self) -> float:
        return max(map(self.staleness, self._shown), default=0)

    def hear(self, message: Message) -> None:
        if message["type"] == "wall" and message["tables"]:
            worst = 0.0
            for table in message["tables"]:
                number, match = table["table"], table["match"] or ""
                worst = max(worst, self.staleness(number))
                if self._shown.get(number, ("",))[0] != match:
                    self._shown[number] = (match, 0)
                    worst = max(worst, self.staleness(number))
                self._shown[number] = (match, table["view"].get("turn", 1) - 1)
            self.sheet.wall_delays.append(worst)
