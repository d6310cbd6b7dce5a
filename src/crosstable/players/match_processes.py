"""The bots at one table that run in processes of their own."""

from collections.abc import Sequence
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.players.kinds import Bots
from crosstable.players.limits import Limits
from crosstable.players.loading import is_program
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.starting import launch_bot


class MatchProcesses:
    """The processes of the bots at one local match.

    `seated` has everyone, loaded. The processes that are started here last for one game.
    """

    def __init__(
        self, players: Sequence[Any], bots: Bots, seeds: Sequence[int], limits: Limits, own_folder: bool
    ) -> None:
        trucker = bots.trucker
        self.seated: list[Any] = []
        self._own: list[BotProcess] = []
        try:
            for seat, player in enumerate(players):
                if isinstance(player, str) and is_program(player):
                    player = launch_bot(
                        player,
                        trucker=trucker,
                        seed=seeds[seat],
                        limits=limits,
                        own_folder=own_folder,
                        rivals=players,
                    )
                    self._own.append(player)
                if isinstance(player, BotProcess) and player.trucker != trucker:
                    raise CrosstableError(f"For this game, start {player.name} with trucker={trucker}.")
                self.seated.append(player if isinstance(player, BotProcess) else bots.load(player))
            for process in self._own:
                process.ask_player_name()
                if process.mistake:
                    raise CrosstableError(process.mistake)
        except BaseException:
            self.close(at_once=True)
            raise

    def runs(self, player: object) -> bool:
        return isinstance(player, BotProcess)

    def close(self, *, at_once: bool = False) -> None:
        for process in self._own:
            process.close(at_once=at_once)
