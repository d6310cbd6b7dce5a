"""A tournament as it stands, as the HTTP API and the console show it."""

from typing import Any

from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.hosting.status import entry_status, tournament_status
from crosstable.server.hosting.wall import WallPainter


def overview(ledger: Ledger, attendees: Attendees, wall: WallPainter) -> dict[str, Any]:
    entries = [
        {
            "name": entry.name,
            "kind": entry.kind,
            "online": attendees.is_present(entry),
            "state": entry_status(ledger, entry.identity, None).state,
        }
        for entry in sorted(
            ledger.entries.values(), key=lambda each: (each.kind == "house", each.name.casefold())
        )
    ]
    return vars(tournament_status(ledger)) | {
        "settings": ledger.tournament.settings.model_dump(mode="json"),
        "entries": entries,
        "waiting_for": _waiting_for(ledger, wall),
    }


def _waiting_for(ledger: Ledger, wall: WallPainter) -> list[dict[str, Any]]:
    """Who owes a move at each table that is holding up the round."""
    run, waiting = ledger.live_run, []
    for table in sorted(run.rounds[-1].unfinished) if run else ():
        if (view := wall.view_at(table)) and view.get("to_move") is not None:
            seat = view["seats"][view["to_move"]]
            waiting.append(
                {"table": table, "name": seat["name"], "kind": seat["kind"], "online": seat["present"]}
            )
    return waiting
