"""The live picture of a tournament's tables and standings. Changes are gathered and sent together."""

import asyncio
from typing import Any

from crosstable.games.board_rules import BoardRules
from crosstable.games.description import describe_game
from crosstable.protocol.messages import Changes, View, Wall
from crosstable.referee.values import patched
from crosstable.server import letters
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.letters import Letter
from crosstable.server.postmaster import Memberships, Postmaster
from crosstable.tournaments.export import statistics
from crosstable.tournaments.run import Run, RunTable
from crosstable.tournaments.swiss import SwissRun

GATHERING_SECONDS = 0.15
# A larger field has only its leaders shown.
MOST_STANDINGS = 256
_NOT_ON_A_WALL = ("legal_moves", "choices", "stops", "lots")


class WallPainter:
    def __init__(self, postmaster: Postmaster, ledger: Ledger) -> None:
        self._postmaster = postmaster
        self._ledger = ledger
        self._lists = Memberships(postmaster, f"wall/{ledger.id}", self)
        self._walls = letters.walls_of(ledger.id)
        self._tables_of: dict[str, int] = {}
        self._shown: dict[int, tuple[str, dict[str, Any]]] = {}
        self._stale_tables: set[int] = set()
        self._stale_standings = False
        self._due: asyncio.TimerHandle | None = None

    def follow(self, table: int, match: str) -> None:
        self._tables_of[match] = table
        self._lists.join(letters.followers_of(match, "views"))

    def deliver(self, letter: Letter) -> None:
        news = letter.message
        if isinstance(news, View):
            self.show(self._tables_of[news.match], news.match, news.view)
        elif isinstance(news, Changes):
            table = self._tables_of[news.match]
            self.show(table, news.match, patched(self._shown[table][1], news.changes))

    def show(self, table: int, match: str, view: dict[str, Any]) -> None:
        self._shown[table] = (match, view)
        self.changed(table)

    def view_at(self, table: int) -> dict[str, Any] | None:
        return self._shown[table][1] if table in self._shown else None

    def clear(self) -> None:
        """A new round has been paired."""
        self._lists.leave_all()
        self._tables_of, self._shown, self._stale_tables = {}, {}, set()

    def changed(self, table: int | None = None, *, standings: bool = False) -> None:
        if table is not None:
            self._stale_tables.add(table)
        self._stale_standings |= standings
        self._due = self._due or asyncio.get_running_loop().call_later(GATHERING_SECONDS, self._send_changes)

    def whole(self) -> Wall:
        run = self._ledger.run
        return Wall(
            self._ledger.id,
            whole=True,
            tables=[self._table(run, table) for table in run.rounds[-1].tables] if run and run.rounds else [],
            standings=self._standings(),
            statistics=statistics(run) if isinstance(run, SwissRun) and run.over else [],
            games={name: describe_game(game) for name, game in self._ledger.games.items()},
        )

    def send_whole(self) -> None:
        self._stale_tables, self._stale_standings = set(), False
        if self._postmaster.has_members(self._walls):
            self._postmaster.forward_to_all(self._walls, self.whole())

    def _send_changes(self) -> None:
        self._due, run = None, self._ledger.run
        stale, self._stale_tables = sorted(self._stale_tables), set()
        rank = self._stale_standings and not self._ledger.is_large
        self._stale_standings = False
        if (stale or rank) and self._postmaster.has_members(self._walls):
            tables = [self._table(run, run.rounds[-1].tables[number - 1]) for number in stale if run]
            changes = Wall(self._ledger.id, False, tables, self._standings() if rank else None)
            self._postmaster.forward_to_all(self._walls, changes)

    def _table(self, run: Run[Any], table: RunTable) -> dict[str, Any]:
        match, view = self._shown.get(table.number, (None, None))
        game = self._ledger.games.get(table.variation)
        if view is None and game:
            view = BoardRules(game).view(game.start())
        elif view:
            view = {key: value for key, value in view.items() if key not in _NOT_ON_A_WALL}
        number = 2 if match == self._ledger.match_id(table, 2) else 1
        players = [run.entrants[player] for player in table.seated(number)]
        return {
            "table": table.number,
            "match": match,
            "variation": table.variation,
            "game": number,
            "games": table.games_due,
            "players": [
                {"name": each.name, "kind": each.kind, "points": run.points(run.numbers[each.identity])}
                for each in players
            ],
            "view": view,
            **table.verdict(),
        }

    def _standings(self) -> list[dict[str, Any]]:
        run = self._ledger.run
        if run is None:
            entries = list(self._ledger.entries.values())[:MOST_STANDINGS]
            return [{"name": entry.name, "kind": entry.kind} for entry in entries]
        bye = run.rounds[-1].bye if run.rounds and not run.over else None
        return [
            standing
            | {"name": entrant.name, "kind": entrant.kind}
            | {"away": run.away.get(standing["player"]), "bye": standing["player"] == bye}
            for standing in self._ledger.ranking()[:MOST_STANDINGS]
            if (entrant := run.entrants[standing["player"]])
        ]
