"""What an erasure would take and what it would leave, to tell the director first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.server.people.erasure import require_erasable
from crosstable.server.people.lookup import identify, spellings
from crosstable.store import accounts, classes, erasure, renaming, tournament_names, tournaments
from crosstable.store.accounts import Account
from crosstable.store.database import in_batches
from crosstable.store.tournaments import Tournament
from crosstable.text import counted, listed

What = Literal["account", "class", "tournament"]

_OUT_OF_REACH = "Backups, exports and printouts that were made earlier, and the server's own log."
_POSTGRESQL = "Old copies of rows in PostgreSQL's own files, until its administrator clears them."


class ErasedAccount(BaseModel):
    name: str
    real_name: str | None
    student_id: str | None


class Preview(BaseModel):
    title: str
    accounts: list[ErasedAccount]
    games: int = Field(
        description="Those that get a placeholder, or for a tournament those that are deleted."
    )
    goes: list[str] = Field(description="Sentences to show.")
    stays: list[str] = Field(description="Sentences to show.")
    digest: str = Field(description="It changes if other accounts, or other runs, would go.")


@dataclass(frozen=True)
class ErasurePlan:
    preview: Preview
    accounts: Sequence[Account] = ()
    tournament: str | None = None


def plan(connection: Connection, what: What, name: str, exact: bool) -> ErasurePlan:
    """Raises RefusedError."""
    if what == "account":
        account = require_erasable(identify(connection, name, exact))
        return _for_accounts(connection, account.name, [account])
    tournament = None
    if name or what == "tournament":
        tournament = tournaments.get(connection, tournament_names.exact_id_of(connection, name))
        if what == "tournament":
            return _for_tournament(connection, tournament)
    students = classes.students(connection, tournament.id if tournament else None)
    if not (players := [each for each in students if each.role == "player"]):
        raise RefusedError("not_found", "That class has no students to erase.")
    directors = [each.name for each in students if each.role == "director"]
    stays = (
        [f"Students who are directors, until they are made players: {listed(directors)}."]
        if directors
        else []
    )
    if others := sum(each.role == "player" and not each.real_name for each in accounts.everyone(connection)):
        stays.append(f"{counted(others, 'account')} that no class list made. Each can be erased by name.")
    title = f"the class of {tournament.name}" if tournament else "the whole class"
    return _for_accounts(connection, title, players, stays)


def _for_accounts(
    connection: Connection, title: str, players: Sequence[Account], stays: Sequence[str] = ()
) -> ErasurePlan:
    batches = in_batches([identity for each in players for identity in each.identities])
    games = len({match for some in batches for match in renaming.matches_seating(connection, some)})
    entered = {tournament for some in batches for tournament in renaming.entries_of(connection, some)}
    goes = [
        f"{counted(len(players), 'account')}: name, real name, ID, logins, slip codes, bot tokens and files.",
        "Their names and IDs in every gradebook. Export those first, if you need their marks.",
        "Their names in the audit log and in the reasons given for kicks.",
    ]
    if entered:
        goes.append(
            f"Their entries in {counted(len(entered), 'tournament')}. A game in progress is forfeited."
        )
    if handed_in := sum(erasure.count_versions(connection, some) for some in in_batches(players)):
        goes.append(f"{counted(handed_in, 'version')} handed in for assignments, with games and marks.")
    if games:
        placeholder = f"“{erasure.PLACEHOLDER}” and a number"
        stays = [f"{counted(games, 'game')} and their opponents' results, against {placeholder}.", *stays]
    if namesakes := _namesakes(connection, players):
        stays = [*stays, f"Other accounts that are named after their real name or ID: {listed(namesakes)}."]
    shown = [ErasedAccount(name=a.name, real_name=a.real_name, student_id=a.student_id) for a in players]
    stays = [*stays, *_out_of_reach(connection)]
    digest = accounts.digest(str(sorted(each.id for each in players)))
    return ErasurePlan(
        Preview(title=title, accounts=shown, games=games, goes=goes, stays=stays, digest=digest), players
    )


def _for_tournament(connection: Connection, tournament: Tournament) -> ErasurePlan:
    if tournament.id in tournaments.live(connection):
        raise RefusedError("wrong_status", f"{tournament.name} is being played; cancel its run first.")
    games = len(erasure.matches_of(connection, tournament.id))
    goes = [
        f"Its settings, and the entries of {counted(tournament.entered, 'player')}.",
        f"The results and gradebooks of {counted(tournament.run, 'run')}. Export them first, if need be.",
        f"{counted(games, 'game')}, which leave the players' pages too.",
    ]
    stays = ["The players' accounts.", "What the audit log says of it.", *_out_of_reach(connection)]
    title, digest = (
        f"the tournament {tournament.name}",
        accounts.digest(f"{tournament.id} {tournament.run} {games}"),
    )
    preview = Preview(title=title, accounts=[], games=games, goes=goes, stays=stays, digest=digest)
    return ErasurePlan(preview, tournament=tournament.id)


def _namesakes(connection: Connection, players: Sequence[Account]) -> list[str]:
    """A pupil may also have registered by themselves."""
    private = {spelling for each in players for name in each.private_names for spelling in spellings(name)}
    others = {*accounts.everyone(connection)} - {*players}
    return sorted(each.name for each in others if private & spellings(each.name))


def _out_of_reach(connection: Connection) -> list[str]:
    return [_OUT_OF_REACH, _POSTGRESQL] if connection.dialect.name == "postgresql" else [_OUT_OF_REACH]
