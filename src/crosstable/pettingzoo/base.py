"""What the environments of every kind of game share."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.moves import Move
from crosstable.games.outcome import Outcome, shares

# So many positions of random games show which moves and symbols a game has.
SAMPLED_POSITIONS = 3000
_RENDER_MODES = ["ansi", "human"]


class GameEnv(AECEnv):  # type: ignore[misc]
    """A game behind PettingZoo's AEC interface. Each kind adds `reset`, `observe`, `_play` and `_draw`."""

    def __init__(
        self, game: BaseGame, render_mode: str | None, moves: Sequence[Move], observation: Any
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise CrosstableError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.metadata = {"name": game.name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.game: Any = game
        self.render_mode, self.moves = render_mode, tuple(moves)
        self._actions = {move: action for action, move in enumerate(moves)}
        self.possible_agents = agents = [f"player_{seat}" for seat in range(game.seats[0])]
        self.action_spaces = {agent: spaces.Discrete(len(moves)) for agent in agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*observation, np.float32),
                action_mask=spaces.Box(0, 1, (len(moves),), np.int8),
            )
            for agent in agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def step(self, action: object) -> None:
        """As under the referee, an illegal move loses."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = action[()] if isinstance(action, np.ndarray) else action
        if not isinstance(number, int | np.integer) or not 0 <= number < len(self.moves):
            raise CrosstableError(f"An action is a number from 0 to {len(self.moves) - 1}, not {action!r}.")
        self._play(self.moves[number])
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(f"{self._draw()}\n")
        return self._draw() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _play(self, move: Move) -> None:
        raise NotImplementedError

    def _draw(self) -> str:
        raise NotImplementedError

    def _seat_agents(self) -> None:
        self.agents = agents = list(self.possible_agents)
        self.rewards: dict[str, float] = dict.fromkeys(agents, 0)
        self._cumulative_rewards = dict.fromkeys(agents, 0)
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in agents}

    def _go_on(self, mover: int, outcome: Outcome | None) -> None:
        """Rewards run from 1 for first place to -1 for last. Who plays alone gets the score."""
        self.agent_selection = self.possible_agents[mover]
        if outcome:
            placed = [2 * share - 1 for share in shares(outcome.places)]
            for agent, reward in zip(self.agents, placed if placed[1:] else outcome.scores, strict=True):
                self.rewards[agent] = int(reward) if reward.is_integer() else reward
                self.terminations[agent], self.infos[agent] = True, {"reason": outcome.reason}
            self._accumulate_rewards()

    def _mask(self, legal_moves: Iterable[Move]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        try:
            mask[[self._actions[move] for move in legal_moves]] = 1
        except KeyError as error:
            raise CrosstableError(
                f"The move {error} has no action; list all of the game's moves, as env(game, moves=...)."
            ) from None
        return mask
