"""Any of OpenSpiel's games as a `State` game. It needs the extra `openspiel`."""

import re
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, Self

from crosstable.errors import VariationError
from crosstable.extras import advice
from crosstable.games.child_trial import try_in_child
from crosstable.games.outcome import Outcome
from crosstable.games.spec import GameSpec
from crosstable.games.state import picture
from crosstable.games.state.game import MAX_MOVES, StateGame
from crosstable.games.state.state import CHANCE, State
from crosstable.games.trial import tried
from crosstable.text import suggestion

try:
    import pyspiel
except ImportError:
    raise VariationError(f"A game of OpenSpiel's {advice('openspiel')}") from None

_Type = pyspiel.GameType
_CHANCE = int(pyspiel.PlayerId.CHANCE)


class OpenState(State):
    """A state of a game with nothing hidden. `text` is OpenSpiel's drawing of it."""

    text: str = ""
    move_labels: tuple[str | None, ...] = ()
    _movers: tuple[Any, ...] = ()  # Who made those moves.
    _history: tuple[Any, ...] = ()
    _theirs: Any = field(default=None, compare=False)

    def begin(self) -> Self:
        return self._holding(vars(self.game)["theirs"].new_initial_state(), ())

    def moves(self, seat: int) -> list[int]:
        return list(self._theirs.legal_actions(seat))

    def chances(self) -> dict[int, float]:
        return dict(self._theirs.chance_outcomes())

    def after(self, move: Any) -> Self:
        theirs = self._theirs.clone()
        made = dict(zip(self.to_move, move, strict=True)) if isinstance(move, tuple) else {self.to_move: move}
        labels = tuple(
            " ".join(theirs.action_to_string(_CHANCE if who == CHANCE else who, action).split())
            for who, action in made.items()
        )
        if isinstance(move, tuple):
            theirs.apply_actions([made.get(seat, pyspiel.INVALID_ACTION) for seat in range(self.seats)])
        else:
            theirs.apply_action(move)
        return self._holding(theirs, (*self._history, move)).replace(move_labels=labels, _movers=tuple(made))

    def judge(self) -> Outcome | None:
        return Outcome.from_scores(self._theirs.returns()) if self._theirs.is_terminal() else None

    def scores(self) -> list[float]:
        return [round(score, 2) for score in self.outcome.scores] if self.outcome else []

    def picture(self, seat: int | None) -> list[picture.Part]:
        labels = {
            move: self._theirs.action_to_string(seat, move) for move in self.legal_moves if seat is not None
        }
        return [picture.text(self.text.rstrip()), picture.buttons(labels)]

    def _holding(self, theirs: Any, history: tuple[Any, ...]) -> Self:
        to_move: Any = CHANCE if theirs.is_chance_node() else theirs.current_player()
        if theirs.is_simultaneous_node():
            to_move = tuple(seat for seat in range(self.seats) if theirs.legal_actions(seat))
        return self.replace(to_move=to_move, text=str(theirs), _history=history, _theirs=theirs)


class HiddenState(OpenState):
    """A state of a game with secrets. A seat's `text` is its information state, or else its observation."""

    def seen_by(self, seat: int | None) -> Self:
        if seat is None:
            text = self.text if self.outcome else "Only the players see this game until it is over."
        elif vars(self.game)["theirs"].get_type().provides_information_state_string:
            text = self._theirs.information_state_string(seat)
        else:
            text = self._theirs.observation_string(seat)
        own = zip(self._movers, self.move_labels, strict=True)
        labels = tuple(label if who == seat else None for who, label in own)
        return self.replace(text=text, move_labels=labels, _history=())

    def move_seen_by(self, seat: int | None, move: Any) -> None:
        """OpenSpiel does not say. Whatever a seat learns is in its next text."""
        return


class OpenSpielGame(StateGame):
    """One of OpenSpiel's games, by such a name as `liars_dice(numdice=2)`. Raises VariationError."""

    def __init__(self, named: str) -> None:
        named = re.sub(r"\s*([(,=)])\s*", r"\1", named.strip()).removesuffix("()")
        self.theirs = theirs = _load(named)
        facts, self._named = theirs.get_type(), named
        short, _, parameters = named.partition("(")
        # Its name must suit an address, and tell it from the same game with other parameters.
        digest = f"-{sha256(named.encode()).hexdigest()[:4]}" if parameters else ""
        super().__init__(
            f"openspiel-{short.replace('_', '-')[:25].strip('-')}{digest}",
            HiddenState if facts.information == _Type.Information.IMPERFECT_INFORMATION else OpenState,
            title=facts.long_name,
            rules=f"The rules are those of OpenSpiel's {theirs}.",
            seats=theirs.num_players(),
            max_moves=MAX_MOVES,
        )

    @cached_property
    def spec(self) -> GameSpec:
        return GameSpec(self.name, definition={"settings": {}, "openspiel": self._named})

    def configured(self, changes: Mapping[str, Any]) -> Any:
        """Its settings are OpenSpiel's parameters."""
        parameters = {name: value for name, value in changes.items() if name != "seats"}
        if not parameters:
            return super().configured(changes)
        named = pyspiel.game_parameters_to_string(
            pyspiel.game_parameters_from_string(self._named) | parameters
        )
        return open_safely(named).configured({name: changes[name] for name in changes.keys() & {"seats"}})


@lru_cache(maxsize=64)
def open_safely(named: str) -> OpenSpielGame:
    """The game, once it has passed its trial in another process. Raises VariationError."""
    try:
        try_in_child(_tried, named)
    except VariationError as error:
        raise VariationError(f"openspiel:{named[:80]}: {error}") from None
    return OpenSpielGame(named)


def _tried(named: str) -> None:
    tried(OpenSpielGame(named))


def _load(named: str) -> Any:
    short = named.partition("(")[0]
    if short not in pyspiel.registered_names():
        hint = suggestion(short[:40], pyspiel.registered_names())
        raise VariationError(f"OpenSpiel has no game called {short[:40]!r}; {hint}")
    # The name may come from someone else's record, and a record must be enough to judge its game by.
    if re.search(r"(file|filename|path|root)\s*=", named):
        raise VariationError("A parameter cannot name a file.")
    try:
        game = pyspiel.load_game(named)
    except (pyspiel.SpielError, IndexError, ValueError) as error:
        cause = " ".join(re.sub(r"^/\S+ ", "", str(error)).split())[:300].rstrip(".")
        raise VariationError(f"OpenSpiel cannot load it with these parameters: {cause}.") from None
    if game.get_type().dynamics == _Type.Dynamics.MEAN_FIELD:
        raise VariationError("It is a mean-field game, played by a crowd and not by seats.")
    if game.get_type().chance_mode == _Type.ChanceMode.SAMPLED_STOCHASTIC:
        raise VariationError("It rolls its own dice, so no record of it could be verified.")
    return game
