"""A hall in the middle of a day, with awkward names, and every page that it can show."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from crosstable.grading.exports import save_grades
from crosstable.league.exports import save_report
from crosstable.server.assignments.workers import WorkerOptions
from tests.assignments import handing
from tests.browser.visitors import address, log_in
from tests.grading.classes import FIRST, RUNS, graded
from tests.inventing.searches import store_a_search
from tests.league.leagues import in_process, write
from tests.support.faults import install
from tests.support.servers import LocalServer, eventually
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
    "kit": Stop("/kit/"),
    "manual": Stop("/manual/"),
    "manual's guide": Stop("/manual/write-a-bot"),
    "manual's reference": Stop("/manual/assignments"),
    "workshop": Stop("/workshop", ready="#files button"),
    "workshop for truckers": Stop("/workshop?game=truckin", ready="#files button"),
    "workshop with its guide": Stop("/workshop?step=3", ready="#steps [aria-pressed]"),
    "login": Stop("/login"),
    "setup": Stop("{setup}"),
    "bad slip": Stop("/slip/torn", status=401),
    "guest's name": Stop("/play", ready="#guest-name"),
    "invitation": Stop("/rooms/porch?game=gravity", ready="#guest-name"),
    "finished game": Stop("/rooms/den?game=classic", "player", "#rematch"),
    "Truckin' room": Stop("/rooms/yard?game=truckin", "player", ".stop"),
    "wall": Stop(f"/tournaments/{SWISS}/wall", ready=".board"),
    "wall of heats": Stop("/tournaments/haulage/wall", ready=".lane"),
    "wall of cards": Stop("/tournaments/auction/wall", ready=".playing-card"),
    "match": Stop("/matches/{playing}", ready=".board"),
    "replay file": Stop("/matches/{finished}/replay.html", ready="#review h2", saved=True),
    "replay of Truckin'": Stop("/matches/cup.1.1.1.1", ready=".stop"),
    "crosstable": Stop(f"/tournaments/{SWISS}/crosstable?player=1", "director"),
    "crosstable of heats": Stop("/tournaments/cup/crosstable"),
    "player": Stop(f"/players/{WIDE}"),
    "account": Stop("/account", "player"),
    "tournament": Stop(f"/tournaments/{SWISS}", "player", ".legal"),
    "competition": Stop("/tournaments/haulage", "trucker", "#choices button"),
    "heat of cards": Stop("/tournaments/auction", "bidder", "button.legal"),
    "assignment": Stop("/assignments/unit", "student", ".plot"),
    "assignment for a stranger": Stop("/assignments/unit"),
    "version": Stop("/assignments/unit/versions/{version}", "student"),
    "ladder game": Stop("/assignments/unit/games/{game}", "student", ".printed"),
    "ladder": Stop("/assignments/unit/ladder", ready=".interval ~ circle"),
    "console": Stop("/console", "director"),
    "new tournament": Stop("/console/tournaments", "director"),
    "directing": Stop(f"/console/tournaments/{SWISS}", "director"),
    "directing an open one": Stop("/console/tournaments/monday", "director"),
    "directing a drawn one": Stop("/console/tournaments/tuesday", "director"),
    "new assignment": Stop("/console/assignments", "director"),
    "directing an assignment": Stop("/console/assignments/unit", "director"),
    "an assignment's marks": Stop("/console/assignments/quiz", "director", ".roster .flag"),
    "an assignment's settings": Stop("/console/assignments/unit/settings", "director", "#rubric-words li"),
    "an assignment's student": Stop(f"/console/assignments/unit/student?name={'M' * 32}", "director"),
    "erasure": Stop("/console/erase?what=class", "director"),
    "people": Stop("/console/people", "director"),
    "class list": Stop("/console/class-list", "director"),
    "variations": Stop("/console/variations", "director"),
    "editor": Stop("/console/editor", "director", ".board"),
    "finds": Stop("/console/inventions/1", "director", "game-measures circle"),
    "audit log": Stop("/console/audit", "director"),
    "slips": Stop("{folder}/slips.html"),
    "league report": Stop("{folder}/league/report.html"),
    "marks report": Stop("{folder}/marks/report.html"),
}
SERVED = {name: stop for name, stop in STOPS.items() if not (stop.saved or stop.path.startswith("{folder}"))}


class Tour(NamedTuple):
    """`blanks` fill the stops' paths, and `logins` are those of the people who make the tour."""

    server: LocalServer
    folder: Path
    blanks: dict
    logins: dict

    def url(self, stop):
        url = address(self.server, stop.path.format(**self.blanks))
        if not stop.saved:
            return url
        (self.folder / "saved.html").write_bytes(
            self.server.director.fetch("GET", f"/..{urlsplit(url).path}")
        )
        return (self.folder / "saved.html").as_uri()

    def visit(self, page, stop):
        log_in(page, self.server, self.logins.get(stop.who))
        assert page.goto(self.url(stop)).status == stop.status
        page.locator(stop.ready).first.wait_for()


