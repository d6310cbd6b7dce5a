"""What a league came to: ratings, a crosstable, and notes on how to read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crosstable.games.game import Game
from crosstable.text import counted, listed
from crosstable.tournaments.league.journal import Journal
from crosstable.tournaments.league.ratings import AVERAGE, CONFIDENCE, fit_ratings
from crosstable.tournaments.league.schedule import League
from crosstable.tournaments.league.totals import Score, Standing, Totals

FORMAT = "crosstable-league-report"
VERSION = 1
_MOST_NAMES = 8


@dataclass(kw_only=True)
class Report:
    """`crosstable` has a row and a column for each of the `standings`, with None for two who never met."""

    format: str = FORMAT
    version: int = VERSION
    game: str
    title: str
    description: str
    seed: int
    games: int
    confidence: float
    standings: list[Standing]
    crosstable: list[list[Score | None]]
    not_entered: list[str]
    notes: list[str]

    @property
    def has_cash(self) -> bool:
        return self.standings[0].mean_cash is not None


def report_on(league: League, journal: Journal) -> Report:
    """Of a league that has been played to the end."""
    totals = Totals(league, journal)
    standings = totals.standings
    ratings = fit_ratings(len(standings), totals.evidence(), totals.broken)
    for standing, rating, score in zip(standings, ratings, totals.scores, strict=True):
        standing.rating, standing.low, standing.high = map(round, rating[:3])
        standing.in_average = rating.in_average
        standing.mean_cash = None if isinstance(league.game, Game) else round(score / standing.games)
    merits = [(-each.rating, -each.share) for each in standings]
    for standing, merit in zip(standings, merits, strict=True):
        standing.rank = 1 + sum(other < merit for other in merits)
    order = sorted(range(len(standings)), key=lambda n: (merits[n], standings[n].name))
    return Report(
        game=league.game.name,
        title=league.game.title,
        description=_description(league, totals.games),
        seed=league.seed,
        games=totals.games,
        confidence=CONFIDENCE,
        standings=[standings[n] for n in order],
        crosstable=[[totals.between.get((one, other)) for other in order] for one in order],
        not_entered=list(league.not_entered),
        notes=list(_notes(league, totals, order)),
    )


def _description(league: League, games: int) -> str:
    field = f"{len(league.entrants)} players"
    if league.challengers:
        opponents = counted(len(league.entrants) - league.challengers, "opponent")
        field = f"{counted(league.challengers, 'challenger')} and {opponents}"
    if isinstance(league.game, Game):
        kind, length = "A round robin", f"{2 * league.rounds:,} a pair with sides swapped"
        if league.opening_moves:
            length += f", from shared openings of {counted(league.opening_moves, 'move')}"
    else:
        kind, length = "Heats", f"on {counted(league.rounds, 'board')} with seats rotated"
    kind = "A gauntlet" if league.challengers else kind
    return f"{kind} of {field}: {games:,} games, {length}. Seed {league.seed}."


def _notes(league: League, totals: Totals, order: list[int]) -> Iterator[str]:
    standings, everyone = totals.standings, set(order)

    def named(players: set[int]) -> str:
        return _some([standings[n].name for n in order if n in players])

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
            f"{counted(repeating, 'pairing')} only repeated the same two games, which narrows no interval. "
            "Vary them with --opening-moves."
        )
    for file, names in league.guesses.items():
        yield f"Of several possible bots, {file} was entered for {_some(names)}; --entry chooses another."


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} players"
