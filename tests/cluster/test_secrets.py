"""A game with secrets whose players and spectators are on different nodes."""

import pytest

from tests.support.servers import eventually
from tests.support.sockets import Client

pytestmark = pytest.mark.slow


def views(client):
    return [each["view"] for each in client.heard("view")]


def test_each_seat_has_its_own_card_on_any_node_and_after_the_table_has_moved(cluster):
    wish = {"game": "kuhn", "room": "den", "settings": {"seats": 3}}
    players = []
    for balancer, name in zip(cluster.balancers, ("Ada", "Bob", "Cy"), strict=True):
        players.append(Client(balancer, name=name, kind="person").send("seek", **wish))
        players[-1].expect("room")
    offer = players[0].expect("your_turn")
    owner = cluster.owner("room/den")
    spectator = Client(cluster.others(owner)[0]).send("follow", match=offer["match"])
    eventually(lambda: views(spectator))
    players[0].request("pass", offer["turn"])
    players[1].expect("your_turn")

    owner.drain()
    for each in players:
        each.expect_close()
    returned = [each.again().send("seek", room="den", resume=True) for each in players]
    returned[1].request("bet", returned[1].expect("your_turn")["turn"])
    for each in (*returned, spectator):
        eventually(lambda each=each: any(view["state"]["calls"] == ["pass", "bet"] for view in views(each)))

    def cards_shown(*clients):
        hands = [view["state"]["cards"] for client in clients for view in views(client)]
        return {(seat, card) for cards in hands for seat, card in enumerate(cards) if card is not None}

    shown = [cards_shown(*pair) for pair in zip(players, returned, strict=True)]
    assert [[seat for seat, _ in each] for each in shown] == [[0], [1], [2]]
    assert cards_shown(spectator) == set()
