"""A tournament played flat out while its server is killed again and again, and an audit of what is left.

The test and benchmarks/crashes.py share it. Its players share no code with Crosstable's own client.
"""

import asyncio
import json
import random
from collections import Counter, defaultdict
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from crosstable.referee.record import Record
from crosstable.tournaments.document import read_export
from tests.faults.games import UNHURRIED
from tests.support.servers import PATIENCE, eventually, new_token
from tests.support.sockets import begin

# In gravity a move that was applied twice can be legal, so the referee alone would not show it.
VARIATIONS = ["classic", "gravity", "slide"]
LONGEST_LIFE_SECONDS = 0.5


class Crashes:
    """`heard` has every event that anyone was sent, and `sent` the one move chosen for each turn."""

    def __init__(self, server, players, seed):
        self.server = server
        self.figures = Counter()
        self.heard, self.sent = defaultdict(dict), {}
        self._random = random.Random(seed)
        server.create(preset="club", variations=VARIATIONS, **UNHURRIED)
        self._tokens = [new_token(server.register(f"Player {number}")) for number in range(players)]
        self._last_requests = {}
        self._entered = self._moved = None

    def crash(self):
        """Plays until a random moment after the first new move, kills the server, and starts it again."""
        asyncio.run(self._live(self._kill_soon))
        self.figures["kills"] += 1
        self.figures["kills_with_a_move_in_flight"] += any(
            each["turn"] + 1 not in self.heard[each["match"]] for each in self._last_requests.values()
        )
        self.server.start()

    def finish(self):
        asyncio.run(self._live(self._until_finished))

    def audit(self):
        """Checks every run against what its players sent and heard, and returns the figures."""
        audited, runs = set(), self.server.show()["run"]
        for run in range(1, runs + 1):
            audited |= self._audit_run(self.server.results(run=run))
        assert audited == set(self.heard), "a game was lost, or played without its players"
        return {**self.figures, "runs": runs, "games": len(audited)}

    async def _live(self, ending):
        self._entered, self._moved = set(), asyncio.Event()
        async with asyncio.timeout(2 * PATIENCE), asyncio.TaskGroup() as group:
            players = [group.create_task(self._play(token)) for token in self._tokens]
            await asyncio.to_thread(eventually, lambda: len(self._entered) == len(self._tokens))
            await ending()
            if self.server.process.poll() is None:
                for player in players:
                    player.cancel()

    async def _kill_soon(self):
        while not self._moved.is_set():
            await asyncio.to_thread(self._keep_a_run_going)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._moved.wait(), 0.2)
        await asyncio.sleep(self._random.uniform(0, LONGEST_LIFE_SECONDS))
        self.server.stop()

    def _keep_a_run_going(self):
        if self.server.show()["status"] != "running":
            begin(self.server)

    async def _until_finished(self):
        await asyncio.to_thread(eventually, lambda: self.server.show()["status"] == "finished")

    async def _play(self, token):
        with suppress(ConnectionClosed, OSError):
            async with connect(f"ws://127.0.0.1:{self.server.port}/ws", proxy=None) as socket:
                await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token}))
                await socket.send(json.dumps({"type": "enter", "tournament": "friday"}))
                views = {}
                async for frame in socket:
                    for message in json.loads(frame):
                        for reply in self._answer(token, message, views):
                            await socket.send(json.dumps(reply))

    def _answer(self, token, message, views):
        match message:
            case {"type": "heartbeat"}:
                yield {"type": "heartbeat"}
            case {"type": "entry"}:
                self._entered.add(token)
            case {"type": "view", "match": match}:
                self._hear(match, message["events"])
                # Its last request may or may not have been saved. Sending it again must be harmless.
                if match not in views and self._last_requests.get(token, {}).get("match") == match:
                    self.figures["requests_repeated"] += 1
                    yield self._last_requests[token]
                views[match] = message["view"]
            case {"type": "your_turn", "match": match, "turn": turn}:
                move = self.sent.setdefault((match, turn), self._random.choice(views[match]["legal_moves"]))
                request = {"type": "move", "move": move}
                self._last_requests[token] = {
                    "type": "request",
                    "match": match,
                    "turn": turn,
                    "request": request,
                }
                yield self._last_requests[token]
            case {"type": "refused"}:
                assert message["reason"] in ("stale_turn", "game_over", "not_seated"), message

    def _hear(self, match, events):
        known = self.heard[match]
        if events and events[0]["n"] == 1:
            # Others may have heard more since this was sent, but only in this life of the server.
            before = [n for n, (life, _) in known.items() if life < self.figures["kills"]]
            assert len(events) >= max(before, default=0), f"{match} has lost an acknowledged move"
        for event in map(_bare, events):
            if event["n"] not in known and event["type"] == "moved":
                self.figures["moves_acknowledged"] += 1
                self._moved.set()
            _, first = known.setdefault(event["n"], (self.figures["kills"], event))
            assert first == event, f"{match} has lost an acknowledged move"

    def _audit_run(self, results):
        assert results["status"] == "finished"
        points, audited = Counter(), set()
        names = {each["player"]: each["name"] for each in results["entrants"]}
        for pairing in (pairing for each in results["rounds"] for pairing in each["games"]):
            lead = Counter()
            assert len(pairing["matches"]) == 2
            for game in pairing["matches"]:
                record = self._audit_game(game["id"])
                audited.add(game["id"])
                if record.outcome.winner is not None:
                    lead[record.players[record.outcome.winner]] += 1
            first, second = names[pairing["first"]], names[pairing["second"]]
            for one, other in ((first, second), (second, first)):
                points[one] += 0.5 if lead[one] == lead[other] else lead[one] > lead[other]
        shown = {names[each["player"]]: each["points"] for each in results["standings"]}
        assert shown == dict(points), "the standings differ from the games"
        assert [each.figures() for each in read_export(results).standings] == results["standings"]
        return audited

    def _audit_game(self, match):
        events = self.server.events(match)
        for n, (_, event) in self.heard[match].items():
            assert [event] == list(map(_bare, events[n - 1 : n])), f"{match} has lost an acknowledged move"
        record = Record.from_events(events)
        record.verify()
        assert {each["type"] for each in events} == {"started", "moved", "ended"}, f"{match} was forfeited"
        assert record.outcome.reason != "cancelled"
        chosen = [self.sent.get((match, turn)) for turn in range(1, len(record.moves) + 2)]
        assert chosen == [*record.moves, None], f"{match} has a move twice, or one that nobody sent"
        return record


def _bare(event):
    return {name: value for name, value in event.items() if name not in ("text", "routine")}
