"""`submit_player` at games with dice, secrets and any number of seats, with and without their code."""

import sys
from pathlib import Path

import httpx2
import pytest

from crosstable import CrosstableError, load_game, submit_player
from tests.languages.samples import STARTERS
from tests.support.bots import Lowest, Submitted
from tests.support.commands import Command
from tests.support.faults import install
from tests.support.servers import PATIENCE, eventually, new_token
from tests.support.sockets import Client, begin

EXAMPLES = Path(__file__).parents[2] / "examples"
LIARS_DICE = (EXAMPLES / "liars_dice.py").read_text(encoding="utf-8")
PROGRAM = f"exec:'{sys.executable}' '{STARTERS / 'bot.py'}'"
SHORT = {"pig": {"goal": 10}, "goofspiel": {"cards": 4}, "kuhn": {}, "phantom": {}, "reversi": {}}


class Sampling(Lowest):
    """It cannot move without the game's code."""

    def ask_move(self, state, legal_moves):
        return self.sample().legal_moves[0]


class Informed(Lowest):
    """Nor can this one, which is quicker."""

    def ask_move(self, state, legal_moves):
        return legal_moves[-1] if self.game.hides else None


def is_played_out(record):
    return not any(entry.event.type == "forfeited" for entry in record.log)


@pytest.mark.parametrize("game", SHORT)
def test_a_bot_and_a_program_play_each_game_and_get_its_whole_record(server, game):
    options = {"game": game, "room": "blue", "settings": SHORT[game], "games": 2}
    bot = Lowest()
    bot.ask_move = lambda state, legal_moves: bot.random.choice(legal_moves)
    waiting = Submitted(bot, server, **options).reporting(f"Waiting for an opponent at {game}")
    program = Submitted(PROGRAM, server, **options)
    records = waiting.result(PATIENCE)
    assert [record.moves for record in records] == [record.moves for record in program.result(PATIENCE)]
    assert [record.players.index("Lowest") for record in records] == [0, 1]
    for record in records:
        record.verify()
        assert is_played_out(record)
        assert record.game.settings.items() >= SHORT[game].items()
    assert (len(waiting.reports), program.reports) == (1, [])


@pytest.mark.slow
def test_house_bots_take_the_other_seats(server):
    options = {"game": "kuhn", "settings": {"seats": 3}}
    (named,) = submit_player(Sampling("Ada"), server.url, opponent="mcts,random", **options)
    (filled,) = submit_player(Sampling("Ada"), server.url, opponent="random", **options)
    assert (named.players, len(filled.players)) == (["Ada", "mcts", "random"], 3)
    assert is_played_out(named)


def test_a_room_of_three_waits_through_a_restart_and_plays_on_without_a_bot_that_crashes(server):
    class Broken(Lowest):
        def tell_move(self, *_):
            raise KeyError

    settings = {"seats": 3, "cards": 3}
    ada = Submitted(Lowest("Ada"), server, game="goofspiel", room="blue", settings=settings)
    ada.reporting("Waiting for 2 opponents at goofspiel in room blue.")
    bob = Submitted(Broken("Bob"), server, room="blue").reporting("Waiting for an opponent")
    server.restart()
    for visit in (ada, bob):
        visit.reporting("Connected again.")
    (record,) = submit_player(Lowest("Cy"), server.url, game="goofspiel", room="blue", settings=settings)
    assert ada.result(PATIENCE) == bob.result(PATIENCE) == [record]
    assert record.outcome.places[record.players.index("Bob")] == 3
    assert sum(entry.event.type == "revealed" for entry in record.log) >= 2
    record.verify()


def test_a_game_of_secrets_goes_on_after_a_restart_and_no_turn_is_asked_twice(server):
    bot = Lowest(ponders=True)
    visit = Submitted(bot, server, game="goofspiel", settings={"cards": 4}, opponent="random")
    eventually(lambda: bot.asked)
    server.restart()
    visit.reporting("Connected again.")
    bot.may_answer.set()
    (record,) = visit.result(PATIENCE)
    record.verify()
    assert is_played_out(record)
    assert len(bot.asked) == sum(e.event.type == "sealed" and e.event.seat == 0 for e in record.log)


def test_a_bot_that_lacks_the_code_is_told_where_it_is_and_then_plays_with_it(server, tmp_path):
    install(server, "liars-dice.py", LIARS_DICE)
    lacking = Submitted(Informed("Ada"), server, game="liars-dice", opponent="random")
    assert not is_played_out(lacking.result(PATIENCE)[0])
    address = f"{server.url}/games/liars-dice.py"
    assert f"Download {address} and, if you trust its code, add: --game liars-dice.py" in lacking.reports[0]
    assert is_played_out(submit_player(Lowest(), server.url, game="liars-dice", opponent="random")[0])

    (file := tmp_path / "downloaded.py").write_bytes(
        httpx2.get(address, trust_env=False, timeout=PATIENCE).content
    )
    having = Submitted(Informed("Ada"), server, game=file, opponent="random")
    (record,) = having.result(PATIENCE)
    assert (is_played_out(record), having.reports) == (True, [])
    record.verify(load_game(file))


