"""Replaying Truckin'."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from crosstable.games.rules import Event
from crosstable.games.truckin.accounts import accounts, statements, time_unit, waste
from crosstable.games.truckin.events import EndTurn, MoveMade, RemovePlayer
from crosstable.referee.match import Match
from crosstable.referee.values import changes
from crosstable.referee.views import narrated, view_of
from crosstable.replays.kinds import Accounting, Replayer
from crosstable.replays.steps import steps


class TruckinReplayer(Replayer):
    """The maker of replays for Truckin'."""

    most_a_page = 1

    def frames(self, finished: Match[Any]) -> Iterator[dict[str, Any]]:
        before: dict[str, Any] = {}
        for entries, match in steps(finished):
            view = view_of(match) | {"choices": None}
            told = narrated([each for each in entries if each.n > 1 and not each.event.routine], match.names)
            yield {"n": entries[-1].n, "changes": changes(before, view), "events": told}
            before = view

    def agrees_with_log(self, match: Match[Any]) -> bool:
        """Its events say what changes, so no edit can make something else of them."""
        return True

    def accounting(self, finished: Match[Any], seat: int) -> Accounting:
        """Beside the best of the rivals."""
        assert finished.outcome is not None
        start, places = finished.rules.start(), finished.outcome.places
        seats = [seat, *sorted(set(range(len(places))) - {seat}, key=places.__getitem__)[:1]]
        books, unit = accounts(start, (entry.event for entry in finished.log)), time_unit(start)
        tables = statements([books[each] for each in seats], unit)
        return Accounting([finished.names[each] for each in seats], tables, waste(books[seat].time, unit))

    def reworded(self, event: Event, change: Callable[[str], str]) -> Event:
        match event:
            case RemovePlayer(detail=detail) if detail:
                return replace(event, detail=change(detail))
            case EndTurn(error=str(error)):
                return replace(event, error=change(error))
            case MoveMade(requested_stop=str(stop)):
                return replace(event, requested_stop=change(stop))
        return event


KIND = TruckinReplayer()
