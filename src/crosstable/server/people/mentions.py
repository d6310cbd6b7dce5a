"""Finding people by name in what directors and other players typed, so that it can be erased with them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from crosstable.protocol.names import likeness
from crosstable.server.people.aliases import words_of
from crosstable.server.people.lookup import spellings
from crosstable.store.accounts import Account

GAP = "(erased)"

_ABOUT_A_PERSON = (
    *("kick", "readmit", "reset password", "appoint", "print slips", "become director", "rename"),
    *("hand in", "choose version", "reject version", "extend deadline", "change class"),
)
_FREE_TEXT = ("reason", "filename", "sheet")
_MOST_WORDS_TO_A_NAME = 8
# Shorter runs of Latin letters turn up inside other words by chance.
_TELLING_LETTERS = 6


class Mentions:
    """The names, real names and IDs of some accounts.

    `audit_log` is the whole log, the newest first. It has the names that they had before being renamed.
    """

    def __init__(self, erased: Sequence[Account], audit_log: Sequence[dict[str, Any]]) -> None:
        private = [name for each in erased for name in each.private_names]
        self._audit_log = audit_log
        self._private = {spelling for name in private for spelling in spellings(name)}
        self._public = {likeness(each.name) for each in erased}
        former = [row["subject"] for row, names in self._history() if _renames_one_of(row, names)]
        self._former = set(map(likeness, former))
        words = [words_of(name) for name in (*private, *former, *(each.name for each in erased))]
        run_together = {"".join(order) for each in words for order in (each, each[::-1])}
        # A first name alone is enough to tell who is meant.
        parts = {word for each in erased for word in words_of(each.real_name or "") if len(word) > 1}
        self._telling = (run_together | parts) - {""}

    @property
    def likenesses(self) -> set[str]:
        return self._public | self._former | self._private

    def is_theirs(self, name: str) -> bool:
        key = likeness(name)
        return key in self._public or key in self._former or self._is_private(name)

    def redacted(self, text: str) -> str:
        """With a gap for each word, or run of words, that names one of them."""
        text = unicodedata.normalize("NFC", original := text)
        words = list(re.finditer(r"\d+|[^\W\d_]+", text))
        plain, hidden = ["".join(words_of(word[0])) for word in words], list[tuple[int, int]]()
        for first, word in enumerate(words):
            for last in range(first, min(len(words), first + _MOST_WORDS_TO_A_NAME)):
                run = "".join(plain[first : last + 1])
                if run in self._telling or (first == last and self._hides_a_name(run)):
                    joins = hidden and word.start() <= hidden[-1][1] + 1
                    start, end = hidden.pop() if joins else word.span()
                    hidden.append((start, max(end, words[last].end())))
        for start, end in reversed(hidden):
            text = text[:start] + GAP + text[end:]
        return text if hidden else original

    def audit_changes(self) -> list[dict[str, Any]]:
        """The lines of the log that name them, as they are to be."""
        lines = ((row, self._audit_line(row, names)) for row, names in self._history())
        return [new for old, new in lines if new != old]

    def _audit_line(self, row: dict[str, Any], names: set[str]) -> dict[str, Any]:
        def hidden(name: str) -> str:
            return GAP if likeness(name) in names else name

        details, subject = dict(row["details"]), row["subject"]
        details |= {key: self.redacted(details[key]) for key in _FREE_TEXT if details.get(key)}
        if row["action"] == "correct result" and "players" in details:
            details["players"] = list(map(hidden, details["players"]))
        if row["action"] in _ABOUT_A_PERSON and (likeness(subject) in names or self._is_private(subject)):
            subject = GAP
            details |= {key: GAP for key in ("reason", "new_name") if details.get(key)}
        return row | {"director": hidden(row["director"]), "subject": subject, "details": details}

    def _history(self) -> Iterator[tuple[dict[str, Any], set[str]]]:
        """Each line, with the likenesses of their names at the time. A renaming has the old and the new."""
        names = self._public
        for row in self._audit_log:
            if _renames_one_of(row, names):
                old = {likeness(row["subject"])}
                yield row, names | old
                names = names - {likeness(row["details"]["new_name"])} | old
                continue
            if row["action"] == "rename":  # Until then, that name was somebody else's.
                names = names - {likeness(row["subject"])}
            yield row, names

    def _is_private(self, name: str) -> bool:
        return not self._private.isdisjoint(spellings(name))

    def _hides_a_name(self, word: str) -> bool:
        """As in AdaLovelaceEssay, or in a script that has no spaces."""
        least = _TELLING_LETTERS if word.isascii() else 2
        parts = (word[start:end] for start in range(len(word)) for end in range(start + least, len(word) + 1))
        return not self._telling.isdisjoint(parts)


def _renames_one_of(row: dict[str, Any], names: set[str]) -> bool:
    return row["action"] == "rename" and likeness(row["details"]["new_name"]) in names
