"""Who may enter a tournament. Each function says what to change, and changes nothing."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from crosstable.errors import RefusedError
from crosstable.players.house import HOUSE_BOTS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.server.hosting.ledger import Ledger
from crosstable.server.tables.house import house_entrant
from crosstable.tournaments.events import Entrant

USUAL_HOUSE_BOTS = ("random", "greedy", "mcts-easy", "mcts", "peddler", "highroller", "traveler")


def make_room(ledger: Ledger, entrants: Sequence[Entrant]) -> list[str]:
    """The house bots that give up their places. Raises RefusedError if the entrants cannot be taken."""
    for entrant in entrants:
        player = ledger.player(entrant.identity)
        if ledger.run and player and (playing := ledger.run.entrants[player]).kind != entrant.kind:
            how = "in person" if playing.kind == "person" else "by a bot"
            message = (
                f"{playing.name}'s entry is played {how} in this run; it can be changed once the run is over."
            )
            raise RefusedError("entry_in_play", message)
    limit = ledger.tournament.settings.max_players
    newcomers = [each for each in entrants if each.identity not in ledger.entries]
    excess = len(ledger.entries) + len(newcomers) - limit
    if excess <= 0 or not newcomers:
        return []
    spare = [entry.identity for entry in ledger.entries.values() if entry.house_bot]
    if excess > len(spare) or newcomers[0].house_bot:
        message = (
            f"{ledger.tournament.name} takes at most {limit} players; the director can raise that limit."
        )
        raise RefusedError("tournament_full", message)
    return spare[-excess:]


def house_bots(ledger: Ledger, players: Sequence[str] | None, wanted: int | None) -> list[Entrant]:
    settings, entered = ledger.tournament.settings, len(ledger.entries)
    known = HOUSE_TRUCKERS if settings.in_heats else HOUSE_BOTS
    named = dict.fromkeys(house_entrant(each, None, known).name for each in players or ())
    if wanted is None:
        size = settings.heat_size if settings.in_heats else 2
        wanted = max(size * settings.min_tables - entered, -entered % size, len(named))
    # Names are never reused within a run, where a removed bot may still be playing.
    taken = {*ledger.entries, *(ledger.live_run.numbers if ledger.live_run else ())}

    def unused(player: str) -> Iterator[Entrant]:
        return (bot for n in count(1) if (bot := house_entrant(player, n, known)).identity not in taken)

    supplies = [unused(player) for player in named or USUAL_HOUSE_BOTS if player in known]
    return [next(supply) for supply in islice(cycle(supplies), wanted)]
