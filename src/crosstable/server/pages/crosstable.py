"""The results page: a run's crosstable, a page of players at a time."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from crosstable.protocol.names import name_key
from crosstable.server.api.access import COSTLY, PAGE_SIZE, Page, Text, TheHall, TournamentId, anyone, window
from crosstable.server.api.downloads import RunNumber
from crosstable.server.hosting.results import StoredRun, stored_run
from crosstable.server.hosting.state import LARGE_FIELD
from crosstable.server.pages.rendering import page
from crosstable.tournaments.explanation import explain
from crosstable.tournaments.export import match_id
from crosstable.tournaments.heat import scores_break_ties
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.results import WORDS
from crosstable.tournaments.standings import RoundValue
from crosstable.tournaments.swiss import SwissRun

router = APIRouter(include_in_schema=False, dependencies=[Depends(anyone)])


@dataclass(frozen=True)
class Selection:
    """One page of the players who were `found`. `places` are their indices in the standings."""

    places: Sequence[int]
    found: int
    number: int
    pages: int


@router.get("/tournaments/{tournament}/crosstable", dependencies=COSTLY)
async def crosstable_page(
    request: Request,
    tournament: TournamentId,
    hall: TheHall,
    run: RunNumber = None,
    player: int | None = None,
    name: Text = "",
    page_number: Page = 1,
) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    return await asyncio.to_thread(_render, request, stored, player, name.strip(), page_number)


def _render(request: Request, stored: StoredRun, explained: int | None, sought: str, number: int) -> Response:
    """`explained` is the player whose tie-breaks are shown opponent by opponent."""
    run = stored.run
    names = {player: entrant.name for player, entrant in run.entrants.items()}
    context = {
        "stored": stored,
        "run": run,
        "sought": sought,
        "has_results": run.has_results,
        "is_live": not run.over and len(names) <= LARGE_FIELD,
    }
    if isinstance(run, HeatsRun):
        results = stored.document()
        shown = _select([names[each["player"]] for each in results["standings"]], sought, number)
        results["standings"] = [results["standings"][place] for place in shown.places]
        context["scores_break_ties"] = scores_break_ties(run.heats)
        context["has_stand_ins"] = any(heat.stand_ins for each in run.rounds for heat in each.tables)
        return page(request, "heats.html", **context, shown=shown, results=results)
    assert isinstance(run, SwissRun)
    standings = run.standings()
    shown = _select([names[each.player] for each in standings], sought, number)
    rows = [
        (each, [_cell(stored, names, each.player, value) for value in each.rounds])
        for each in (standings[place] for place in shown.places)
    ]
    chosen = next((each for each in standings if each.player == explained), None)
    context |= {"names": names, "chosen": chosen, "explanation": explain(chosen, names) if chosen else []}
    has_rematches = any(table.is_rematch for each in run.rounds for table in each.tables)
    return page(request, "crosstable.html", **context, shown=shown, rows=rows, has_rematches=has_rematches)


def _select(ranked_names: Sequence[str], sought: str, number: int) -> Selection:
    """A page past the end is the last one."""
    key = name_key(sought)
    found = [place for place, name in enumerate(ranked_names) if key in name_key(name)]
    pages = max(1, ceil(len(found) / PAGE_SIZE))
    number = min(number, pages)
    limit, offset = window(number)
    return Selection(found[offset : offset + limit], len(found), number, pages)


def _cell(stored: StoredRun, names: Mapping[int, str], player: int, value: RoundValue) -> dict[str, Any]:
    line, table = value.line, stored.run.rounds[value.round - 1].table_of.get(player)
    games = range(1, len(table.games) + 1) if table else ()
    where = (stored.tournament.id, stored.number, value.round)
    return {
        "round": value.round,
        "mark": line.mark,
        "words": WORDS[line.mark],
        "table": table,
        "opponent": line.opponent and names[line.opponent],
        "matches": [match_id(*where, table.number, game) for game in games if table],
    }
