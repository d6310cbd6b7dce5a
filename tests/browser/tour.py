"""A hall in the middle of a day, with awkward names, and every page that it can show."""

from typing import NamedTuple

from crosstable.tournaments.league.exports import save_report
from tests.league.leagues import in_process
from tests.support.faults import install
from tests.support.sockets import Client, begin, enter, finish_round, play, tables

# Each is as long as a name may be.
WIDE = "W" * 32
CHINESE = "欧阳" * 16
ARABIC = "عبد الرحمن بن محمد بن خلدون الحض"
HEBREW = "אברהם יהושע בן דוד הלוי מקרקוב 2"
DEVANAGARI = "श्रीमती लक्ष्मीबाई विश्वनाथनकरजी"
NAMES = (WIDE, CHINESE, ARABIC, HEBREW, DEVANAGARI, "Ada")


SWISS = f"friday-{'w' * 33}"


class Stop(NamedTuple):
    """`ready` selects what is there once the page has drawn itself. A `saved` page is opened as a file."""

    path: str
    who: str | None = None
    ready: str = "h1"
    status: int = 200
    saved: bool = False


STOPS = {
    "front": Stop("/"),
    "games": Stop("/games", ready="#board-gomoku .mark-x"),
    "login": Stop("/login"),
    "setup": Stop("{setup}"),
    "bad slip": Stop("/slip/torn", status=401),
    "guest's name": Stop("/play", ready="#guest-name"),
    "Truckin' room": Stop("/rooms/yard?game=truckin", "player", ".stop"),
    "wall": Stop(f"/tournaments/{SWISS}/wall", ready=".board"),
    "wall of heats": Stop("/tournaments/haulage/wall", ready=".lane"),
    "match": Stop("/matches/{playing}", ready=".board"),
    "replay file": Stop("/matches/{finished}/replay.html", ready="#review h2", saved=True),
    "replay of Truckin'": Stop("/matches/cup.1.1.1.1", ready=".stop"),
    "crosstable": Stop(f"/tournaments/{SWISS}/crosstable?player=1", "director"),
    "crosstable of heats": Stop("/tournaments/cup/crosstable"),
    "player": Stop(f"/players/{WIDE}"),
    "account": Stop("/account", "player"),
    "tournament": Stop(f"/tournaments/{SWISS}", "player", ".legal"),
    "competition": Stop("/tournaments/haulage", "trucker", "#choices button"),
    "console": Stop("/console", "director"),
    "directing": Stop(f"/console/tournaments/{SWISS}", "director"),
    "people": Stop("/console/people", "director"),
    "class list": Stop("/console/class-list", "director"),
    "variations": Stop("/console/variations", "director"),
    "editor": Stop("/console/editor", "director", ".board"),
    "audit log": Stop("/console/audit", "director"),
    "slips": Stop("{folder}/slips.html"),
    "league report": Stop("{folder}/league/report.html"),
}


def stage(server, folder):
    """Returns what fills the blanks in the stops' paths, and the logins of those who make the tour."""
    install(server, "broken.toml", "k = 9")
    finished, mover, players = _swiss(server)
    trucker = _competitions(server, players[1].login)
    server.director.call("POST", "/class-list", content=f"ID,Name\n1,{ARABIC}\n2,{CHINESE}\n3,{WIDE}")
    (folder / "slips.html").write_bytes(server.director.fetch("POST", "/slips"))
    server.account("Rascal")
    server.direct("kick", "Rascal", minutes=10)
    report, _ = in_process("classic", "random", "greedy", "random", out=folder / "league", games=4)
    save_report(report, folder / "league")
    setup = server.setup_link().removeprefix(server.url)
    blanks = {"setup": setup, "finished": finished, "playing": mover.match, "folder": folder.as_uri()}
    return blanks, {"director": server.director, "player": mover.login, "trucker": trucker.login}


def _swiss(server):
    """In its second round. Returns a finished match, someone who is to move, and all the players."""
    server.create("Friday " + "W" * 53, preset="club", rounds=2, games_per_round=1)
    players = [enter(server, name, SWISS) for name in NAMES]
    begin(server, SWISS)
    first, second = tables(players)[0]
    finished = first.match
    play(first, second, "4108356")
    finish_round(players)
    return finished, tables(players)[0][0], players


def _competitions(server, login):
    """One is finished, and one waits for this account to choose its truck. Returns its client."""
    for name in ("Cup", "Haulage"):
        road = {"board": "ColorTruckin", "duration": 12}
        server.create(name, preset="truckin", rounds=1, game_settings=road)
        server.order("house-bots", name, players=["peddler", "traveler"], count=4 if name == "Cup" else 7)
    begin(server, "cup")
    trucker = Client(server, login).send("enter", tournament="haulage").settled()
    begin(server, "haulage")
    return trucker.settled()
