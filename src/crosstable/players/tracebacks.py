"""Tracebacks with a bot's own frames and none of ours."""

import traceback
from collections.abc import Iterable
from types import FrameType

from crosstable.games.source import OUR_FILES

MAX_CHARACTERS = 4000


def own_traceback(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    summary.stack = _own(summary.stack)
    return shortened("".join(summary.format()))


def own_stack(frame: FrameType | None) -> str:
    lines = _own(traceback.extract_stack(frame)).format()
    return (
        shortened("".join(["When time ran out it was at (most recent call last):\n", *lines]))
        if lines
        else ""
    )


def _own(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    return traceback.StackSummary.from_list(
        [each for each in frames if not each.filename.startswith(OUR_FILES)]
    )


def shortened(text: str) -> str:
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n[...]\n{text[-half:]}"
