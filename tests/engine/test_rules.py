import pytest
from msgspec.structs import replace

from engine.cards import DECK, Card, Colour, Figure
from engine.events import Caught, Cause, Drew, Played, Reshuffled, Reversed, Skipped, Won
from engine.game import Game, Need
from engine.moves import Call, Catch, Draw, IllegalMove, Play, Race, Reason
from engine.rules import apply, deal, slowest
from engine.shuffle import shuffled

SEED = bytes(32)
SPARE = "green hippo, green parrot, green lion"


def cards(names):
    return tuple(Card.named(name) for name in names.split(", ") if name)


def game(first, second=SPARE, third=SPARE, *, pot="red tiger", pile=None, **state):
    pile = "yellow lion, yellow zebra, yellow hippo, yellow giraffe" if pile is None else pile
    hands = tuple(map(cards, (first, second, third)))
    state.setdefault("need", Need.MATCH if pot else Need.OPENING)
    return Game(seed=SEED, hands=hands, pile=cards(pile), pot=cards(pot), **state)


def play(before, name, seat=None):
    return apply(before, Play(before.turn if seat is None else seat, Card.named(name)))


def refusal(before, move):
    with pytest.raises(IllegalMove) as refused:
        apply(before, Play(before.turn, Card.named(move)) if isinstance(move, str) else move)
    return refused.value.reason


def counts(after):
    return [len(hand) for hand in after.hands]


def racing(second=SPARE, **state):
    return play(game("red gorilla, blue lion, blue zebra", second, **state), "red gorilla")[0]


SEAT_1_LOSES = Race(1, (None, 400.0, 300.0), (2, 1))


def test_the_deck_is_forty_animals_four_gorillas_and_a_joker():
    assert len(set(DECK)) == len(DECK) == 45
    assert sum(card.is_animal for card in DECK) == 40
    assert {card.colour for card in DECK if card.figure is Figure.GORILLA} == set(Colour)


def test_panther_monkey_and_elephant_are_animals_but_gorilla_and_joker_are_not():
    assert all(card.is_animal for card in cards("red panther, red monkey, red elephant"))
    assert not any(card.is_animal for card in cards("red gorilla, joker"))


@pytest.mark.parametrize(("seats", "total"), [(3, 45), (4, 45), (5, 45), (6, 90), (7, 90)])
def test_each_gets_six_cards_and_six_or_seven_seats_use_two_decks(seats, total):
    dealt, _ = deal(SEED, seats, 0)
    assert counts(dealt) == [6] * seats
    assert len(dealt.pile) == total - 6 * seats


@pytest.mark.parametrize("seats", [2, 8])
def test_a_table_has_three_to_seven_seats(seats):
    with pytest.raises(ValueError, match="3 to 7 seats"):
        deal(SEED, seats, 0)


def test_the_youngest_opens():
    assert deal(SEED, 4, 2)[0].turn == 2


def test_a_seed_always_gives_the_same_shuffle():
    assert [str(card) for card in shuffled(DECK, SEED, 0)[:3]] == [
        "red tiger",
        "green panther",
        "blue zebra",
    ]
    assert shuffled(DECK, SEED, 1) != shuffled(DECK, SEED, 0) != shuffled(DECK, b"\1" * 32, 0)


def test_any_animal_opens():
    assert play(game("blue zebra, red lion", pot=""), "blue zebra")[0].need is Need.MATCH


@pytest.mark.parametrize("name", ["red gorilla", "joker"])
def test_gorilla_and_joker_never_open(name):
    assert refusal(game(f"{name}, red lion", pot=""), name) is Reason.NEEDS_AN_ANIMAL


@pytest.mark.parametrize(
    ("name", "effect"), [("panther", Drew), ("monkey", Skipped), ("elephant", Reversed)]
)
def test_an_opening_special_card_takes_effect(name, effect):
    _, events = play(game(f"red {name}, red lion", pot=""), f"red {name}")
    assert isinstance(events[1], effect)


@pytest.mark.parametrize("name", ["red zebra", "blue tiger"])
def test_an_animal_goes_on_its_colour_or_on_the_same_animal(name):
    after, _ = play(game(f"{name}, green lion"), name)
    assert (str(after.top), after.turn) == (name, 1)


def test_another_animal_of_another_colour_is_refused():
    assert refusal(game("blue zebra, red lion"), "blue zebra") is Reason.NO_MATCH


def test_only_a_card_in_hand_can_be_played():
    assert refusal(game("red lion, red zebra"), "red hippo") is Reason.NOT_IN_HAND


@pytest.mark.parametrize("move", [Draw(1), Play(1, Card.named("red lion"))])
def test_nobody_plays_or_draws_out_of_turn(move):
    assert refusal(game(SPARE, "red lion, red zebra"), move) is Reason.NOT_YOUR_TURN


