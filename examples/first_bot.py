"""A first bot. Try it with: crosstable play classic examples/first_bot.py random"""

from crosstable import Player


class Centre(Player):
    def ask_move(self, state, legal_moves):
        return 4 if 4 in legal_moves else legal_moves[0]
