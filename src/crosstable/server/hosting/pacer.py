"""How fast a crowded server opens tables, so that a new round holds up no move of a game in progress."""

TABLES_AT_ONCE = 4
TABLES_A_SECOND = 150
# With fewer at play, opening all the rest at once is over in a blink.
CROWDED_TABLES = 64
_LONGEST_REST_SECONDS = 0.5
_REST_FOR_LATENESS = 6


class Pacer:
    """One for all the tournaments of a server. The later it is woken, the longer it rests."""

    def __init__(self) -> None:
        self.rests_until = 0.0

    def note_opening(self, now: float, due: float, at_play: int) -> None:
        if at_play > CROWDED_TABLES:
            lateness = now - max(due, self.rests_until)
            rest = TABLES_AT_ONCE / TABLES_A_SECOND + _REST_FOR_LATENESS * lateness
            self.rests_until = now + min(rest, _LONGEST_REST_SECONDS)
