"""Erasing accounts and tournaments."""

import json

import pytest

from crosstable.server.people.mentions import Mentions
from crosstable.store.accounts import Account, digest
from tests.security.browsing import ask, slip_of
from tests.server.erasing import AUGUSTA, CLASS_LIST, erase, left_of, standings, students, verified_records
from tests.server.test_truckin_rooms import ask as drive
from tests.server.test_truckin_rooms import statuses, visit
from tests.support.faults import sql
from tests.support.servers import PASSWORD, refused
from tests.support.sockets import Client, begin, enter, field, finish_run, started, tables


def ended_on_a_road(server, login):
    """A truck with a name of its own joins late, and says who it is. Its world is saved and played again."""
    owner = visit(server, "Owner").send("pace", seconds=0).send("add_player").send("begin_game").settled()
    drive(owner, {"type": "add_player"})
    pupil = visit(server, login=login).send("add_player", name="Gussie's Rig").settled()
    drive(pupil, {"type": "add_player"})
    world = server.director.call("GET", f"/matches/{owner.match}/world.json")
    if pupil.now("your_turn")["turn"] < owner.now("your_turn")["turn"]:
        drive(owner, {"type": "end_turn"})
    drive(pupil, {"type": "move", "from_stop": 2, "to_stop": "Quillfeather Hall"})
    drive(pupil, {"type": "remove_player", "reason": "Augusta must go"})
    owner.send("new_game", world=world).send("add_player", house="peddler").send("begin_game")
    owner.send("new_game", world=world).settled()


def test_nothing_of_an_erased_student_is_left_and_opponents_keep_their_results(server):
    # As where SQLite is built to leave what was deleted, and as 1.0.0 wrote the audit log.
    server.run(server.hall.services.database.write(lambda it: it.exec_driver_sql("PRAGMA secure_delete = 0")))
    typed = [("kick", "augusta quillfeather", '{"reason": "Gussie again"}'), ("readmit", "S7001", "{}")]
    for action, subject, details in typed:
        sql(
            server, f"INSERT INTO audit_log VALUES (NULL, 1, 'Teacher', '{action}', '{subject}', '{details}')"
        )
    Client(server, name="Quillfeather, Augusta").send("seek", opponent="random").resign()
    server.create(preset="club", rounds=1, games_per_round=1)
    logins = students(server, tournament="friday", filename="augusta_quillfeather.csv")
    zephyr, mistral = (Client(server, login).send("enter", tournament="friday").settled() for login in logins)
    begin(server)
    finish_run([zephyr, mistral])
    server.order("corrections", round=1, table=1, result="draw")
    token = zephyr.login.call("POST", "/tokens", json={"label": "Augusta's laptop"})["token"]
    bot = Client(server, token=token).send("seek", room="den").settled()
    Client(server, zephyr.login).send("seek", room="den").settled()
    bot.request("I am Augusta", 1).settled()
    ended_on_a_road(server, zephyr.login)
    server.direct("rename", "Zephyr", new_name="Sirocco")
    server.direct("kick", "Mistral", reason="You copied from Augusta, alias sirocco.")
    secrets = [digest(token), digest(zephyr.login.token)]
    words = [*AUGUSTA, "Sirocco", "Gussie", *secrets]
    assert left_of(server, words) == words

    gone = erase(server, "account", "S7001")
    assert (gone["accounts"][0]["real_name"], gone["games"]) == ("Augusta Quillfeather", 3)
    assert left_of(server, words) == []
    assert standings(server) == {"Mistral": 0.5, "Erased player 1": 0.5}
    assert [set(each.players) - {"Owner", "random", "peddler"} for each in verified_records(server)] == [
        {"Erased player"},
        {"Erased player 1", "Mistral"},
        {"Erased player 1", "Erased player 1 (2)"},
        {"Erased player 1"},
        set(),
    ]
    people = {each["name"]: each["kick_reason"] for each in server.director.call("GET", "/people")}
    assert (people["Mistral"], "Erased player 1" in people) == (
        "You copied from (erased), alias (erased).",
        False,
    )
    assert b"\n,,Erased player 1," in server.director.fetch("GET", "/tournaments/friday/results.csv")
    assert ask(server, "GET", "/players/Zephyr").status_code == 404
    assert Client(server, token=token).greeting["reason"] == "bad_token"
    with refused("not_logged_in"):
        zephyr.login.call("GET", "/account")


