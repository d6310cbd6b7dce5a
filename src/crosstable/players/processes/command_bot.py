"""A program in any language. Its lines of JSON are messages of the WebSocket protocol."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn, Self

from crosstable.errors import CrosstableError
from crosstable.games.rules import WHOLE, Event, Fault, Request, Rules
from crosstable.players.faults import BotFaultError
from crosstable.players.limits import MAX_NAME, Limits
from crosstable.players.processes.commands import find_program, name_of, read_command
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.replies import parse
from crosstable.players.processes.terminal import Terminal
from crosstable.protocol.messages import VERSION, Hello, Message, Refused, Seated, View, YourTurn
from crosstable.protocol.wire import encode
from crosstable.referee.codec import decode
from crosstable.referee.events import Entry, Started
from crosstable.referee.match import Match
from crosstable.referee.rulebook import rules_without_code
from crosstable.referee.views import CLOCK, narrated, view_of

_MOST_STALE_REPLIES = 100
# The parts of a view that come from the events told so far, whatever view has been shown.
_OUR_OWN = frozenset(("turn", "seats", *CLOCK))


class CommandBot(BotProcess):
    """A bot in any language, which speaks lines of JSON."""

    def __init__(
        self,
        command: str,
        trucker: bool,
        seed: int,
        limits: Limits,
        folder: str | None = None,
        terminal: Terminal | None = None,
    ) -> None:
        words = read_command(command, folder)
        self._games = 0
        self._described: object = None
        program = find_program(words[0], folder)
        super().__init__(
            name_of(words)[:MAX_NAME], (program, *words[1:]), trucker, seed, limits, folder, terminal
        )

    def attend(self, seat: int, rules: Rules[Any], seed: int | None) -> Self:
        self.needs_views = rules.per_seat or not rules.has_code
        self._shown: dict[str, Any] = {}
        self._unanswered: Request | None = None
        return super().attend(seat, rules, seed)

    def show(self, view: Mapping[str, Any]) -> None:
        self._shown = {name: value for name, value in view.items() if name not in _OUR_OWN}

    def tell(self, event: Event, state: object) -> None:
        # A sealed move has been ruled on, although the turn goes on.
        if (event.ends_turn or self._rules.per_seat) and getattr(event, "seat", None) == self._seat:
            self._unanswered = None
        if self._playing and type(event) is not Started:  # Now, while the rules still hold their ruling.
            self._match.apply(Entry(len(self._match.log) + 1, 0, event))
        super().tell(event, state)

    def answer(self, state: object) -> Request:
        """A server asks again if a newcomer interrupts the turn, and gets the same request."""
        request = self._unanswered or super().answer(state)
        self._unanswered = request if self.terminal else None
        return request

    def _introduce(self) -> None:
        self._stray_line = b""

    def _greet(self) -> str | None:
        hello = self._decoded(self._next_message(), {Hello.type: Hello})
        if hello.protocol != VERSION:
            self._die(self._death, f"It speaks protocol {hello.protocol}, and this is protocol {VERSION}.")
        return hello.name and str(hello.name[:MAX_NAME])

    def _begin(self, started: Started) -> None:
        self._games += 1
        if self._described is not self._rules.spec:
            self._described, self._description = self._rules.spec, self._rules.describe()
        rules = rules_without_code(started) if self._rules.per_seat else self._rules
        self._match_id, self._match = f"game-{self._games}", Match(rules, replace(started, seed=None))
        self._send(Seated(self._match_id, self._seat, playing=True), self._view(1))

    def _ask(self, events: list[Event]) -> Request:
        view = self._view(len(events), to_move=self._seat)
        turn = self._match.turn
        self._send(view, YourTurn(self._match_id, turn, self._move_time, self._seat))
        stale = 0
        while True:
            reply = self._next_message()
            request, named = self._request_in(reply), reply.get("turn")
            if request.needs_turn and type(named) is not int:
                self._reject('Its answer does not give the number of its "turn".')
            if named in (turn, None) and reply.get("match", self._match_id) == self._match_id:
                return request
            text = f"That reply is for turn {named!r:.20}, but this is turn {turn} of {self._match_id}."
            self._send(Refused("stale_turn", text, self._match_id))
            self._printed.add(f"[{text}]\n".encode())
            if (stale := stale + 1) == _MOST_STALE_REPLIES:
                self._die(self._death, f"It kept answering other turns than turn {turn}.")

    def _request_in(self, reply: dict[str, Any]) -> Request:
        fields = reply.get("request")
        if reply["type"] != "request" or not isinstance(fields, dict):
            self._reject('An answer looks like {"type": "request", "turn": 1, "request": {"type": ...}}.')
        if type(fields.get("move")) is int:
            fields["move"] = str(fields["move"])
        request: Request = self._decoded(fields, self._rules.requests)
        return request

    def _finish(self, events: list[Event]) -> None:
        self._send(self._view(len(events)))

    def _look_into_stall(self) -> str:
        if self._printed.size > 10**6:
            return ""
        wanted = "hello" if self._allowance[0] == "start" else "request for this turn"
        if self._stray_line:
            return f" It wrote {self._stray_line.decode(errors='replace')!r}, which is no {wanted}."
        return f" It wrote no {wanted}; a line counts once it is ended and flushed."

    def _view(self, news: int, **known: object) -> View:
        """With so many of the latest events."""
        match = self._match
        after = len(match.log) - news
        events = narrated(match.log[after:], match.names)
        view = view_of(match, viewer=WHOLE)
        view.update(self._shown, **known)
        return View(self._match_id, events, view, None if after else self._description)

    def _send(self, *messages: Message) -> None:
        self._child.send(("\n".join(map(encode, messages)) + "\n").encode())

    def _next_message(self) -> dict[str, Any]:
        """A line that does not try to be a message was only printed, as for debugging."""
        self._stray_line = b""
        while True:
            line = self._next_line().removeprefix(b"\xef\xbb\xbf")
            if line.lstrip().startswith(b"{") and b'"type"' in line:
                try:
                    message: dict[str, Any] = parse(line)
                except ValueError as error:
                    self._printed.add(line + b"\n")
                    self._reject(f"It wrote a message that is not valid JSON: {str(error)[:100]}.")
                if "type" in message:
                    return message
            self._printed.add(line + b"\n")
            self._stray_line = line.strip()[:60] or self._stray_line

    def _decoded(self, message: dict[str, Any], types: Any) -> Any:
        try:
            return decode(message, types)
        except CrosstableError as error:
            self._reject(str(error))

    def _reject(self, detail: str) -> NoReturn:
        raise BotFaultError(Fault("crashed", detail))
