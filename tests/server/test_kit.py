import html
import io
import re
import shlex
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx2
import pytest

from crosstable.server.kit import PACKAGE, WHEEL_NAME, Kit, load_kit
from crosstable.web.manual import manual_files
from tests.support.servers import PATIENCE, LocalServer

BOT = Path(__file__).parents[2] / "examples/first_bot.py"


def get(server, path, **headers):
    return httpx2.get(server.url.partition("#")[0] + path, headers=headers, verify=False, timeout=PATIENCE)


def install_command(page):
    return html.unescape(re.search(r">(pip install [^<]*)<", page)[1])


def package(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Kit(folder)


def test_the_runtime_is_compressed_and_cached_for_good(server):
    kit = server.run(load_kit())
    assert kit.missing is None
    answers = {name: get(server, kit.base + name) for name in kit.files}
    assert sum(each.num_bytes_downloaded for each in answers.values()) < 9_000_000
    wasm = answers["pyodide/pyodide.asm.wasm"]
    assert wasm.content == (PACKAGE / "web/vendor/pyodide/pyodide.asm.wasm").read_bytes()
    assert wasm.headers["content-type"] == "application/wasm"
    assert "immutable" in wasm.headers["cache-control"]
    assert answers["pyodide/pyodide.mjs"].headers["content-type"].startswith("text/javascript")
    assert "Mozilla Public License" in answers["pyodide/LICENSE"].text
    assert "Ajax.org" in answers["ace/LICENSE"].text

    plain = get(server, kit.base + "ace/ace.js", **{"Accept-Encoding": "identity"})
    assert plain.num_bytes_downloaded == len(answers["ace/ace.js"].content)

    names = ZipFile(io.BytesIO(answers["crosstable.zip"].content)).namelist()
    assert "crosstable/players/player.py" in names
    assert [name for name in names if re.search("/server/|/vendor/|__pycache__", name)] == []


def test_another_stamp_file_or_wheel_is_refused_and_not_cached(server):
    base = server.run(load_kit()).base
    for path in ("/kit/old/ace/ace.js", base + "..%2Ftemplating.py", "/kit/crosstable-0.1-py3-none-any.whl"):
        answer = get(server, path)
        assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")
    assert WHEEL_NAME in answer.text


def test_a_script_is_sent_again_only_to_a_browser_with_another_copy(server):
    first = get(server, "/static/workshop/files.js")
    assert first.content == (PACKAGE / "web/static/workshop/files.js").read_bytes()
    known = {"If-None-Match": first.headers["etag"]}
    paths = ("/static/workshop/files.js", "/static/api.js", "/static/none.js")
    assert [get(server, path, **known).status_code for path in paths] == [304, 200, 404]


def test_the_stamp_follows_the_content_alone(tmp_path):
    files = {"games/a.py": "1", "web/vendor/ace/ace.js": "1"}
    first, twin = package(tmp_path / "first", files), package(tmp_path / "twin", files)
    assert (first.base, first.wheel.content) == (twin.base, twin.wheel.content)
    for number, name in enumerate(files):
        assert package(tmp_path / str(number), files | {name: "2"}).base != first.base


def test_a_kit_says_what_its_install_could_not_fetch(tmp_path):
    assert re.search("Pyodide.*Ace.*pip install", package(tmp_path, {"a.py": ""}).missing)
    assert "Ace" not in package(tmp_path, {"web/vendor/ace/ace.js": ""}).missing


def test_the_slips_point_to_the_kits_page_for_a_command_too_long_to_type(server):
    server.director.call("POST", "/class-list", content="ID,Name\n1,Ada Lovelace")
    slips = server.director.fetch("POST", "/slips").decode()
    assert "pip install" not in slips
    assert re.search('/kit/["<]', slips)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"tls": True}], ids=["plain", "own certificate"])
def test_the_command_installs_a_crosstable_that_plays_in_the_hall(tmp_path, options):
    target = tmp_path / "installed"
    with LocalServer(tmp_path, **options) as server:
        command = shlex.split(install_command(get(server, "/kit/").text))
        only_it = ["--no-deps", "--no-index", "--no-cache-dir", "--no-compile", "--target", target]
        subprocess.run([sys.executable, "-m", *command, *only_it], check=True)

        def python(*arguments):
            return subprocess.check_output(
                [sys.executable, *arguments], cwd=tmp_path, env={"PYTHONPATH": str(target)}, text=True
            )

        assert python("-c", "import crosstable; print(crosstable.__file__)").startswith(str(target))
        manual = "from crosstable.web.manual import manual_files; print(*manual_files())"
        assert python("-c", manual).split() == list(manual_files())
        assert '"faults": []' in python(target / "bin/crosstable", "play", "classic", BOT, "random", "--json")
        connect = ["connect", BOT, "--server", server.url, "--opponent", "random", "--json"]
        assert re.search('"reason": "(line|full)', python(target / "bin/crosstable", *connect))
