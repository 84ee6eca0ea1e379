from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.events import Drew, Played, Raced, Reshuffled, TwinsRaced, Won
from engine.game import Need, Rules
from engine.moves import Call, Catch, Draw, Race, Reason, TwinsRace
from engine.race import twins_result
from engine.rules import apply, deal
from engine.simulation import simulate
from engine.view import view_of
from tests.engine.test_rules import SEAT_1_LOSES, SEED, SPARE, counts, game, play, racing, refusal

TWO = "blue lion, blue zebra"
POT = "yellow lion, yellow zebra, yellow hippo, yellow giraffe, red tiger"
SEAT_2_WINS = TwinsRace(2, (None, 400.0, 300.0), (1, 2))


def quick(*hands, **state):
    return game(*hands, rules=Rules.QUICK, **state)


def twins(hand="blue tiger, blue lion", **state):
    return play(game(hand, rules=Rules.TWINS, **state), hand.partition(",")[0])[0]


@pytest.mark.parametrize(("rules", "cards"), [("classic", 6), ("quick", 4), ("twins", 6)])
def test_quick_deals_four_cards_each_and_the_others_six(rules, cards):
    dealt, _ = deal(SEED, 4, 0, Rules(rules))
    assert (counts(dealt), len(dealt.pile)) == ([cards] * 4, 45 - 4 * cards)


def test_in_quick_the_fewest_cards_win_at_the_move_that_reshuffles():
    after, events = apply(quick(SPARE, TWO, pot=POT, pile=""), Draw(0))
    assert [type(event) for event in events] == [Reshuffled, Drew, Won]
    assert view_of(after, None).winner == events[-1].seat == 1


def test_in_quick_the_last_card_of_the_pile_ends_nothing():
    after, _ = apply(quick(SPARE, TWO, pot=POT, pile="blue hippo"), Draw(0))
    assert (after.pile, after.need) == ((), Need.MATCH)


def test_in_quick_play_goes_on_after_a_tie_until_someone_has_the_fewest_alone():
    tied, _ = apply(quick(SPARE, "red lion, blue hippo", TWO, pot=POT, pile=""), Draw(0))
    assert tied.need is Need.MATCH and view_of(tied, None).reshuffled
    assert play(tied, "red lion")[1][-1] == Won(1, cards_left=1)


def test_in_quick_a_panthers_cards_are_drawn_before_the_count():
    before = quick("red panther, blue lion, blue zebra", "blue hippo, joker", pot=POT, pile="")
    assert play(before, "red panther")[1][-1] == Won(0, cards_left=2)


def test_in_quick_a_race_is_run_and_paid_for_before_the_count():
    pending = racing("green hippo", rules=Rules.QUICK, shuffles=2)
    assert pending.need is Need.SLAPS
    assert apply(pending, SEAT_1_LOSES)[1][-1] == Won(0, cards_left=2)


@pytest.mark.parametrize("move", [Call(1), Catch(0, 1)])
def test_in_quick_a_call_or_a_catch_ends_nothing(move):
    after, _ = apply(quick(SPARE, "blue lion", shuffles=2), move)
    assert after.need is Need.MATCH


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.TWINS])
def test_elsewhere_a_reshuffle_ends_nothing(rules):
    assert apply(game(SPARE, TWO, pot=POT, pile="", rules=rules), Draw(0))[0].need is Need.MATCH


def test_the_quickest_at_twins_takes_the_turn_with_any_animal_and_nobody_draws():
    before = twins()
    assert view_of(before, 1).twins
    after, events = apply(before, SEAT_2_WINS)
    assert (after.turn, after.need, counts(after)) == (2, Need.RESTART, counts(before))
    assert events == (TwinsRaced(2, (None, 400.0, 300.0), (1, 2)),)


@pytest.mark.parametrize(("direction", "following"), [(1, 1), (-1, 2)])
def test_if_nobody_slaps_twins_play_goes_on_as_if_there_were_none(direction, following):
    after, _ = apply(twins(direction=direction), TwinsRace(None, (None,) * 3, ()))
    assert (after.turn, after.need) == (following, Need.MATCH)


@pytest.mark.parametrize("animal", ["panther", "monkey", "elephant"])
def test_special_animals_make_no_twins(animal):
    assert twins(f"blue {animal}, blue lion", pot=f"red {animal}").need is Need.MATCH


def test_a_restart_and_a_last_card_make_no_twins():
    assert twins(need=Need.RESTART).need is Need.MATCH
    assert twins("blue tiger").need is Need.NOTHING


def test_a_good_draw_makes_twins():
    after, events = apply(game(SPARE, pile="blue tiger", rules=Rules.TWINS), Draw(0))
    assert isinstance(events[-1], Played) and after.need is Need.SLAPS


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.QUICK])
def test_only_twins_has_twins(rules):
    assert play(game("blue tiger, blue lion", rules=rules), "blue tiger")[0].need is Need.MATCH


def test_each_kind_of_race_takes_only_its_own_kind_of_result():
    assert refusal(twins(), Race(1, (None, 400.0, 300.0), (2, 1))) is Reason.NO_RACE
    assert refusal(racing(rules=Rules.TWINS), SEAT_2_WINS) is Reason.NO_RACE


@pytest.mark.parametrize(
    "wrong",
    [
        replace(SEAT_2_WINS, winner=1),
        replace(SEAT_2_WINS, winner=None),
        replace(SEAT_2_WINS, arrival=(2,)),
        TwinsRace(0, (100.0, 400.0, 300.0), (0, 1, 2)),
    ],
)
def test_a_result_for_twins_must_follow_from_its_times(wrong):
    assert refusal(twins(), wrong) is Reason.NOT_THE_WINNER


def test_at_twins_head_starts_count_arrival_breaks_a_tie_and_a_late_slap_is_none():
    assert twins_result({1: 0.3, 2: 0.7}, [0, 0, 500]).winner == 2
    assert twins_result({2: 0.3, 1: 0.3}, [0, 0, 0]).winner == 2
    assert twins_result({1: 3.2}, [0, 1000, 0]) == TwinsRace(None, (None,) * 3, ())


@pytest.mark.parametrize(("level", "seats"), [*((level, 3) for level in Level), (Level.NORMAL, 7)])
@pytest.mark.parametrize("rules", Rules)
def test_bots_finish_every_way_to_play(rules, level, seats):
    rng = Random(seats)
    games = (simulate([BOT_SETTINGS[level]] * seats, 0, rng, rules) for _ in range(10))
    seen = Counter(type(event) for events in games for event in events)
    assert seen[Won] == 10 and seen[Raced]
    assert bool(seen[TwinsRaced]) == (rules is Rules.TWINS)
