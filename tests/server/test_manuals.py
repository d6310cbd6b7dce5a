import re
import subprocess
import sys
from pathlib import Path

from crosstable.tournaments.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_bot_in_the_protocols_manual_plays_a_game(server):
    source = re.search(r"```python\n(.*?)```", (DOCS / "protocol.md").read_text(encoding="utf-8"), re.DOTALL)[
        1
    ]
    printed = subprocess.check_output([sys.executable, "-c", source, f"127.0.0.1:{server.port}"], text=True)
    assert re.search("wins|Draw", printed)


def test_the_apis_manual_lists_every_route_and_setting(server):
    manual = (DOCS / "api.md").read_text(encoding="utf-8")
    paths = server.director.call("GET", "/openapi.json")["paths"]
    routes = {(verb.upper(), path.removeprefix("/api")) for path, verbs in paths.items() for verb in verbs}
    assert set(re.findall(r"^\| `([A-Z]+) (/\S+)`", manual, re.MULTILINE)) == routes
    manual += "".join(
        (DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("directing", "truckin-server")
    )
    assert [name for name in Settings.model_fields if f"`{name}`" not in manual] == []
