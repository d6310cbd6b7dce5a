"""Playing a league from the command line: its folder, its workers, a progress bar, and Ctrl-C."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer
from rich.progress import MofNCompleteColumn, Progress

from crosstable.cli.output import progress_bar
from crosstable.errors import CrosstableError
from crosstable.league.journal import FileJournal, Journal, open_journal
from crosstable.league.running import count_games, play_as_needed
from crosstable.league.schedule import League
from crosstable.league.workers import WorkerPool, WorkersLostError, all_cores, local_pool
from crosstable.text import listed, to_standard_error

_INTERRUPTED = 130


@dataclass(frozen=True)
class LeagueSession:
    """One run of the league command, with the options that say where its games are played and kept."""

    folder: Path
    fresh: bool
    workers: int | None
    scheduler: str | None

    @contextmanager
    def play(
        self, needed: Callable[[Journal], League], prepare: Callable[[WorkerPool], None] | None = None
    ) -> Iterator[Journal]:
        """Plays until the results ask for nothing more, and then holds the folder for the block.

        `prepare` is called before the first game, if there is one to play.
        """
        again = "the same command" + " without --fresh" * self.fresh
        with open_journal(self.folder, fresh=self.fresh) as journal:
            try:
                self._play(needed, prepare, journal)
            except WorkersLostError as error:
                raise CrosstableError(f"{error} Run {again} to resume.") from None
            except KeyboardInterrupt:
                to_standard_error(
                    f"Stopped. The finished games are kept in {self.folder}; run {again} to resume."
                )
                raise typer.Exit(_INTERRUPTED) from None
            yield journal

    def _play(
        self,
        needed: Callable[[Journal], League],
        prepare: Callable[[WorkerPool], None] | None,
        journal: FileJournal,
    ) -> None:
        played, total = count_games(league := needed(journal), journal)
        if played:
            to_standard_error(
                f"{played:,} of {total:,} games are in {self.folder} already; --fresh would play them again."
            )
            if commands := [each.name for each in league.entrants if each.portable]:
                to_standard_error(
                    f"If {listed(commands, 'or')} changed in a file that its command omits, use --fresh."
                )
        if played == total:
            return
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with self._pool(league) as pool, progress_bar(*columns) as bar:
            task = bar.add_task("Games", total=total, completed=played)
            if prepare:
                prepare(pool)
            play_as_needed(
                needed,
                journal,
                self.folder,
                pool,
                lambda done, of: bar.update(task, completed=done, total=of),
            )

    def _pool(self, league: League) -> AbstractContextManager[WorkerPool]:
        if self.scheduler:
            from crosstable.league.cluster import cluster_pool

            return cluster_pool(league.terms, league.entrants, self.scheduler, to_standard_error)
        return local_pool(league.terms, league.entrants, self.workers or all_cores(), self.folder / ".copies")