def stage(server, folder):
    student, failing = _assignment(server)  # Its checks run meanwhile.
    store_a_search(server)
    install(server, "broken.toml", "k = 9")
    finished, mover, players = _swiss(server)
    trucker = _competitions(server, players[1].login)
    bidder = _auction(server, players[2].login)
    _rooms(server, mover.login)
    for name in ("Monday", "Tuesday"):
        server.create(name, preset="club")
        server.order("house-bots", name, players=["random"], count=2)
    server.order("draw", "tuesday")
    server.director.call("POST", "/class-list", content=f"ID,Name\n1,{ARABIC}\n2,{CHINESE}\n3,{WIDE}")
    game = _ladder_game(server, student)
    _graded_assignment(server)
    (folder / "slips.html").write_bytes(server.director.fetch("POST", "/slips"))
    server.account("Rascal")
    server.direct("kick", "Rascal", minutes=600)  # Real ones, which must outlast the tour.
    report, _ = in_process("classic", "random", "greedy", "random", out=folder / "league", games=4)
    save_report(report, folder / "league")
    write(folder / "class", {"ada.py": FIRST, "bob.py": FIRST, "cy.py": "def ("})
    marked = graded("classic", RUNS, str(folder / "class"), out=folder / "marks", games=2)
    save_grades(marked.grades, marked.report, folder / "marks")
    setup = server.setup_link().removeprefix(server.url)
    blanks = {"setup": setup, "finished": finished, "playing": mover.match, "folder": folder.as_uri()}
    logins = {"director": server.director, "player": mover.login, "trucker": trucker.login}
    logins |= {"bidder": bidder.login, "student": student}
    blanks |= {"version": handing.checked(student, failing)["id"], "game": game}
    eventually(lambda: server.director.call("GET", "/assignments/quiz")["status"] == "graded")
    return Tour(server, folder, blanks, logins)


def _assignment(server):
    """Returns a student who has handed in a working version and a failing one, and the latter."""
    server.options["workers"] = WorkerOptions(count=1, trust_submissions=True)  # So that it needs no sandbox.
    server.restart()
    words = f"Beat both.\n\nSee https://example.org/{WIDE * 2}"
    handing.create(server, instructions=words, deadline="2999-10-05 17:00", time_zone="Europe/London")
    student = server.account("M" * 32)
    handing.hand_in(student)
    return student, handing.hand_in(student, handing.BROKEN)


def _ladder_game(server, student):
    """Runs the ladder until the student has a rating, and returns the id of a game of theirs."""
    server.director.call("POST", f"{handing.UNIT}/resume")
    eventually(lambda: student.call("GET", f"{handing.UNIT}/ladder")["standings"])
    server.director.call("POST", f"{handing.UNIT}/pause")
    server.settle()
    return student.call("GET", f"{handing.UNIT}/ladder/progress")["games"][0]["id"]


def _graded_assignment(server):
    """Two students of its class have handed in the same file. Its grading has begun."""
    rubric = "format = 1\n[runs]\nmarks = 10"
    handing.create(server, "Quiz", references=["random"], rubric=rubric, games=2, move_time=30)
    for student_id in "12":
        form = {"name": student_id, "files": handing.encoded({"bot.py": FIRST})}
        server.director.call("POST", "/assignments/quiz/versions", json=form)
    server.director.call("POST", "/assignments/quiz/close")


def _rooms(server, login):
    """In one a guest waits for a friend. In the other this account has lost to a house bot."""
    Client(server, name=HEBREW[:-2], kind="person").send("seek", game="gravity", room="porch").settled()
    loser = Client(server, login).send("seek", room="den", opponent="random")
    loser.resign()
    loser.hang_up()


def _auction(server, login):
    """A heat of Goofspiel, in which two house bots have bid and this account has not. Returns its client."""
    server.create(
        "Auction", preset="heats", variations=["goofspiel"], game_settings={"cards": 2}, heat_size=3
    )
    server.order("house-bots", "auction", players=["random"], count=2)
    bidder = Client(server, login).send("enter", tournament="auction").settled()
    begin(server, "auction")
    return bidder.settled()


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
