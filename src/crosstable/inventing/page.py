"""The files of a finished search: a variation file for each find, and one page about them all."""

import secrets
from math import ceil
from pathlib import Path
from typing import Any

from markupsafe import Markup

from crosstable.analysis.measures import FAIR, PROXIES
from crosstable.games.grid.validation import declare
from crosstable.games.position import positions_from, view_of
from crosstable.games.svg import to_svg
from crosstable.inventing.batches import Stage
from crosstable.inventing.finds import Find, Invention
from crosstable.inventing.targets import MOST_DRAWN, SIMULATIONS
from crosstable.text import write_text
from crosstable.web.templating import templates

PAGE = "finds.html"


def write_files(invention: Invention, folder: Path, command: str) -> None:
    for find in invention.finds:
        if not (path := folder / f"{find.name}.toml").exists():  # Its owner may have edited it.
            write_text(path, find.toml)
    page = templates.get_template("finds.html").render(
        invention=invention,
        command=command,
        plot=_plot(invention),
        snapshots=_snapshots,
        fair=FAIR,
        most_drawn=MOST_DRAWN,
        simulations=SIMULATIONS,
        proxies=PROXIES,
        nonce=secrets.token_urlsafe(16),
    )
    write_text(folder / PAGE, page)


def _snapshots(find: Find) -> list[tuple[int, Markup]]:
    """The sample game at its start, after each third and at its end, with the number of moves made."""
    game = declare(find.name, find.definition)
    positions = positions_from(game.start(), find.sample_game)
    shown = {n: positions[n] for n in (len(find.sample_game) * third // 3 for third in range(4))}
    return [(n, Markup(to_svg(game, view_of(each), each.to_move, each.outcome))) for n, each in shown.items()]


def _plot(invention: Invention) -> dict[str, Any]:
    """Length across and balance up, as percentages of the plot's width and height."""
    longest = 40 * ceil(1.25 * invention.goal.max_moves / 40)

    def place(length: float, balance: float) -> tuple[float, float]:
        return round(100 * min(length / longest, 1), 1), round(100 * (1 - balance), 1)

    dots = {(min(each.stage, Stage.MEDIUM), *place(each.length, each.balance)) for each in invention.tried}
    return {
        "dots": sorted(dots),
        "finds": [
            (number, *place(find.measures.length.mean, find.measures.balance.mean))
            for number, find in enumerate(invention.finds, 1)
            if find.measures
        ],
        "target": (*place(invention.goal.min_moves, FAIR[1]), *place(invention.goal.max_moves, FAIR[0])),
        "longest": longest,
    }
