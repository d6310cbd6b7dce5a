"""The shipped State games beside OpenSpiel's, move by move over seeded random games."""

from random import Random

import pytest

from crosstable import CHANCE, Outcome, load_game
from crosstable.games.coded.kuhn import DECKS
from crosstable.games.state.state import legal_moves_of, plain

pyspiel = pytest.importorskip("pyspiel")

WORDS = {"roll": 0, "hold": 1, "pass": 0, "bet": 1}
# Our name and settings, theirs, and how far our numbers for moves and draws are above theirs.
PAIRS = [
    ("pig", {}, "pig", 1),
    *(("pig", {"seats": n, "goal": 25}, f"pig(players={n},winscore=25)", 1) for n in (3, 6)),
    ("phantom", {}, "phantom_ttt(obstype=reveal-numturns)", 0),
    *(("kuhn", {"seats": n}, f"kuhn_poker(players={n})", 0) for n in (2, 3, 4)),
    ("goofspiel", {}, "goofspiel(returns_type=total_points)", 1),
    *(
        (
            "goofspiel",
            {"seats": n, "cards": c},
            f"goofspiel(players={n},num_cards={c},returns_type=total_points)",
            1,
        )
        for n, c in ((3, 5), (4, 2))
    ),
]


def walk(ours, theirs, offset, random):
    """Yields both states before each move, and at the end."""

    words = WORDS | {card: rank for rank, card in enumerate(DECKS.get(ours.seats, ""))}

    def action(move):
        return words[move] if move in words else move - offset

    while ours.outcome is None:
        yield ours, theirs
        assert not theirs.is_terminal()
        if ours.to_move == CHANCE:
            odds = {action(move): chance for move, chance in ours.probabilities.items()}
            assert odds == pytest.approx(dict(theirs.chance_outcomes()))
        elif isinstance(ours.to_move, tuple):
            assert theirs.is_simultaneous_node()
            choices = [legal_moves_of(ours, seat) for seat in ours.to_move]
            assert [list(map(action, each)) for each in choices] == [*map(theirs.legal_actions, ours.to_move)]
            moves = tuple(map(random.choice, choices))
            ours = ours.play(moves)
            theirs.apply_actions(list(map(action, moves)))
            continue
        else:
            assert ours.to_move == theirs.current_player()
            assert list(map(action, ours.legal_moves)) == theirs.legal_actions()
        move = random.choice(ours.legal_moves)
        ours = ours.play(move)
        theirs.apply_action(action(move))
    assert theirs.is_terminal()
    yield ours, theirs


@pytest.mark.parametrize(("name", "settings", "their_name", "offset"), PAIRS, ids=[each[2] for each in PAIRS])
def test_the_moves_the_odds_and_the_results_agree(name, settings, their_name, offset):
    game, their_game = load_game(name, **settings), pyspiel.load_game(their_name)
    for seed in range(20 if name == "pig" else 200):
        *_, (ours, theirs) = walk(game.start(), their_game.new_initial_state(), offset, Random(seed))
        assert ours.outcome.winner == Outcome.from_scores(theirs.returns()).winner
        if name in ("kuhn", "goofspiel"):
            assert list(ours.outcome.scores) == theirs.returns()


@pytest.mark.parametrize(("name", "settings", "their_name", "offset"), PAIRS[3:6], ids=str)
def test_a_seat_can_tell_apart_just_what_it_can_in_openspiel(name, settings, their_name, offset):
    game, their_game = load_game(name, **settings), pyspiel.load_game(their_name)
    pairs = set()
    for seed in range(300):
        views = [()] * game.seats[0]
        for ours, theirs in walk(game.start(), their_game.new_initial_state(), offset, Random(seed)):
            views = [(*views[seat], str(plain(ours.seen_by(seat)))) for seat in range(ours.seats)]
            if ours.outcome is None and ours.to_move != CHANCE:
                seat = ours.to_move
                pairs.add(((seat, views[seat]), (seat, theirs.information_state_string(seat))))
    our_knowledge, their_knowledge = map(set, zip(*pairs, strict=True))
    assert len(pairs) >= 12
    assert len(their_knowledge) == len(our_knowledge) == len(pairs)


def test_two_who_never_roll_draw_at_pig_after_as_many_moves():
    ours, theirs = load_game("pig").start(), pyspiel.load_game("pig").new_initial_state()
    while not theirs.is_terminal():
        ours = ours.play("hold")
        theirs.apply_action(WORDS["hold"])
    assert (ours.outcome.reason, ours.outcome.places, theirs.returns()) == ("move_limit", (1, 1), [0, 0])
