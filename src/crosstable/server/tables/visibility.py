"""What followers of a match are sent. Everything that leaves a table or the archive is built here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from crosstable.games.rules import WHOLE
from crosstable.protocol.messages import Changes, Events, Mode, View
from crosstable.referee.codec import encode_entry, for_any_client
from crosstable.referee.events import Entry
from crosstable.referee.match import Match
from crosstable.referee.values import changes, fingerprint
from crosstable.referee.views import CLOCK, narrated, view_of
from crosstable.server.letters import Visitor, player_key
from crosstable.tournaments.events import Entrant


@dataclass(slots=True)
class Sight:
    """What a seat or a spectator may see of a match: the entries that follow number `after`, and a view."""

    match: Match[Any]
    after: int
    entries: list[Entry]
    view: dict[str, Any]

    @classmethod
    def of(
        cls, match: Match[Any], seat: int | None, after: int, present: Collection[int] | None = None
    ) -> "Sight":
        """This runs the game's code. A finished game is whole from its start, or if that code has gone."""
        if match.outcome and (after == 0 or not match.rules.has_code):
            return cls(match, after, match.log[after:], view_of(match, None, WHOLE))
        return cls(match, after, match.seen_by(seat, after), view_of(match, present, seat))

    def catch_up(self, match_id: str, mode: Mode) -> Events | View:
        """In the form that a follower in this mode takes. For views, this runs the game's code."""
        if mode == "events":
            events = [for_any_client(encode_entry(entry)) for entry in self.entries]
            return Events(match_id, events, self._fingerprint())
        return View(match_id, self._narrated(), self.view, self.match.rules.describe())

    def news(self, match_id: str, mode: Mode, before: Mapping[str, Any]) -> Events | View | Changes:
        """The same for those who are up to date: with a view `before`, only what has changed since."""
        if mode == "events":
            return self.catch_up(match_id, mode)
        events, view = self._narrated(), self.view
        if not before:
            return View(match_id, events, view)
        # Each follower caught up at another reading of the clock, and perhaps while a player was away.
        changed = changes(before, view) | {
            name: view[name] for name in (CLOCK if events else ("seats", *CLOCK))
        }
        return Changes(match_id, self.after, events, changed, self._fingerprint())

    def _narrated(self) -> list[dict[str, Any]]:
        return [for_any_client(event) for event in narrated(self.entries, self.match.names)]

    def _fingerprint(self) -> str | None:
        essentials = self.match.rules.essentials(self.view)
        return fingerprint(essentials) if essentials else None


def seat_of_bot(visitor: Visitor, holders: Sequence[Entrant]) -> int | None:
    """A bot that dials again follows its game before it is seated again, and must get the same events.

    A person who merely follows their own game is a spectator, since that page may be on a projector.
    """
    own = [seat for seat, holder in enumerate(holders) if player_key(holder) == player_key(visitor)]
    return own[0] if visitor.kind == "bot" and len(own) == 1 else None
