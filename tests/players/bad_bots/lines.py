"""A program that gets the JSON lines wrong in the way that its argument names."""

import json
import sys
import time

way = sys.argv[1]


def answer(turn, **request):
    print(json.dumps({"type": "request", "turn": turn, "request": request}))


if way == "exits":
    sys.exit("cannot go on")
if way != "never_greets":
    print(json.dumps({"type": "hello", "protocol": 2 if way == "too_new" else 1}))
if way == "never_reads":
    time.sleep(600)
for message in map(json.loads, sys.stdin):
    if message["type"] == "view":
        view = message["view"]
    if message["type"] != "your_turn":
        continue
    turn, move = message["turn"], view.get("legal_moves", [""])[0]
    match way:
        case "broken_json":
            print("{'\"type\"': request}")
        case "no_turn":
            answer(None, type="move", move=move)
        case "unknown_request":
            answer(turn, type="mvoe", move=move)
        case "illegal":
            answer(turn, type="move", move="99")
        case "bare_move":
            print(move)
        case "endless_line":
            while True:
                sys.stdout.write("x" * 10_000)
        case "resigns":
            answer(None, type="resign")
        case "tank":
            answer(turn, type="add_player", truck_type="Tank")
        case "always_chooses":
            answer(turn, type="add_player")
        case "chatty":
            print("thinking", {"turn": turn})
            print(json.dumps({"depth": 1}))
            answer(turn, type="move", move=int(move))
            answer(turn, type="move", move=move)
