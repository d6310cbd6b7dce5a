"""The analysis of a board game, in words."""

from crosstable.analysis.kinds import Analyzer
from crosstable.analysis.measures import PROXIES, Measures
from crosstable.analysis.sampling import Estimate, Rates, moves, percent
from crosstable.analysis.verdict import Verdict, analyze
from crosstable.games.description import picks_of
from crosstable.games.game import Game
from crosstable.games.moves import split_move
from crosstable.text import counted

_LETTERS = {"first": "W", "second": "L", "draw": "D", None: "?"}


class BoardAnalyzer(Analyzer):
    """The analysis of board games."""

    analyze = staticmethod(analyze)

    def findings(self, game: Game, verdict: Verdict, seconds: float) -> list[str]:
        found = [_best_play(verdict, seconds)]
        if any(verdict.openings.values()):
            found += ["First moves (W wins, D draws, L loses, ? not proven):", _openings(game, verdict)]
        return found

    def tables(self, game: Game, verdict: Verdict) -> list[list[list[str]]]:
        rates = [
            ["Play", "Games", "First wins", "Second wins", "Draws", "Moves"],
            ["Random", *_cells(verdict.random_play)],
            ["Strong", *_cells(verdict.strong_play)],
        ]
        return [rates, _measures_table(verdict.measures)] if verdict.measures else [rates]

    def note(self, verdict: Verdict) -> str:
        return f"{super().note(verdict)}\n{PROXIES}"


def _measures_table(measures: Measures) -> list[list[str]]:
    def shown(estimate: Estimate | None) -> str:
        return percent(estimate) if estimate else "too few games"

    drift, depth = measures.drift, measures.depth
    change = drift and f"{100 * drift.mean:+.0f} ({100 * drift.low:+.0f} to {100 * drift.high:+.0f}) points"
    groups = {
        "Balance": [
            (f"First's score at {each.simulations:,} simulations", shown(each.score))
            for each in measures.balance_by_strength
        ]
        + [("Drift as play gets stronger", change or shown(None))],
        "Depth": [
            (f"{each.stronger:,} against {each.weaker:,}", shown(each.score)) for each in measures.ladder
        ]
        + [("Clear steps", f"{depth.mean} ({depth.low}-{depth.high})")],
        "Decided": [("Share of a won game still open", shown(measures.decided))],
        "Ideas": [
            (
                each.description.capitalize(),
                f"{shown(each.as_first)} as first, {shown(each.as_second)} as second"
                if each.as_first
                else shown(None),
            )
            for each in measures.ideas
        ],
    }
    rows = [["" if n else name, *row] for name, group in groups.items() for n, row in enumerate(group)]
    return [["Measure", "", "Result"], *rows]


def _best_play(verdict: Verdict, seconds: float) -> str:
    if verdict.value is None:
        return (
            f"The value with best play was not proven in {counted(seconds, 'second')}; --seconds allows more."
        )
    if verdict.value == "draw":
        return "With best play the game is a draw."
    length = f" in {counted(verdict.win_in, 'move')}, counting both players'" if verdict.win_in else ""
    return f"With best play the {verdict.value} player wins{length}."


def _openings(game: Game, verdict: Verdict) -> str:
    """A board for each key that can be pressed, and a list of any moves that fit on none."""
    start, picks = game.start(), picks_of(game)
    boards: dict[str | None, list[str]] = {}
    unplaced = []
    for move in start.legal_moves:
        letter, (pick, target, key) = _LETTERS[verdict.openings[str(move)]], split_move(move)
        if target is not None or pick not in picks:
            unplaced.append(f"{move} {letter}")
        else:
            cell = start.play(move).last_cell if game.drops else pick
            boards.setdefault(key, list(start.cells.upper()))[cell] = letter
    pictures = [
        (f"Playing {key.upper()}\n" if key else "") + game.board.lay_out(labels)
        for key, labels in boards.items()
    ]
    return "\n\n".join(filter(None, [*pictures, ", ".join(unplaced)]))


def _cells(rates: Rates | None) -> list[str]:
    if rates is None:
        return ["too few", "", "", "", ""]
    return [f"{rates.games:,}", *map(percent, (rates.first, rates.second, rates.draw)), moves(rates.length)]


KIND = BoardAnalyzer()
