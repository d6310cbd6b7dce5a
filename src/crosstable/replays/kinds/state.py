"""Replaying `State` games."""

from collections.abc import Iterator
from typing import Any

from crosstable.games.rules import WHOLE
from crosstable.games.state.events import Moved
from crosstable.referee.match import Match
from crosstable.referee.views import narrated, view_of
from crosstable.replays.kinds import Replayer
from crosstable.replays.steps import steps_from


class StateReplayer(Replayer):
    """The maker of replays for `State` games."""

    def frames(self, finished: Match[Any]) -> Iterator[dict[str, Any]]:
        """Moves made at once are one frame. Draws that a spectator was not told, as in a deal, get none."""
        told = finished.seen_by(None) if finished.rules.has_code else finished.log
        cuts = [
            index
            for index, (_, _, event) in enumerate(told)
            if event.type == "sealed" or (event.type in finished.rules.events and not event.routine)
        ]
        for entries, match in steps_from(finished, cuts):
            main = next((each.event for each in entries if each.event.type != "sealed"), None)
            if main:
                events = narrated([each for each in entries if not each.event.routine], match.names)
                yield {
                    "n": entries[-1].n,
                    "text": main.narrate(match.names),
                    **({"move": main.move} if isinstance(main, Moved) else {}),
                    "events": [_lightened(each) for each in events],
                    "view": view_of(match, viewer=WHOLE),
                }


def _lightened(event: dict[str, Any]) -> dict[str, Any]:
    """The frame's view has the state, so an event keeps only the words for its move."""
    kept = {name: value for name, value in event.items() if name != "state"}
    labels = event.get("state", {}).get("move_labels")
    return kept | {"state": {"move_labels": labels}} if labels else kept


KIND = StateReplayer()
