"""A stored run's results, in each of the forms that can be downloaded."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.sheets.writing import Cell
from crosstable.store import accounts, classes, tournaments
from crosstable.store.tournaments import Tournament
from crosstable.tournaments import formats
from crosstable.tournaments.export import export
from crosstable.tournaments.gradebook import GradedStudent, swiss_rows
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.heats_export import export_heats, heats_rows
from crosstable.tournaments.run import Run
from crosstable.tournaments.swiss import SwissRun
from crosstable.tournaments.trf import to_trf


@dataclass(frozen=True)
class StoredRun:
    tournament: Tournament
    number: int
    run: Run[Any]

    def document(self) -> dict[str, Any]:
        about = (self.tournament.id, self.tournament.name, self.number)
        if isinstance(self.run, HeatsRun):
            return export_heats(*about, self.run)
        assert isinstance(self.run, SwissRun)
        return export(*about, self.run)

    def gradebook(self, students: Sequence[GradedStudent]) -> list[list[Cell]]:
        return (heats_rows if isinstance(self.run, HeatsRun) else swiss_rows)(self.document(), students)

    def to_trf(self) -> str:
        if isinstance(self.run, HeatsRun):
            raise RefusedError("not_found", "TRF describes Swiss tournaments, not heats.")
        return to_trf(self.document())

    def to_json(self) -> str:
        return json.dumps(self.document(), indent=1, ensure_ascii=False) + "\n"


def stored_run(connection: Connection, tournament: str, number: int | None) -> StoredRun:
    found = tournaments.get(connection, tournament)
    number = number or tournaments.default_run(connection, found)
    if log := tournaments.run_log(connection, tournament, min(number, found.run + 1)):
        return StoredRun(found, number, formats.from_log(log))
    missing = f"no run {number}" if found.run else "no results yet"
    raise RefusedError("not_found", f"{found.name} has {missing}.")


def before_correction(
    connection: Connection, tournament: str, number: int | None, round: int, table: int
) -> dict[str, Any]:
    """The `run`, the table's `players`, first mover first, and the result that it `was`, if there is one."""
    stored = stored_run(connection, tournament, number)
    run = stored.run
    if not isinstance(run, SwissRun) or round > len(run.rounds) or table > len(run.rounds[round - 1].tables):
        return {}
    played = run.rounds[round - 1].tables[table - 1]
    players = [run.entrants[player].name for player in played.seated(1)]
    return {"run": stored.number, "players": players, "was": played.pairing.result}


def gradebook_students(connection: Connection, stored: StoredRun) -> list[GradedStudent]:
    """The tournament's class, and everyone else with an account who is entered or was in the run.

    A student's row is that of their handed-in bot, if it played. Their own entry then has a row with no ID.
    """
    run, tournament = stored.run, stored.tournament.id
    listed = {student.identity for student in classes.students(connection, tournament)}
    listed |= {*run.numbers, *(entry.identity for entry in tournaments.entrants(connection, tournament))}
    students = [
        each
        for each in accounts.everyone(connection)
        if listed.intersection(each.identities) and each.role != "house"
    ]
    students.sort(key=lambda each: (each.student_id is None, each.student_id or "", each.real_name or ""))
    rows = []
    for each in students:
        own, bot = map(run.numbers.get, each.identities)
        rows.append(GradedStudent(each.student_id, each.real_name, each.name, bot or own))
        if own and bot:
            rows.append(GradedStudent(None, None, f"{each.name} (own entry)", own))
    return rows
