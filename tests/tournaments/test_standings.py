import pytest

from crosstable.tournaments.document import read_export
from crosstable.tournaments.explanation import explain
from crosstable.tournaments.standings import standings
from tests.tournaments.notation import HELD, HELD_FIGURES, document, read_results


def ranked(*rounds):
    return {each.player: each for each in standings(*read_results(document(*rounds)))}


def explained(player, *rounds):
    return explain(ranked(*rounds)[player], read_export(document(*rounds)).names)


def test_the_figures_of_fides_checker():
    found = [(each.rank, each.player, each.merit[:4]) for each in ranked(*HELD).values()]
    assert found == [(rank, *each) for rank, each in enumerate(HELD_FIGURES.items(), start=1)]


def test_what_each_result_pays():
    points = {player: each.points for player, each in ranked("1>2 3=4 5+6 7-8 9?10 11U 12H 13Z").items()}
    assert [points[player] for player in range(1, 14)] == [1, 0, 0.5, 0.5, 1, 0, 0, 0, 0, 0, 1, 0.5, 0]


def test_level_players_share_the_best_place_of_their_group():
    assert [each.rank for each in ranked("1>2 3=4 5=6").values()] == [1, 2, 2, 2, 2, 6]


def test_game_points_separate_players_who_are_otherwise_level():
    results = document("1>2 3>4")
    for game, points in zip(results["rounds"][0]["games"], ([1.5, 0.5], [2, 0]), strict=True):
        game["game_points"] = points
    assert [(each.rank, each.player) for each in standings(*read_results(results))] == [
        (1, 3),
        (2, 1),
        (3, 2),
        (4, 4),
    ]


@pytest.mark.parametrize(
    ("later", "value"),
    [(("2Z", "2Z"), 1), (("2Z", "3+2"), 0.5), (("2Z", "3>2"), 0), (("2Z", "2U"), 1), (("2Z", "2?3"), 0)],
)
def test_an_opponents_absence_is_a_draw_only_if_they_never_came_back(later, value):
    assert ranked("1>2", *later)[1].rounds[0].value == value


def test_cut_1_drops_a_round_given_up_before_a_lower_played_one():
    standing = ranked("1>2 3>4", "1Z 3>2", "1>4 3U")[1]
    assert [(each.value, each.cut) for each in standing.rounds] == [(0.5, False), (1.5, True), (0, False)]
    assert (standing.buchholz, standing.buchholz_cut1) == (2, 0.5)


def test_an_unfinished_round_adds_nothing_and_is_not_the_one_cut():
    first, second = explained(2, "1>2", "2?3")
    assert (first["value"], first["cut"]) == (1.5, True)
    assert (second["result"], second["opponent"], second["value"], second["cut"]) == (
        "unfinished",
        3,
        0,
        False,
    )


@pytest.mark.parametrize("player", HELD_FIGURES)
def test_an_explanation_adds_up_to_the_figures(player):
    rows = explained(player, *HELD)
    totals = [sum(row[key] for row in rows) for key in ("points", "sonneborn_berger", "value")]
    assert (*totals, sum(row["value"] for row in rows if not row["cut"])) == HELD_FIGURES[player]


def test_an_explanation_tells_unplayed_rounds_apart():
    rows = explained(12, *HELD)
    assert [row["result"] for row in rows] == ["loss", "bye", "forfeit win", "absent", "absent"]
    assert [row["opponent_name"] for row in rows] == ["Player 4", None, "Player 14", None, None]


def test_an_explanation_says_why_a_value_is_not_the_opponents_points():
    assert [row["note"] for row in explained(9, *HELD)[:4]] == [
        "",
        "",
        "With no opponent, it is worth half the number of rounds: 2.5. "
        "It was not played, so 2.5 is capped at the player's own 1.5 points.",
        "It was not played, so 2.5 is capped at the player's own 1.5 points.",
    ]
    assert explained(4, *HELD)[0]["note"].startswith("The opponent has 2 points, adjusted to 3")
