"""Bots as a student would type them."""

from textwrap import indent


def bot(body, top="", name="Mine"):
    """`body` is that of `ask_move`, and begins on line 5 if `top` is one line."""
    head = f"from crosstable import Player\n{top}\nclass {name}(Player):\n"
    return f"{head}    def ask_move(self, state, legal_moves):\n{indent(body, ' ' * 8)}\n"


FIRST = bot("print('offered', len(legal_moves))\nreturn legal_moves[0]")
LAST = bot("return legal_moves[-1]", name="Last")
