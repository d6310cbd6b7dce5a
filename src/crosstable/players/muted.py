"""Keeping a bot's secrets off the screen of a person who plays against it."""

import io
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from crosstable.games.rules import Event, Request
from crosstable.players.adapter import Adapter


class Muted(Adapter):
    """An adapter that keeps what a bot in this process prints, as a bot's own process would."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter, self._printed = adapter, io.StringIO()

    def show(self, view: Mapping[str, Any]) -> None:
        self._adapter.show(view)

    def tell(self, event: Event, state: Any) -> None:
        self._quietly(self._adapter.tell, event, state)
        self.needs_views = self._adapter.needs_views

    def start_clock(self, seconds: float | None) -> None:
        self._adapter.start_clock(seconds)

    def answer(self, state: Any) -> Request:
        request: Request = self._quietly(self._adapter.answer, state)
        return request

    def take_output(self) -> tuple[str, str]:
        printed, self._printed = self._printed.getvalue(), io.StringIO()
        return printed, ""

    def _quietly(self, call: Callable[..., Any], *arguments: object) -> Any:
        with redirect_stdout(self._printed), redirect_stderr(self._printed):
            return call(*arguments)
