"""A tournament as a FIDE Tournament Report File (TRF-16), which chess pairing programs read."""

from collections.abc import Mapping
from typing import Any

from crosstable.text import one_line
from crosstable.tournaments.document import read_export
from crosstable.tournaments.results import Line, Mark
from crosstable.tournaments.standings import Standing

_NAME_WIDTH = 33
_CODES: dict[Mark, str] = {
    "win": "1",
    "draw": "=",
    "loss": "0",
    "forfeit_win": "+",
    "forfeit_loss": "-",
    "pairing_bye": "U",
    "half_point_bye": "H",
    "absent": "Z",
}


def to_trf(document: Mapping[str, Any]) -> str:
    """Save it as UTF-8. Its columns count characters, not bytes."""
    read = read_export(document)
    # The format allows no gaps in the numbers.
    numbers = {player: number for number, player in enumerate(sorted(read.players), start=1)}
    # Programs take R in the tie-breaks from this, so a run that ended early gives the rounds it had.
    planned = 0 if read.status in ("finished", "cancelled") else read.rounds_planned
    header = {
        "012": one_line(read.name),
        "042": one_line(read.date[:10]).replace("-", "/"),
        "062": len(numbers),
        "092": "Individual: Swiss-System",
        "XXR": max(planned, len(read.rounds), 1),
    }
    if other_byes := {each.bye_points for each in read.rounds} - {None, 1}:
        header["XXS"] = f"PAB={other_byes.pop():.1f}"
    lines = [f"{code} {text}" for code, text in header.items() if text != ""]
    for standing in sorted(read.standings, key=lambda each: each.player):
        lines.append(_player_line(standing, read.names[standing.player], numbers))
    return "\n".join(lines) + "\n"


def _player_line(standing: Standing, name: str, numbers: Mapping[int, int]) -> str:
    sheet = [each.line for each in standing.rounds]
    # The format has no code for an unfinished game, and writing one would call both players absent.
    if sheet and sheet[-1].mark is None:
        sheet.pop()
    who = f"001 {numbers[standing.player]:4}      {one_line(name)[:_NAME_WIDTH]}"
    blocks = "".join(f"  {_block(line, numbers)}" for line in sheet)
    return f"{who:80}{standing.points:4.1f} {standing.rank:4}{blocks}"


def _block(line: Line, numbers: Mapping[int, int]) -> str:
    if line.mark is None or line.opponent is None:
        return f"0000 - {_CODES[line.mark or 'absent']}"
    return f"{numbers[line.opponent]:4} {'b' if line.side else 'w'} {_CODES[line.mark]}"
