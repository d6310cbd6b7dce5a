"""Any board game as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from collections.abc import Iterable
from itertools import permutations
from os import PathLike
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstable.errors import CrosstableError
from crosstable.extras import advice
from crosstable.games.board import BLOCKED, EMPTY
from crosstable.games.description import has_own_marks
from crosstable.games.game import Game
from crosstable.games.grid.engine import DeclaredGame
from crosstable.games.moves import Move, read_move, split_move
from crosstable.games.outcome import Outcome
from crosstable.games.position import MARKS
from crosstable.games.registry import load_game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(f"crosstable.pettingzoo {advice('pettingzoo')}") from error

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ["ansi", "human"]
_FEATURES = ("other symbol", "recency", "second player", "to move", "moves left", "lead")
_TRIAL_MOVES = 3000


def env(
    game: "Game | str | PathLike[str]", *, render_mode: str | None = None, moves: Iterable[Move] | None = None
) -> Any:
    """The environment of a game, given as to `load_game`.

    Action `n` plays `env.moves[n]`, and `env.planes` names the observation's last axis. `moves` is needed
    only by a coded variation with a kind of move so rare that random games do not show it.
    """
    return OrderEnforcingWrapper(_BoardEnv(load_game(game), render_mode, moves))


class _BoardEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, render_mode: str | None, moves: Iterable[Move] | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise CrosstableError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.metadata = {"name": game.name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.game, self.render_mode, self.position = game, render_mode, game.start()
        found, symbols = _vocabulary(game)
        self.moves = found if moves is None else _checked(moves)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        own_marks = has_own_marks(game)
        self._symbols = (symbols, MARKS[::-1] + symbols[2:] if own_marks else symbols)
        self.planes = (*(("own", "opponent") if own_marks else MARKS), *symbols[2:], *_FEATURES)
        self._shape = (game.board.layers * game.board.rows, game.board.columns, len(self.planes))
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self._shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so the seed changes nothing."""
        self.position = self.game.start()
        self._ages = np.full(len(self.position.cells), np.inf)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[self.position.to_move]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(_AGENTS, 0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(_AGENTS, False) for _ in range(2))
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in _AGENTS}

    def step(self, action: object) -> None:
        """As under the referee, an illegal move loses."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = action[()] if isinstance(action, np.ndarray) else action
        if not isinstance(number, int | np.integer) or not 0 <= number < len(self.moves):
            raise CrosstableError(f"An action is a number from 0 to {len(self.moves) - 1}, not {action!r}.")
        before, move = self.position, self.moves[number]
        if move in before.legal_moves:
            self.position = before.play(move)
        else:
            forfeit = Outcome(1 - before.to_move, "illegal_move")
            self.position = before.replace(outcome=forfeit, legal_moves=())
        self._ages += 1
        self._ages[[old != new for old, new in zip(before.cells, self.position.cells, strict=True)]] = 1
        self.agent_selection = _AGENTS[self.position.to_move]
        if outcome := self.position.outcome:
            for agent, score in zip(_AGENTS, outcome.scores, strict=True):
                self.rewards[agent], self.terminations[agent] = round(2 * score - 1), True
                self.infos[agent] = {"reason": outcome.reason}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat, position = _AGENTS.index(agent), self.position
        to_move = seat == position.to_move and position.outcome is None
        symbols, scores = self._symbols[seat], position.scores()
        lead = scores[seat] - scores[1 - seat] if len(scores) == 2 else 0
        planes = np.zeros((len(position.cells), len(self.planes)), np.float32)
        columns = [symbols.index(symbol) if symbol in symbols else len(symbols) for symbol in position.cells]
        planes[range(len(columns)), columns] = 1
        planes[:, len(symbols) + 1] = 1 / self._ages
        moves_left = 1 if position.moves_left is None else position.moves_left / (self.game.max_moves or 1)
        planes[:, len(symbols) + 2 :] = (seat, to_move, min(moves_left, 1), (1 + lead / (1 + abs(lead))) / 2)
        mask = np.zeros(len(self.moves), np.int8)
        try:
            mask[[self._actions[move] for move in position.legal_moves if to_move]] = 1
        except KeyError as error:
            raise CrosstableError(
                f"The move {error} has no action; list all of the game's moves, as env(game, moves=...)."
            ) from None
        return {"observation": planes.reshape(self._shape), "action_mask": mask}

    def render(self) -> str | None:
        drawn = self.game.board.draw(self.position.cells)
        if self.render_mode == "human":
            print(f"{drawn}\n")
        return drawn if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def _checked(moves: Iterable[Move]) -> tuple[Move, ...]:
    read = {move: read_move(move) for move in moves}
    if unreadable := [move for move, listed in read.items() if listed is None]:
        raise CrosstableError(f'{unreadable[0]!r} is not a move; a move looks like 4, "4:X" or "3>4".')
    return tuple(dict.fromkeys(move for move in read.values() if move is not None))


def _vocabulary(game: Game) -> tuple[tuple[Move, ...], str]:
    """Every move of the kinds that the game has, and its symbols."""
    seen, symbols = _sample(game)
    cells = game.board.cells
    picks = range(len(game.board.column_cells)) if game.drops else cells
    moves: list[Move] = [*picks] if any(isinstance(move, int) for move in seen) else []
    keys = sorted({key.upper() for _, _, key in map(split_move, seen) if key})
    moves += [f"{pick}:{key}" for pick in picks for key in keys]
    if isinstance(game, DeclaredGame):
        if game.definition.then == "slide":
            moves += [f"{cell}>{target}" for cell in cells for target in game.slide_targets[cell]]
    elif any(">" in str(move) for move in seen):
        moves += [f"{cell}>{target}" for cell, target in permutations(cells, 2)]
    moves += sorted(seen.difference(moves), key=str)  # A coded pass, say, numbered beyond the board.
    known = MARKS + EMPTY + BLOCKED
    return tuple(moves), known + "".join(sorted(symbols.difference(known)))


def _sample(game: Game) -> tuple[set[Move], set[str]]:
    """The moves and symbols of seeded random games. A declared game shows its kinds at the start."""
    position, random = game.start(), Random(0)
    moves, symbols = set(position.legal_moves), set(position.cells)
    for _ in range(0 if isinstance(game, DeclaredGame) else _TRIAL_MOVES):
        position = game.start() if position.outcome else position
        position = position.play(position.legal_moves[int(random.random() * len(position.legal_moves))])
        moves.update(position.legal_moves)
        symbols.update(position.cells)
    return moves, symbols
