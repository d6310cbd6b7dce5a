"""Rooms for games with any number of seats, with settings, and with several house bots."""

import httpx2
import pytest

from crosstable.games.registry import game_names, open_game
from crosstable.referee.record import Record
from crosstable.server.rooms.quotas import HOUSE_ROOMS
from tests.support.faults import install
from tests.support.servers import PATIENCE, eventually
from tests.support.sockets import Client

FOR_THREE = {"game": "pig", "settings": {"seats": 3, "goal": 10}}
FREE_SETTING = """
from crosstable import Game, Outcome, State


class Count(State):
    said: int = 0

    def moves(self, seat):
        return [1, 2]

    def after(self, move):
        return self.replace(said=self.said + move, to_move=(self.to_move + 1) % self.seats)

    def judge(self):
        if self.said >= self.game.settings["top"]:
            return Outcome.from_scores([int(seat == self.to_move) for seat in range(self.seats)])


game = Game("count", Count, rules="Do not reach the top.", seats=range(2, 4), settings={"top": 5})
"""


def seek(server, name, **wish):
    return Client(server, name=name).send("seek", **wish).settled()


def trio(server):
    return [
        seek(server, "Ada", room="den", **FOR_THREE),
        *(seek(server, n, room="den") for n in ("Bob", "Cy")),
    ]


def names(client):
    return [member["name"] for member in client.now("room")["members"]]


def end_game(*resigning):
    for client in resigning:
        client.resign()
    eventually(lambda: not resigning[0].now("room")["playing"])


def play_out(*clients):
    """Each takes its first legal move. House bots move on their own threads."""

    def is_over():
        for client in clients:
            for offer in client.settled().heard("your_turn"):
                client.unread.remove(offer)
                for move in client.latest["view"]["view"]["legal_moves"][:1]:
                    client.request(str(move), offer["turn"])
        return clients[0].outcome()

    eventually(is_over)
    return Record.from_events(clients[0].server.events(clients[0].match))


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("pig", {"goal": 6}),
        ("phantom", {}),
        ("kuhn", {"seats": 4}),
        ("goofspiel", {"seats": 3, "cards": 3}),
        ("reversi", {}),
    ],
)
def test_a_house_bot_takes_every_other_seat_and_the_game_is_played_out(server, game, settings):
    ada = seek(server, "Ada", game=game, settings=settings, opponent="random")
    record = play_out(ada)
    record.verify()
    assert record.players == ["Ada", "random", "random 2", "random 3"][: settings.get("seats", 2)]
    assert record.game == open_game(game, settings).spec
    assert not {"forfeited"} & {entry.event.type for entry in record.log}


def test_strangers_meet_only_with_equal_seats_and_settings(server):
    others = [
        seek(server, "Di", game="pig", settings={"goal": 10}),
        seek(server, "Eve", game="pig", settings={"seats": 3}),
    ]
    ada = seek(server, "Ada", **FOR_THREE)
    seek(server, "Gone", **FOR_THREE).hang_up()
    seek(server, "Bob", game="pig", settings={"goal": "10", "seats": "3"})
    status = {"seats": 3, "settings": {"goal": 10}, "playing": False, "coded_games": {"pig": 1}}
    assert ada.now("room").items() >= status.items()
    assert seek(server, "Cy", **FOR_THREE).seat == 2
    assert names(ada) == ["Ada", "Bob", "Cy"]
    assert [names(each) for each in others] == [["Di"], ["Eve"]]
    assert seek(server, "Fay", game="pig", settings={"seats": 3, "goal": 100}).latest["room"]["you"] == 1


def test_strangers_go_on_waiting_when_the_first_of_them_leaves(server):
    first, bob = seek(server, "Ada", **FOR_THREE), seek(server, "Bob", **FOR_THREE)
    first.hang_up()
    _ = [seek(server, name, **FOR_THREE) for name in ("Cy", "Di")]
    assert (names(bob), bob.latest["room"]["playing"]) == (["Bob", "Cy", "Di"], True)


