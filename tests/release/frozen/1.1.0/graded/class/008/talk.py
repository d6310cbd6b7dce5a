import json, sys
print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
for message in map(json.loads, sys.stdin):
    if message["type"] == "your_turn":
        request = {"type": "move", "move": "bet"}
        print(json.dumps({"type": "request", "turn": message["turn"], "request": request}), flush=True)
