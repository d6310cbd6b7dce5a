"""Playing whatever a league's journal lacks."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from pathlib import Path

from crosstable.league.journal import FileJournal, Journal, record_names
from crosstable.league.model import Played, Sitting
from crosstable.league.schedule import League
from crosstable.league.workers import WorkerPool
from crosstable.text import write_text

# On Windows a wait without end cannot be interrupted.
_SECONDS_TO_WAIT = 0.5


def count_games(league: League, journal: Journal) -> tuple[int, int]:
    """The games that have been played, and all the league's games."""
    played = total = 0
    for sitting in journal.sittings(league):
        total += sitting.games
        played += sitting.games if journal.find(sitting) else 0
    return played, total


def play_as_needed(
    needed: Callable[[Journal], League],
    journal: FileJournal,
    folder: Path,
    pool: WorkerPool,
    progress: Callable[[int, int], None],
) -> None:
    """Plays until `needed` asks for no more. `progress` is called with the games played, and the total."""

    played = total = 0

    def advance(games: int) -> None:
        nonlocal played
        progress(played := played + games, total)

    finished = -1
    while True:
        played, total = count_games(league := needed(journal), journal)
        progress(played, total)
        if total == finished:
            return
        play_the_rest(league, journal, folder, pool, advance)
        finished = total


def play_the_rest(
    league: League, journal: FileJournal, folder: Path, pool: WorkerPool, advance: Callable[[int], None]
) -> None:
    unplayed = (sitting for sitting in journal.sittings(league) if not journal.find(sitting))
    under_way: dict[Future[Played], Sitting] = {}
    while True:
        under_way |= {pool.submit(each): each for each in islice(unplayed, pool.room - len(under_way))}
        if not under_way:
            return
        for future in wait(under_way, _SECONDS_TO_WAIT, FIRST_COMPLETED).done:
            sitting, (result, records) = under_way.pop(future), future.result()
            names = sitting.names([league.entrants[n] for n in sitting.players])
            for name, record in zip(record_names(names, result), records, strict=True):
                write_text(folder / name, record)
            journal.add(result)
            advance(sitting.games)
