"""Board games on the server."""

from typing import Any

from crosstable.games.board_rules import BoardRules
from crosstable.server.kinds import ServerKind


class BoardKind(ServerKind):
    """The server's part of board games."""

    has_chance = False

    def view_before_play(self, game: Any) -> dict[str, Any] | None:
        return BoardRules(game).view(game.start())


KIND = BoardKind()
