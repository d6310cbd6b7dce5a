"""The analysis of a `State` game: an exact chance where it is small and has no secrets, and sample games."""

import time
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import Any

from crosstable.analysis.exact import InexactError, StateGraph
from crosstable.analysis.fitness import MOSTLY_DRAWN, TOO_EARLY
from crosstable.analysis.kinds import Analyzer
from crosstable.analysis.sampling import Estimate, Rates, average, moves, percent, play_games, rates_of, share
from crosstable.analysis.verdict import RANDOM_TO_STRONG, STRONG_GAMES, AnalysisTimer, Progress, Verdict
from crosstable.errors import VariationError
from crosstable.games.outcome import Outcome
from crosstable.games.source import describe_crash
from crosstable.games.state.events import Moved, Revealed
from crosstable.games.state.game import StateGame
from crosstable.players.local import LocalMatch
from crosstable.players.searching import EasyMctsPlayer
from crosstable.search.information_sets import random_move
from crosstable.search.work import check_budget
from crosstable.text import counted

# The widest gap between two seats' shares of wins that is fair.
_FAIR_GAP = 0.3
# A game's outcome, and its length in moves.
Ending = tuple[Outcome, int]


@dataclass(frozen=True)
class SeatRates(Rates):
    """Rates with each seat's share of the wins and its mean score. A draw is a game with no one winner."""

    wins: list[Estimate]
    scores: list[Estimate]


@dataclass(frozen=True)
class StateVerdict(Verdict):
    """The analysis of a `State` game. `first_win_chance` is exact, or else None, and `inexact` says why."""

    settings: dict[str, Any]
    seats: int
    first_win_chance: float | None
    inexact: str | None


class StateAnalyzer(Analyzer):
    """The analysis of `State` games, for the fewest seats that their settings allow."""

    def analyze(
        self,
        game: Any,
        seconds: float,
        seed: int = 0,
        progress: Progress | None = None,
        megabytes: float = 256,
        games: int = STRONG_GAMES,
        simulations: int | None = None,
    ) -> StateVerdict:
        simulations = simulations or int(EasyMctsPlayer.state_simulations)
        check_budget(seconds=seconds, megabytes=megabytes, games=games, simulations=simulations)
        clock = AnalysisTimer(seconds, progress)
        try:
            chance, inexact = _solve(game, megabytes, clock)
            left = clock.at(1) - time.monotonic()
            random_play = _play_at_random(
                game, RANDOM_TO_STRONG * games, Random(seed), clock, clock.at(1) - 0.75 * left
            )
        except VariationError:
            raise
        except Exception as error:
            raise VariationError(f"The code of {game.name} failed: {describe_crash(error)}.") from error
        strong_play = _play_strongly(game, games, simulations, Random(seed), clock)
        return StateVerdict(
            *(game.name, None, None, {}, random_play, strong_play),
            strong_simulations=simulations,
            measures=None,
            fitness=_fitness(strong_play),
            settings=dict(game.settings),
            seats=game.seats[0],
            first_win_chance=chance,
            inexact=inexact,
        )

    def findings(self, game: Any, verdict: StateVerdict, seconds: float) -> list[str]:
        settings = "".join(f", {name} {value}" for name, value in verdict.settings.items())
        found = f"There is no exact answer, as {verdict.inexact}."
        if (chance := verdict.first_win_chance) is not None:
            found = (
                f"With best play the first player's chance of winning is exactly {chance:.6f}, to six places."
            )
        return [f"For {counted(verdict.seats, 'player')}{settings}. {found} The rates below are sampled."]

    def tables(self, game: Any, verdict: Any) -> list[list[list[str]]]:
        rows = [["Play", "Games", "Draws", "Moves", "Seat", "Wins", f"Mean {game.score_name}"]]
        for label, rates in (("Random", verdict.random_play), ("Strong", verdict.strong_play)):
            if rates is None:
                rows.append([label, "too few", *[""] * 5])
                continue
            shared = [label, f"{rates.games:,}", percent(rates.draw), moves(rates.length)]
            for seat, (wins, score) in enumerate(zip(rates.wins, rates.scores, strict=True)):
                mean = f"{score.mean:.2f} ({score.low:.2f} to {score.high:.2f})"
                rows.append([*([""] * 4 if seat else shared), str(seat), percent(wins), mean])
        return [rows]


def _solve(game: StateGame, megabytes: float, clock: AnalysisTimer) -> tuple[float | None, str | None]:
    """The exact chance, or why there is none."""
    graph = StateGraph(game, megabytes)
    work = graph.first_win_chance()
    try:
        while time.monotonic() < clock.at(0.7):
            clock.tick("Solving")
            next(work)
    except StopIteration as done:
        return round(done.value, 9), None
    except InexactError as error:
        return None, str(error)
    return None, f"time ran out with {counted(graph.states, 'state')} found; --seconds allows more"


def _play_at_random(
    game: StateGame, games: int, random: Random, clock: AnalysisTimer, deadline: float
) -> SeatRates | None:
    def play_one() -> Ending | None:
        state = game.start()
        while not state.outcome and time.monotonic() < deadline:
            clock.tick("Playing at random")
            state = state.play(random_move(state, random))
        return (state.outcome, state.moves_made) if state.outcome else None

    return _seat_rates(play_games(play_one, games, deadline))


def _play_strongly(
    game: StateGame, games: int, simulations: int, random: Random, clock: AnalysisTimer
) -> SeatRates | None:
    """Through the referee, so that each seat knows only what it may."""

    def play_one() -> Ending | None:
        bots = [EasyMctsPlayer() for _ in range(game.seats[0])]
        for bot in bots:
            bot.state_simulations = simulations
        seed, chance_seed = (int(random.random() * 2**53) for _ in range(2))
        with closing(LocalMatch(game, bots, seed=seed, chance_seed=chance_seed)) as match:
            while not match.outcome and time.monotonic() < clock.at(1):
                clock.tick("Playing strongly")
                match.play_turn()
        length = sum(isinstance(entry.event, Moved | Revealed) for entry in match.record.log)
        return (match.outcome, length) if match.outcome else None

    return _seat_rates(play_games(play_one, games, clock.at(1)))


def _seat_rates(endings: list[Ending]) -> SeatRates | None:
    winners = [outcome.winner for outcome, _ in endings]
    if (rates := rates_of(winners, [length for _, length in endings])) is None:
        return None
    scores = [average(each) for each in zip(*(outcome.scores for outcome, _ in endings), strict=True)]
    wins = [share(winners.count(seat), len(winners)) for seat in range(len(scores))]
    return SeatRates(**vars(rates), wins=wins, scores=scores)


def _fitness(strong: SeatRates | None) -> str:
    """A claim is made only when the whole 95% intervals support it."""
    if strong is None:
        return TOO_EARLY
    if len(strong.wins) == 1:
        return "A game for one has no opponents to hold a tournament among."
    best, worst = (choose(strong.wins, key=lambda each: each.mean) for choose in (max, min))
    if best.low > worst.high:
        return (
            f"Fit for a tournament only if each player takes every seat: between strong players seat "
            f"{strong.wins.index(best)} wins {best.mean:.0%} of games, and seat {strong.wins.index(worst)} "
            f"{worst.mean:.0%}."
        )
    if best.high - worst.low < _FAIR_GAP and strong.draw.high < MOSTLY_DRAWN:
        return "Good for a tournament: between strong players no seat dominates, nor do draws."
    return (
        f"Perhaps fit for a tournament: {counted(strong.games, 'game')} between strong players showed no "
        "seat to have an edge."
    )


KIND = StateAnalyzer()
