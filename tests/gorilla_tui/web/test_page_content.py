"""What a phone is shown, and what its buttons send."""

import pytest
from msgspec.structs import replace

from engine.moves import Call
from engine.rules import CATCH_GRACE
from gorilla_tui.phones.page_requests import UseControl
from gorilla_tui.state.controls import Control, InfoScreen, controls_for
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.web.views import race_for
from gorilla_tui.web.views.buttons import button
from net.api.scene import Scene
from net.model import actions as ask
from net.model.table import Match
from tests.changing import table_with
from tests.gorilla_tui import situations
from tests.gorilla_tui.scenes import Evening, member
from tests.gorilla_tui.situations import BEN, SCENES, ZOE, StagedPhone
from tests.gorilla_tui.web import page_content_types


def test_the_pages_types_are_those_of_its_content():
    assert page_content_types.FILE.read_text("utf-8") == page_content_types.declarations()


@pytest.mark.parametrize(
    ("where", "labels", "intent"),
    [
        ("paused", ["Play on"], ask.SetPaused(False)),
        ("paused", ["Menu", "Play on"], ask.SetPaused(False)),
        ("turn", ["Menu", "Pause"], ask.SetPaused(True)),
        ("lobby", ["Ben", "Young child"], ask.SetChild(BEN, True)),
        ("lobby", ["Zoé", "Young child"], ask.SetChild(ZOE, False)),
        ("result", ["Players", "Zoé", "Young child"], ask.SetChild(ZOE, False)),
    ],
)
def test_a_switch_on_the_page_goes_both_ways(where, labels, intent):
    (phone := StagedPhone(SCENES[where](0))).tap(*labels)
    assert phone.sent == [intent]


def test_a_move_for_an_earlier_turn_or_a_control_that_has_gone_does_nothing():
    phone = StagedPhone(SCENES["turn"](0))
    for request in (
        UseControl("card red tiger", 6),
        UseControl("play on"),
        UseControl("deal"),
        UseControl(""),
    ):
        phone.phone.handle(request)
    assert phone.sent == []
    assert (phone.tap("red tiger").do, len(phone.sent)) == (UseControl("card red tiger", 7), 1)


def test_a_dim_card_says_why_when_it_is_touched():
    phone = StagedPhone(SCENES["turn"](0))
    assert phone.tap("blue lion").disabled and phone.sent == []
    assert phone.content.line.text == "Not the same colour, nor the same animal."


def test_a_watchers_phone_cannot_press_what_it_is_not_offered():
    phone = StagedPhone(SCENES["lobby"](None))
    for id in ("deal", "add bot", "lock", f"child {BEN}", f"remove {BEN}"):
        phone.phone.handle(UseControl(id))
    assert phone.sent == []
    assert not any(seat.button.opens for seat in phone.content.seats)


@pytest.mark.parametrize("seat", [0, None])
def test_the_result_shows_who_has_joined_and_the_options_that_are_on(seat):
    scene = SCENES["result"](seat)
    table = table_with(scene.table, seats=(*scene.table.seats, member(4, "Mei")), match=Match(5))
    content = StagedPhone(replace(scene, table=table)).content
    assert content.summary == "Match: 5 wins · Mei has joined · Watching: TV"
    assert next(row for row in content.scores if row.cells[0] == "Mei").face


def test_a_television_that_wants_a_seat_goes_back_for_a_name():
    nameless, named = (StagedPhone(SCENES["lobby"](None), name) for name in ("", "Mei"))
    nameless.tap("Take a seat"), named.tap("Take a seat")
    assert (nameless.sent, nameless.content.screen_kind) == ([], "welcome")
    assert (named.sent, named.content.screen_kind) == ([ask.WantSeat(True)], "lobby")


def test_leaving_on_a_phone_asks_first_during_a_match():
    phone = StagedPhone(SCENES["result"](0))
    phone.tap("Menu", "Leave")
    assert not phone.phone.saved.left
    phone.tap("Menu", "Leave", "Yes")
    assert phone.phone.saved.left


def test_two_people_who_tap_a_switch_together_do_not_undo_each_other():
    phone = StagedPhone(scene := SCENES["lobby"](0))
    late = phone.tap("Options", "Locked").do
    phone.phone.player.follow(replace(scene, table=table_with(scene.table, locked=True)), ())
    phone.phone.handle(late)
    assert phone.sent == [ask.SetOption("locked", True)]


