"""Who may enter a tournament. Each function says what to change, and changes nothing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, cycle, islice

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.players.kinds import bots_for
from crosstable.referee.events import distinct_names
from crosstable.server.hosting.state import TournamentState
from crosstable.server.tables.house import house_entrant
from crosstable.tournaments.events import Entrant

USUAL_HOUSE_BOTS = ("random", "greedy", "mcts-easy", "mcts", "peddler", "highroller", "traveler")
STAND_IN = "stand-in"
STAND_IN_BOTS = ("mcts-easy", *USUAL_HOUSE_BOTS)


def make_room(state: TournamentState, entrants: Sequence[Entrant]) -> list[str]:
    """The house bots that give up their places. Raises RefusedError if the entrants cannot be taken."""
    for entrant in entrants:
        player = state.player(entrant.identity)
        if state.run and player and (playing := state.run.entrants[player]).kind != entrant.kind:
            how = "in person" if playing.kind == "person" else "by a bot"
            message = (
                f"{playing.name}'s entry is played {how} in this run; it can be changed once the run is over."
            )
            raise RefusedError("entry_in_play", message)
    limit = state.tournament.settings.max_players
    newcomers = [each for each in entrants if each.identity not in state.entries]
    excess = len(state.entries) + len(newcomers) - limit
    if excess <= 0 or not newcomers:
        return []
    spare = [entry.identity for entry in state.entries.values() if entry.is_house_bot]
    if excess > len(spare) or newcomers[0].house_bot:
        message = f"{state.tournament.name} takes at most {limit} players; the director can raise that limit."
        raise RefusedError("tournament_full", message)
    return spare[-excess:]


def house_menu(games: Collection[BaseGame]) -> dict[str, str]:
    """The house bots that can play all these games, each with its description."""
    kinds = [bots_for(game) for game in games]
    return {
        name: each.describe(name)
        for each in kinds[:1]
        for name in each.house
        if all(name in other.house for other in kinds)
    }


def require_able_house_bots(entries: Iterable[Entrant], games: Collection[BaseGame]) -> None:
    """The games may have been changed since the bots were entered. Raises RefusedError."""
    for player in {entry.house_bot for entry in entries if entry.is_house_bot}:
        for game in games:
            if player not in bots_for(game).house:
                message = (
                    f"The house bot {player} cannot play {game.title}; remove the house bots, and add others."
                )
                raise RefusedError("unknown_player", message)


def stand_ins(number: int, game: BaseGame | None = None) -> list[Entrant]:
    """House bots that fill the seats of a heat, and are not in its run. Only with a `game` can they play."""
    player = next((name for name in STAND_IN_BOTS if game and name in bots_for(game).house), None)
    names = distinct_names([STAND_IN] * number)
    return [Entrant(f"house:{name}", name, "house", player) for name in names]


def house_bots(state: TournamentState, players: Sequence[str] | None, wanted: int | None) -> list[Entrant]:
    settings, entered = state.tournament.settings, len(state.entries)
    if not (known := house_menu(state.offered_games)):
        raise RefusedError(
            "unknown_game",
            "This tournament's games are no longer on this server, so no house bot can play them.",
        )
    named = dict.fromkeys(house_entrant(each, None, known).name for each in players or ())
    if wanted is None:
        size = settings.heat_size if settings.in_heats else 2
        wanted = max(size * settings.min_tables - entered, -entered % size, len(named))
    # Names are never reused within a run, where a removed bot may still be playing.
    taken = {*state.entries, *(state.live_run.numbers if state.live_run else ())}

    def unused(player: str) -> Iterator[Entrant]:
        return (bot for n in count(1) if (bot := house_entrant(player, n, known)).identity not in taken)

    supplies = [unused(player) for player in named or USUAL_HOUSE_BOTS if player in known]
    return [next(supply) for supply in islice(cycle(supplies), wanted)]