@pytest.mark.parametrize("move", [Draw(3), Draw(-1), Call(9), Catch(0, -1)])
def test_a_move_for_a_seat_that_does_not_exist_is_refused(move):
    assert refusal(game(SPARE), move) is Reason.NO_SUCH_SEAT


@pytest.mark.parametrize("hand", ["red lion, blue zebra", "joker, blue zebra"])
def test_whoever_can_play_must_even_if_only_the_joker_fits(hand):
    assert refusal(game(hand), Draw(0)) is Reason.MUST_PLAY


def test_whoever_is_stuck_draws_one_and_the_turn_passes():
    after, events = apply(game("blue zebra"), Draw(0))
    assert events == (Drew(0, cards("yellow lion"), Cause.STUCK),)
    assert after.turn == 1


def test_a_drawn_card_that_fits_is_played_at_once():
    after, events = apply(game("blue zebra", pile="red monkey"), Draw(0))
    assert events[1:] == (Played(0, Card.named("red monkey")), Skipped(1))
    assert after.hands[0] == cards("blue zebra")


def test_a_call_survives_a_good_draw():
    before = game("blue zebra", pile="red lion", called=frozenset({0}))
    assert apply(before, Draw(0))[0].called == {0}


def test_the_discards_are_reshuffled_when_a_card_is_needed_and_the_top_stays():
    before = game("blue zebra", pot="green lion, green zebra, red tiger", pile="")
    after, events = apply(before, Draw(0))
    assert events[0] == Reshuffled()
    assert after.pot == cards("red tiger")
    assert {after.hands[0][1], *after.pile} == set(cards("green lion, green zebra"))


def test_drawing_the_last_card_does_not_reshuffle_yet():
    after, _ = apply(game("blue zebra", pot="red lion, red tiger", pile="blue lion"), Draw(0))
    assert (len(after.pot), after.pile) == (2, ())


def test_with_too_few_cards_you_draw_what_there_is_and_owe_nothing():
    after, _ = apply(racing(pile="blue hippo"), SEAT_1_LOSES)
    assert (counts(after), after.need) == ([2, 5, 3], Need.RESTART)
    assert apply(game("blue zebra", pile=""), Draw(0))[1] == (Drew(0, (), Cause.STUCK),)


@pytest.mark.parametrize("name", ["red lion", "red panther", "red gorilla", "red monkey"])
def test_the_last_card_wins_at_once_and_has_no_effect(name):
    after, events = play(game(name), name)
    assert events == (Played(0, Card.named(name)), Won(0))
    assert refusal(after, Draw(1)) is Reason.GAME_OVER


def test_a_panther_makes_everyone_else_draw_one_and_costs_no_turn():
    after, _ = play(game("red panther, red lion"), "red panther")
    assert (counts(after), after.turn) == ([1, 4, 4], 1)


def test_panthers_do_not_stack():
    after, _ = play(game("red panther, red lion", "blue panther, red zebra"), "red panther")
    assert counts(play(after, "blue panther")[0]) == [2, 2, 5]


def test_a_monkey_skips_the_next_player():
    assert play(game("red monkey, red lion"), "red monkey")[0].turn == 2
    assert play(game("red monkey, red lion", direction=-1), "red monkey")[0].turn == 1


def test_an_elephant_changes_direction():
    after, _ = play(game("red elephant, red lion"), "red elephant")
    assert (after.direction, after.turn) == (-1, 2)


@pytest.mark.parametrize("name", ["blue zebra", "yellow gorilla"])
def test_after_the_joker_the_next_player_lays_any_animal_or_any_gorilla(name):
    after, _ = play(game("joker, blue lion", f"{name}, green lion"), "joker")
    assert str(play(after, name, seat=1)[0].top) == name


def test_joker_cannot_be_the_last_card():
    assert refusal(game("joker"), "joker") is Reason.JOKER_LAST
    assert counts(apply(game("joker"), Draw(0))[0])[0] == 2


def test_joker_never_follows_the_second_decks_joker():
    after, _ = play(game("joker, blue lion", "joker, blue lion"), "joker")
    assert refusal(after, "joker") is Reason.JOKER_ON_JOKER


def test_a_gorilla_goes_only_on_its_colour():
    assert refusal(game("blue gorilla, red lion"), "blue gorilla") is (
        Reason.GORILLA_NEEDS_ITS_COLOUR
    )
    assert racing().need is Need.SLAPS


@pytest.mark.parametrize("move", [Draw(0), Draw(1), "blue lion"])
def test_nobody_plays_or_draws_during_a_race(move):
    assert refusal(racing(), move) is Reason.RACE_RUNNING


@pytest.mark.parametrize("direction", [1, -1])
def test_the_loser_draws_three_and_play_goes_on_from_them_in_the_same_direction(direction):
    after, _ = apply(racing(direction=direction), SEAT_1_LOSES)
    assert (counts(after), after.turn) == ([2, 6, 3], 1)
    assert play(after, "green hippo")[0].turn == 1 + direction


