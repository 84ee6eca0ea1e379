from msgspec.structs import replace

from gorilla_tui.state.advice import notice, on_the_way
from gorilla_tui.state.results import scoreboard
from gorilla_tui.state.table_state import TableState
from net.api.scene import Changed, OptionChanged, Waiting
from net.model.changes import TableChange
from net.model.options import TableOptions
from net.model.table import Score
from tests.gorilla_tui.scenes import Evening


def told(scene, *notifications):
    (table := TableState()).follow(scene, notifications, 0.0, False)
    return table


def test_the_gorilla_is_hidden_while_the_game_waits():
    game = Evening().arrange(turn=1, seat1="red gorilla,joker").play("red gorilla")
    assert told(game.scene()).gorilla
    assert told(game.scene(waiting=Waiting(("Ben",), None))).gorilla is None


def test_what_is_done_to_us_is_shown_before_later_announcements():
    ours, later = (
        Changed(TableChange.CHILD_ON, ("Ben",), "Ana"),
        OptionChanged("Ben", "locked", TableOptions(locked=True)),
    )
    assert (
        notice(told(Evening().scene(), ours, later), 1.0).text == "Ben marks Ana as a young child."
    )


def test_a_question_is_not_hidden_by_announcements_about_others():
    game = Evening().arrange()
    asked = replace(game.table, stop_asked_by=game.table.seats[1].id)
    table = told(game.scene(table=asked), Changed(TableChange.CAME_BACK, ("Ben",)))
    assert notice(table, 1.0).reply == "stop"


def test_coming_back_replaces_the_announcement_that_a_bot_plays():
    handed = Changed(TableChange.HANDED_TO_BOT, ("Ben",), "Ana")
    table = told(Evening().arrange().scene(), handed, Changed(TableChange.CAME_BACK, ("Ana",)))
    assert notice(table, 1.0).text == "Ana is back."


def test_a_full_scoreboard_drops_those_who_have_left():
    ana, ben = (table := Evening(("Ana", "Ben")).table).seats
    gone = Score("Gone", 9, 9, id="e" * 16)
    scores = (gone, Score("Ana", 2, 1, id=ana.id), Score("Ben", 2, 0, id=ben.id))
    table = replace(table, scores=scores)
    assert [score.name for score, _here in scoreboard(table, "Ana", 2)] == ["Ana", "Ben"]


def test_a_screen_with_no_cards_yet_says_who_is_awaited():
    game = Evening().arrange()
    assert on_the_way(told(game.scene(view=None))).text == "The cards are on their way."
    assert "Ben" in " ".join(
        on_the_way(told(game.scene(view=None, waiting=Waiting(("Ben",), None))))
    )
