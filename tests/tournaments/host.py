"""Hosts a run as a server would, with real matches and no network."""

import json

from crosstable.games.board_rules import BoardRules
from crosstable.games.registry import load_game
from crosstable.games.rules import Fault
from crosstable.games.turns import MoveRequest
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.tournaments import decisions
from crosstable.tournaments.events import Begun, Entrant
from crosstable.tournaments.export import export
from crosstable.tournaments.settings import Settings
from crosstable.tournaments.swiss import SwissRun


def entrant(number, kind="bot"):
    return Entrant(f"user-{number}", f"Player {number}", kind)


def entrants(count):
    return [entrant(number) for number in range(1, count + 1)]


class Host:
    def __init__(self, entries, seed=1, **settings):
        settings = Settings(**settings)
        self.games = {name: load_game(name) for name in settings.variations}
        present = [each.identity for each in entries]
        drawn = decisions.draw(settings, list(self.games.values()), entries, present, seed, "2026-10-05")
        self.run, self.log = SwissRun(drawn), [drawn]

    def post(self, *events):
        for event in events:
            self.log.append(event)
            self.run.apply(event)

    def pair(self):
        event = self.run.next_round(self.run.find_tables(), self.games)
        self.post(event, *[Begun()] * (self.run.status == "drawn"))
        return event

    @property
    def tables(self):
        return self.run.rounds[-1].tables

    def play(self, table, loser=None, reason="resigned", moves=2, absent=()):
        """The next game: after some moves `loser` loses for `reason`. With no loser, a drawn classic game."""
        seated, game = table.seated(len(table.games) + 1), self.games[table.draw.variation]
        opening = table.draw.opening
        match = Match(BoardRules(game), Started(game.spec, (Seat("a"), Seat("b")), opening=len(opening)))
        script = list("402635718") if loser is None and reason != "cancelled" else [*opening, *[None] * moves]
        for move in script:
            if not match.outcome:
                match.submit(
                    match.awaited, match.turn, MoveRequest(move or str(match.state.legal_moves[0])), 0
                )
        if reason == "cancelled":
            match.cancel(0)
        elif not match.outcome:
            match.fault(seated.index(loser), Fault(reason), 0)
        absent_seats = [seated.index(player) for player in absent]
        self.post(*self.run.game_ended(table, Record(match.log), absent_seats))

    def finish_round(self):
        """The higher number loses every game."""
        for table in self.tables:
            while table.number in self.run.rounds[-1].unfinished:
                self.play(table, max(table.seated(1)))

    def export(self):
        return json.loads(json.dumps(export("friday", "Friday", 1, self.run)))
