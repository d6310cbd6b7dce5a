from crosstable.games.registry import game_names, load_game


def names_of(kind):
    return tuple(name for name in game_names() if load_game(name).kind == kind)


BOARD_GAMES = names_of("board")
STATE_GAMES = names_of("state")
