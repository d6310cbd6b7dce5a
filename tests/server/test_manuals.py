import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import httpx2

from crosstable.tournaments.settings import Settings
from crosstable.web.manual import manual_files
from crosstable.web.templating import WEB
from tests.support.servers import PATIENCE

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
        (DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("directing", "heats", "truckin-server")
    )
    assert [name for name in Settings.model_fields if f"`{name}`" not in manual] == []


def test_the_hall_serves_the_whole_manual_with_no_dead_link(server):
    templates = "".join(path.read_text(encoding="utf-8") for path in WEB.glob("templates/**/*.html"))
    links, answers = re.findall(r'href="(/manual/[^"]*)"', templates), {}
    with httpx2.Client(base_url=server.url, timeout=PATIENCE) as client:
        for link in links:
            path, anchor = urldefrag(link)
            if path not in answers:
                answers[path] = client.get(path)
                article = re.search("<article.*</article>|$", answers[path].text, re.DOTALL)[0]
                found = re.findall(r'<(?:a href|img src)="(?!https?:)([^"]*)"', article)
                links += [urljoin(path, each) for each in found]
            assert answers[path].status_code == 200, link
            assert not anchor or f' id="{anchor}"' in answers[path].text, link
        assert client.get("/manual/..%2Fpyproject.toml").status_code == 404
    assert {f"/manual/{page.stem}" for page in DOCS.glob("*.md")} <= answers.keys()
    picture, example = answers["/manual/pictures/ladder.webp"], answers["/manual/examples/lines_trucker.js"]
    assert picture.content == (DOCS / "pictures/ladder.webp").read_bytes()
    assert picture.headers["content-type"] == "image/webp"
    assert example.headers["content-type"].startswith("text/plain")


def test_what_a_host_keeps_in_a_checkout_is_no_part_of_the_manual(tmp_path):
    manual = {
        "README.md": "[A page](docs/page.md#part), [a site](https://example.org/) and `rows[0](1)`",
        "docs/page.md": "[Back](../README.md) and [an example](../examples/bot.py)",
        "examples/bot.py": "",
    }
    own = ["examples/crosstable.db", "examples/solution.py", "examples/v1.0/bot.py", "docs/answers.md"]
    for name in [*manual, *own]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(manual.get(name, "private"), encoding="utf-8")
    assert manual_files(tmp_path).keys() == manual.keys()
