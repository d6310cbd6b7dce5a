"""Which column of a class list holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crosstable.class_lists.identity import folded
from crosstable.errors import CrosstableError
from crosstable.sheets.reading import Row
from crosstable.text import listed

ROWS_SEARCHED = 30

# For each role, groups of headings from the surest down.
_HEADINGS = {
    "student_id": (
        "student id, student id number, student number, student no, student nr, student num,"
        "student code, sid, pupil id, pupil number, sis user id, sis id, id number, id no,"
        "org defined id, matriculation number, registration number, matrikelnummer, matrikelnr,"
        "matr nr, id-nummer, schülernummer, schüler-id, studentnummer, leerlingnummer,"
        "numéro étudiant, numéro d'étudiant, n° étudiant, numéro d'identification, matricule,"
        "matrícula, matricola, número de id, 学号, 學號, 学籍番号, 학번",
        "id, user id, roll number, roll no, identifiant",
        "sis login id, login id",
        "email, email address, student email, e-mail-adresse, adresse de courriel, courriel, correo,"
        "correo electrónico, dirección de correo",
        "username, github username, benutzername, anmeldename, nom d'utilisateur, nombre de usuario,"
        "gebruikersnaam",
        "identifier",
    ),
    "real_name": (
        "full name, student name, student's name, student full name, name of student, pupil name, real name,"
        "last first, last name first name, surname first name, name vorname, vollständiger name, nom complet,"
        "nom prénom, nom et prénom, nombre completo, apellidos y nombre, nome completo, 姓名, 氏名, фио",
        "name, names, nom, nombre, nome, naam, navn, namn, 名前, 이름, 성명",
        "sortable name, display name",
        "student, students, pupil, pupils, participant, player, schüler, élève, étudiant, alumno, estudiante",
    ),
    "first_name": (
        "first name, first names, first, given name, given names, forename, student first name, vorname,"
        "prénom, voornaam, förnamn, fornavn, imię, имя",
    ),
    "last_name": (
        "last name, last, surname, family name, student last name, nachname, familienname, nom de famille,"
        "apellido, apellidos, cognome, sobrenome, achternaam, efternamn, etternavn, nazwisko, фамилия",
    ),
    # Never a Username, which a school makes from the real name or the ID.
    "nickname": ("nickname, nick, handle, alias, screen name, spitzname, pseudo, apodo",),
}
# What the IDs of each rank are, where it is not a student ID.
_ID_SORTS = {2: "user_name", 3: "email", 4: "user_name", 5: "system_id"}
_NAME_ROLES = ("real_name", "first_name", "last_name")
# "Campus ID" and its like rank with a plain "ID", unless they identify something other than a student.
_OTHER_ID = re.compile(
    r"(?!.*(section|course|class|group|integration|github|teacher|term|school)).*[ _-]id", re.IGNORECASE
)


def _key(heading: str) -> str:
    """The same whatever the case, accents, spacing and punctuation."""
    return folded(heading[:100].replace("#", "no"))


_ROLES = {
    _key(heading): (role, rank)
    for role, groups in _HEADINGS.items()
    for rank, group in enumerate(groups)
    for heading in group.split(",")
}


def _role(heading: str) -> tuple[str, int] | None:
    return _ROLES.get(_key(heading)) or (("student_id", 1) if _OTHER_ID.fullmatch(heading[:100]) else None)


@dataclass(frozen=True)
class Wanted:
    """The headings that the user named. An empty `id_column` means that the list is read without IDs."""

    id_column: str | None
    name_columns: Sequence[str]


def find_header(rows: Sequence[Row], wanted: Wanted) -> tuple[int, int]:
    """How many headings were recognised in the likeliest row (0 if none will do), and that row's index."""
    named = {_key(heading) for heading in (wanted.id_column, *wanted.name_columns) if heading}

    def likeness(row: Row) -> tuple[int, int, int]:
        cells = set(row.cells) - {""}
        roles = dict(filter(None, map(_role, sorted(cells))))
        # Sid and Nick are more often students than headings.
        id_heading = "student_id" in roles and (len(cells) > 1 or _key(min(cells)).startswith("student"))
        if roles.keys().isdisjoint(_NAME_ROLES) and not id_heading:
            roles = {}
        recognised = len(roles) + len(_HEADINGS) * len(named & set(map(_key, cells)))
        return (recognised, -sum(roles.values()), len(cells)) if recognised else (0, 0, 0)

    scores = [likeness(row) for row in rows[:ROWS_SEARCHED]]
    return (max(scores)[0], scores.index(max(scores))) if scores else (0, 0)


def identifying_columns(headings: Sequence[str]) -> list[tuple[str, int]]:
    """Those of names and IDs, surest first, each with its role or, for an ID, its sort."""
    roles = sorted((role, index) for index, heading in enumerate(headings) if (role := _role(heading)))
    canvas_id = headings.index("ID") if is_canvas(headings) else None

    def sort_of(role: str, rank: int, index: int) -> str:
        if index == canvas_id:
            return "system_id"
        return _ID_SORTS.get(rank, role) if role == "student_id" else role

    return [(sort_of(role, rank, index), index) for (role, rank), index in roles]