def test_the_preview_changes_nothing_and_names_what_a_class_leaves(server):
    server.create()
    students(server, tournament="friday")
    server.director.call("POST", "/class-list", content="Name\nCy Other")
    server.account("Quillfeather Augusta")
    server.direct("appoint", "Mistral")
    before = sql(server, "SELECT * FROM accounts")
    preview = server.director.call("POST", "/erase/preview", json={"what": "class", "name": "Friday"})
    assert [each["name"] for each in preview["accounts"]] == ["Zephyr"]
    assert all(word in str(preview["stays"]) for word in ("Mistral", "Quillfeather Augusta", "1 account"))
    assert sql(server, "SELECT * FROM accounts") == before
    assert len(erase(server, "class")["accounts"]) == 2
    left = {each["name"] for each in server.director.call("GET", "/people")}
    assert left == {"Teacher", "Mistral", "Quillfeather Augusta"}
    with refused("not_found"):
        erase(server, "class")


def test_erased_players_stay_apart_and_a_new_account_inherits_nothing(server):
    players = field(server, 2, rounds=1)
    begin(server)
    finish_run(players)
    for name in ("Player 2", "Player 1"):
        erase(server, "account", name)
    assert standings(server) == {"Erased player 2": 1, "Erased player 1": 0}
    server.register("Player 2")
    assert "No games yet" in ask(server, "GET", "/players/Player 2").text
    assert server.show()["entries"] == []
    for name in ("Player 1", "Erased player 1"):
        with refused("not_found"):
            erase(server, "account", name)
    with refused("name_taken", "kept for"):
        server.register("erased-player 9")


def test_a_director_is_never_erased(server):
    with refused("is_director"):
        erase(server, "account", "Teacher")
    with refused("is_director"):
        server.director.call("POST", "/account/erase", json={"password": PASSWORD})


def test_a_former_director_leaves_the_audit_log_under_every_name_but_whoever_took_one_stays(server):
    zephyr = server.account("Zephyr")
    server.direct("appoint", "Zephyr")
    zephyr.call("POST", "/people/rename", json={"name": "Zephyr", "new_name": "Sirocco"})
    server.account("Zephyr")
    zephyr.call("POST", "/people/kick", json={"name": "Zephyr"})
    server.direct("appoint", "Sirocco", role="player")
    erase(server, "account", "Sirocco")
    assert [(each["director"], each["subject"]) for each in server.director.call("GET", "/audit")[1:5]] == [
        ("Teacher", "(erased)"),
        ("(erased)", "Zephyr"),
        ("(erased)", "(erased)"),
        ("Teacher", "(erased)"),
    ]


def test_taking_a_classmates_former_name_and_leaving_does_not_erase_their_audit_lines(server):
    server.account("Zephyr")
    server.direct("kick", "Zephyr", reason="Copying")
    server.direct("rename", "Zephyr", new_name="Sirocco")
    before = server.director.call("GET", "/audit")
    server.register("Zephyr").call("POST", "/account/erase", json={"password": PASSWORD})
    assert server.director.call("GET", "/audit")[1:] == before


def test_a_game_played_as_a_guest_goes_under_a_name_that_the_account_once_had(server):
    Client(server, name="Augusta Q").send("seek", opponent="random").resign()
    server.account("Augusta Q")
    server.direct("rename", "Augusta Q", new_name="Zephyr")
    erase(server, "account", "Zephyr")
    assert left_of(server, AUGUSTA) == []


def test_whoever_is_erased_in_mid_run_forfeits_and_the_run_goes_on_without_their_name(server):
    pupil, opponent, *others = started(server, 4, preset="club", rounds=2)
    pupil.move("4")
    erase(server, "account", pupil.name)
    pupil.expect("notice", reason="revoked")
    assert "Erased player 1" in str(opponent.now("view")["view"]["seats"])
    wall = Client(server).send("watch", tournament="friday").settled()
    assert pupil.name not in json.dumps(wall.unread)
    finish_run([opponent, *others])
    assert (standings(server)["Erased player 1"], standings(server)[opponent.name] >= 1) == (0, True)
    assert left_of(server, [pupil.name]) == []
    assert len(verified_records(server)) > 2


def test_a_student_deletes_their_own_account_with_its_password(server):
    zephyr, _ = students(server)
    with refused("old_password"):
        zephyr.call("POST", "/account/erase", json={"password": "a guess"})
    zephyr.call("POST", "/account/erase", json={"password": slip_of(server, "Zephyr")})
    line = server.director.call("GET", "/audit")[0]
    assert (line["director"], line["action"]) == ("Erased player 1", "delete own account")
    assert left_of(server, AUGUSTA) == []


@pytest.mark.parametrize("table", ["match_events", "run_events"])
def test_an_erasure_that_fails_half_way_is_finished_at_the_next_start(server, table):
    players = field(server, 2, rounds=1)
    begin(server)
    finish_run(players)
    sql(server, f"CREATE TRIGGER failing BEFORE UPDATE ON {table} BEGIN SELECT RAISE(ABORT, 'bad disk'); END")
    with refused("store_failed", "unfinished.*bad disk"):
        erase(server, "account", "Player 2")
    server.stop()
    sql(server, "DROP TRIGGER failing")
    server.start()
    server.settle()
    assert left_of(server, ["Player 2"]) == []
    assert set(verified_records(server)[0].players) == {"Player 1", "Erased player 1"}


