import json

import pytest

from crosstable.games.grid.definition import Definition
from crosstable.inventing.batches import Stage, play_batch
from crosstable.inventing.journal import SearchRound, open_journal
from crosstable.inventing.targets import Goal
from tests.cli.in_process import crosstable, refusal
from tests.support.commands import Command
from tests.support.servers import eventually


def test_a_finished_search_is_reported_again_and_an_edited_find_is_kept(tmp_path):
    batches = [play_batch(Definition(size=(4, 3)), stage, 0, 1000) for stage in (Stage.SCREEN, Stage.FINAL)]
    with open_journal(tmp_path / "invented-3", Goal(3, max_moves=20)) as journal:
        journal.add(SearchRound(10, batches))
    command = ("invent", "--seconds", 10, "--seed", 3, "--max-moves", 20, "--workers", 1)
    report = json.loads(crosstable(tmp_path, *command, "--json").stdout)
    assert report["command"] == "crosstable invent --seconds 10 --seed 3 --max-moves 20 --finds 6 --workers 1"
    [find] = report["finds"]
    assert {"uneven", "too short"} < set(find["misses"])

    path = tmp_path / "invented-3" / f"{find['name']}.toml"
    assert path.read_text() == "format = 1\nsize = [4, 3]\n"
    path.write_text("k = 2")
    shown = crosstable(tmp_path, *command).stdout
    assert f"{find['name']}: size = [4, 3]" in shown
    assert "proxies" in shown
    for text in (shown, path.with_name("finds.html").read_text(encoding="utf-8")):
        assert "It measured 1 finalist, and the best come first. There was too little time" in text
    assert path.read_text() == "k = 2"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--seconds", 0], "seconds must be finite and above 0"),
        (["--min-moves", 70], "at least 70 moves and at most 60"),
        (["--like", "pig"], "only a declared variation"),
        (["--like", "gravty"], "did you mean gravity?"),
    ],
)
def test_a_mistake_is_one_sentence_and_makes_no_folder(tmp_path, options, words):
    assert words in refusal(tmp_path, "invent", *options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_workers_search_and_a_killed_search_resumes(tmp_path):
    options = ("--seconds", "1000", "--workers", "1", "--max-cells", "12", "--out", str(tmp_path))
    with Command("invent", *options) as running:
        running.read_until("Exploring: 0 games tried")
        eventually(lambda: (tmp_path / "search.jsonl").read_text().count("\n"))
    with Command("invent", *options) as running:
        running.read_until("Resuming the search")


def test_local_workers_and_a_cluster_are_not_both_taken(tmp_path):
    assert "not both" in refusal(tmp_path, "invent", "--workers", 1, "--scheduler", "nowhere")