def is_canvas(headings: Sequence[str]) -> bool:
    start = list(headings[:3])
    return "Section" in headings and (
        start[:2] == ["Student", "ID"] or start == ["LastName", "FirstName", "ID"]
    )


def choose_columns(header: Row, body: Sequence[Row], wanted: Wanted, filename: str) -> dict[str, int]:
    """The column of each role. Of several candidates the surest that is not empty is taken.

    IDs are taken from a less sure column if it tells more students apart.
    """
    filled = {index for row in body for index, cell in enumerate(row.cells) if cell}
    found: dict[str, dict[int, list[int]]] = {}
    for index, heading in enumerate(header.cells):
        if index in filled and (role := _role(heading)):
            found.setdefault(role[0], {}).setdefault(role[1], []).append(index)

    if roster := _github_roster(header, body):
        found = {role: {0: [index]} for role, index in roster.items()}
    elif "student_id" in found:
        found["student_id"] = _fullest(found["student_id"], body)

    def best(role: str) -> dict[str, int]:
        if role not in found:
            return {}
        first, *rivals = found[role][min(found[role])]
        differ = any(cell_at(row, first) != cell_at(row, rival) for rival in rivals for row in body)
        if differ and role != "nickname":
            headings = listed(repr(header.cells[index]) for index in (first, *rivals))
            what = "student ID" if role == "student_id" else role.replace("_", " ")
            raise CrosstableError(
                f"In {filename}, {headings} could each be the {what}; say which column to use."
            )
        return {role: first}

    columns = best("nickname")
    if wanted.id_column is None:
        columns |= best("student_id")
    elif wanted.id_column:
        columns["student_id"] = _named(wanted.id_column, header, filename)
    if wanted.name_columns:
        roles = _NAME_ROLES[1:] if wanted.name_columns[1:] else _NAME_ROLES[:1]
        return columns | {
            r: _named(name, header, filename) for r, name in zip(roles, wanted.name_columns, strict=True)
        }
    names = best("first_name") | best("last_name")
    if len(names) < 2:
        names = _with_general_name(names, best("real_name"), body)
    if not names:
        raise CrosstableError(
            f"No column of {filename} is filled in under a heading such as Name; "
            f"say which of {_headings(header)} holds the names."
        )
    return columns | names


def cell_at(row: Row, index: int | None) -> str:
    return row.cells[index] if index is not None and index < len(row.cells) else ""


def _fullest(ranks: dict[int, list[int]], body: Sequence[Row]) -> dict[int, list[int]]:
    def values(index: int) -> list[str]:
        return [cell for row in body if any(map(str.isalnum, cell := cell_at(row, index)))]

    surest, *others = sorted(ranks)
    chosen, most = {surest: ranks[surest]}, max(len(values(index)) for index in ranks[surest])
    for rank in others:
        for index in ranks[rank]:
            if (distinct := len(set(values(index)))) > most:
                chosen, most = {rank: [index]}, distinct
    return chosen


def _github_roster(header: Row, body: Sequence[Row]) -> dict[str, int]:
    """Its identifier is the name or ID that the teacher entered; its name is whatever the student chose."""
    keys = list(map(_key, header.cells))
    index = next((n for n, key in enumerate(keys) if key in ("identifier", "rosteridentifier")), None)
    if index is None or "githubusername" not in keys:
        return {}
    ids = sum(bool(re.search(r"[\d@]", cell_at(row, index))) for row in body)
    return dict.fromkeys(["real_name", *["student_id"] * (2 * ids > len(body))], index)


def _with_general_name(part: dict[str, int], general: dict[str, int], body: Sequence[Row]) -> dict[str, int]:
    """Beside Vorname or Cognome, a Name or Nome is the other half, unless it holds the whole name."""
    if not part or not general:
        return general or part
    (role, index), whole = next(iter(part.items())), general["real_name"]
    repeats = sum(cell_at(row, index).casefold() in cell_at(row, whole).casefold() for row in body)
    other = "last_name" if role == "first_name" else "first_name"
    return general if 2 * repeats > len(body) else {role: index, other: whole}


def _named(heading: str, header: Row, filename: str) -> int:
    found = [index for index, cell in enumerate(header.cells) if cell == heading]
    found = found or [index for index, cell in enumerate(header.cells) if _key(cell) == _key(heading)]
    if len(found) > 1:
        raise CrosstableError(f"{filename} has {len(found)} columns headed {heading!r}; rename all but one.")
    if not found:
        raise CrosstableError(f"{filename} has no column {heading!r}; its headings are {_headings(header)}.")
    return found[0]


def _headings(header: Row) -> str:
    headings = [repr(cell[:40]) for cell in header.cells if cell]
    return listed(headings if len(headings) <= 12 else [*headings[:11], "others"])
