"""Try it with: crosstable play truckin examples/trucker.py peddler highroller traveler"""

from crosstable.truckin import GOODS, Trucker


class Hauler(Trucker):
    def take_turn(self):
        if self.turns_left < 15:  # Cash doubles at Alice's, but whoever lingers there is towed.
            if self.time_left <= self.world.settings.alice_stay:
                self.drive_to(self.pick_low(self.road_stops("alices"), self.distance))
        elif self.fuel_range < 45 and (pump := self.pick_low(self.sellers("Gasoline"), self.distance)):
            self.drive_to(pump if self.truck.can_buy(pump) else 1) and self.buy()  # 1 is the Union Hall.
        elif self.truck.cargo and (buyer := self.best_buyer(self.truck.cargo[0].goods)):
            self.drive_to(buyer) and self.sell()
        elif seller := self.pick_high(self.sellers(within=25), self.appeal):
            self.drive_to(seller) and self.buy()

    def best_buyer(self, goods):
        return self.pick_high(self.buyers(goods), lambda stop: stop.ratio / (20 + self.distance(stop)))

    def appeal(self, seller):
        goods, buyer = GOODS[seller.goods], self.best_buyer(seller.goods)
        margin = buyer.ratio - seller.ratio if buyer and not (goods.fragility or goods.lifetime) else 0
        trip = self.distance(seller) + self.distance(buyer or seller, seller)
        return self.truck.can_buy(seller) * goods.price * margin / (10 + trip)
