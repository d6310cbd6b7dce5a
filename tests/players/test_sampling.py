"""States drawn from what one seat has seen."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

import pytest

from crosstable import CHANCE, Game, Outcome, State, load_game
from crosstable.errors import CrosstableError
from crosstable.games.state.rules import StateRules
from crosstable.games.state.state import plain
from crosstable.games.turns import MoveRequest
from crosstable.players.sampling import Sampler
from crosstable.referee.events import Seat, Started
from crosstable.referee.match import Match
from tests.support.games import STATE_GAMES

LOADED = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 3}


class Cups(State):
    """Three roll six loaded dice each in secret. Each then shows four, and the sum of the other two."""

    to_move: Any = CHANCE
    dice: tuple[int, ...] = ()
    shown: tuple[Any, ...] = ()
    round: int = 0

    def chances(self):
        return LOADED

    def moves(self, seat):
        return ["show"]

    def after(self, move):
        if self.to_move == CHANCE:
            return self.replace(dice=(*self.dice, move), to_move=CHANCE if len(self.dice) < 17 else 0)
        if len(self.shown) == 3:
            return self.replace(dice=(), shown=(), round=self.round + 1, to_move=CHANCE)
        hand = self.dice[6 * self.to_move :][:6]
        shown = (*self.shown, (tuple(sorted(hand[:4])), sum(hand[4:])))
        return self.replace(shown=shown, to_move=len(shown) % 3)

    def judge(self):
        return Outcome.from_scores([0, 0, 0]) if self.round == 3 else None

    def seen_by(self, seat):
        return self.replace(dice=tuple(die if at // 6 == seat else None for at, die in enumerate(self.dice)))

    def move_seen_by(self, seat, move):
        return move if self.to_move != CHANCE or len(self.dice) // 6 == seat else None


class Shedding(State):
    """A whole deck is dealt to three, who play their cards face up, high ones first."""

    to_move: Any = CHANCE
    dealt: tuple[int, ...] = ()
    played: tuple[int, ...] = ()

    def chances(self):
        return [card for card in range(18) if card not in self.dealt]

    def moves(self, seat):
        hand = [card for card in self.dealt[seat::3] if card not in self.played]
        return [card for card in hand if card >= 9] or hand

    def after(self, move):
        if self.to_move == CHANCE:
            return self.replace(dealt=(*self.dealt, move), to_move=CHANCE if len(self.dealt) < 17 else 0)
        return self.replace(played=(*self.played, move), to_move=(self.to_move + 1) % 3)

    def judge(self):
        return Outcome.from_scores([0, 0, 0]) if len(self.played) == 18 else None

    def seen_by(self, seat):
        return self.replace(dealt=self.dealt[seat::3] if seat is not None else ())

    def move_seen_by(self, seat, move):
        return move if self.to_move != CHANCE or len(self.dealt) % 3 == seat else None


CUPS = Game("cups", Cups, seats=3, rules="Show.")
SHEDDING = Game("shedding", Shedding, seats=3, rules="Shed.")
LISTING = pytest.mark.parametrize("listing", [{}, {"max_listed": 0}], ids=["listed", "searched"])


def begun(game, seats, seed):
    started = Started(game.spec, tuple(Seat(f"p{seat}") for seat in range(seats)), seed)
    match = Match(StateRules(game, seats, seed), started)
    match.begin(0)
    return match


def move(match, chosen=None, random=None):
    seat = match.awaited
    chosen = chosen or random.choice(match.view(seat)["legal_moves"])
    match.submit(seat, match.turn, MoveRequest(chosen), 0)


def told(match, seat, seconds_a_turn=150, **options):
    sampler = Sampler(match.rules.game, len(match.seats), seat, seconds_a_turn, **options)
    for entry in match.seen_by(seat):
        sampler.tell(entry.event)
    return sampler


@LISTING
@pytest.mark.parametrize("game", [*map(load_game, STATE_GAMES), CUPS, SHEDDING], ids=lambda game: game.name)
def test_a_sample_looks_to_the_seat_like_the_real_state(game, listing):
    random, seats = Random(1), min(game.seats[-1], 3)
    match, heard = begun(game, seats, 1), 0
    sampler = Sampler(game, seats, 1, 150, **listing)
    while not match.outcome and match.turn < 60:
        for entry in match.seen_by(1, heard):
            sampler.tell(entry.event)
        heard = len(match.log)
        state = sampler.sample(random)
        assert plain(state.seen_by(1)) == match.view(1)["state"]
        assert state.sealed == ()
        move(match, random=random)


@LISTING
def test_in_kuhn_every_deal_of_the_other_cards_is_as_likely(listing):
    match = begun(load_game("kuhn"), 3, 5)
    move(match, "bet")
    sampler, random = told(match, 1, **listing), Random(0)
    deals = Counter(sampler.sample(random).cards for _ in range(600))
    assert {deal[1] for deal in deals} == {match.state.state.cards[1]}
    assert len(deals) == 6
    assert all(65 < count < 135 for count in deals.values())


@pytest.mark.slow
def test_dice_that_are_partly_shown_keep_their_weights():
    """Hardly one roll in 100,000 would agree with both of the hands that are shown."""
    match = begun(CUPS, 3, 2)
    for _ in range(2):
        move(match, "show")
    real, sampler, random = match.state.state, told(match, 2), Random(0)
    samples = [sampler.sample(random) for _ in range(2000)]
    assert {(each.shown, each.dice[12:]) for each in samples} == {(real.shown, real.dice[12:])}
    for seat, (_, total) in enumerate(real.shown):
        weights = {die: LOADED[die] * LOADED.get(total - die, 0) for die in LOADED}
        seen = Counter(each.dice[6 * seat + 4] for each in samples)
        assert len(seen) > 1
        for die, weight in weights.items():
            assert seen[die] / 2000 == pytest.approx(weight / sum(weights.values()), abs=0.15)


def test_dice_that_nobody_has_shown_fall_as_they_are_loaded():
    match = begun(CUPS, 3, 2)
    move(match, "show")
    sampler, random = told(match, 2), Random(0)
    dice = Counter(die for _ in range(200) for die in sampler.sample(random).dice[6:12])
    for die, weight in LOADED.items():
        assert dice[die] / 1200 == pytest.approx(weight / 8, abs=0.07)


def test_a_sample_does_not_depend_on_the_secrets():
    deals = {}
    for seed in range(12):
        match = begun(load_game("kuhn"), 2, seed)
        sampler, random = told(match, 0), Random(0)
        deals[match.state.state.cards] = [sampler.sample(random).cards for _ in range(20)]
    assert len(deals) > 3
    for (own, _), samples in deals.items():
        assert all(others == samples for (card, _), others in deals.items() if card == own)


def test_a_game_may_offer_a_faster_way():
    class Rerolled(Cups):
        def resampled(self, seat, random):
            return self.replace(dice=(*self.dice[:6], *[6] * 12))

    match = begun(Game("rerolled", Rerolled, seats=3, rules="Show."), 3, 0)
    assert told(match, 0).sample(Random(0)).dice == (*match.state.state.dice[:6], *[6] * 12)


def test_what_no_state_explains_gets_a_sentence():
    match = begun(load_game("kuhn"), 2, 0)
    sampler = told(match, 1, seconds_a_turn=0.05)
    move(match, "bet")
    sampler.tell(replace(match.seen_by(1)[-1].event, move="raise"))
    for _ in range(2):
        with pytest.raises(CrosstableError, match="No state of kuhn was found"):
            sampler.sample(Random(0))
