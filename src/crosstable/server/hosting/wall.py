"""The live picture of a tournament's tables and standings. Changes are gathered and sent together."""

import asyncio
from contextlib import suppress
from typing import Any

from crosstable.games.kinds import describe_game
from crosstable.protocol.messages import Changes, View, Wall
from crosstable.referee.values import patched
from crosstable.server import letters
from crosstable.server.game_code import GameCode
from crosstable.server.hosting.entries import stand_ins
from crosstable.server.hosting.state import TournamentState
from crosstable.server.kinds import kind_for
from crosstable.server.letters import Letter
from crosstable.server.postmaster import Memberships, Postmaster
from crosstable.server.tuning import Tuning
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.export import statistics
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.run import Run, RunTable
from crosstable.tournaments.swiss import SwissRun

PODIUM_PLACES = 3
_NOT_ON_A_WALL = ("legal_moves", "choices", "stops", "lots")


class WallPainter:
    """The builder of a tournament's wall, which sends changes in batches."""

    def __init__(self, postmaster: Postmaster, state: TournamentState, tuning: Tuning) -> None:
        self._postmaster, self._tuning = postmaster, tuning
        self._state = state
        self._lists = Memberships(postmaster, f"wall/{state.id}", self)
        self._walls = letters.walls_of(state.id)
        self._tables_of: dict[str, int] = {}
        self._shown: dict[int, tuple[str, dict[str, Any]]] = {}
        self._stale_tables: set[int] = set()
        self._stale_standings = False
        self._due: asyncio.TimerHandle | None = None
        self._descriptions: dict[str, dict[str, Any]] = {}
        self._first_views: dict[str, dict[str, Any] | None] = {}

    async def describe_games(self, game_code: GameCode) -> None:
        """Once for a run, since it takes the games' own code, which may be slow or faulty."""
        games, self._first_views = self._state.games, {}
        self._descriptions = {
            name: await game_code.run(each.spec, describe_game, each) for name, each in games.items()
        }
        for name, game in games.items():
            with suppress(Exception, SystemExit):
                self._first_views[name] = await game_code.run(
                    game.spec, kind_for(game).view_before_play, game
                )

    def follow(self, table: int, match: str) -> None:
        self._tables_of[match] = table
        self._lists.join(letters.painters_of(match))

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
        self._due = self._due or asyncio.get_running_loop().call_later(
            self._tuning.wall_seconds, self._send_changes
        )

    def whole(self) -> Wall:
        run = self._state.run
        return Wall(
            self._state.id,
            whole=True,
            tables=[self._table(run, table) for table in run.rounds[-1].tables] if run and run.rounds else [],
            standings=self._standings(),
            statistics=statistics(run) if isinstance(run, SwissRun) and run.over else [],
            games=self._descriptions,
            players=self._players(),
            not_selected=run.drawn.not_selected.name if run and run.drawn.not_selected else None,
        )

    def send_whole(self) -> None:
        self._stale_tables, self._stale_standings = set(), False
        if self._postmaster.has_members(self._walls):
            self._postmaster.forward_to_all(self._walls, self.whole())

    def _send_changes(self) -> None:
        self._due, run = None, self._state.run
        stale, self._stale_tables = sorted(self._stale_tables), set()
        rank = self._stale_standings and not self._state.is_large
        self._stale_standings = False
        if (stale or rank) and self._postmaster.has_members(self._walls):
            tables = [self._table(run, run.rounds[-1].tables[number - 1]) for number in stale if run]
            standings, players = (self._standings(), self._players()) if rank else (None, None)
            changes = Wall(self._state.id, False, tables, standings, players=players)
            self._postmaster.forward_to_all(self._walls, changes)

    def _table(self, run: Run[Any], table: RunTable) -> dict[str, Any]:
        match, view = self._shown.get(table.number, (None, None))
        if view is None:
            view = self._first_views.get(table.variation)
        else:
            view = {key: value for key, value in view.items() if key not in _NOT_ON_A_WALL}
        number = 2 if match == self._state.match_id(table, 2) else 1
        players: list[tuple[Entrant, float | None]] = [
            (run.entrants[p], run.points(p)) for p in table.seated(number)
        ]
        players += [(each, None) for each in stand_ins(table.stand_ins)]
        return {
            "table": table.number,
            "match": match,
            "variation": table.variation,
            "game": number,
            "games": table.games_due,
            "players": [{"name": each.name, "kind": each.kind, "points": points} for each, points in players],
            "view": view,
            **table.verdict(),
        }

    def _players(self) -> int:
        return len(self._state.run.entrants if self._state.run else self._state.entries)

    def _standings(self) -> list[dict[str, Any]]:
        run = self._state.run
        if run is None:
            entries = list(self._state.entries.values())[: self._tuning.wall_standings]
            return [{"name": entry.name, "kind": entry.kind} for entry in entries]
        bye = run.rounds[-1].earned_bye if run.rounds and not run.over else None
        ranking = self._state.ranking()
        on_the_podium = sum(run.status == "finished" and each["rank"] <= PODIUM_PLACES for each in ranking)
        return [
            standing
            | {"name": entrant.name, "kind": entrant.kind}
            | {"away": run.away.get(standing["player"]), "bye": standing["player"] == bye}
            | ({"score_text": run.game.written(standing["score"])} if isinstance(run, HeatsRun) else {})
            for standing in ranking[: max(self._tuning.wall_standings, on_the_podium)]
            if (entrant := run.entrants[standing["player"]])
        ]
