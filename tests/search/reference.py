"""Random small games, and plain minimax to judge the searches by."""

from functools import cache
from math import prod

from hypothesis import HealthCheck, reject, settings
from hypothesis import strategies as st

from crosstable.errors import VariationError
from crosstable.games.grid.validation import declare
from crosstable.search.work import finish

SIZES = [[3, 3], [4, 3], [2, 4], [3, 4], [4, 4], [5, 2], [6, 1], [2, 2, 2], [3, 2, 2]]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def done(work):
    return finish(work, float("inf"))


@cache
def minimax(position):
    """The winner with best play, and how many moves that takes (None for a draw)."""
    if position.outcome:
        winner = position.outcome.winner
        return winner, None if winner is None else 0
    results = [minimax(position.play(move)) for move in position.legal_moves]
    mover = position.to_move
    if wins := [length for winner, length in results if winner == mover]:
        return mover, min(wins) + 1
    if any(winner is None for winner, _ in results):
        return None, None
    return 1 - mover, max(length for _, length in results) + 1


def after(game, moves):
    position = game.start()
    for move in moves.split():
        position = position.play(move)
    return position


@st.composite
def games(draw):
    """Any mixture of keys. Each of the rarer ones is in about a third of the games that can have it."""

    def sometimes():
        return draw(st.integers(0, 2)) == 2

    size = draw(st.sampled_from(SIZES))
    cells = st.integers(0, 5)
    values = {
        "size": size,
        "k": draw(st.sampled_from([3, 2, 3, 4])),
        "wrap": draw(st.booleans()),
        "blocked": draw(st.lists(cells, max_size=2, unique=True)),
        "extra_lines": draw(st.lists(st.lists(cells, min_size=1, max_size=4, unique=True), max_size=1)),
        "on_line": draw(st.sampled_from(["mover-wins", "mover-wins", "mover-loses", "first-wins"])),
        "on_no_move": draw(st.sampled_from(["draw", "draw", "stuck-loses", "second-wins"])),
        "max_moves": draw(st.none() | st.integers(3, 12)),
    }
    if sometimes():
        then = draw(st.sampled_from(["slide", "vanish"]))
        values |= {"marks": draw(st.integers(2, 4)), "then": then, "max_moves": draw(st.integers(5, 14))}
        if then == "slide":
            values["steps"] = draw(st.sampled_from(["orthogonal", "lines"]))
    else:
        values["gravity"] = draw(st.booleans())
        values["symbols"] = draw(st.sampled_from(["own", "own", "either", "shared"]))
        if sometimes():
            values["per_turn"] = draw(st.sampled_from([[1, 2], [2, 2], [2, 1], [1, 3], [3, 2]]))
    if not values.get("gravity") and sometimes():
        size = draw(st.sampled_from([[3, 3], [5, 5]]))
        values |= {"grid": "hex", "size": size, "wrap": False, "extra_lines": []}
    if sometimes():
        values |= {"exact": True, "wrap": False}
    if values["k"] > 2 and sometimes():
        values |= {"losing_k": draw(st.integers(2, values["k"] - 1)), "on_line": "mover-wins"}
    if sometimes():
        starting = st.integers(0, prod(size) - 1)
        marks = draw(st.lists(starting, min_size=1, max_size=3, unique=True))
        split = draw(st.integers(0, len(marks)))
        values |= {"start_x": marks[:split], "start_o": marks[split:]}
    elif values.get("symbols") == "own" and values["on_line"] != "first-wins":
        values["swap"] = values["on_no_move"] != "second-wins" and draw(st.booleans())
    try:
        return declare("drawn", values)
    except VariationError:
        reject()


def random_game(game, random):
    positions = [game.start()]
    while not positions[-1].outcome:
        positions.append(positions[-1].play(random.choice(positions[-1].legal_moves)))
    return positions


def is_small(position):
    """Whether minimax can finish the game from here in a blink."""
    definition = position.game.definition
    if definition.marks:
        return len(position.legal_moves) ** min(position.moves_left, 8) < 5_000
    most = 9 if "swap" in position.legal_moves or position == position.game.start() else 6
    return position.cells.count(".") <= most + 2 * definition.gravity - 2 * (definition.symbols == "either")


def endings(game, random):
    """The unfinished positions of three random games that minimax can cope with."""
    played = (position for _ in range(3) for position in random_game(game, random))
    return [position for position in played if not position.outcome and is_small(position)]
