"""The class that every player extends."""

from collections.abc import Mapping
from random import Random
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board import Board
from crosstable.games.moves import Move
from crosstable.games.spec import GameSpec
from crosstable.players.countdown import Countdown, SecondsLeft
from crosstable.text import for_stdout, listed

RESIGN = "resign"
HOOKS = ("tell_start_game", "tell_move", "tell_winner", "tell_game_error", "stop")


class Seating(Countdown):
    """What a player knows of its game. `game` and `position` are None where the rules are lacking."""

    # The seat's latest view, where its adapter asks for views.
    view: Mapping[str, Any] | None = None

    def __init__(self, spec: GameSpec | None = None, game: Any = None, seed: int | None = None) -> None:
        self.spec, self.game, self.seed = spec, game, seed
        self.position: Any = None
        self.random: Random | None = None

    @property
    def board(self) -> Board:
        return Board.shaped_like(self.spec) if self.spec else Board()

    def generator(self) -> Random:
        if self.random is None:
            self.random = Random(self.seed)
        return self.random

    def current(self) -> Any:
        return self.position

    def sample(self) -> Any:
        return self.position

    def lacking(self, attribute: str) -> CrosstableError:
        why = "this player is not in a game yet"
        if self.spec and not self.game:
            why = (
                f"version {self.spec.version} of the coded variation {self.spec.name} is not installed "
                "here, and code is never loaded from a server"
            )
        return CrosstableError(f"self.{attribute} is not available: {why}.")

    def role(self, mark: str) -> str:
        return mark.upper()

    def describe_move(self, name: str, move: object, state: Any) -> str:
        return f"{name} played {move}.\n{self.board.draw(state)}"

    def describe_ending(self) -> str | None:
        """Where the winner's name and a line do not say enough."""
        return None


class Player:
    """The base class of a player of any game but Truckin'.

    Write `ask_move`; everything else has a default. The defaults print through `say`.

    A game calls `tell_start_game`, then `ask_move` and `tell_move` by turns, then `tell_winner` and `stop`.
    One object may play many games, one after another.
    """

    # Defaults on the class, so that a subclass's __init__ need not call ours.
    name: str | None = None
    # One odd name, which leaves _board, _game and the like to subclasses.
    _crosstable_seating = Seating()
    seconds_left = SecondsLeft("_crosstable_seating")

    def __init__(self, name: str | None = None) -> None:
        if name is not None:
            self.name = name

    @property
    def game(self) -> Any:
        """The `Game` being played."""
        seating = self._crosstable_seating
        if seating.game is None:
            raise seating.lacking("game")
        return seating.game

    @property
    def position(self) -> Any:
        """The `Position` or `State` now, to look ahead from with `play(move)`, if nothing is hidden."""
        seating = self._crosstable_seating
        if (position := seating.current()) is None:
            raise seating.lacking("position")
        return position

    @property
    def random(self) -> Random:
        """A generator seeded for this game, so that a game with a seed can be repeated."""
        seating = self._crosstable_seating
        return seating.random or seating.generator()

    def sample(self) -> Any:
        """A whole state that agrees with all that this seat has seen; if nothing is hidden, the position."""
        seating = self._crosstable_seating
        if (state := seating.sample()) is None:
            raise seating.lacking("sample()")
        return state

    def ask_move(self, state: Any, legal_moves: tuple[Move, ...]) -> Move:
        """Return one of `legal_moves`, or "resign". Anything else loses the game.

        On a board, `state` has one character a cell, row by row: `x`, `o`, or `.` for an empty one. In a
        `State` game it is a dict of what you can see, with your `seat`.
        """
        raise NotImplementedError(f"{type(self).__name__} must define ask_move(self, state, legal_moves)")

    def ask_player_name(self) -> str:
        return self.name or type(self).__name__

    def tell_start_game(self, other_name: str, mark: str) -> None:
        """On a board, `mark` is "x" for the player who moves first and "o" for the other.

        In a `State` game it is your seat, as in "0", and `other_name` lists all the others.
        """
        role = self._crosstable_seating.role(mark)
        self.say("%s plays %s against %s.", self.ask_player_name(), role, other_name)

    def tell_move(self, other_name: str, move: Any, new_state: Any) -> None:
        """Another player has moved, or "chance" has. `move` is None if you may not see it."""
        if words := self._crosstable_seating.describe_move(other_name, move, new_state):
            self.say("%s", words)

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        """`winner_name` is None for a draw. `positions` is the line that ended the game, if one did."""
        if words := self._crosstable_seating.describe_ending():
            self.say("%s", words)
        elif winner_name is None:
            self.say("The game is a draw.")
        elif positions:
            self.say("%s wins. The line is %s.", winner_name, listed(positions))
        else:
            self.say("%s wins.", winner_name)

    def tell_game_error(self, message: str, *args: Any) -> None:
        """A player made an illegal move or failed otherwise, or the server did. Printf style."""
        self.say(message, *args)

    def stop(self) -> None:
        """The game is over, by its end or by an error."""
        self.say("%s leaves the table.", self.ask_player_name())

    def say(self, message: str, *args: Any) -> None:
        """Printf style. Override this to send the defaults' words elsewhere, or nowhere."""
        print(for_stdout(message % args if args else message), flush=True)


def hush(player: Player) -> list[str]:
    """Silence the default hooks, so that all a bot prints is its author's own. Returns those left."""

    def is_own(method: str) -> bool:
        return getattr(getattr(player, method), "__func__", None) is not getattr(Player, method)

    own = [hook for hook in HOOKS if is_own(hook) or is_own("say")]
    vars(player).update({hook: lambda *_: None for hook in HOOKS if hook not in own})
    return own
