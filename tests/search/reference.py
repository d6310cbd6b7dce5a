"""Random small games, and plain minimax to judge the searches by."""

from functools import cache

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
    if draw(st.integers(0, 2)) == 2:
        then = draw(st.sampled_from(["slide", "vanish"]))
        values |= {"marks": draw(st.integers(2, 4)), "then": then, "max_moves": draw(st.integers(5, 14))}
        if then == "slide":
            values["steps"] = draw(st.sampled_from(["orthogonal", "lines"]))
    else:
        values["gravity"] = draw(st.booleans())
        values["symbols"] = draw(st.sampled_from(["own", "either", "shared"]))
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
    return position.cells.count(".") <= (8 if definition.gravity else 6) - 2 * (
        definition.symbols == "either"
    )


def endings(game, random):
    """The unfinished positions of three random games that minimax can cope with."""
    played = (position for _ in range(3) for position in random_game(game, random))
    return [position for position in played if not position.outcome and is_small(position)]
