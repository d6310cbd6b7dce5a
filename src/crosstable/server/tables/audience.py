"""Those who follow one table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_args

from crosstable.protocol.messages import Mode
from crosstable.server import letters
from crosstable.server.letters import Visitor
from crosstable.server.postmaster import Postmaster
from crosstable.server.tables.visibility import Sight

MODES: tuple[Mode, ...] = get_args(Mode)


class Audience:
    """The followers of one table, and the posting of its news to them. Each form is encoded once.

    Where all are told the same, news goes to the match's lists. Where seats are told different things, it
    goes to each follower by nickname, so that the table alone decides who sees what.
    """

    def __init__(self, postmaster: Postmaster, match_id: str, *, per_seat: bool, sends_changes: bool) -> None:
        self.followers: dict[str, tuple[Visitor, Mode]] = {}
        self._postmaster, self._match_id, self._sends_changes = postmaster, match_id, sends_changes
        self._lists = {mode: letters.followers_of(match_id, mode) for mode in MODES}
        self._public_lists = {mode: [] if per_seat else [name] for mode, name in self._lists.items()}
        self._public_lists["views"].append(letters.painters_of(match_id))
        self._public_view: dict[str, Any] = {}

    def forget(self, nicknames: Collection[str]) -> None:
        for nickname in nicknames:
            self.followers.pop(nickname, None)

    def grouped(self, seat_of: Callable[[Visitor], int | None]) -> dict[tuple[int | None, Mode], list[str]]:
        """Nicknames by seat and mode."""
        groups = defaultdict(list)
        for visitor, mode in self.followers.values():
            groups[seat_of(visitor), mode].append(visitor.nickname)
        return groups

    def post(
        self, sights: Mapping[int | None, Sight], groups: Mapping[tuple[int | None, Mode], list[str]]
    ) -> None:
        postmaster, public = self._postmaster, sights[None]
        before, self._public_view = self._public_view, public.view if self._sends_changes else {}
        modes = MODES if public.entries else ("views",)
        for mode in modes:
            news = None
            for name in filter(postmaster.has_members, self._public_lists[mode]):
                postmaster.forward_to_all(name, news := news or public.news(self._match_id, mode, before))
        for (seat, mode), nicknames in groups.items():
            if mode in modes:
                postmaster.forward_to_each(nicknames, sights[seat].news(self._match_id, mode, {}))

    def notify(self, notice: object) -> None:
        for name in self._lists.values():
            self._postmaster.forward_to_all(name, notice)
