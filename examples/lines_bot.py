"""A bot for any board game that needs no library.

Try it with: crosstable play slide "exec:python examples/lines_bot.py" random
"""

import json
import os
import random
import sys


def send(**message):
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


random.seed(os.environ.get("CROSSTABLE_SEED"))
send(type="hello", protocol=1, name="Dice")
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "view":
        view = message["view"]
    elif message["type"] == "your_turn":
        move = random.choice(view["legal_moves"])
        send(type="request", turn=message["turn"], request={"type": "move", "move": move})