@pytest.mark.parametrize(
    ("wish", "reason", "saying"),
    [
        ({"settings": {"seats": 7}}, "bad_settings", "from 2 to 6"),
        ({"settings": {"goal": [1]}}, "bad_settings", "from 1 to 500"),
        ({"settings": {"gaol": 5}}, "bad_settings", "goal"),
        ({"game": "classic", "settings": {"seats": 3}}, "bad_settings", "must be 2"),
        ({"opponent": "peddler"}, "unknown_player", "random"),
        ({"opponents": ["random"] * 6}, "too_many_players", "6 seats"),
        ({"opponents": ["random"] * 2, "settings": {"seats": 2}}, "too_many_players", "2 seats"),
        ({"room": "den", "settings": {"goal": 11}}, "wrong_game", "pig, seats=3, goal=10"),
        ({"room": "den", "settings": {"seats": 2}}, "wrong_game", "pig, seats=3, goal=10"),
    ],
)
def test_a_seek_that_cannot_be_met_is_told_why(server, wish, reason, saying):
    ada = seek(server, "Ada", room="den", **FOR_THREE)
    assert saying in seek(server, "Bob", **{"game": "pig"} | wish).expect("refused", reason=reason)["message"]
    assert names(ada) == ["Ada"]


def test_only_a_director_changes_a_setting_that_lists_no_values(server):
    install(server, "count.py", FREE_SETTING)
    wish = {"game": "count", "room": "den", "settings": {"top": 7}}
    assert "director" in seek(server, "Ada", **wish).expect("refused", reason="bad_settings")["message"]
    assert not seek(server, "Ada", game="count", settings={"top": 5}).heard("refused")
    Client(server, server.director).send("seek", **wish).settled()
    assert seek(server, "Ada", **wish).expect("view")["game"]["settings"] == {"top": 7}


def test_two_friends_and_a_house_bot(server):
    ada = seek(server, "Ada", room="den", opponents=["random"], **FOR_THREE)
    assert (names(ada), ada.heard("seated")) == (["Ada", "random"], [])
    assert play_out(ada, seek(server, "Bob", room="den")).players == ["Ada", "Bob", "random"]


def test_a_member_gives_an_empty_seat_to_a_house_bot_and_nobody_else_can(server):
    ada, onlooker = seek(server, "Ada", room="den", **FOR_THREE), Client(server).send("seek", room="den")
    onlooker.send("add_player", house="random").expect("refused", reason="not_seated")
    ada.send("add_player", house="nobody").expect("refused", reason="unknown_player")
    ada.send("begin_game").expect("refused", reason="no_room")
    for _ in range(3):
        ada.send("add_player", house="random")
    ada.expect("refused", reason="still_playing")
    assert names(ada) == ["Ada", "random", "random 2"]
    assert onlooker.now("seated").items() >= {"match": ada.match, "playing": False}.items()


def test_a_rematch_for_three_needs_them_all_and_rotates_the_seats(server):
    players = ada, bob, cy = trio(server)
    orders = []
    for _ in range(3):
        before = ada.settled().match
        cy.resign()
        assert names(ada) == [seat["name"] for seat in ada.latest["view"]["view"]["seats"]]
        end_game(bob)
        ada.send("add_player", house="random").expect("refused", reason="room_full")
        for client in players:
            assert client.settled().match == before
            client.send("seek", room="den").settled()
        orders.append([client.settled().seat for client in players])
    assert orders == [[2, 0, 1], [1, 2, 0], [0, 1, 2]]


def test_the_places_of_those_who_leave_between_games_go_to_a_spectator_and_a_house_bot(server):
    ada, bob, cy = trio(server)
    di = seek(server, "Di", room="den")
    assert (di.latest["room"]["you"], di.latest["seated"]["playing"]) == (None, False)
    end_game(bob, cy)
    for client in (bob, cy):
        client.hang_up()
    di.send("seek", room="den").settled()
    assert (names(ada), ada.latest["room"]["playing"]) == (["Ada", "Cy", "Di"], False)
    ada.send("add_player", house="random")
    assert (names(ada), ada.seat, di.settled().seat) == (["Ada", "Di", "random"], 0, 1)
    assert not bob.again().send("seek", room="den", resume=True).now("seated")["playing"]


