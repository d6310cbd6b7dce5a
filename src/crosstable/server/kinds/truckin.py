"""Truckin' on the server."""

from typing import Any

from crosstable.players.trucking.advice import advise
from crosstable.protocol.messages import Advice
from crosstable.referee.match import Match
from crosstable.server.kinds import ServerKind


class TruckinKind(ServerKind):
    """The server's part of Truckin'."""

    templates = "truckin/"
    sends_changes = True
    # A trucker is suspended in a greenlet, which only the thread that made it can resume.
    bots_keep_a_thread = True

    def advice(self, match_id: str, match: Match[Any], seat: int) -> Advice | None:
        if match.seats[seat].kind == "person":
            return Advice(match_id, match.turn, **advise(match.state, seat))
        return None


KIND = TruckinKind()
