import json

import pytest

from engine.cards import Card
from engine.events import Won
from engine.game import Rules
from engine.moves import Play
from engine.rules import apply
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.text.words import commentary
from tests.engine.test_quick_and_twins import POT, quick
from tests.gorilla_tui.scenes import Evening

NAMES = ["Ana", "Bob", "Zoé"]


def test_a_win_for_someone_who_left_is_the_bots_in_words_and_the_seats_in_json():
    assert event_lines([Won(1)], NAMES, False, "Kiwi") == ["Kiwi wins, with Bob's cards"]
    [line] = event_lines([Won(1)], NAMES, True, "Kiwi")
    assert json.loads(line) == {"event": "win", "seat": 1}


@pytest.mark.parametrize(
    ("hand", "on_screen", "printed", "more_keys"),
    [
        ("red panther", "Ana wins!", "Ana wins", {}),
        (
            "red panther, blue lion",
            "Ana wins, with the fewest cards!",
            "Ana wins: the pile has run out, and Ana has the fewest cards (1)",
            {"cards_left": 1},
        ),
    ],
)
def test_a_quick_win_is_put_down_to_the_fewest_cards_only_if_the_winner_has_some(
    hand, on_screen, printed, more_keys
):
    game = quick(hand, "blue hippo, joker", pot=POT, pile="")
    *_, won = apply(game, Play(0, Card.named("red panther")))[1]
    assert commentary(won, Evening(rules=Rules.QUICK).arrange().setup) == on_screen
    assert event_lines([won], NAMES, False, rules=Rules.QUICK) == [printed]
    [line] = event_lines([won], NAMES, True, rules=Rules.QUICK)
    assert json.loads(line) == {"event": "win", "seat": 0} | more_keys
