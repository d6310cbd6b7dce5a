"""A Crosstable bot. Try it with: crosstable play classic bot.py random"""

import json
import os
import random
import sys
from dataclasses import dataclass
from typing import Any


@dataclass
class Turn:
    """What you know when you must move."""

    state: Any  # On a board, one character a cell, row by row: x, o or a dot. Otherwise a dict.
    legal_moves: list[str]
    seat: int  # 0 for the first player, who is x on a board.
    seconds: float  # For this move.
    view: dict[str, Any]  # All that your seat can see.
    game: dict[str, Any]  # The game's name, rules and size.


# ---------- WRITE THIS FUNCTION ----------
def choose_move(turn: Turn) -> str:
    """Return one of the legal moves. Whatever you print is kept beside the move."""
    return random.choice(turn.legal_moves)


# ---------- The rest talks to Crosstable. You need not change it. ----------
def main() -> None:
    # Prints go to standard error, where they cannot spoil a message.
    messages, sys.stdout = sys.stdout, sys.stderr

    def send(**message: object) -> None:
        print(json.dumps(message), file=messages, flush=True)

    random.seed(os.environ.get("CROSSTABLE_SEED"))
    view: dict[str, Any] = {}
    game: dict[str, Any] = {}
    send(type="hello", protocol=1)
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "view":
            view, game = message["view"], message["game"] or game
        elif message["type"] == "your_turn":
            turn = Turn(view["state"], view["legal_moves"], message["seat"], message["seconds"], view, game)
            send(type="request", turn=message["turn"], request={"type": "move", "move": choose_move(turn)})


if __name__ == "__main__":
    main()
