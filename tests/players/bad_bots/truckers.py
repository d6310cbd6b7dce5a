"""Truckers that go wrong on their second request."""

import os
import sys

from crosstable.truckin import Trucker


class Divides(Trucker):
    def take_turn(self):
        self.end_turn()
        print("dividing at", self.world.clock)
        return 1 / 0


class Loops(Trucker):
    def take_turn(self):
        self.end_turn()
        while True:
            pass


class Exits(Trucker):
    def take_turn(self):
        self.end_turn()
        sys.exit()


class Vanishes(Trucker):
    def take_turn(self):
        self.end_turn()
        os._exit(7)


class WantsATank(Trucker):
    truck_type = "Tank"
