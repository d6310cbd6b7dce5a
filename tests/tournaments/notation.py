"""Results in shorthand: 1>2 a win, 1<2 a loss, 1=2 a draw, 1+2 a forfeit win, 1-2 a double forfeit,
1?2 unfinished; 3U a bye, 3H a half-point bye, 3Z an absence."""

import re

from crosstable.tournaments.document import read_export

RESULTS = {
    ">": "first_wins",
    "<": "second_wins",
    "=": "draw",
    "+": "first_wins_by_forfeit",
    "-": "double_forfeit",
    "?": None,
}
UNPAIRED = {"U": "pairing_bye", "H": "half_point_bye", "Z": "absent"}

# The Swiss crosstable in section 2.1 of Mario Held's Exercises in Tie-Breaking (FIDE, rev. 2403220900).
HELD = (
    "1>9 3=11 5<13 7>15 10<2 12<4 14>6 16=8",
    "2>7 6<3 8>14 9<10 11<16 13=1 15>5 4H 12U",
    "1=2 3>8 4>13 5>11 10<15 12+14 16>7 6U 9H",
    "2>16 4=3 6>10 7=5 8>13 11+9 15<1 12Z 14Z",
    "1=4 3=2 5>10 8<6 11>7 13<14 16>15 9U 12Z",
)
# Best first: points, Sonneborn-Berger, Buchholz, Buchholz cut 1, as FIDE's checker (TieBreakServer 1.9.57,
# by Otto Milvang) gives them under the rules of March 2026. The caps lower the booklet's for 4, 6 and 11.
HELD_FIGURES = {
    2: (4, 9.5, 13, 12),
    3: (3.5, 10.5, 15.5, 13),
    4: (3.5, 9.25, 14, 11.5),
    1: (3.5, 8, 12.5, 11),
    16: (3.5, 7.25, 12.5, 11),
    6: (3, 6, 11.5, 10.5),
    8: (2.5, 5.25, 13.5, 12),
    11: (2.5, 4.75, 12.5, 11),
    5: (2.5, 4.25, 8.5, 7.5),
    14: (2, 4.5, 11, 9),
    12: (2, 4, 11.5, 9.5),
    15: (2, 3.5, 12, 11),
    13: (1.5, 4.25, 14, 12),
    7: (1.5, 3.25, 14.5, 12.5),
    9: (1.5, 2.25, 9, 7.5),
    10: (1, 1.5, 13, 11.5),
}


def document(*rounds, names=(), **fields):
    players = sorted({int(number) for number in re.findall(r"\d+", " ".join(rounds))})
    if names:
        fields["entrants"] = [
            {"player": n, "name": name, "kind": "person"} for n, name in enumerate(names, 1)
        ]
    return {"players": players, "rounds": [_round(n, text) for n, text in enumerate(rounds, 1)], **fields}


def read_results(exported):
    """The arguments for `standings`."""
    read = read_export(exported)
    return read.players, read.results


def _round(number, text):
    games = re.findall(r"(\d+)([<>=+?-])(\d+)", text)
    return {
        "round": number,
        "games": [{"first": int(a), "second": int(b), "result": RESULTS[sign]} for a, sign, b in games],
        "unpaired": [
            {"player": int(n), "kind": UNPAIRED[kind]} for n, kind in re.findall(r"(\d+)([UHZ])", text)
        ],
    }