@pytest.mark.parametrize("name", ["red gorilla", "blue gorilla", "joker"])
def test_gorilla_and_joker_never_restart(name):
    after, _ = apply(racing(f"{name}, blue lion"), SEAT_1_LOSES)
    assert refusal(after, name) is Reason.NEEDS_AN_ANIMAL


def test_the_restarting_card_takes_effect():
    after, _ = apply(racing("blue monkey"), SEAT_1_LOSES)
    assert play(after, "blue monkey")[0].turn == 0


@pytest.mark.parametrize(
    ("need", "pot"),
    [(Need.OPENING, ""), (Need.AFTER_JOKER, "joker"), (Need.RESTART, "red gorilla")],
)
def test_a_free_choice_that_cannot_be_used_passes_to_the_next_player(need, pot):
    after, _ = apply(game("joker", pot=pot, pile="joker", need=need), Draw(0))
    assert (after.turn, after.need) == (1, need)


def test_the_slowest_slap_loses_and_arrival_breaks_a_tie():
    assert slowest([1, 2, 3], [None, 300, 500, 400], [1, 2, 3]) == 2
    assert slowest([1, 2, 3], [None, 500, 500, 400], [2, 3, 1]) == 1


def test_of_several_who_never_slap_the_first_in_turn_order_loses():
    assert slowest([3, 0, 1], [None, 2900, None, None], [1]) == 3


@pytest.mark.parametrize(
    "race",
    [
        Race(0, (None, 400.0, 300.0), (2, 1)),
        Race(2, (None, 400.0, 300.0), (2, 1)),
        Race(1, (100.0, 400.0, 300.0), (0, 2, 1)),
        Race(1, (None, 400.0), (1,)),
        Race(1, (None, 400.0, 300.0), ()),
    ],
)
def test_a_race_must_name_its_true_loser_and_the_gorillas_player_takes_no_part(race):
    assert refusal(racing(), race) is Reason.NOT_THE_LOSER


def test_there_is_no_race_without_a_gorilla():
    assert refusal(game(SPARE), SEAT_1_LOSES) is Reason.NO_RACE


def test_you_call_with_one_card_or_on_your_turn_with_two():
    before = game("red lion, red zebra", "blue lion", "blue zebra, blue hippo")
    assert apply(before, Call(0))[0].called == {0}
    assert apply(before, Call(1))[0].called == {1}
    assert refusal(before, Call(2)) is Reason.TOO_MANY_TO_CALL
    assert refusal(game(SPARE), Call(0)) is Reason.TOO_MANY_TO_CALL


def test_a_call_is_made_once():
    assert refusal(game("red lion", called=frozenset({0})), Call(0)) is Reason.ALREADY_CALLED


def test_a_call_holds_until_a_move_leaves_more_than_one_card():
    called, _ = apply(game("red lion, red zebra", "red panther, blue lion"), Call(0))
    played, _ = play(called, "red lion")
    assert refusal(played, Catch(1, 0)) is Reason.NOTHING_TO_CATCH
    assert play(played, "red panther")[0].called == set()


def test_an_early_call_outlasts_someone_elses_call_or_catch():
    called, _ = apply(game("red lion, red zebra", "blue lion", "blue hippo"), Call(0))
    assert 0 in apply(apply(called, Call(1))[0], Catch(1, 2))[0].called


def test_whoever_is_caught_draws_one():
    _, events = apply(game(SPARE, "blue lion"), Catch(2, 1))
    assert events == (Caught(2, 1), Drew(1, cards("yellow lion"), Cause.CAUGHT))


@pytest.mark.parametrize("pile", [None, ""])
def test_one_lapse_costs_one_card_however_many_notice(pile):
    after, _ = apply(game(SPARE, "blue lion", pile=pile), Catch(2, 1))
    assert refusal(after, Catch(0, 1)) is Reason.NOTHING_TO_CATCH


def test_if_nobody_notices_you_get_away_with_it():
    after = game("red lion, red zebra", "red hippo, blue lion", "red parrot, blue zebra")
    for name in ("red lion", "red hippo", "red parrot"):
        after, _ = play(after, name)
    assert (counts(after), after.called) == ([1, 1, 1], set())
    assert play(after, "red zebra")[1][-1] == Won(0)


def test_nobody_catches_themselves_or_someone_with_more_cards():
    assert refusal(game("red lion"), Catch(0, 0)) is Reason.NOTHING_TO_CATCH
    assert refusal(game("red lion"), Catch(0, 1)) is Reason.NOTHING_TO_CATCH


def test_nobody_is_caught_during_a_race():
    assert refusal(racing("blue lion"), Catch(2, 1)) is Reason.RACE_RUNNING


def test_a_refused_move_changes_nothing():
    before = game("blue zebra, red lion")
    copy = replace(before)
    refusal(before, "blue zebra")
    assert before == copy


def test_a_game_never_prints_its_secrets():
    assert repr(game("red lion")) == "<Game at turn 0>"
