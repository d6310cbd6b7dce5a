"""Queries on assignments' finals, and on handed-in bots as entrants."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select

from crosstable.assignments.model import Assignment, Version
from crosstable.errors import RefusedError
from crosstable.store import accounts, assignments, classes, schema, tournament_names
from crosstable.store.schema import finals, participants
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import Settings


def find(connection: Connection, assignment: str) -> str | None:
    """The id of its tournament."""
    tournament: str | None = connection.scalar(
        select(finals.c.tournament_id).filter_by(assignment_id=assignment)
    )
    return tournament


def create(connection: Connection, assignment: Assignment, name: str, settings: Settings) -> str:
    """Returns the tournament's id, which may have just been made. Its gradebook lists the participants."""
    assignments.lock(connection, assignment.id)
    tournament, number = find(connection, assignment.id), 1
    while tournament is None:
        try:
            tournament = tournament_names.create(
                connection, f"{name} {number}" if number > 1 else name, settings
            )
            connection.execute(insert(finals).values(assignment_id=assignment.id, tournament_id=tournament))
        except RefusedError:  # Another tournament has that name.
            number += 1
    theirs = select(participants.c.account_id).filter_by(assignment_id=assignment.id)
    classes.add_to_class(connection, tournament, accounts.find(connection, schema.accounts.c.id.in_(theirs)))
    return tournament


def entrants(connection: Connection, versions: Sequence[Version]) -> list[Entrant]:
    """Under their authors' nicknames. Whoever is kicked or erased is left out."""
    ids = [each.account_id for each in versions]
    authors = {each.id: each for each in accounts.find(connection, schema.accounts.c.id.in_(ids))}
    found = []
    for each in versions:
        player = f"version:{each.id}"
        if each.reference:
            found.append(Entrant(f"house:{each.reference}", each.reference, "house", player))
        elif (author := authors.get(each.account_id or 0)) and not (author.is_kicked or author.is_erased):
            found.append(Entrant(author.bot_identity, author.name, "bot", player))
    return found
