"""The page that `invent` writes, which has the console's script inside it."""

from playwright.sync_api import expect

from crosstable.games.grid.definition import Definition
from crosstable.inventing.batches import Batch, Stage
from crosstable.inventing.finds import summarise
from crosstable.inventing.page import PAGE, write_files
from crosstable.inventing.search import Search
from crosstable.inventing.targets import Goal
from tests.support.samples import games_of


def test_it_draws_the_measures_with_no_server(visitor, tmp_path):
    search = Search(Goal(), 1)
    for stage in (Stage.MEDIUM, Stage.FINAL):
        search.add(Batch(Definition(size=(6, 5), k=4), stage, games_of(10_000, 10_000, 20, 20, 0)))
    write_files(summarise(search, 1), tmp_path, "crosstable invent")
    page = visitor()
    page.goto((tmp_path / PAGE).as_uri())
    expect(page.locator("game-measures")).to_contain_text("From 40 games")
