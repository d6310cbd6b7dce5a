"""Try it with: crosstable play truckin examples/trucker.py peddler highroller traveler"""

from crosstable.truckin import GOODS, Trucker


class Hauler(Trucker):
    truck_type = "MacTruck"

    def take_turn(self):
        if self.turns_left < 15:  # Cash doubles at Alice's, but whoever lingers there is towed.
            if self.time_left <= self.world.settings.alice_stay:
                self.drive_to(self.pick_low(self.road_stops("alices"), self.distance))
        elif self.fuel_range < 45 and (pump := self.pick_low(self.sellers("Gasoline"), self.distance)):
            self.drive_to(pump) and self.buy()
        elif self.truck.cargo and (buyer := self.nearest(self.buyers(self.truck.cargo[0].goods))):
            self.drive_to(buyer) and self.sell()
        elif seller := self.pick_high(self.sellers(within=25), self.appeal):
            self.drive_to(seller) and self.buy()

    def appeal(self, seller):
        goods = GOODS[seller.goods]
        if not goods.fragility and not goods.lifetime and self.buyers(seller.goods):
            return self.truck.can_buy(seller) * goods.price / (10 + self.distance(seller))
        return None
