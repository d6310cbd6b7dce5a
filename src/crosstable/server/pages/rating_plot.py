"""The layout of a student's ratings over time, in percent of the plot's width and height."""

from collections.abc import Mapping, Sequence
from typing import Any

_MARGIN, _LEAST_SECONDS = 100, 60
# Labels that are closer than this would overlap.
_LABEL_WIDTH, _LABEL_HEIGHT = 8, 7


def rating_plot(
    progress: Mapping[str, Any], references: Sequence[Mapping[str, Any]], now: float
) -> dict[str, Any] | None:
    """A version's line runs until the next one's begins, and the active one's until now."""
    versions = sorted(progress["versions"], key=lambda each: each["history"][0]["time"])
    if not versions:
        return None
    starts = [each["history"][0]["time"] for each in versions]
    end = max(now, starts[0] + _LEAST_SECONDS, *(each["history"][-1]["time"] for each in versions))
    histories = []
    for each, following in zip(versions, [*starts[1:], end], strict=True):
        until = end if each["version"] == progress["active"] else max(following, each["history"][-1]["time"])
        histories.append([*each["history"], {**each, "time": until}])
    ratings = [point["rating"] for history in [*histories, references] for point in history]
    least, most = min(ratings) - _MARGIN, max(ratings) + _MARGIN

    def x(time: float) -> float:
        return float(round(100 * (time - starts[0]) / (end - starts[0]), 2))

    def y(rating: float) -> float:
        return float(round(100 * (most - rating) / (most - least), 2))

    def path(history: Sequence[Mapping[str, Any]], figure: str) -> str:
        return " ".join(f"{x(point['time'])},{y(point[figure])}" for point in history)

    lines = [
        {"number": each["number"], "active": each["version"] == progress["active"]}
        | {"x": x(history[0]["time"]), "y": y(history[0]["rating"]), "rating": path(history, "rating")}
        | {"band": f"{path(history, 'high')} {path(history[::-1], 'low')}"}
        | {"has_room": x(history[-1]["time"]) - x(history[0]["time"]) >= _LABEL_WIDTH}
        for each, history in zip(versions, histories, strict=True)
    ]
    landmarks: list[dict[str, Any]] = []
    for each in references:
        below_last = landmarks[-1]["label"] + _LABEL_HEIGHT if landmarks else 0
        landmarks.append({**each, "y": y(each["rating"]), "label": max(y(each["rating"]), below_last)})
    step = 100 * (1 + (most - least) // 500)
    ticks = {rating: y(rating) for rating in range(least - least % step + step, most, step)}
    return {"lines": lines, "landmarks": landmarks, "ticks": ticks, "start": starts[0], "end": end}
