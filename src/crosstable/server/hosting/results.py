"""A stored run's results, in each of the forms that can be downloaded."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.store import accounts, classes, tournaments
from crosstable.store.tournaments import Tournament
from crosstable.tournaments import formats
from crosstable.tournaments.export import export
from crosstable.tournaments.gradebook import Student, swiss_rows
from crosstable.tournaments.heats import HeatsRun
from crosstable.tournaments.heats_export import export_heats, heats_rows
from crosstable.tournaments.run import Run
from crosstable.tournaments.sheet_writing import Cell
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

    def gradebook(self, students: Sequence[Student]) -> list[list[Cell]]:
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


def gradebook_students(connection: Connection, stored: StoredRun) -> list[Student]:
    """The tournament's class, and everyone else with an account who is entered or was in the run."""
    run, tournament = stored.run, stored.tournament.id
    listed = {student.identity for student in classes.students(connection, tournament)}
    listed |= {*run.numbers, *(entry.identity for entry in tournaments.entrants(connection, tournament))}
    students = [
        each for each in accounts.find(connection) if each.identity in listed and each.role != "house"
    ]
    students.sort(key=lambda each: (each.student_id is None, each.student_id or "", each.real_name or ""))
    return [
        Student(each.student_id, each.real_name, each.name, run.numbers.get(each.identity))
        for each in students
    ]
