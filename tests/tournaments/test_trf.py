import pytest

from crosstable.tournaments.events import Closed
from crosstable.tournaments.trf import to_trf
from tests.tournaments.host import Host, entrants
from tests.tournaments.notation import HELD, HELD_FIGURES, document


@pytest.fixture
def parse(tmp_path):
    parser = pytest.importorskip("py4swiss.trf.trf_parser", reason="py4swiss has no wheel here").TrfParser

    def parsed(results):
        (tmp_path / "run.trf").write_text(to_trf(results), encoding="utf-8")
        return parser.parse(tmp_path / "run.trf", strict=True)

    return parsed


def blocks(trf):
    return [[result.to_string().strip() for result in each.results] for each in trf.player_sections]


def test_the_columns():
    lines = to_trf(document("1>2", "1U", names=["Ada", "Bo"], name="Friday", date="2026-10-05")).splitlines()
    assert lines[:5] == ["012 Friday", "042 2026/10/05", "062 2", "092 Individual: Swiss-System", "XXR 2"]
    assert lines[5] == "001    1      Ada" + " " * 63 + " 2.0    1     2 w 1  0000 - U"


def test_points_ranks_and_every_unplayed_kind(parse):
    trf = parse(document(*HELD))
    by_rank = sorted(trf.player_sections, key=lambda each: each.rank)
    expected = [(player, figures[0]) for player, figures in HELD_FIGURES.items()]
    assert [(each.starting_number, each.points_times_ten / 10) for each in by_rank] == expected
    assert blocks(trf)[8] == ["1 b 0", "10 w 0", "0000 - H", "11 b -", "0000 - U"]
    assert blocks(trf)[11] == ["4 w 0", "0000 - U", "14 w +", "0000 - Z", "0000 - Z"]


def test_long_and_non_latin_names_keep_the_columns(parse):
    names = ["x" * 60, "李小龙", "Иван Петров", "two\nlines\u2028here"]
    trf = parse(document("1>2 3=4", names=names, name="Cup\n001"))
    assert [each.name for each in trf.player_sections] == ["x" * 33, *names[1:3], "two lines here"]
    assert trf.tournament_section.tournament_name == "Cup 001"


def test_a_double_forfeit_and_numbers_with_gaps(parse):
    assert blocks(parse(document("10-30 20U"))) == [["3 w -"], ["0000 - U"], ["1 b -"]]


def test_an_unfinished_game_is_left_out_and_the_finished_are_kept(parse):
    assert blocks(parse(document("1?2 3>4"))) == [[], [], ["4 w 1"], ["3 b 0"]]
    assert blocks(parse(document("1?2", "2>1"))) == [["0000 - Z", "2 b 0"], ["0000 - Z", "1 w 1"]]


def test_a_run_at_every_stage(parse):
    host = Host(entrants(9), preset="club")

    def shape():
        trf = parse(host.export())
        return trf.x_section.number_of_rounds, sum(map(len, blocks(trf)))

    assert shape() == (4, 0)
    host.pair()
    host.finish_round()
    host.pair()
    assert shape() == (4, 9)
    host.post(Closed(cancelled=True))
    assert shape() == (2, 9)


@pytest.mark.parametrize("points", [1, 0.5, 0])
def test_a_program_adds_up_a_bye_at_its_worth(parse, points):
    host = Host(entrants(3), preset="club", bye_points=points)
    holder = host.pair().bye
    host.finish_round()
    assert parse(host.export()).player_sections[holder - 1].points_times_ten == 10 * points
