"""What is shown of a ladder: its state to everyone, and to a student their own progress and games."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from pydantic_core import to_json, to_jsonable_python
from sqlalchemy import Connection

from crosstable.assignments.jobs import read_record
from crosstable.assignments.model import Assignment
from crosstable.errors import RefusedError
from crosstable.feedback.games import result_in_words
from crosstable.feedback.redaction import retold
from crosstable.games.base import BaseGame
from crosstable.games.outcome import shares
from crosstable.grading.scores import Sample
from crosstable.league.model import UNPLACED
from crosstable.players.faults import faults_in
from crosstable.referee.record import Record
from crosstable.replays.kinds import replayer_for
from crosstable.replays.making import add_prints, replay_from
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.assignments.ladder import has_stopped
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.services import Services
from crosstable.store import ladder as stored
from crosstable.store import participants, versions
from crosstable.store.accounts import Account
from crosstable.store.jobs import StoredJob
from crosstable.text import printable

GAMES_LISTED = 30
RECENT_GAMES, CACHE_SECONDS = 2, 15


def summary(connection: Connection, assignment: Assignment, now: float) -> dict[str, Any]:
    unrated = stored.unrated(connection, assignment.id)
    if has_stopped(assignment, now):
        state = "closed"
    elif assignment.paused:
        state = "paused"
    else:
        state = "playing" if stored.is_playing(connection, assignment.id) else "resting"
    return {
        "state": state,
        "standings": stored.standings(connection, assignment.id),
        "references": stored.reference_standings(connection, assignment),
        "unrated": unrated,
    }


def progress(connection: Connection, assignment: Assignment, student: Account) -> dict[str, Any]:
    """The scores are those of the active version, which is the first player against a reference bot."""
    rated = stored.rated_versions(connection, assignment.id, student.id)
    active = participants.get(connection, assignment.id, student).active_version_id
    sittings = stored.sittings_of(connection, [active] if active else [])
    rubric = {each.bot: each for each in assignment.settings.rubric_in_force.against}
    scores = []
    for name, reference in stored.references(connection, assignment).items():
        sample = Sample.of(
            [each.result for each in sittings if each.result and {*each.versions[1:]} == {reference}]
        )
        score, low, high = (sample.score, *sample.interval) if sample.games else (None, None, None)
        against = rubric.get(name)
        earns = against.earned(score) if against and score is not None else None
        scores.append(
            {"name": name, "games": sample.games, "score": score, "low": low, "high": high, "earns": earns}
            | {"out_of": against and against.out_of, "scale": against and against.scale}
        )
    own = {each["version"] for each in rated} | ({active} if active else set())
    latest = stored.sittings_of(connection, [*own], recorded=True)[: -GAMES_LISTED - 1 : -1]
    players = versions.players(connection, [*{version for each in latest for version in each.versions}])
    games = [_listed(each, players, student.id) for each in latest]
    return {"active": active, "versions": rated, "scores": scores, "games": games}


def _listed(job: StoredJob, players: Mapping[int, Any], account: int) -> dict[str, Any]:
    assert job.result is not None
    seated = [players[each] for each in job.versions]
    own = [each.account_id for each in seated].index(account)
    games = [places for each in job.result.rounds for places in each]
    return {
        "id": job.id,
        "time": job.changed_at,
        "number": seated[own].number,
        "opponents": [each.name for n, each in enumerate(seated) if n != own],
        "games": len(games),
        "points": sum(shares(places)[own] for places in games if places[own] != UNPLACED),
        "faults": {each.reason: each.games for each in job.result.faults if each.player == own},
    }


class _Recorded(NamedTuple):
    """A sitting's records, and its players in order, as they are called today."""

    job: StoredJob
    records: list[str]
    players: list[Any]

    @classmethod
    def read(cls, connection: Connection, assignment: str, job: int) -> "_Recorded":
        if not (found := stored.recorded(connection, assignment, job)):
            raise RefusedError("not_found", "There is no such game. The ladder keeps only each bot's latest.")
        players = versions.players(connection, found[0].versions)
        return cls(*found, [players[each] for each in found[0].versions])

    def record(self, n: int, reader: int | None) -> tuple[Record, int | None]:
        """With no bot's words but those of the player at the place `reader`, and that one's seat."""
        assert self.job.sitting is not None
        record = read_record(self.records[n])
        places = [self.job.sitting.roles.index(role) for role in record.players]
        seat = None if reader is None else places.index(reader)
        return retold(record, [self.players[each].name for each in places], seat, printable), seat