def test_a_stale_copy_of_the_same_version_is_warned_of(server, tmp_path):
    install(server, "liars-dice.py", LIARS_DICE)
    (file := tmp_path / "old.py").write_text(f"{LIARS_DICE}\nOLD = True\n", encoding="utf-8")
    visit = Submitted(Lowest(), server, game=file, opponent="random")
    assert is_played_out(visit.result(PATIENCE)[0])
    assert "old.py differs from the server's file of liars-dice" in visit.reports[0]


def test_a_house_bot_that_cannot_play_the_servers_game_says_so_and_leaves(server):
    install(server, "liars-dice.py", LIARS_DICE)
    with pytest.raises(CrosstableError, match=r"^greedy plays only board games"):
        submit_player("greedy", server.url, game="liars-dice", opponent="random")


def test_a_file_of_another_version_or_name_is_refused_in_a_room(server, tmp_path):
    install(server, "liars-dice.py", LIARS_DICE.replace("seats=3,", "seats=3, version=2,"))
    for text, cause in [
        (LIARS_DICE, "mine.py is version 1 of liars-dice, but the server plays version 2; download that"),
        (LIARS_DICE.replace('"liars-dice"', '"perudo"'), "no .* called 'perudo'"),
    ]:
        (file := tmp_path / "mine.py").write_text(text, encoding="utf-8")
        with pytest.raises(CrosstableError, match=cause):
            submit_player(Lowest(), server.url, game=file, room="blue")
    with pytest.raises(CrosstableError, match="only a tournament takes the files of several"):
        submit_player(Lowest(), server.url, game=[file, "pig"])


def enter(server, player, **options):
    token = new_token(server.account(player.name))
    visit = Submitted(player, server, token=token, tournament="friday", runs=1, **options)
    return visit.reporting("You are entered.")


def test_heats_of_a_coded_game_take_its_file_and_warn_those_without_before_play(server):
    install(server, "liars-dice.py", LIARS_DICE)
    server.create(variations=["liars-dice"], rounds=2)
    files = [EXAMPLES / "keep_away.py", EXAMPLES / "liars_dice.py"]
    visits = [enter(server, Informed("Ada"), game=files), *(enter(server, Lowest(n)) for n in ("Bob", "Cy"))]
    warnings = [[report for report in visit.reports if report.startswith("Warning")] for visit in visits]
    assert warnings[0] == [f"Warning: {files[0]} holds keep-away, which is not played here."]
    assert ["/games/liars-dice.py" in warning for warning in warnings[1]] == [True]
    begin(server)
    records = visits[0].result(PATIENCE)
    assert [visit.result(PATIENCE) for visit in visits] == [records] * 3
    assert len(records) >= 2
    for record in records:
        assert is_played_out(record)
        record.verify(load_game(files[1]))


def test_a_swiss_tournament_of_secrets_leaves_every_record_whole(server):
    server.create(variations=["phantom"], rounds=2, min_tables=1)
    visits = [enter(server, Sampling(name)) for name in ("Ada", "Bob", "Cy", "Di")]
    begin(server)
    for visit in visits:
        records = visit.result(PATIENCE)
        assert len(records) >= 2
        for record in records:
            assert is_played_out(record)
            record.verify()


@pytest.mark.slow
def test_a_person_in_a_terminal_sees_the_picture_without_the_code_and_is_told_of_a_timeout(server):
    install(server, "liars-dice.py", LIARS_DICE)
    with Command(
        "connect", "human", "--server", server.url, "--room", "blue", "--game", "liars-dice"
    ) as person:
        person.read_until("Waiting for 2 opponents")
        others = [Client(server, name=n, kind="person").send("seek", room="blue").settled() for n in "BC"]
        person.read_until("Bids: None yet")
        person.type("1x1")
        for other, bid in zip(others, ("1x2", "1x3"), strict=True):
            other.expect("your_turn")
            other.move(bid)
        person.read_until("Bids: 1x1, 1x2, 1x3")
        server.elapse(60)
        person.read_until("human ran out of time")
        others[0].resign()
        assert person.wait(PATIENCE) == 0


def test_a_program_plays_a_board_game_whose_code_it_lacks_from_its_own_starting_position(server):
    reversi = Path(sys.modules[type(load_game("reversi").start()).__module__].__file__)
    install(server, "discs.py", reversi.read_text(encoding="utf-8").replace('"reversi"', '"discs"'))
    visits = [Submitted(player, server, game="discs", room="blue") for player in (PROGRAM, Lowest())]
    for visit in visits:
        assert is_played_out(visit.result(PATIENCE)[0])
    assert [any("/games/discs.py" in each for each in visit.reports) for visit in visits] == [False, True]
