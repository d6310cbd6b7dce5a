"""Which column of a class list holds what."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from crosstable.errors import CrosstableError
from crosstable.text import listed
from crosstable.tournaments.sheet_reading import Row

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
_NAME_ROLES = ("real_name", "first_name", "last_name")
# "Campus ID" and its like rank with a plain "ID", unless they identify something other than a student.
_OTHER_ID = re.compile(
    r"(?!.*(section|course|class|group|integration|teacher|term|school)).*[ _-]id", re.IGNORECASE
)


def _key(heading: str) -> str:
    """The same whatever the case, accents, spacing and punctuation."""
    plain = unicodedata.normalize("NFKD", heading[:100].casefold().replace("#", "no"))
    return "".join(filter(str.isalnum, plain))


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
    """Headings that the caller named. An empty `id_column` means that the list is read without IDs."""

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


def choose_columns(header: Row, body: Sequence[Row], wanted: Wanted, filename: str) -> dict[str, int]:
    """The column of each role. Of several candidates the surest that is not empty is taken."""
    filled = {index for row in body for index, cell in enumerate(row.cells) if cell}
    found: dict[str, dict[int, list[int]]] = {}
    for index, heading in enumerate(header.cells):
        if index in filled and (role := _role(heading)):
            found.setdefault(role[0], {}).setdefault(role[1], []).append(index)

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
