"""What the server does differently for each kind of game."""

from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.kinds import kind_of, part_for
from crosstable.games.spec import GameSpec
from crosstable.protocol.messages import Advice
from crosstable.referee.match import Match


class ServerKind:
    """The server's own part of one kind of game."""

    # The folder of its pages' templates.
    templates = ""
    # Whether a match needs a secret seed.
    has_chance = True
    # Whether its views are so large that followers are sent only what changes, with a fingerprint.
    sends_changes = False
    # Whether a house bot must be called on the same thread every time.
    bots_keep_a_thread = False

    def view_before_play(self, game: Any) -> dict[str, Any] | None:
        """What the wall shows of a table that has not opened."""
        return None

    def advice(self, match_id: str, match: Match[Any], seat: int) -> Advice | None:
        """What a seat is sent with its turn, where the tournament or room gives advice."""
        return None


def kind_for(game: BaseGame | GameSpec) -> ServerKind:
    kind: ServerKind = part_for(__name__, kind_of(game) if isinstance(game, GameSpec) else game.kind)
    return kind
