"""Playing whatever a league's journal lacks."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from pathlib import Path

from crosstable.text import write_text
from crosstable.tournaments.league.journal import Journal, record_name
from crosstable.tournaments.league.model import Played, Sitting
from crosstable.tournaments.league.schedule import League
from crosstable.tournaments.league.workers import Crew

# On Windows a wait without end cannot be interrupted.
_SECONDS_TO_WAIT = 0.5


def count_games(league: League, journal: Journal) -> tuple[int, int]:
    """Those already played, and all."""
    played = total = 0
    for sitting in league.sittings():
        total += sitting.games
        played += sitting.games if journal.find(sitting) else 0
    return played, total


def play_the_rest(
    league: League, journal: Journal, folder: Path, crew: Crew, advance: Callable[[int], None]
) -> None:
    unplayed = (sitting for sitting in league.sittings() if not journal.find(sitting))
    under_way: dict[Future[Played], Sitting] = {}
    while True:
        under_way |= {crew.submit(each): each for each in islice(unplayed, crew.room - len(under_way))}
        if not under_way:
            return
        for future in wait(under_way, _SECONDS_TO_WAIT, FIRST_COMPLETED).done:
            sitting, (result, records) = under_way.pop(future), future.result()
            for faults, record in zip(result.faults, records, strict=True):
                name = league.entrants[sitting.players[faults.player]].name
                write_text(folder / record_name(name, faults, result.key), record)
            journal.add(result)
            advance(sitting.games)
