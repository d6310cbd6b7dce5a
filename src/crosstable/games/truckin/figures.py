"""The trucks, the goods and the stops of Truckin'.

The figures are those of the 1983 game by Mark Stefik, Daniel Bobrow, Sanjay Mittal and Lynn Conway.
A ratio is a price in hundredths of the goods' average price, which keeps money exact.
"""

from typing import Literal, NamedTuple

StopKind = Literal[
    "union_hall", "alices", "producer", "gas_station", "consumer", "dump", "rough_road", "weigh_station"
]

START_CASH = 10_000
PARKING_PLACES = 2
UNION_HALL = 1
FUEL = "Gasoline"
ANYTHING = "Commodity"
LUXURIES = "LuxuryGoods"
BOARDS = {"BWTruckin": (6, 11), "ColorTruckin": (4, 7)}
BANDIT_NAMES = ("Bonnie", "Clyde", "Capone", "JesseJ", "RHood", "Zorro", "Robber", "Thief", "Thug", "Mugger")


class Model(NamedTuple):
    """The figures of one type of truck."""

    max_dist: int
    fuel_per_stop: int
    tank: int
    max_weight: int
    max_volume: int


class Goods(NamedTuple):
    """The figures of one sort of goods, per unit. A lot draws its `fragility` and `lifetime` within these."""

    plural: str
    kinds: tuple[str, ...]
    price: int
    weight: int
    volume: int
    fragility: int | None = None
    lifetime: tuple[int, int] | None = None


class Site(NamedTuple):
    """A stop before it is put on a road. Each game draws a ratio and a quantity around these."""

    kind: StopKind
    goods: str | None = None
    ratio: int = 0
    quantity: int = 0
    roughness: int = 0
    penalty_factor: int = 0


DEFAULT_MODEL = "MacTruck"
MODELS = {
    "FordTruck": Model(50, 1, 80, 500, 500),
    "MacTruck": Model(30, 2, 160, 2000, 2000),
    "GMCTruck": Model(24, 3, 240, 4000, 2000),
    "PeterBiltTruck": Model(15, 4, 320, 5000, 5000),
}

GOODS = {
    "Apple": Goods("apples", ("Fruit", "Groceries"), 150, 50, 50, lifetime=(7, 20)),
    "ArtSupplies": Goods("art supplies", ("OfficeSupplies",), 500, 150, 200),
    "BaseBall": Goods("baseballs", ("SportingGoods",), 900, 250, 100),
    "Bicycle": Goods("bicycles", ("SportingGoods",), 1200, 350, 200),
    "Book": Goods("books", ("OfficeSupplies",), 300, 250, 75),
    "Carrot": Goods("carrots", ("Vegetable", "Groceries"), 200, 40, 50, lifetime=(6, 20)),
    "Diamond": Goods("diamonds", ("LuxuryGoods",), 4000, 50, 50),
    "Dishes": Goods("dishes", ("Hardware",), 400, 75, 50, fragility=18),
    "Egg": Goods("eggs", ("Groceries",), 150, 50, 50, fragility=14),
    "Gasoline": Goods("fuel", (), 10, 1, 1),
    "Gold": Goods("gold", ("LuxuryGoods",), 3200, 400, 200),
    "Grape": Goods("grapes", ("Fruit", "Groceries"), 350, 50, 75, lifetime=(3, 6)),
    "Hammer": Goods("hammers", ("Hardware",), 800, 300, 50),
    "Pants": Goods("pants", ("Clothing",), 1200, 40, 180),
    "Refrigerator": Goods("refrigerators", ("Appliances",), 1500, 500, 400),
    "Saw": Goods("saws", ("Hardware",), 400, 50, 50),
    "Shirt": Goods("shirts", ("Clothing",), 800, 30, 100),
    "StereoSystem": Goods("stereos", ("Appliances", "LuxuryGoods"), 1200, 200, 100, fragility=8),
    "Strawberry": Goods("strawberries", ("Fruit", "Groceries"), 300, 40, 60, fragility=16, lifetime=(3, 6)),
    "Television": Goods("televisions", ("Appliances",), 1000, 200, 150, fragility=10),
    "Tomato": Goods("tomatoes", ("Vegetable", "Groceries"), 200, 50, 50, fragility=16, lifetime=(4, 10)),
    "Xerox1100": Goods("Xerox 1100s", ("OfficeSupplies",), 2000, 400, 200),
}
KINDS = {name: frozenset((name, *goods.kinds, ANYTHING)) for name, goods in GOODS.items()}

