"""What the crosstable page shows of a run."""

from typing import Any

from crosstable.server.hosting.results import StoredRun
from crosstable.tournaments.explanation import explain
from crosstable.tournaments.export import match_id
from crosstable.tournaments.results import WORDS
from crosstable.tournaments.standings import RoundValue
from crosstable.tournaments.swiss import SwissRun


def crosstable(stored: StoredRun, explained: int | None) -> dict[str, Any]:
    """`explained` is the player whose tie-breaks are shown opponent by opponent."""
    run = stored.run
    assert isinstance(run, SwissRun)
    standings = run.standings()
    names = {player: entrant.name for player, entrant in run.entrants.items()}

    def cell(player: int, each: RoundValue) -> dict[str, Any]:
        line, table = each.line, run.rounds[each.round - 1].table_of.get(player)
        games = range(1, len(table.games) + 1) if table else ()
        where = (stored.tournament.id, stored.number, each.round)
        return {
            "round": each.round,
            "mark": line.mark,
            "words": WORDS[line.mark],
            "table": table,
            "opponent": line.opponent and names[line.opponent],
            "matches": [match_id(*where, table.number, game) for game in games if table],
        }

    chosen = next((standing for standing in standings if standing.player == explained), None)
    return {
        "stored": stored,
        "run": run,
        "names": names,
        "rows": [(each, [cell(each.player, value) for value in each.rounds]) for each in standings],
        "chosen": chosen,
        "explanation": explain(chosen, names) if chosen else [],
    }