def test_only_a_seat_that_forgot_to_call_can_be_touched_to_catch_it():
    game = Evening().arrange(seat1="joker", seat2="red lion").move(Call(2))
    phone = StagedPhone(game.scene())
    assert [seat.button.label for seat in phone.content.seats if seat.button.do] == ["Ben"]
    phone.tap("Ben")
    assert phone.sent == [ask.CatchLapse()]


def test_a_gorilla_that_is_showing_is_due_at_once():
    game = Evening().arrange(turn=1, seat1="red gorilla,joker").play("red gorilla")
    assert race_for(StagedPhone(game.scene()).phone.table, RenderTime(0)).due == 0


def test_only_a_screen_that_watches_shows_the_code_and_the_options_during_play():
    player, television = (StagedPhone(SCENES["turn"](seat)) for seat in (0, None))
    scene = television.phone.table.scene
    television.phone.player.follow(replace(scene, table=table_with(scene.table, locked=True)), ())
    assert (player.content.invites, television.content.invites) == (False, True)
    assert television.content.line.text == "Locked"


def test_a_control_that_is_off_opens_nothing_and_is_sent_so_that_it_says_why():
    disabled = button(Control("rules", "Rules", opens=InfoScreen.RULES, disabled="Not now."))
    assert (disabled.opens, disabled.do) == ("", UseControl("rules"))


@pytest.mark.parametrize(
    ("seat", "seconds", "mark", "lit"),
    [(2, CATCH_GRACE, "icon-catch", True), (2, CATCH_GRACE - 0.1, "", False), (0, 9, "", False)],
)
def test_a_lapse_is_pointed_out_only_to_a_young_child_and_only_once_it_can_be_caught(
    seat, seconds, mark, lit, monkeypatch
):
    game = Evening(viewer=seat).arrange(turn=1, seat1="red lion,blue lion").play("red lion")
    monkeypatch.setattr(situations, "now", lambda: 100)
    phone = StagedPhone(game.scene())
    monkeypatch.setattr(situations, "now", lambda: 100 + seconds)
    content = phone.content
    catch = next(each for each in content.buttons if each.label == "Catch")
    assert (next(s.mark for s in content.seats if s.number == 1), catch.lit) == (mark, lit)


@pytest.mark.parametrize(("seat", "is_cheered"), [(2, True), (0, False)])
def test_a_young_child_who_calls_after_the_host_has_called_for_them_is_cheered(seat, is_cheered):
    game = Evening(viewer=seat).arrange(turn=1, **{f"seat{seat}": "red lion"}).move(Call(seat))
    phone = StagedPhone(game.scene())
    phone.phone.use_control(UseControl("call"), controls_for(ScreenKind.TABLE, phone.phone.player))
    assert ("★ Gorilla! ★" in repr(phone.content.notice)) == is_cheered
    assert ("already called" in phone.content.line.text) != is_cheered
    assert phone.sent == []


def test_the_result_does_not_say_that_someone_misses_a_turn():
    game = Evening().arrange(seat2="red lion").play("red monkey").play("red lion")
    scene, *notifications = game.told()
    phone = StagedPhone(Scene())
    phone.phone.player.animated = False  # The result then comes at once.
    phone.tell(scene, tuple(notifications))
    assert phone.content.screen_kind == "result"
    assert "Skipped" not in repr(phone.content.line)


@pytest.mark.parametrize(
    ("where", "soon"), [("lobby", False), ("turn", True), ("dealing", True), ("result", False)]
)
def test_the_page_is_told_when_to_probe_at_the_full_rate(where, soon):
    assert StagedPhone(SCENES[where](0)).content.may_race_soon is soon


def test_only_a_button_with_a_sheet_opens_one():
    phone = StagedPhone(SCENES["lobby"](0))
    openers = {each.label: each.opens for each in phone.buttons()}
    assert openers["Deal"] == "" and openers["Options"] in phone.content.sheets


def test_the_story_tells_each_move():
    phone = StagedPhone(Scene())
    scene, *notifications = Evening().arrange(seat0="red tiger,blue lion").play("red tiger").told()
    phone.tell(scene, tuple(notifications))
    assert phone.content.board.story[-1][1] == "Ana plays the red tiger."
