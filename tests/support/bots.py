"""A bot whose answers a test can hold back, and `submit_player` on a thread."""

from concurrent.futures import Future
from threading import Event, Thread

from crosstable import Player, submit_player
from crosstable.players.house import HOUSE_BOTS
from tests.support.servers import PATIENCE, eventually


class Lowest(Player):
    """Takes the lowest move, once it `may_answer`."""

    def __init__(self, name="Lowest", *, ponders=False):
        super().__init__(name)
        self.said, self.asked, self.may_answer = [], [], Event()
        if not ponders:
            self.may_answer.set()

    def ask_move(self, state, legal_moves):
        self.asked.append(state)
        self.may_answer.wait(PATIENCE)
        return legal_moves[0]

    def say(self, message, *args):
        self.said.append((message % args).splitlines()[0])


class Submitted(Future):
    """`submit_player` on a thread."""

    def __init__(self, player, server, **options):
        super().__init__()
        self.reports = []
        options |= {"report": self.reports.append}
        Thread(target=self._run, args=(player, server.url), kwargs=options, daemon=True).start()

    def reporting(self, words):
        eventually(lambda: any(words in report for report in self.reports))
        return self

    def _run(self, *arguments, **options):
        try:
            self.set_result(submit_player(*arguments, **options))
        except Exception as error:
            self.set_exception(error)


def unhurried(name):
    """A house bot whose results a busy computer cannot change."""
    bot = HOUSE_BOTS[name]()
    bot.search_seconds = bot.solving_seconds = 600
    return bot
