"""Tracebacks with a bot's own frames and none of ours."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

MAX_CHARACTERS = 4000
_OURS = (str(Path(__file__).parents[1]), "<string>")


def own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    summary.stack = _own(summary.stack)
    return _shortened("".join(summary.format()))


def own_stack(frame: FrameType | None) -> str:
    lines = _own(traceback.extract_stack(frame)).format()
    return (
        _shortened("".join(["When time ran out it was at (most recent call last):\n", *lines]))
        if lines
        else ""
    )


def _own(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    return traceback.StackSummary.from_list([each for each in frames if not each.filename.startswith(_OURS)])


def _shortened(text: str) -> str:
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n[...]\n{text[-half:]}"
