"""Bots spread over a hall's nodes, which stop in mid-game until a test has done its worst."""

from itertools import cycle
from threading import Event

from crosstable import Player
from crosstable.referee.record import Record
from crosstable.tournaments.document import read_export
from crosstable.truckin import Trucker
from tests.faults.games import UNHURRIED
from tests.support.bots import Submitted
from tests.support.servers import PATIENCE, eventually, new_token
from tests.support.sockets import begin


class Halting:
    """Goes on past its second turn only once `go` is set."""

    def __init__(self, name, go):
        super().__init__(name)
        self.go, self.turns, self.errors = go, 0, []

    def halt(self):
        self.turns += 1
        if self.turns > 2:
            self.go.wait(3 * PATIENCE)


class HaltingPlayer(Halting, Player):
    def ask_move(self, state, legal_moves):
        self.halt()
        return self.random.choice(legal_moves)

    def say(self, *_):
        pass

    def tell_game_error(self, message, *arguments):
        self.errors.append(message % arguments)


class HaltingTrucker(Halting, Trucker):
    def take_turn(self):
        self.halt()
        self.move(by=1)


class Swiss:
    """It returns with every table of round 1 in mid-game."""

    def __init__(self, cluster, name, players=6, **settings):
        self.cluster, self.name, self.go = cluster, name, Event()
        first = cluster.nodes[0]
        first.create(name, **{"preset": "club", "min_tables": 1, "rounds": 3, **UNHURRIED, **settings})
        self.bots = [HaltingPlayer(f"{name} {number}", self.go) for number in range(players)]
        self.visits = [
            Submitted(bot, balancer, token=new_token(first.register(bot.name)), tournament=name, runs=1)
            for bot, balancer in zip(self.bots, cycle(cluster.balancers))
        ]
        for visit in self.visits:
            visit.reporting("You are entered.")
        begin(first, name)
        eventually(lambda: sum(bot.turns for bot in self.bots) == 5 * players // 2)
        self.acknowledged = self.stored_events()

    @property
    def owner(self):
        return self.cluster.owner(f"tournament/{self.name}")

    def stored_events(self):
        return self.cluster.sql(
            "SELECT match_id, n, body FROM match_events WHERE match_id LIKE %s ORDER BY 1, 2",
            f"{self.name}.%",
        )

    def finish(self, node):
        """Plays the run out, and checks that it is as if nothing had happened."""
        self.go.set()
        records = [record for visit in self.visits for record in visit.result(PATIENCE)]
        results = node.results(self.name)
        assert (results["status"], len(results["rounds"])) == ("finished", 3)
        assert [each.figures() for each in read_export(results).standings] == results["standings"]
        games = [
            game["id"] for each in results["rounds"] for table in each["games"] for game in table["matches"]
        ]
        stored = [Record.from_events(node.events(game)) for game in games]
        for record in stored:
            record.verify()
        assert {record.outcome.reason for record in stored} <= {"line", "full_board"}
        assert sorted(each.to_json() for each in records) == sorted(2 * [each.to_json() for each in stored])
        assert [error for bot in self.bots for error in bot.errors] == []
        events = self.stored_events()
        assert [each for each in self.acknowledged if each not in events] == []
