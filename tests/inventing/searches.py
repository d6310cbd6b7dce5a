"""A short search with real games, for the pages that show one."""

from functools import cache

from crosstable.games.grid.definition import Definition
from crosstable.inventing.batches import Stage, play_batch
from crosstable.inventing.finds import summarise
from crosstable.inventing.search import Search
from crosstable.inventing.targets import Goal
from crosstable.store import inventions


@cache
def _report():
    """One find, of four columns by three, and classic as the original."""
    search = Search(Goal(like=Definition()), 6)
    for stage in (Stage.SCREEN, Stage.FINAL):
        search.add(play_batch(Definition(size=(4, 3)), stage, 0, 1000))
    search.add(play_batch(Definition(), Stage.FINAL, 0, 1000))
    return summarise(search, 120).to_json()


def store_a_search(server):
    request, report = {"seconds": 120, "seed": 0, "like": "", "max_cells": None, "max_moves": 60}, _report()

    def store(connection):
        inventions.finish(connection, inventions.add(connection, request, "gone", 0), report, None)

    server.run(server.hall.services.database.write(store))
    return report
