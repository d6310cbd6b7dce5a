"""What every forked server would otherwise do for itself. Only the fork server imports this."""

from crosstable.games.registry import game_names, open_game

for name in game_names():
    open_game(name)
