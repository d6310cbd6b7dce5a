"""A tournament as it stands, as the HTTP API and the console show it."""

from typing import Any

from crosstable.server.hosting.attendees import Attendees
from crosstable.server.hosting.round_tables import RoundTables
from crosstable.server.hosting.state import TournamentState
from crosstable.server.hosting.status import entry_status, tournament_status
from crosstable.server.hosting.wall import WallPainter


def overview(
    state: TournamentState, attendees: Attendees, tables: RoundTables, wall: WallPainter
) -> dict[str, Any]:
    entries = [
        {
            "name": entry.name,
            "kind": entry.kind,
            "online": attendees.is_present(entry),
            "state": entry_status(state, entry.identity, None).state,
        }
        for entry in sorted(
            state.entries.values(), key=lambda each: (each.kind == "house", each.name.casefold())
        )
    ]
    return vars(tournament_status(state)) | {
        "settings": state.tournament.settings.model_dump(mode="json"),
        "entries": entries,
        "waiting_for": _waiting_for(state, tables, wall),
    }


def _waiting_for(state: TournamentState, tables: RoundTables, wall: WallPainter) -> list[dict[str, Any]]:
    """Who owes a move, or has yet to show up for a win, at each table that is holding up the round."""
    if (run := state.live_run) is None:
        return []
    waiting, absent = [], tables.absent_winners(run)
    for table in sorted(run.rounds[-1].unfinished):
        if table in absent:
            waiting.append(
                {"table": table, "name": absent[table].name, "kind": absent[table].kind, "online": False}
            )
        elif (view := wall.view_at(table)) and view.get("to_move") is not None:
            waiting += [
                {"table": table, "name": seat["name"], "kind": seat["kind"], "online": seat["present"]}
                for seat in (view["seats"][mover] for mover in view.get("movers", [view["to_move"]]))
            ]
    return waiting
