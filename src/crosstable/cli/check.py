import shlex
from contextlib import ExitStack
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli.bots import PLAYER_HELP, MemoryOption, StartTimeOption
from crosstable.cli.output import JsonOption, say, say_json, spare_stdout
from crosstable.cli.replay import check_target
from crosstable.cli.serving import ServerOption
from crosstable.errors import CrosstableError
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import TRUCKIN, find_game, game_names, is_truckin, load_game
from crosstable.players.limits import DEFAULT_LIMITS, Limits, check_seconds
from crosstable.text import counted

if TYPE_CHECKING:
    from crosstable.analysis.checking.report import Problem, Quality, Report

# None stands for Truckin'.
Wanted = list[Game | None]


def check(
    player: Annotated[str, typer.Argument(help=PLAYER_HELP, metavar="PLAYER")],
    game: Annotated[
        list[str] | None,
        typer.Option(help="A game's name or file; repeat it for more.  [default: classic, or truckin]"),
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(help="Try this tournament's variations, on its clock.", metavar="NAME")
    ] = None,
    server: ServerOption = "localhost",
    move_time: Annotated[
        float | None,
        typer.Option(help=f"For each move.  [default: {DEFAULT_LIMITS.move_time}]", metavar="SECONDS"),
    ] = None,
    start_time: StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: MemoryOption = DEFAULT_LIMITS.megabytes,
    seconds: Annotated[float, typer.Option(help="Roughly the most time for each board game.")] = 15,
    seed: Annotated[int, typer.Option(help="Another gives other games.")] = 1,
    record: Annotated[
        Path | None, typer.Option(help="Save the first game with a fault here.", metavar="FILE")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Try a bot and explain what is wrong with it. The exit status is 1 if it has a fault."""
    from crosstable.analysis.checking.trials import Trials

    check_target(record, "record")
    check_seconds("a game's check", seconds)
    reports = []
    with spare_stdout(as_json), ExitStack() as processes:
        games: Wanted = [None if is_truckin(each) else load_game(each) for each in game or ()]
        clock = DEFAULT_LIMITS.move_time
        if tournament:
            games, clock = _of_tournament(server, tournament, games)
        limits = Limits(
            start_time=start_time, move_time=clock if move_time is None else move_time, megabytes=memory
        )
        for each in games or [None if _is_trucker(player, limits) else load_game("classic")]:
            bot = _started(player, each is None, seed, limits, processes)
            trials = Trials(bot, limits.move_time, seconds, seed)
            reports.append(trials.truckin() if each is None else trials.board_game(each))
            processes.close()
            if not as_json:
                _show(reports[-1], limits.move_time)
            if getattr(bot, "failure", None):
                break
    problem = next((report.problem for report in reports if report.problem), None)
    if problem and record:
        problem.record.save(record)
    if as_json:
        say_json({"player": player, "ok": problem is None, "games": [each.to_json() for each in reports]})
    elif problem is None:
        say("No faults found.")
    elif record:
        say(f"To step through it: {shlex.join(['crosstable', 'debug', str(record), player])}")
    else:
        say("To step through it, add --record FILE, and give that file to crosstable debug.")
    raise typer.Exit(1 if problem else 0)


def _of_tournament(server: str, tournament: str, given: Wanted) -> tuple[Wanted, float]:
    """Its variations and a bot's time for a move. Code never comes from a server, so `given` may hold it."""
    from crosstable.client.api import Api
    from crosstable.protocol.names import slug

    api = Api(server)
    settings = api.call("GET", f"/tournaments/{slug(tournament) or '-'}")["settings"]
    specs = {each["name"]: each.get("spec") for each in api.call("GET", "/games")}
    games = {each.name if each else TRUCKIN: each for each in given}
    for name in settings["variations"]:
        if name in games:
            continue
        if spec := specs.get(name):
            games[name] = find_game(GameSpec(name, spec["version"], tuple(spec["size"]), spec["definition"]))
        else:
            games[name] = load_game(name) if name in game_names() else None
        if games[name] is None:
            raise CrosstableError(f"The rules of {name} are not here; get its file, and add --game FILE.")
    return list(games.values()), settings["bot_seconds"]


def _is_trucker(player: str, limits: Limits) -> bool:
    from crosstable.players.loading import command_of, split_file
    from crosstable.players.processes.starting import start_bot
    from crosstable.players.trucking.house import HOUSE_TRUCKERS

    if command_of(player) is not None or (named := split_file(player)) is None:
        return player.strip().lower() in HOUSE_TRUCKERS
    # Spares a board game's bot from being loaded twice.
    if not named[0].is_file() or b"truck" not in named[0].read_bytes().lower():
        return False
    with start_bot(player, trucker=True, limits=limits) as bot:
        bot.ask_player_name()
        return bot.failure is None or (bot.mistake is not None and "no subclass" not in bot.mistake)


def _started(player: str, trucker: bool, seed: int, limits: Limits, processes: ExitStack) -> Any:
    from crosstable.players.loading import is_program
    from crosstable.players.processes.starting import start_bot

    if player.strip().lower() == "human":
        raise CrosstableError("Only a bot can be checked.")
    if not is_program(player):
        return player
    bot = processes.enter_context(start_bot(player, trucker=trucker, seed=seed, limits=limits))
    bot.ask_player_name()
    return bot


def _show(report: "Report", move_time: float) -> None:
    say(f"{report.game}: {'FAILED' if report.problem else 'ok'}")
    if report.problem:
        say(indent(_tell_problem(report.problem), "  "))
        return
    lines = [
        f"Against {opponent}: {', '.join(f'{word} {count}' for word, count in results.items())}."
        for opponent, results in report.results.items()
    ]
    lines.append(f"Its slowest answer took {report.slowest_ms / 1000:g} s of the {move_time:g} s allowed.")
    if report.quality:
        lines += _tell_quality(report.quality)
    elif report.game != TRUCKIN:
        lines.append("This game was not solved in time, so its moves are not judged.")
    say(indent("\n".join([*lines, *report.advice, ""]), "  "))


def _tell_problem(problem: "Problem") -> str:
    printed = problem.printed and f"It printed:\n{indent(problem.printed, '  ')}"
    said = problem.detail and f"The referee says: {problem.detail}"
    parts = (problem.explanation, problem.position, said, printed, problem.traceback)
    return "".join(f"{part.rstrip()}\n\n" for part in parts if part).removesuffix("\n")


def _tell_quality(quality: "Quality") -> list[str]:
    lines = [
        f"It threw away a {prize} in {thrown:,} of {held:,} positions that held one ({thrown / held:.0%})."
        for prize, thrown, held in (
            ("win", quality.wins_thrown, quality.wins_held),
            ("draw", quality.draws_thrown, quality.draws_held),
        )
        if held
    ]
    if blunder := quality.first_blunder:
        lines.append(f"Here it played {blunder.played}, but {blunder.better} keeps the {blunder.threw_away}:")
        lines.append(f"\n{indent(blunder.position, '  ')}\n")
    if quality.beaten_by:
        which = "The shortest line that beats it" if quality.shortest else "The shortest found that beats it"
        side = "second" if quality.beaten_at_seat else "first"
        length = counted(len(quality.beaten_by), "move")
        lines.append(f"{which}, when it moves {side}, has {length}: {' '.join(quality.beaten_by)}")
    elif quality.beaten_by is not None:
        lines.append("It resigns before a move has been made.")
    else:
        lines.append("No line beats it." if quality.complete else "No line that beats it was found in time.")
    if not quality.complete:
        lines.append("Time ran out before every line was tried; --seconds allows more.")
    return lines