def test_a_spectator_in_a_room_sees_no_cards(server):
    wish = {"game": "kuhn", "room": "den"}
    faces = [
        [
            item["face"]
            for part in each.now("view")["view"]["picture"]
            if part["part"] == "cards"
            for item in part["items"]
        ]
        for each in [seek(server, name, **wish) for name in ("Ada", "Bob", "Cy")]
    ]
    assert [[face is not None for face in seen] for seen in faces] == [
        [True, False],
        [False, True],
        [False, False],
    ]


def test_a_room_keeps_its_house_bots_game_and_settings_through_restarts(server):
    def come_back(*clients):
        server.restart()
        return [each.again().send("seek", room="den", resume=True).settled() for each in clients]

    ada = seek(server, "Ada", room="den", **FOR_THREE).send("add_player", house="random").settled()
    (ada,) = come_back(ada)
    assert names(ada) == ["Ada", "random"]
    bob = seek(server, "Bob", room="den")
    first = bob.match
    ada, bob = come_back(ada, bob)
    assert play_out(ada, bob).game.settings == {"goal": 10}
    ada, bob = come_back(ada, bob)
    assert (ada.match, ada.now("room")["playing"]) == (first, False)
    for client in (ada, bob):
        client.send("seek", room="den", **FOR_THREE).settled()
    assert names(ada) == ["Bob", "random", "Ada"]
    assert play_out(ada, bob).game.settings == {"goal": 10}


def test_a_waiting_room_whose_game_has_gone_gives_up_its_code(server):
    install(server, "count.py", FREE_SETTING)
    assert names(seek(server, "Ada", game="count", room="den", opponents=["random"], settings={"seats": 3}))
    (server.variations / "count.py").unlink()
    server.restart()
    assert seek(server, "Bob", room="den").latest["room"]["game"] == "classic"


def test_a_house_bot_that_is_added_later_counts_against_the_quota(server):
    ada = seek(server, "Ada", room="den", **FOR_THREE)
    assert not ada.send("add_player", house="random").settled().heard("refused")
    for _ in range(HOUSE_ROOMS.for_a_player - 1):
        assert not ada.again().send("seek", opponent="random", **FOR_THREE).settled().heard("refused")
    second = ada.again().send("seek", room="hall", **FOR_THREE)
    second.send("add_player", house="random").expect("refused", reason="too_many")
    assert names(second) == ["Ada"]
    ada.again().send("seek", opponent="random", **FOR_THREE).expect("refused", reason="too_many")


def test_house_bots_that_play_each_other_rest_once_their_share_is_used(server):
    def movers():
        events = (event for view in ada.settled().heard("view") for event in view["events"])
        return {event["seat"] for event in events if event["type"] == "moved"}

    server.hall.services.cpu_shares.charge("guests", 10)
    ada = seek(server, "Ada", opponent="random", game="pig", settings={"seats": 3})  # Too long for one turn.
    ada.move("hold")
    server.elapse(30)
    assert movers() == {0}
    server.elapse(40)
    eventually(lambda: movers() == {0, 1, 2})


def test_every_game_is_listed_in_a_form_that_version_1_0_0_reads(server):
    listed = {each["name"]: each for each in server.director.call("GET", "/games")}
    assert tuple(listed) == game_names()
    for each in listed.values():
        assert each.keys() >= listed["classic"].keys()
        assert (each["spec"]["definition"] is not None) == each["declared"]
    goal = {"default": 100, "allowed": {"from": 1, "to": 500, "step": 1}, "meaning": "Points needed to win"}
    facts = {"kind": "state", "seats": [2, 3, 4, 5, 6], "settings": {"goal": goal}, "declared": False}
    assert listed["pig"].items() >= facts.items()


def test_a_coded_games_file_is_offered_and_nothing_else_is(server):
    install(server, "any_name.py", FREE_SETTING)
    install(server, "broken.py", "secret = ")

    def get(path):
        return httpx2.get(server.url + path, trust_env=False, timeout=PATIENCE)

    assert get("/games/count.py").text == FREE_SETTING
    assert "class Pig(State)" in get("/games/pig.py").text
    page = get("/games").text
    assert 'href="/games/count.py"' in page
    assert "classic.py" not in page
    assert "connect --game count.py" in page
    assert "connect --game pig.py" not in page
    for name in ("classic", "truckin", "broken", "any_name"):
        assert get(f"/games/{name}.py").status_code in (400, 404)
