import json
from dataclasses import replace

import pytest

from crosstable.players.processes.building import run_build
from crosstable.sandbox.files import Executable
from tests.players.processes import PATIENT
from tests.support.sandbox import SANDBOXED


def built(script, limits=SANDBOXED):
    return run_build([["sh", "-c", script]], {"src/a": b"source"}, limits)


@pytest.mark.parametrize("limits", [PATIENT, SANDBOXED], ids=["plain", "sandboxed"])
def test_products_come_out_with_their_run_bits_and_without_links(tmp_path, limits):
    (tmp_path / "secret").write_text("marks")
    links = f"ln -s {tmp_path}/secret link; ln -s {tmp_path} folder; mkfifo pipe"
    result = built(f"head -c 99999 /dev/zero > bot; chmod +x bot; {links}; echo $PWD/bot", limits)
    assert (result.failure, result.output) == (None, "bot\n")
    assert result.files == {"src/a": b"source", "bot": bytes(99_999)}
    assert [name for name, each in result.files.items() if isinstance(each, Executable)] == ["bot"]


def test_a_failed_build_says_why():
    assert built("exit 3").failure == "sh exited with status 3."
    assert run_build([["./absent"]], {}, SANDBOXED).failure.startswith("Cannot run ./absent")
    small = replace(SANDBOXED, disk_megabytes=1)
    assert "too much to disk" in built("head -c 3000000 /dev/zero > big; sleep 20", small).failure


@pytest.mark.parametrize("name", ["../outside", "/outside", "a//b", ""])
def test_a_build_cannot_name_a_product_outside_its_folder(name):
    result = built(f"echo '{json.dumps([name, False, ''])}' > /proc/$PPID/fd/1")
    assert ("name cannot be used" in result.failure, result.files) == (True, {})


def test_a_builds_own_words_can_be_stored():
    assert built(r"""printf '%s\n' '"a\ud800\u0000"' > /proc/$PPID/fd/1""").failure == "a\ufffd\ufffd"
