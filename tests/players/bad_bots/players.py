"""Board game bots that go wrong, each in one way."""

import ctypes
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from crosstable import Player


class Loops(Player):
    def ask_move(self, state, legal_moves):
        while True:
            pass


class LoopsInC(Player):
    def ask_move(self, state, legal_moves):
        return sum(range(10**11))


class Sleeps(Player):
    def ask_move(self, state, legal_moves):
        time.sleep(600)


class Floods(Player):
    def ask_move(self, state, legal_moves):
        while True:
            print("x" * 10_000)


class Divides(Player):
    def ask_move(self, state, legal_moves):
        print("about to divide")
        return 1 / 0


class Recurses(Player):
    def ask_move(self, state, legal_moves):
        return self.ask_move(state, legal_moves)


class Exits(Player):
    def ask_move(self, state, legal_moves):
        sys.exit(3)


class Vanishes(Player):
    def ask_move(self, state, legal_moves):
        os._exit(7)


class Segfaults(Player):
    def ask_move(self, state, legal_moves):
        ctypes.string_at(0)


class Interrupts(Player):
    def ask_move(self, state, legal_moves):
        raise KeyboardInterrupt


class Reads(Player):
    def ask_move(self, state, legal_moves):
        return int(input("Your move? "))


class Hoards(Player):
    def ask_move(self, state, legal_moves):
        return len(bytes(2**31))


class Forgets(Player):
    def ask_move(self, state, legal_moves):
        pass


class ReturnsAFloat(Player):
    def ask_move(self, state, legal_moves):
        return 4.0


class ReturnsAnEssay(Player):
    def ask_move(self, state, legal_moves):
        return "\x1b[2J\ud800\n" * 100_000


class CrashesAtTheStart(Player):
    def tell_start_game(self, other_name, mark):
        raise ValueError("not today")


class CannotBeMade(Player):
    def __init__(self, depth):
        pass


class Lowest(Player):
    def ask_move(self, state, legal_moves):
        return legal_moves[0]


class StallsAtTheEnd(Lowest):
    def stop(self):
        time.sleep(600)


class NeverExits(Lowest):
    def __init__(self):
        threading.Thread(target=time.sleep, args=(600,)).start()
        Path("pids").write_text(f"{os.getpid()}\n")


class Forks(Player):
    def ask_move(self, state, legal_moves):
        os.fork()
        return legal_moves[0]


class Spawns(Player):
    """Leaves two children, one of them outside its process group, and writes all three ids to `pids`."""

    def __init__(self):
        sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
        children = [subprocess.Popen(sleeper, start_new_session=apart) for apart in (False, True)]
        Path("pids").write_text(f"{os.getpid()} {children[0].pid} {children[1].pid}\n")

    def ask_move(self, state, legal_moves):
        return legal_moves[0]


class SpawnsAndVanishes(Spawns):
    ask_move = Vanishes.ask_move


class SpawnsAndSleeps(Spawns):
    ask_move = Sleeps.ask_move