def test_a_tournament_is_erased_with_its_games_once_it_is_over_and_its_id_starts_afresh(server):
    first, second = started(server, preset="club")
    first.move("4")
    server.create("Monday")
    with refused("wrong_status", "cancel its run"):
        erase(server, "tournament", "Friday")
    server.order("cancel")
    assert erase(server, "tournament", "Friday")["games"] == 1
    first.expect("notice", message="This tournament has been erased.")
    assert left_of(server, [first.match]) == []
    assert [each["tournament"] for each in server.director.call("GET", "/tournaments")] == ["monday"]
    assert "No games yet" in ask(server, "GET", f"/players/{first.name}").text
    with refused("not_found"):
        erase(server, "tournament", "friday")
    assert server.create(preset="club")["entries"] == []
    pair = [enter(server, name) for name in ("Ada", "Bo")]
    begin(server)
    ((mover, _),) = tables(pair)
    assert (mover.match, mover.now("view")["view"]["state"]) == (second.match, "." * 9)


@pytest.mark.parametrize("what", ["tournament", "class"])
def test_erasing_never_guesses_which_tournament_is_meant(server, what):
    for name in ("C++", "C#", "Friday", "Monday"):
        students(server, tournament=server.create(name)["tournament"])
    erase(server, "tournament", "C#")
    with refused("not_found", "give c[.]"):
        erase(server, what, "C#")
    server.director.call("PATCH", "/tournaments/monday", json={"name": "Friday"})
    with refused("bad_name", "give an id: friday, monday"):
        erase(server, what, "Friday")
    server.director.call("PATCH", "/tournaments/friday", json={"name": "Last year"})
    with refused("not_found", "exact name of Last year"):
        erase(server, what, "Friday")
    assert erase(server, what, "friday")["title"].endswith("Last year")


def test_a_game_of_truckin_goes_on_without_the_name_of_an_erased_driver(server):
    owner = visit(server, "Owner").send("pace", seconds=0).send("add_player").settled()
    pupil = visit(server, login=server.account("Zephyr")).send("add_player").settled()
    owner.send("begin_game").settled()
    for player in (owner, pupil):
        drive(player, {"type": "add_player"})
    erase(server, "account", "Zephyr")
    assert statuses(owner) == {"Owner": "driving", "Erased player 1": "removed"}
    assert "Zephyr" not in json.dumps(visit(server, mode="events").unread)
    drive(owner, {"type": "remove_player"})
    assert verified_records(server)[0].players == ["Owner", "Erased player 1"]


def test_a_room_forgets_the_name_of_an_erased_member(server):
    bo = Client(server, name="Bo").send("seek", room="den").settled()
    Client(server, server.account("Zephyr")).send("seek", room="den").settled()
    erase(server, "account", "Zephyr")
    assert bo.outcome()["winner"] == 0
    assert "Zephyr" not in json.dumps(
        [bo.now("room"), Client(server).send("seek", room="den").settled().unread]
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Müller, JOSE copied from Bo.", "(erased) copied from Bo."),
        ("jose\u0301_mu\u0308ller-0042.xlsx", "(erased).xlsx"),
        ("JoseMullerEssay.csv", "(erased).csv"),
        ("Stop it, amber otter 2!", "Stop it, (erased) 2!"),
        ("和李明作弊 twice", "(erased) twice"),
        ("Joseph was an amber light for 420 s", "Joseph was an amber light for 420 s"),
    ],
)
def test_a_name_is_found_however_it_was_typed(text, shown):
    people = [("Amber Otter", "José Müller", "00042"), ("Jade Fox", "李明", None)]
    accounts = [Account(1, name, "player", None, *private, None, None) for name, *private in people]
    assert Mentions(accounts, []).redacted(text) == shown


def test_a_stale_preview_erases_nobody(server):
    students(server)
    shown = server.director.call("POST", "/erase/preview", json={"what": "class"})
    server.director.call("POST", "/class-list", content="ID,Name\nS7003,Tabitha Newcomer")
    with refused("wrong_status", "changed since the preview"):
        erase(server, "class", digest=shown["digest"])
    shown = server.director.call("POST", "/erase/preview", json={"what": "class"})
    assert len(erase(server, "class", digest=shown["digest"])["accounts"]) == 3


def test_importing_again_says_who_stays_out(server):
    server.create()
    zephyr, _ = students(server, tournament="friday")
    zephyr.call("DELETE", "/tournaments/friday/entry")
    report = server.director.call("POST", "/class-list", content=CLASS_LIST, params={"tournament": "friday"})
    assert "staying out: 1 student" in report["note"]