async def own_game(
    services: Services, supply: WorkerSupply, assignment: Assignment, job: int, account: int
) -> Any:
    """Of the sitting's games, the first in which the student's bot failed, or else the one that was kept."""
    found = await services.database.read(_Recorded.read, assignment.id, job)
    accounts = [each.account_id for each in found.players]
    if account not in accounts:
        raise RefusedError("not_found", "That is not one of this student's games.")
    own, game = accounts.index(account), await frozen_game(assignment, supply)

    def show() -> Any:
        assert found.job.result is not None
        n = next((n for n, each in enumerate(found.job.result.faults) if each.player == own), -1)
        record, seat = found.record(n, own)
        assert seat is not None
        match, replay = replay_from(record, game)
        add_prints(replay["frames"], record)
        accounting = replayer_for(record.game).accounting(match, seat)
        return to_jsonable_python(
            {
                "title": result_in_words(record, seat),
                "names": record.players,
                "seat": seat,
                "faults": [each._asdict() for each in faults_in(record) if each.seat == seat],
                "traceback": next((each.traceback for each in record.output if each.traceback), ""),
                "accounting": accounting and asdict(accounting),
                "replay": replay,
            },
            serialize_unknown=True,
        )

    return await services.game_code.run_long(game.spec, show)


class _CachedReplays(NamedTuple):
    chosen_at: float
    jobs: list[int]
    names: dict[int, str]
    encoded: bytes


class RecentReplays:
    """A cache of the recent games on each ladder's page, so that they are made once however many watch."""

    def __init__(self, services: Services, supply: WorkerSupply) -> None:
        self._services, self._supply = services, supply
        self._shown: dict[str, _CachedReplays] = {}
        self._making: dict[str, asyncio.Lock] = {}

    async def get(self, assignment: Assignment) -> bytes:
        """As JSON. A new name or an erasure takes effect at once."""
        database, now = self._services.database, self._services.clock.wall.time_of_day()
        async with self._making.setdefault(assignment.id, asyncio.Lock()):
            shown = self._shown.get(assignment.id)
            if shown and shown.jobs and shown.names == await database.read(_names, [*shown.names]):
                if abs(now - shown.chosen_at) < CACHE_SECONDS:
                    return shown.encoded
                if shown.jobs == await database.read(stored.latest_recorded, assignment.id, RECENT_GAMES):
                    self._shown[assignment.id] = shown._replace(chosen_at=now)
                    return shown.encoded
            latest = await database.read(_latest, assignment.id)
            game = await frozen_game(assignment, self._supply)
            encoded = await self._services.game_code.run_long(game.spec, _public_replays, latest, game)
            names = {player.id: player.name for each in latest for player in each.players}
            self._shown[assignment.id] = _CachedReplays(now, [each.job.id for each in latest], names, encoded)
            return encoded


def _names(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    return {version: each.name for version, each in versions.players(connection, ids).items()}


def _latest(connection: Connection, assignment: str) -> list[_Recorded]:
    ids = stored.latest_recorded(connection, assignment, RECENT_GAMES)
    return [_Recorded.read(connection, assignment, each) for each in ids]


def _public_replays(latest: Sequence[_Recorded], game: BaseGame) -> bytes:
    replays = []
    for each in latest[: replayer_for(game.spec).most_a_page]:
        record, _ = each.record(-1, None)
        replays.append({"id": each.job.id, "names": record.players, "replay": replay_from(record, game)[1]})
    return to_json(replays, serialize_unknown=True)
