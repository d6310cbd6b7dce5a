"""Answers for connections that never reach the application, in the form of the API's refusals."""

import asyncio
import json
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import cast


def refusal(status: int, reason: str, message: str, headers: str = "") -> bytes:
    body = json.dumps({"reason": reason, "message": message})
    return (
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{headers}Connection: close\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


def https_only(request: bytes) -> bytes:
    """A browser is sent on. A program is not, since the address that it was given needs mending."""
    page = re.match(rb"GET (/(?!api/|ws )[!-~]*) .*?\nhost: *([\w.:\[\]-]+)\r", request, re.I | re.S)
    message = "This server speaks only HTTPS; give its whole address, with https:// and any #fingerprint."
    if page:
        return refusal(307, "https_only", message, f"Location: https://{(page[2] + page[1]).decode()}\r\n")
    return refusal(400, "https_only", message)


class TurningAway(asyncio.Protocol):
    """A protocol that answers one request with a refusal.

    It waits for the request, because closing on unread data resets the connection and loses the answer.
    """

    def __init__(self, answer: Callable[[bytes], bytes]) -> None:
        self._answer = answer
        self._answered = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if not self._answered:
            self._answered = True
            self._transport.write(self._answer(data))
