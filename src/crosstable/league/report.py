"""A league's report: ratings, a crosstable, and notes on how to read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crosstable.errors import CrosstableError
from crosstable.league.journal import Journal
from crosstable.league.ratings import AVERAGE, CONFIDENCE, fit_ratings
from crosstable.league.schedule import League
from crosstable.league.totals import LeagueStanding, Results, Totals
from crosstable.text import counted, listed, one_line

FORMAT = "crosstable-league-report"
VERSION = 1
_MOST_NAMES = 8


@dataclass(kw_only=True)
class LeagueReport:
    """The results of a finished league.

    `crosstable` has a row and a column for each of the `standings`, with None for two who never met.
    """

    format: str = FORMAT
    version: int = VERSION
    game: str
    title: str
    description: str
    seed: int
    games: int
    confidence: float
    standings: list[LeagueStanding]
    crosstable: list[list[Results | None]]
    not_entered: list[str]
    notes: list[str]
    # What `mean_score` counts, where the game keeps a score of its own, and what is written before one.
    score_name: str | None
    score_unit: str
    in_heats: bool

    def mean(self, standing: LeagueStanding) -> float | None:
        return standing.mean_score if standing.mean_cash is None else standing.mean_cash

    def written_mean(self, standing: LeagueStanding) -> str:
        return f"{self.score_unit}{self.mean(standing):,{'.2f' * (standing.mean_cash is None)}}"


def report_on(league: League, journal: Journal) -> LeagueReport:
    """Of a league that has been played to the end. Raises CrosstableError if a player has no game to show."""
    game, totals = league.game, Totals(league, journal)
    standings = totals.standings
    if unrated := [each.name for each in standings if not each.games]:
        raise CrosstableError(
            f"{_void(totals)} That leaves no game to rate {_some(unrated)} by; mend the game."
        )
    ratings = fit_ratings(len(standings), totals.evidence(), totals.broken)
    for standing, rating, score in zip(standings, ratings, totals.scores, strict=True):
        standing.rating, standing.low, standing.high = map(round, rating[:3])
        standing.in_average = rating.in_average
        if totals.has_scores:
            standing.mean_score = round(score / standing.games, 4)
            standing.mean_cash = round(score / standing.games) if game.score_unit == "$" else None
    merits = [(-each.rating, -each.share) for each in standings]
    for standing, merit in zip(standings, merits, strict=True):
        standing.rank = 1 + sum(other < merit for other in merits)
    order = sorted(range(len(standings)), key=lambda n: (merits[n], standings[n].name))
    return LeagueReport(
        game=game.name,
        title=game.title,
        description=_description(league, totals),
        seed=league.seed,
        games=totals.games,
        confidence=CONFIDENCE,
        standings=[standings[n] for n in order],
        crosstable=[[totals.between.get((one, other)) for other in order] for one in order],
        not_entered=list(league.not_entered),
        notes=list(_notes(league, totals, order)),
        score_name=game.score_name if totals.has_scores else None,
        score_unit=game.score_unit,
        in_heats=bool(league.heat_size),
    )


def _description(league: League, totals: Totals) -> str:
    field = f"{len(league.entrants)} players"
    if league.challengers:
        opponents = counted(len(league.entrants) - league.challengers, "opponent")
        field = f"{counted(league.challengers, 'challenger')} and {opponents}"
    if not league.heat_size:
        kind, length = "A round robin", f"{2 * league.rounds:,} a pair with sides swapped"
        if league.opening_moves:
            length += f", from shared openings of {counted(league.opening_moves, 'move')}"
    else:
        kind, length = "Heats", f"dealt {counted(league.rounds, 'time')} with seats rotated"
    kind = "A gauntlet" if league.challengers else kind
    chance = ", with chance from the folder's secret" * totals.has_secret_chance
    return f"{kind} of {field}: {totals.games:,} games, {length}. Seed {league.seed}{chance}."


def _void(totals: Totals) -> str:
    games = counted(totals.void_games, "game")
    return f"{one_line(totals.first_void or '')} In all, {games} counted for nobody."


def _notes(league: League, totals: Totals, order: list[int]) -> Iterator[str]:
    standings, everyone = totals.standings, set(order)

    def named(players: set[int]) -> str:
        return _some([standings[n].name for n in order if n in players])

    if totals.void_games:
        yield _void(totals)
    if totals.broken:
        yield f"{named(totals.broken)} never made a move, and so took no points from anyone."
    if untried := totals.idle - totals.broken:
        yield f"{named(untried)} never made a move, so there was no play to rate."
    for share, verb, way in ((1, "won", "higher"), (0, "lost", "lower")):
        if perfect := {n for n in everyone - totals.idle if standings[n].share == share}:
            yield f"{named(perfect)} {verb} every game, so the true rating may be any amount {way}."
    if apart := {n for n in everyone if not standings[n].in_average}:
        yield f"The average of {AVERAGE} leaves out {named(apart)}, too far from the rest to measure."
    # No opening would vary the games of a bot that always fails.
    working = {n for n in everyone - totals.broken if standings[n].faulty_games < standings[n].games}
    if repeating := sum(each.copies > 1 and working.issuperset(each.players) for each in totals.evidence()):
        yield (
            f"{counted(repeating, 'pairing')} only repeated the same two games, which narrows no interval."
            + " Vary them with --opening-moves." * league.game.has_openings
        )
    yield from (one_line(f"{each.name}: {each.note}") for each in league.submissions if each.note)
    for file, names in league.guesses.items():
        yield f"Of several possible bots, {file} was entered for {_some(names)}; --entry chooses another."


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} players"
