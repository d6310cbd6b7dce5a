"""Judges pairings by brute force, sharing no code with the pairer."""

from functools import cache

POINTS = {"win": 2, "forfeit_win": 2, "draw": 1, "half_point_bye": 1}


def score(sheet):
    return sum(
        line.bye_half_points if line.mark == "pairing_bye" else POINTS.get(line.mark, 0) for line in sheet
    )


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
    """(earlier meetings, breaks a limit on sides, squared score gap, players denied their side)"""
    met = sum(line.opponent == second for line in sheets[first])
    taken = (sides(sheets[first]), sides(sheets[second]))
    denied = [side for side in (0, 1) if wanted_side(taken[side]) == 1 - side]
    broken = any(not within_limits([*taken[side], side]) for side in denied)
    return met, broken, (score(sheets[first]) - score(sheets[second])) ** 2, len(denied)


def _bye(player, sheets):
    """((missed a round, won by forfeit), score), or None for a second bye while someone has had none."""
    if player is None:
        return (False, False), 0
    if byes(sheets[player]) > min(map(byes, sheets.values())):
        return None
    marks = {line.mark for line in sheets[player]}
    return (bool(marks & {"absent", "forfeit_loss"}), "forfeit_win" in marks), score(sheets[player])


def cost_of(pairs, bye, sheets, limit_sides):
    """What matters most comes first."""
    assert sorted([*sum(pairs, ()), *filter(None, [bye])]) == sorted(sheets)
    met, broken, gaps, denied = zip(*(_table(*each, sheets) for each in pairs), strict=True)
    barred, bye_score = _bye(bye, sheets)
    rematches = sum(map(bool, met))
    return rematches, barred, limit_sides and any(broken), sum(met), bye_score, sum(gaps), sum(denied)


def best_cost(sheets, limit_sides):
    """The least `cost_of` any pairing."""
    tables = {(a, b): _table(a, b, sheets) for a in sheets for b in sheets if a != b}

    @cache
    def costs(players):
        """The best (rematches, meetings, gaps, denied) with the limits on sides kept, and broken."""
        if not players:
            return {False: (0, 0, 0, 0)}
        one, found = players[0], {}
        for other in players[1:]:
            rest = costs(tuple(player for player in players[1:] if player != other))
            for met, broken, gap, denied in (tables[one, other], tables[other, one]):
                for broken_too, (r, m, g, d) in rest.items():
                    key, cost = (
                        limit_sides and (broken or broken_too),
                        (r + bool(met), m + met, g + gap, d + denied),
                    )
                    found[key] = min(cost, found.get(key, cost))
        return found

    return min(
        (rematches, rested[0], broken, met, rested[1], gaps, denied)
        for bye in (sheets if len(sheets) % 2 else [None])
        if (rested := _bye(bye, sheets))
        for broken, (rematches, met, gaps, denied) in costs(tuple(p for p in sheets if p != bye)).items()
    )
