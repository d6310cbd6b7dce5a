"""The class that every player extends."""

from random import Random
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.board import Board
from crosstable.games.game import Game, GameSpec
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.text import for_stdout, listed

RESIGN = "resign"
HOOKS = ("tell_start_game", "tell_move", "tell_winner", "tell_game_error", "stop")


class Seating:
    """What a player knows of its game. `game` and `position` are None where the rules are lacking."""

    def __init__(
        self, spec: GameSpec | None = None, game: Game | None = None, seed: int | None = None
    ) -> None:
        self.spec, self.game, self.seed = spec, game, seed
        self.position: Position | None = None
        self.random: Random | None = None

    @property
    def board(self) -> Board:
        return Board(self.spec.size) if self.spec else Board()

    def lacking(self, attribute: str) -> CrosstableError:
        why = "this player is not in a game yet"
        if self.spec and not self.game:
            why = (
                f"version {self.spec.version} of the coded variation {self.spec.name} is not installed "
                "here, and code is never loaded from a server"
            )
        return CrosstableError(f"self.{attribute} is not available: {why}.")


class Player:
    """Write `ask_move`; everything else has a default. The defaults print through `say`.

    A game calls `tell_start_game`, then `ask_move` and `tell_move` by turns, then `tell_winner` and `stop`.
    One object may play many games, one after another.
    """

    # Defaults on the class, so that a subclass's __init__ need not call ours.
    name: str | None = None
    # One odd name, which leaves _board, _game and the like to subclasses.
    _crosstable_seating = Seating()
    # Set where a program takes the events and the questions in this object's place.
    _crosstable_relay: Any = None

    def __init__(self, name: str | None = None) -> None:
        if name is not None:
            self.name = name

    @property
    def game(self) -> Game:
        """The variation being played."""
        seating = self._crosstable_seating
        if seating.game is None:
            raise seating.lacking("game")
        return seating.game

    @property
    def position(self) -> Position:
        """The position now, to look ahead from with `position.play(move)`."""
        seating = self._crosstable_seating
        if seating.position is None:
            raise seating.lacking("position")
        return seating.position

    @property
    def random(self) -> Random:
        """A generator seeded for this game, so that a game with a seed can be repeated."""
        seating = self._crosstable_seating
        if seating.random is None:
            seating.random = Random(seating.seed)
        return seating.random

    def ask_move(self, state: str, legal_moves: tuple[Move, ...]) -> Move:
        """Return one of `legal_moves`, or "resign". Anything else loses the game.

        `state` has one character a cell, row by row: `x`, `o`, or `.` for an empty one.
        """
        raise NotImplementedError(f"{type(self).__name__} must define ask_move(self, state, legal_moves)")

    def ask_player_name(self) -> str:
        return self.name or type(self).__name__

    def tell_start_game(self, other_name: str, mark: str) -> None:
        """`mark` is "x" for the player who moves first and "o" for the other."""
        self.say("%s plays %s against %s.", self.ask_player_name(), mark.upper(), other_name)

    def tell_move(self, other_name: str, move: Move, new_state: str) -> None:
        """The opponent has moved."""
        self.say("%s played %s.\n%s", other_name, move, self._crosstable_seating.board.draw(new_state))

    def tell_winner(self, winner_name: str | None, positions: tuple[int, ...]) -> None:
        """`winner_name` is None for a draw. `positions` is the line that ended the game, if one did."""
        if winner_name is None:
            self.say("The game is a draw.")
        elif positions:
            self.say("%s wins. The line is %s.", winner_name, listed(positions))
        else:
            self.say("%s wins.", winner_name)

    def tell_game_error(self, message: str, *args: Any) -> None:
        """Either player made an illegal move or failed otherwise, or the server did. Printf style."""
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
