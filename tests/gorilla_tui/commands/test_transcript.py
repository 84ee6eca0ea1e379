import json

from engine.events import Won
from gorilla_tui.commands.transcript import event_lines

NAMES = ["Ana", "Bob", "Zoé"]


def test_a_win_for_someone_who_left_is_the_bots_in_words_and_the_seats_in_json():
    assert event_lines([Won(1)], NAMES, False, "Kiwi") == ["Kiwi wins, with Bob's cards"]
    [line] = event_lines([Won(1)], NAMES, True, "Kiwi")
    assert json.loads(line) == {"event": "win", "seat": 1}
