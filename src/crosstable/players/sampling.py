"""Drawing states that agree with all that one seat has seen of a `State` game.

While the possible states are few, all are listed with their probabilities. Beyond that, one possible history
is kept. A local search repairs it when an event contradicts it, and Metropolis-Hastings steps vary it.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate, zip_longest
from math import exp, prod
from random import Random
from typing import Any, NamedTuple

from crosstable.errors import CrosstableError
from crosstable.games.moves import Move, as_listed
from crosstable.games.rules import Event
from crosstable.games.state.events import Drawn, Moved, Revealed
from crosstable.games.state.game import StateGame
from crosstable.games.state.state import CHANCE, State, legal_moves_of, plain, settled

_MOST_TURNS = 5
# Of a turn's time.
_SHARE_TO_VARY = 0.13
_STEPS_A_SAMPLE = 6
_STEPS_AFTER_REPAIR = 40
_RECENT = 16
_ILLEGAL = 1e9

# By a move's index in a history: the move to make there instead, or None to draw it again.
Changes = Mapping[int, Move | None]


class _Observation(NamedTuple):
    """What the seat learnt of one move. Only the last of several moves made at once has a view."""

    mover: Any
    move: str | None
    view: dict[str, Any] | None
    legal_moves: tuple[str, ...]


class _Link(NamedTuple):
    """One move of a history. `total` is the weight of all the moves that would have looked the same."""

    move: Move
    weight: float
    total: float
    state: State


class Sampler:
    """A source of states that agree with what one seat has been told, and with nothing else.

    They are as likely as chance's weights make them. A player's move is evidence only that it was legal, and
    of its moves that would have looked the same, each is equally likely.

    A sample gets `seconds_a_turn` of CPU time for each of the seat's last few turns without one.
    """

    def __init__(
        self, game: StateGame, seats: int, seat: int, seconds_a_turn: float = 0.75, max_listed: int = 2000
    ) -> None:
        self._game, self._seats, self._seat = game, seats, seat
        self._seconds_a_turn, self._max_listed = seconds_a_turn, max_listed
        # The latest state that was certain, and what has been seen since.
        self._root = game.start(seats)
        self._seen: list[_Observation] = []
        # Every possible state after so many of those observations; None once there were too many.
        self._listed: dict[State, float] | None = {self._root: 1.0}
        self._listed_after = 0
        self._cumulative = [self._root], [1.0]
        # A history that explains the first observations, and the indices of its moves that are guesses.
        self._history: list[_Link] = []
        self._guesses: list[int] = []
        self._turns = 0

    def tell(self, event: Event) -> None:
        """Take in the seat's next event, as `Match.seen_by` gives it. The work waits for `sample`."""
        self._turns += bool(getattr(event, "legal_moves", ()))
        if isinstance(event, Revealed):
            self._seen += [
                _Observation(*pair, None, ()) for pair in zip(event.seats, event.moves, strict=True)
            ]
            self._seen[-1] = self._seen[-1]._replace(view=event.state, legal_moves=event.legal_moves)
        elif isinstance(event, Moved | Drawn):
            mover = event.seat if isinstance(event, Moved) else CHANCE
            self._seen.append(_Observation(mover, event.move, event.state, event.legal_moves))

    def sample(self, random: Random) -> State:
        """A state, with none of this turn's sealed moves made. Raises CrosstableError if none is found."""
        began, seconds = time.thread_time(), self._seconds_a_turn * min(max(1, self._turns), _MOST_TURNS)
        self._turns = 0
        while self._listed is not None and self._listed_after < len(self._seen):
            self._list_next(self._listed, began + seconds / 2)
        if self._listed is not None:
            states, weights = self._cumulative
            return random.choices(states, cum_weights=weights)[0]
        steps = _STEPS_A_SAMPLE
        while len(self._history) < len(self._seen):
            if not self._extend(random, began + seconds):
                self._repair(random, began + seconds)
                steps = _STEPS_AFTER_REPAIR
        offered = self._history[-1].state.resampled(self._seat, random)
        if offered is not None and self._fits(offered := settled(offered), self._seen[-1]):
            return offered
        deadline = time.thread_time() + _SHARE_TO_VARY * self._seconds_a_turn
        for _ in range(steps):
            if self._guesses and time.thread_time() < deadline:
                self._metropolis_step(random)
        return self._history[-1].state

    # What an observation allows

    def _alike(self, state: State, seen: _Observation) -> dict[Move, float]:
        """The moves that would have looked like the observed one, with their weights."""
        if state.outcome or state.mover != seen.mover:
            return {}
        moves = list(state.legal_moves)
        if seen.mover == self._seat or not self._game.hides:
            moves = [move for move in moves if str(move) == seen.move]
        else:
            is_sealed = isinstance(state.to_move, tuple)
            learn = (state.replace(to_move=seen.mover, sealed=()) if is_sealed else state).move_seen_by
            moves = [move for move in moves if _written(learn(self._seat, move)) == seen.move]
        if seen.mover != CHANCE:
            return dict.fromkeys(moves, 1 / max(1, len(moves)))
        probabilities = state.probabilities
        return {move: probabilities[move] for move in moves}

    def _shown(self, state: State) -> list[Any]:
        """The view and the legal moves that the seat would be told in this state."""
        seat, own = self._seat, tuple[Move, ...]()
        if not state.outcome and seat in (
            state.to_move if type(state.to_move) is tuple else (state.to_move,)
        ):
            own = state.legal_moves if seat == state.mover else legal_moves_of(state, seat)
        view = state.seen_by(seat).replace(to_move=state.to_move, outcome=state.outcome)
        return [plain(view), list(map(str, own))]

    def _fits(self, state: State, seen: _Observation) -> bool:
        return seen.view is None or self._shown(state) == [seen.view, list(seen.legal_moves)]

    # While the possible states are few

    def _list_next(self, listed: dict[State, float], deadline: float) -> None:
        seen, self._listed = self._seen[self._listed_after], None
        steps: list[tuple[State, Move, float]] = []
        for state, weight in listed.items():
            steps += [(state, move, weight * share) for move, share in self._alike(state, seen).items()]
            if len(steps) > self._max_listed or time.thread_time() > deadline:
                return
        following: dict[State, float] = defaultdict(float)
        for state, move, weight in steps:
            if self._fits(after := state.play(move), seen):
                following[after] += weight
            if time.thread_time() > deadline:
                return
        if not (total := sum(following.values())):
            return
        self._listed = {state: weight / total for state, weight in following.items()}
        self._cumulative = list(following), list(accumulate(following.values()))
        self._listed_after += 1
        if len(following) == 1:
            (self._root,), self._seen, self._listed_after = following, self._seen[self._listed_after :], 0

    # Once they are many

    def _before(self, history: list[_Link], index: int) -> State:
        return history[index - 1].state if index else self._root

    def _link(self, state: State, seen: _Observation, move: Move | None, random: Random) -> _Link | None:
        """That move, or one drawn for None, if it would have looked right. Its view is not yet checked."""
        alike = self._alike(state, seen)
        if move is None and alike:
            move = random.choices(list(alike), list(alike.values()))[0]
        if move is None or move not in alike:
            return None
        return _Link(move, alike[move], sum(alike.values()), state.play(move))

    def _extend(self, random: Random, deadline: float) -> bool:
        """Explain the next observation by a move after the history as it is, if there is one."""
        index = len(self._history)
        state, seen = self._before(self._history, index), self._seen[index]
        alike = self._alike(state, seen)
        for move in sorted(alike, key=lambda move: random.expovariate(alike[move])):  # A weighted shuffle.
            if time.thread_time() > deadline:
                break
            if self._fits(after := state.play(move), seen):
                self._append(_Link(move, alike[move], sum(alike.values()), after))
                return True
        return False

    def _append(self, link: _Link) -> None:
        index = len(self._history)
        if link.weight < link.total or str(link.move) != self._seen[index].move:
            self._guesses.append(index)
        self._history.append(link)

    def _replayed(self, changes: Changes, random: Random) -> list[_Link] | None:
        """The history with those changes, if it still agrees with what was seen."""
        old, last = self._history, max(changes, default=-1)
        new = old[: min(changes, default=len(old))]
        for index in range(len(new), len(old)):
            state, seen = self._before(new, index), self._seen[index]
            if index > last and state == self._before(old, index):
                return new + old[index:]
            link = self._link(state, seen, changes.get(index, old[index].move), random)
            if link is None or not self._fits(link.state, seen):
                return None
            new.append(link)
        return new

    def _proposal(self, guesses: list[int], one: int, other: int, random: Random) -> Changes:
        """Draws one guess again, or two, or many; or trades between two, as a deck or a known sum needs."""
        first, second = self._history[one].move, self._history[other].move
        proposals: list[Changes] = [
            {one: None},
            {one: None, other: None},
            {one: second, other: first},
            dict.fromkeys(index for index in guesses if index >= one),
            dict.fromkeys(guesses),
            {one: first},
        ]
        if isinstance(first, int) and isinstance(second, int):
            shift = random.choice((-2, -1, 1, 2))
            proposals[-1] = {one: first + shift, other: second - shift}
        return random.choices(proposals, (3, 2, 2, 1, 1, 3))[0]

    def _metropolis_step(self, random: Random) -> None:
        """One Metropolis-Hastings step. For a move that is drawn again, its own weight cancels out."""
        # The last 16, 32, 64 or more: in a game of many rounds, the old ones seldom matter.
        doublings = ((len(self._guesses) - 1) // _RECENT).bit_length()
        guesses = self._guesses[-(_RECENT << random.randint(0, random.randint(0, doublings))) :]
        at = random.randrange(len(guesses))
        other = guesses[at - 1] if random.random() < 0.6 else random.choice(guesses)  # Often of one hand.
        changes = self._proposal(guesses, guesses[at], other, random)
        if history := self._replayed(changes, random):
            first = min(changes)
            pairs = enumerate(zip(history[first:], self._history[first:], strict=True), first)
            ratios = (
                new.total / old.total if changes.get(index, 0) is None else new.weight / old.weight
                for index, (new, old) in pairs
            )
            if random.random() < prod(ratios):
                self._history = history

    def _repair(self, random: Random, deadline: float) -> None:
        """Change guesses until the next observation fits, keeping mostly the changes that bring it nearer."""
        seen = self._seen[len(self._history)]
        nearest, hints = 2 * _ILLEGAL, list[Move]()
        latest: Move | None = None  # The observed move is a guess too.
        # How likely each guess is to be at fault: more if it is recent, or has made a difference before.
        recency = {index: min(1, _RECENT / age) ** 3 for age, index in enumerate(self._guesses[::-1], 1)}
        blame = dict(recency)
        while time.thread_time() < deadline:
            changes = self._repair_proposal(blame, hints, random) if blame else {}
            end, link = self._play_through(changes, random), None
            if end and latest is not None and random.random() < 0.7:
                link = self._link(end, seen, latest, random)
            if end and not link:
                link = self._link(end, seen, None, random)
            found = [(_ILLEGAL, seen.move)]
            if link:
                wanted = [seen.view, list(seen.legal_moves)]
                found = [] if seen.view is None else list(_differences(self._shown(link.state), wanted))
            distance = sum(size for size, _ in found)
            if len(changes) == 1 and (index := min(changes)) in blame:
                blame[index] = (
                    1 if end and distance != nearest else max(blame[index] / 2, recency[index] / 10)
                )
            keep = distance < nearest or random.random() < exp(nearest - distance) / 6
            if end and keep and (history := self._replayed(changes, random)) is not None:
                self._history, nearest, latest = history, distance, link.move if link else None
                hints = [as_listed(str(value)) for _, value in found if value is not None]
                if link and not found:
                    return self._append(link)
        raise CrosstableError(
            f"No state of {self._game.name} was found in time that agrees with all that this seat has seen."
        )

    def _repair_proposal(
        self, blame: dict[int, float], hints: list[Move], random: Random
    ) -> dict[int, Move | None]:
        """Changes to try. A hint is a value that has come to light, and another guess may hold it now."""
        one, other = random.choices(list(blame), list(blame.values()), k=2)
        if (lot := random.random()) < 0.25:
            return dict(self._proposal(self._guesses[-_RECENT:], one, other, random))
        if lot < 0.6 or not hints:
            return {one: None}
        hint = random.choice(hints)
        holders = [index for index in blame if self._history[index].move == hint]
        if len(holders) == 1 and random.random() < 0.5:
            return {holders[0]: self._history[one].move, one: hint}
        return {one: hint}

    def _play_through(self, changes: dict[int, Move | None], random: Random) -> State | None:
        """Where the changes lead, quickly, as no view is checked. Adds the moves that it draws to them."""
        first = min(changes, default=len(self._history))
        state = self._before(self._history, first)
        for index, old in enumerate(self._history[first:], first):
            if (move := changes.get(index, old.move)) is not None and move in state.legal_moves:
                state = state.play(move)
            elif link := self._link(state, self._seen[index], None, random):
                changes[index], state = link.move, link.state
            else:
                return None
            if state == old.state and index >= max(changes):
                return self._history[-1].state
        return state


def _written(move: Move | None) -> str | None:
    return None if move is None else str(move)


def _differences(have: Any, wanted: Any) -> Iterator[tuple[float, Any]]:
    """For each way in which two pieces of plain data differ: by how much, and the value that is wanted."""
    if have == wanted:
        return
    if isinstance(have, dict) and isinstance(wanted, dict):
        for name, value in wanted.items():
            yield from _differences(have.get(name), value)
    elif isinstance(have, str) and isinstance(wanted, str) and len(have) == len(wanted) > 1:
        yield from _differences(list(have), list(wanted))
        yield 0, wanted
    elif isinstance(have, list) and isinstance(wanted, list):
        for pair in zip_longest(have, wanted):
            yield from _differences(*pair)
        if not any(isinstance(each, list | dict) for each in (*have, *wanted)):
            # In a sorted hand, one wrong card moves the others. So what is missing counts for more.
            missing = Counter(wanted) - Counter(have)
            yield from ((4 * len(wanted) * count, value) for value, count in missing.items())
    elif isinstance(have, int | float) and isinstance(wanted, int | float):
        yield 2 + min(abs(have - wanted), 50), wanted
    else:
        yield 3, None if isinstance(wanted, list | dict) else wanted
