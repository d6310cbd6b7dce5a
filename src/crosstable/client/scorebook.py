"""The games that a client has finished."""

from crosstable.referee.record import Record


class Scorebook(dict[str, Record]):
    """Their records by match, in the order of play."""

    def reopen(self, match: str) -> None:
        """A restored backup has brought this game back, so neither it nor any later one has been played."""
        while match in self:
            self.popitem()
