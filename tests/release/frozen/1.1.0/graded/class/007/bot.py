
from crosstable import Player

class Bot(Player):
    def ask_move(self, state, legal_moves):
        print("thinking")
        return legal_moves[-1]
