"""What waits to be sent to one client. A reader that falls too far behind is cut off."""

import asyncio
from time import monotonic

from crosstable.server.network.websocket_transport import WebSocketTransport

MAX_WAITING_CHARACTERS = 8 * 2**20


class Outbox:
    """The bounded queue of what waits to be sent to one client."""

    def __init__(self, transport: WebSocketTransport) -> None:
        self.texts: list[str] = []
        self.closed = False
        self._transport = transport
        self._characters = 0
        self.sent_at = 0.0
        self._call_soon = asyncio.get_running_loop().call_soon

    def put(self, text: str) -> None:
        if self.closed:
            return
        if not self.texts:
            self._call_soon(self.flush)
        self.texts.append(text)
        # Catching up on a long game is one large text, and no sign of a slow reader.
        self._characters += min(len(text), MAX_WAITING_CHARACTERS // 2)
        if self._characters > MAX_WAITING_CHARACTERS:
            self.abort()

    def flush(self) -> None:
        """Whatever has gathered goes out as one frame, if the client has taken the last."""
        if self.texts and (self.closed or not self._transport.backed_up):
            texts, self.texts, self._characters = self.texts, [], 0
            self.sent_at = monotonic()
            self._transport.send_text(f"[{','.join(texts)}]")

    def close(self) -> None:
        """What is waiting is still sent, if the client takes it in time."""
        if not self.closed:
            self.closed = True
            self.flush()
            self._transport.close()

    def abort(self) -> None:
        self.closed, self.texts = True, []
        self._transport.abort()
