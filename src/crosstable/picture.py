"""The parts that a `State`'s picture is made of."""

from crosstable.games.state.picture import board, buttons, cards, counters, dice, text

__all__ = ["board", "buttons", "cards", "counters", "dice", "text"]
