"""What waits to be sent to one client. A reader that falls too far behind is cut off."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocketDisconnect

MAX_WAITING_CHARACTERS = 8 * 2**20
CLOSING_SECONDS = 1.0
# Starlette and uvicorn raise RuntimeError for a send on a socket that the client has just closed.
SEND_FAILURES = (TimeoutError, WebSocketDisconnect, RuntimeError)


class Outbox:
    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._texts: list[str] = []
        self._characters = 0
        self.closed = False
        self._wake = asyncio.Event()
        self._patience = asyncio.timeout(None)

    def put(self, text: str) -> None:
        if self.closed:
            return
        self._texts.append(text)
        # Catching up on a long game is one large text, and no sign of a slow reader.
        self._characters += min(len(text), MAX_WAITING_CHARACTERS // 2)
        self._wake.set()
        if self._characters > MAX_WAITING_CHARACTERS:
            self.abort()

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        """What is waiting is still sent, if the client takes it in time."""
        if not self.closed:
            self.closed = True
            self._wake.set()
            self._patience.reschedule(asyncio.get_running_loop().time() + seconds)

    def abort(self) -> None:
        self._texts.clear()
        self.close(seconds=0)

    async def send_until_closed(self) -> None:
        """Whatever has gathered goes out as one frame."""
        with suppress(*SEND_FAILURES):
            try:
                async with self._patience:
                    while self._texts or not self.closed:
                        await self._wake.wait()
                        self._wake.clear()
                        texts, self._texts, self._characters = self._texts, [], 0
                        if texts:
                            await self._send(f"[{','.join(texts)}]")
            finally:
                self.closed = True
