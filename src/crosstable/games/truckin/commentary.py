"""The reason codes, and the words that a commentator has for them."""

from typing import Literal

from crosstable.games.truckin.figures import GOODS

MoveReason = Literal[
    "GameOver",
    "IncorrectLoc",
    "ConsecMoves",
    "OffBoardBeg",
    "OffBoardEnd",
    "IllegalLoc",
    "MoreThanAllowed",
    "AlreadyThere",
    "NoRoomStayPut",
    "NoFuel",
    "LowFuel",
    "NoRoom",
    "Bandit",
    "WeighStation",
    "UnionHall",
]
TowReason = Literal["AliceTime", "AliceTurn"]
BuyReason = Literal[
    "GameOver",
    "IncorrectLoc",
    "NotProducer",
    "Zero",
    "MoreThanAvailable",
    "InsufficientCash",
    "InsufficientVolume",
    "InsufficientWeight",
]
SellReason = Literal[
    "GameOver",
    "IncorrectLoc",
    "NotConsumer",
    "NotOwned",
    "CannotBuyZero",
    "MoreThanOwned",
    "PerishedGoods",
    "InvalidCommodity",
    "TooMuchQty",
    "PriceHigh",
]

DRIVES: dict[MoveReason | None, str] = {
    None: "{who} drives to {where}.",
    "NoFuel": "{who} has run dry and is towed to the Union Hall.",
    "LowFuel": "{who} is low on fuel and gets only as far as {where}.",
    "NoRoom": "{who} finds no parking ahead and pulls up at {where}.",
    "Bandit": "{who} is waylaid at {where}!",
    "WeighStation": "{who} is caught speeding past {where}.",
    "UnionHall": "{who} has lingered too long at Alice's and is towed to the Union Hall.",
}
STAYS: dict[MoveReason | None, str] = {
    "GameOver": "{who} sets off too late: time is up.",
    "IncorrectLoc": "{who} is lost, and asks to leave from the wrong stop.",
    "ConsecMoves": "{who} has already moved this turn.",
    "OffBoardBeg": "{who} tries to drive off the start of the road.",
    "OffBoardEnd": "{who} tries to drive off the end of the road.",
    "IllegalLoc": "{who} asks for a stop that is on no map.",
    "MoreThanAllowed": "{who} tries to drive too far, and forfeits a turn.",
    "NoRoomStayPut": "{who} cannot go home: the Union Hall is full.",
    "NoFuel": "{who} is stranded at {where} with an empty tank.",
    "LowFuel": "{who} has too little fuel to reach a free parking place.",
    "NoRoom": "{who} finds no parking ahead and stays at {where}.",
}
FAILED_TRADES: dict[BuyReason | SellReason, str] = {
    "GameOver": "{who} tries to trade after closing time",
    "IncorrectLoc": "{who} tries to trade at the wrong stop",
    "NotProducer": "{who} finds nothing for sale at {where}",
    "Zero": "{who} orders nothing at {where}",
    "MoreThanAvailable": "{who} orders more {goods} than {where} has",
    "InsufficientCash": "{who} cannot pay for the {goods}, and forfeits a turn",
    "InsufficientVolume": "{who} orders more {goods} than will fit",
    "InsufficientWeight": "{who} orders more {goods} than the axles will bear",
    "NotConsumer": "{who} finds no buyer at {where}",
    "NotOwned": "{who} offers a lot that is not on the truck",
    "CannotBuyZero": "{who} offers nothing at {where}",
    "MoreThanOwned": "{who} promises more {goods} than the lot holds",
    "PerishedGoods": "{who} tries to pass off ruined {goods} at {where}",
    "InvalidCommodity": "{where} has no use for the {goods} that {who} offers",
    "TooMuchQty": "{who} offers more {goods} than {where} wants",
    "PriceHigh": "{who} asks too much for the {goods}",
}


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def plural(goods: str | None) -> str:
    return GOODS[goods].plural if goods in GOODS else "goods"


def units(quantity: int, goods: str | None) -> str:
    return f"{quantity:,} unit{'' if quantity == 1 else 's'} of {plural(goods)}"
