"""What is known of who someone is, and finding them among others."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crosstable.text import listed

_SCHOOL_IDS = ("student_id", "user_name", "email")


@dataclass(frozen=True)
class Identity:
    """A person, as a class list, a gradebook or a download names them.

    `system_id` is their number inside the course system `system`, and means nothing elsewhere.
    `other_ids` could be of any sort, or a name, as the words in a folder's name are.
    """

    name: str
    student_id: str | None = None
    user_name: str | None = None
    email: str | None = None
    system_id: str | None = None
    system: str | None = None
    other_ids: tuple[str, ...] = ()

    @property
    def any_id(self) -> str | None:
        return self.student_id or self.user_name or self.email or self.system_id

    def __str__(self) -> str:
        known = self.any_id
        return (
            f"{self.name} ({known})" if self.name and known not in (None, self.name) else known or self.name
        )


class Lookup(NamedTuple):
    """The index of the person who was `found`. Otherwise `problem` is a sentence about the `suspects`."""

    found: int | None
    suspects: Sequence[int] = ()
    problem: str = ""


class Directory:
    """An index of people, searched by ID, and by name only where that leaves no doubt."""

    def __init__(self, people: Sequence[Identity]) -> None:
        self._people = people
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for n, person in enumerate(people):
            ids = [*_ids(person), *_keys((person.email or "").partition("@")[0])]
            entries = [
                *_labelled_ids(person),
                *(("any", each) for each in ids),
                *(("unpadded", each.lstrip("0")) for each in ids),
                *(("name", each) for each in _spellings(person.name)),
            ]
            for entry in entries:
                self._index[entry].add(n)

    def look_up_all(self, sought: Sequence[Identity]) -> list[Lookup]:
        # Two files may number their students in different ways. One shared ID shows that they do not.
        comparable = {
            label for each in sought for label, key in _labelled_ids(each) if self._with((label, key))
        }
        return [self._look_up(each, comparable) for each in sought]

    def _look_up(self, sought: Identity, comparable: set[str]) -> Lookup:
        named = self._with(("name", folded(sought.name)))
        if by_id := self._by_id(sought):
            suspects = by_id & named or by_id | named
        else:
            named = named or self._with(*(("name", folded(each)) for each in sought.other_ids))
            numbers = {*_ids(sought), *_keys(sought.system_id)}
            suspects = {
                n for n in named if numbers & {*_ids(self._people[n]), *_keys(self._people[n].system_id)}
            }
            if not suspects:
                suspects = {n for n in named if not _differ(sought, self._people[n], comparable)}
            if named and not suspects:
                return Lookup(
                    None, sorted(named), f"{sought} has the name of {self._all(named)}, but another ID."
                )
        if len(suspects) == 1:
            return Lookup(suspects.pop())
        return Lookup(None, sorted(suspects), f"{sought} could be {self._all(suspects)}." if suspects else "")

    def _by_id(self, sought: Identity) -> set[int]:
        same = self._with(*_labelled_ids(sought))
        if sought.system == "Moodle" and not _ids(sought):  # Its groups are numbered as its students are.
            name = folded(sought.name)
            same = {n for n in same if any(each in name for each in _spellings(self._people[n].name))}
        return (
            same
            or self._with(*(("any", each) for each in _ids(sought)))
            or self._with(*(("unpadded", each.lstrip("0")) for each in _ids(sought)))
        )

    def _with(self, *entries: tuple[str, str]) -> set[int]:
        return {n for entry in entries for n in self._index.get(entry, ())}

    def _all(self, indices: set[int]) -> str:
        return listed((self._people[n] for n in sorted(indices)), "or")


def _differ(one: Identity, other: Identity, comparable: set[str]) -> bool:
    theirs = dict(_labelled_ids(other))
    return any(
        theirs.get(label, key) != key
        for label, key in _labelled_ids(one)
        if label in comparable or label not in _SCHOOL_IDS
    )


def _labelled_ids(person: Identity) -> Iterator[tuple[str, str]]:
    yield from ((label, key) for label in _SCHOOL_IDS for key in _keys(getattr(person, label)))
    yield from ((str(person.system), key) for key in _keys(person.system_id))


def _ids(person: Identity) -> list[str]:
    return _keys(person.student_id, person.user_name, person.email, *person.other_ids)


def _keys(*ids: str | None) -> list[str]:
    return [unicodedata.normalize("NFKC", each).casefold() for each in ids if each]


def folded(name: str) -> str:
    """Its letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _spellings(name: str) -> set[str]:
    """With the family name first or last, however many words it has."""
    words = [folded(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}
