from collections import Counter
from itertools import combinations_with_replacement
from random import Random
from statistics import median

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.bots import BOT_SETTINGS, Level
from engine.cards import DECK, JOKER
from engine.events import Caught, Dealt, Drew, Played, Reshuffled, Won
from engine.game import Need, Rules
from engine.moves import Call, Catch, Draw, IllegalMove, Play, Race
from engine.rules import apply, deal
from engine.simulation import simulate
from engine.view import seen_by, view_of
from tests.engine.bot_games import game_among, share_of_wins

seats = st.integers(-1, 7)


def turn_moves(game):
    view = view_of(game, game.turn)
    if game.need is Need.SLAPS:
        return [Race(view.up_next[0], (None,) * len(game.hands), ())]
    return [Play(game.turn, card) for card in view.playable] or [Draw(game.turn)]


class AnyGame(RuleBasedStateMachine):
    @initialize(seed=st.binary(min_size=32, max_size=32), size=st.integers(3, 7))
    def start(self, seed, size):
        self.game, _ = deal(seed, size, seed[0] % size)
        self.deck = Counter(DECK * (2 if size >= 6 else 1))

    @rule(choices=st.lists(st.integers(0, 20), min_size=1, max_size=10))
    def take_turns(self, choices):
        for choice in choices:
            if self.game.need is not Need.NOTHING:
                moves = turn_moves(self.game)
                self.game, _ = apply(self.game, moves[choice % len(moves)])

    @rule(
        move=st.builds(Play, seats, st.sampled_from(DECK))
        | st.builds(Draw, seats)
        | st.builds(Call, seats)
        | st.builds(Catch, seats, seats)
    )
    def try_anything(self, move):
        offered = self.game.need is not Need.NOTHING and move in turn_moves(self.game)
        try:
            self.game, _ = apply(self.game, move)
        except IllegalMove:
            assert not offered
        else:
            assert offered or isinstance(move, Call | Catch)

    @invariant()
    def cards_are_conserved(self):
        game = self.game
        assert Counter(sum(game.hands, game.pile + game.pot)) == self.deck

    @invariant()
    def someone_can_always_act(self):
        if self.game.need is not Need.NOTHING:
            assert apply(self.game, turn_moves(self.game)[0])[0].turns == self.game.turns + 1


AnyGame.TestCase.settings = settings(
    max_examples=60, stateful_step_count=40, derandomize=True, deadline=None, database=None
)
TestAnyGame = AnyGame.TestCase


@pytest.mark.parametrize("size", range(3, 8))
@pytest.mark.slow
def test_a_thousand_games_end_with_jokers_reshuffles_and_catches(size):
    rng, seen = Random(size), Counter()
    for _ in range(1000):
        for event in simulate([BOT_SETTINGS[Level.NORMAL]] * size, 0, rng):
            seen[JOKER if isinstance(event, Played) and event.card == JOKER else type(event)] += 1
    assert seen[Won] == 1000
    assert min(seen[JOKER], seen[Reshuffled], seen[Caught]) > 0


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_a_viewer_sees_no_card_but_its_own(viewer):
    for event in simulate([BOT_SETTINGS[Level.NORMAL]] * 3, 0, Random(1)):
        match event, seen_by(event, viewer):
            case Dealt(_, hands), Dealt(_, seen):
                assert list(seen) == [
                    h if s == viewer else (None,) * 6 for s, h in enumerate(hands)
                ]
            case Drew(seat, drawn), Drew(_, seen):
                assert seen == (drawn if seat == viewer else (None,) * len(drawn))
    game, _ = deal(bytes(32), 3, 0)
    assert view_of(game, viewer).hand == (() if viewer is None else game.hands[viewer])


@pytest.mark.slow
def test_the_sharp_bot_outplays_the_gentle_one():
    assert share_of_wins(Level.SHARP, 600) > 1 / 3 > share_of_wins(Level.GENTLE, 600)


def test_seven_sharp_bots_take_little_longer_than_seven_normal_ones():
    def median_turns(level):
        return median(game_among([level] * 7, 0, Random(seed))[0] for seed in range(40))

    assert median_turns(Level.SHARP) <= 1.3 * median_turns(Level.NORMAL)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.slow
def test_every_mix_of_bots_finishes(rules):
    rng = Random(0)
    for seats in range(3, 8):
        for levels in combinations_with_replacement(Level, seats):
            game_among(rng.sample(levels, seats), 0, rng, rules)


def test_bots_slap_with_a_human_delay_and_the_gentle_one_slowest():
    rng = Random(0)
    times = {level: [BOT_SETTINGS[level].slapping_time(rng) for _ in range(500)] for level in Level}
    assert min(times[Level.SHARP]) > 0.18
    assert sum(times[Level.SHARP]) < sum(times[Level.NORMAL]) < sum(times[Level.GENTLE])
    assert min(times[Level.GENTLE]) > 0.9