# Stops go by their signs. A seed shuffles them from this order, so changing it changes every board.
ON_EVERY_ROAD = {
    "Smita Farms": Site("producer", "Apple", 130, 750),
    "MorganBikes": Site("producer", "Bicycle", 140, 500),
    "Debby Dmds": Site("producer", "Diamond", 90, 10),
    "Mary's Hens": Site("producer", "Egg", 80, 200),
    "Jordy's TV": Site("producer", "Television", 100, 100),
    "XSIS": Site("producer", "Xerox1100", 100, 300),
    "DirtyDans": Site("gas_station", "Gasoline", 100, 700),
    "Keith's Gas": Site("gas_station", "Gasoline", 120, 750),
    "MityMarks": Site("gas_station", "Gasoline", 90, 700),
    "PaigesBooks": Site("consumer", "Book", 650, 100),
    "DonnaFshns": Site("consumer", "Clothing", 450, 400),
    "Toni's Boutique": Site("consumer", "Clothing", 600, 200),
    "Kims Stuff": Site("consumer", "Commodity", 300, 700),
    "MittalMetal": Site("consumer", "Gold", 900, 15),
    "BillsTools": Site("consumer", "Hardware", 500, 700),
    "PreetPalace": Site("consumer", "LuxuryGoods", 700, 40),
    "Reid's Bits": Site("consumer", "Xerox1100", 1000, 50),
}
ON_SOME_ROADS = {
    "Macs Apples": Site("producer", "Apple", 90, 420),
    "Art's Art": Site("producer", "ArtSupplies", 100, 400),
    "Yankees": Site("producer", "BaseBall", 120, 400),
    "TwoWheeler": Site("producer", "Bicycle", 90, 200),
    "BookStop": Site("producer", "Book", 85, 200),
    "PrintInc": Site("producer", "Book", 100, 500),
    "Rita Book": Site("producer", "Book", 80, 200),
    "BunnyCarrot": Site("producer", "Carrot", 80, 800),
    "Sparklers": Site("producer", "Diamond", 180, 30),
    "EatOn Dishes": Site("producer", "Dishes", 100, 250),
    "Cluck's Eggs": Site("producer", "Egg", 90, 400),
    "EggHead": Site("producer", "Egg", 120, 500),
    "49'er Mines": Site("producer", "Gold", 90, 40),
    "Grapefully": Site("producer", "Grape", 95, 330),
    "Vin's Vines": Site("producer", "Grape", 100, 600),
    "Smash Em": Site("producer", "Hammer", 100, 450),
    "HotPANTS": Site("producer", "Pants", 95, 250),
    "Ice Boxes": Site("producer", "Refrigerator", 100, 150),
    "H&J Saws": Site("producer", "Saw", 110, 200),
    "See (Past)": Site("producer", "Saw", 90, 350),
    "Shirtless": Site("producer", "Shirt", 100, 300),
    "2Ears Stereo": Site("producer", "StereoSystem", 190, 360),
    "MattStereo": Site("producer", "StereoSystem", 110, 200),
    "Old Stereos": Site("producer", "StereoSystem", 80, 100),
    "Petes Patch": Site("producer", "Strawberry", 120, 700),
    "VeryBerry": Site("producer", "Strawberry", 90, 400),
    "MinaVox U C": Site("producer", "Television", 90, 200),
    "Mosquitomato": Site("producer", "Tomato", 90, 600),
    "Tom's Matos": Site("producer", "Tomato", 150, 650),
    "BrandX": Site("gas_station", "Gasoline", 110, 700),
    "CheapGas": Site("gas_station", "Gasoline", 90, 700),
    "Sheik Gas": Site("gas_station", "Gasoline", 150, 700),
    "Home Goods": Site("consumer", "Appliances", 400, 450),
    "PlugItIn": Site("consumer", "Appliances", 550, 200),
    "Flea Mkt": Site("consumer", "Commodity", 120, 700),
    "MakeADeal": Site("consumer", "Commodity", 160, 700),
    "Fred's Fruits": Site("consumer", "Fruit", 900, 500),
    "FreshStuff": Site("consumer", "Fruit", 950, 700),
    "Fine Foods": Site("consumer", "Groceries", 700, 700),
    "Stop-N-Buy": Site("consumer", "Groceries", 600, 600),
    "HomeImp": Site("consumer", "Hardware", 600, 400),
    "A. Fitch Co": Site("consumer", "LuxuryGoods", 450, 100),
    "Paper Place": Site("consumer", "OfficeSupplies", 300, 700),
    "OshPerson": Site("consumer", "SportingGoods", 500, 500),
    "Stereo Haven": Site("consumer", "StereoSystem", 650, 90),
    "Jam-N-Jelly": Site("consumer", "Strawberry", 1100, 200),
    "SeeItNow": Site("consumer", "Television", 700, 100),
    "SauceFactory": Site("consumer", "Tomato", 900, 200),
    "Vegi Mart": Site("consumer", "Vegetable", 800, 400),
    "Expert Sys": Site("consumer", "Xerox1100", 650, 100),
    "City Dump": Site("dump", "Commodity", -5, 750),
    "Muni Dump": Site("dump", "Commodity", -10, 700),
    "BUMP!!": Site("rough_road", roughness=8),
    "Broken Pipe": Site("rough_road", roughness=7),
    "Curves!": Site("rough_road", roughness=6),
    "DirtRoad": Site("rough_road", roughness=5),
    "Icy Road": Site("rough_road", roughness=4),
    "Lane Closed": Site("rough_road", roughness=3),
    "Men At Work": Site("rough_road", roughness=5),
    "Pot Hole": Site("rough_road", roughness=7),
    "Fish Scales": Site("weigh_station", penalty_factor=3),
    "Scales Ahead": Site("weigh_station", penalty_factor=4),
    "Smokey Scales": Site("weigh_station", penalty_factor=5),
    "Weigh Here": Site("weigh_station", penalty_factor=6),
}
HALL_SIGN = "Union Hall"
ALICES_SIGN = "Alice's"
SITES = {HALL_SIGN: Site("union_hall"), ALICES_SIGN: Site("alices"), **ON_EVERY_ROAD, **ON_SOME_ROADS}
