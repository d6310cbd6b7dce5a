"""Judges pairings by brute force, sharing no code with the pairer."""

from functools import cache

POINTS = {"win": 2, "forfeit_win": 2, "pairing_bye": 2, "draw": 1, "half_point_bye": 1}


def score(sheet):
    return sum(POINTS.get(line.mark, 0) for line in sheet)


def sides(sheet):
    return [line.side for line in sheet if line.mark in ("win", "draw", "loss")]


def byes(sheet):
    return sum(line.mark == "pairing_bye" for line in sheet)


def within_limits(taken):
    return abs(taken.count(0) - taken.count(1)) <= 2 and taken[-3:] not in ([0] * 3, [1] * 3)


def wanted_side(taken):
    lead = taken.count(0) - taken.count(1)
    if not taken:
        return None
    return 1 - taken[-1] if lead == 0 or (abs(lead) == 1 and taken[-1:] == taken[-2:-1]) else int(lead > 0)


def _table(first, second, sheets):
    """(breaks a limit on sides, squared score gap, players denied their side), or None for a rematch."""
    if any(line.opponent == second for line in sheets[first]):
        return None
    taken = (sides(sheets[first]), sides(sheets[second]))
    denied = [side for side in (0, 1) if wanted_side(taken[side]) == 1 - side]
    broken = any(not within_limits([*taken[side], side]) for side in denied)
    return broken, (score(sheets[first]) - score(sheets[second])) ** 2, len(denied)


def _bye(player, sheets):
    """(was barred, score), or None for a bye that someone else has a better right to."""
    if player is None:
        return False, 0
    if byes(sheets[player]) > min(map(byes, sheets.values())):
        return None
    return any(line.mark in ("pairing_bye", "forfeit_win") for line in sheets[player]), score(sheets[player])


def cost_of(pairs, bye, sheets, limit_sides):
    """What matters most comes first."""
    assert sorted([*sum(pairs, ()), *filter(None, [bye])]) == sorted(sheets)
    broken, gaps, denied = zip(*(_table(*each, sheets) for each in pairs), strict=True)
    barred, bye_score = _bye(bye, sheets)
    return barred, limit_sides and any(broken), bye_score, sum(gaps), sum(denied)


def best_cost(sheets, limit_sides):
    """The least `cost_of` any pairing, or None if there is none."""
    tables = {(a, b): _table(a, b, sheets) for a in sheets for b in sheets if a != b}

    @cache
    def costs(players):
        if not players:
            return {(False, 0, 0)}
        one, found = players[0], set()
        for other in players[1:]:
            rest = tuple(player for player in players[1:] if player != other)
            for broken, gap, denied in filter(None, (tables[one, other], tables[other, one])):
                found |= {(limit_sides and (broken or b), gap + g, denied + d) for b, g, d in costs(rest)}
        return found

    options = [
        (rested[0], broken, rested[1], gaps, denied)
        for bye in (sheets if len(sheets) % 2 else [None])
        if (rested := _bye(bye, sheets))
        for broken, gaps, denied in costs(tuple(player for player in sheets if player != bye))
    ]
    return min(options, default=None) if len(sheets) > 1 else None
