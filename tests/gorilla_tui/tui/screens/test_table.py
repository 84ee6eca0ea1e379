from functools import partial
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from engine.cards import Card
from engine.moves import Call, Catch, Reason
from gorilla_tui.tui.widgets.hand import Hand
from gorilla_tui.tui.widgets.reveal import SHOUT
from net.api.intents import GoOnWithout, GorillaPainted, Leave, SlapKey
from net.api.scene import ActionDenied, ShownRace, Waiting, WayOut
from net.model.actions import (
    CallGorilla,
    CatchLapse,
    Deal,
    DrawCard,
    PlayCard,
    React,
    Reaction,
    Remove,
    SetPaused,
    StopGame,
    WantSeat,
)
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import SCENES, things_that_appear


@plays
async def test_enter_plays_the_card_under_the_cursor(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        await sitter.press("right", "enter")
        assert sitter.sent[-1] == PlayCard(Card.named("red monkey"), 7)


@plays
async def test_the_cursor_goes_to_a_card_that_fits(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange("green hippo").show(sitter)
        assert "Play the green parrot?" in sitter.text


@plays
async def test_an_unplayable_card_says_why_and_is_not_sent(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        await sitter.press("left", "left", "enter")
        assert "A gorilla only goes on its own colour." in sitter.text
        assert not sitter.sent_of(PlayCard)


@plays
async def test_enter_draws_when_nothing_fits(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.stuck(sitter)
        await sitter.press("enter")
        assert sitter.sent[-1] == DrawCard(7)


@plays
async def test_a_double_press_plays_one_card_even_if_the_turn_has_come_round(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await Evening().arrange().show(sitter)
        await sitter.press("enter")
        game.play("red tiger")
        game.game = replace(game.game, turn=0)
        await game.show(sitter, wait=0.15)
        assert game.scene().view.playable
        await sitter.press("enter")
        assert len(sitter.sent_of(PlayCard)) == 1


@plays
async def test_a_held_key_plays_one_card(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        for _ in range(30):
            await sitter.press("enter")
            await sitter.wait(0.04)
        assert len(sitter.sent_of(PlayCard)) == 1


@plays
async def test_an_impatient_child_is_not_locked_out(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        for _ in range(3):
            await sitter.press("enter")
            await sitter.wait(0.25)
        assert len(sitter.sent_of(PlayCard)) == 2


async def drum_through_a_race(sitter, press, gap):
    """Press until just after a race, which leaves it this player's turn."""
    game = await Evening().arrange().show(sitter, gorilla=ShownRace("r", True))
    await keep_pressing(sitter, press, gap, 0.6)
    await game.show(sitter)


async def keep_pressing(sitter, press, gap, seconds):
    for _ in range(round(seconds / gap)):
        await sitter.wait(gap)
        await press()


@pytest.mark.parametrize("by_mouse", [False, True])
@plays
async def test_drumming_lays_nothing_just_after_a_race_but_does_in_the_end(tmp_path, by_mouse):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        hand = sitter.app.screen.query_one(Hand)
        card = hand.region.offset + hand.boxes[Card.named("red tiger")].offset + (1, 1)
        press = partial(sitter.click_at, *card) if by_mouse else partial(sitter.press, "enter")
        await drum_through_a_race(sitter, press, 0.2)
        await keep_pressing(sitter, press, 0.2, 1.2)
        assert (sitter.sent_of(PlayCard), "× ×" in sitter.text) == ([], True)
        await keep_pressing(sitter, press, 0.2, 0.4)
        assert len(sitter.sent_of(PlayCard)) == 1
        await sitter.wait(1)
        assert "× ×" not in sitter.text


@plays
async def test_a_key_that_is_held_through_a_race_lays_nothing(tmp_path):
    async with staged(tmp_path) as sitter:
        press = partial(sitter.press, "enter")
        await drum_through_a_race(sitter, press, 0.08)
        await keep_pressing(sitter, press, 0.08, 2.4)
        assert sitter.sent_of(PlayCard) == []


@plays
async def test_clicks_that_were_slaps_never_answer_a_question(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(asked := SCENES["asked to stop"](0))
        click = partial(sitter.click_at, *sitter.find("Yes"))
        await drum_through_a_race(sitter, click, 0.2)
        await sitter.tell(asked)
        await keep_pressing(sitter, click, 0.2, 3)
        assert sitter.sent_of(StopGame) == []
        await keep_pressing(sitter, click, 0.5, 0.5)
        assert sitter.sent_of(StopGame) == [StopGame()]


@plays
async def test_no_question_or_notice_moves_the_games_buttons(tmp_path):
    game = Evening().arrange(turn=1)
    async with staged(tmp_path) as sitter:

        def places():
            widgets = sitter.app.screen.query("KeyBar, Hand")
            return [(widget.region, widget.canvas.spots) for widget in widgets]

        await game.show(sitter)
        usual = places()
        for name, changes in things_that_appear(game).items():
            await game.show(sitter, **changes)
            assert places() == usual, name


@plays
async def test_a_double_press_on_the_winning_card_starts_no_rematch(tmp_path):
    async with staged(tmp_path, settings={"animation": False}) as sitter:
        await Evening().arrange(seat0="red tiger").play("red tiger").show(sitter, wait=0.1)
        await sitter.press("enter")
        assert (sitter.screen, sitter.sent_of(Deal)) == ("Result", [])
        await sitter.wait(1)
        await sitter.press("enter")
        assert sitter.sent[-1] == Deal()


@pytest.mark.parametrize(
    ("keys", "intent"),
    [
        (["g"], CallGorilla()),
        *(([letter], CallGorilla()) for letter in "GпПγΓｇ"),
        (["й", "н"], Leave()),
        *(([space], SlapKey(1000.0)) for space in "\u3000\xa0\u202f"),
        (["c"], CatchLapse()),
        (["p"], SetPaused(True)),
        (["r", "1"], React(Reaction.BRAVO)),
        (["m", "x", "enter"], Remove(f"{1:016x}")),
        (["q", "y"], Leave()),
    ],
)
@plays
async def test_each_key_at_the_table_sends_its_intent(tmp_path, keys, intent):
    async with staged(tmp_path) as sitter:
        await Evening().arrange(seat0="red tiger,joker").show(sitter)
        await sitter.press(*keys)
        assert sitter.sent[1:] == [intent]


@pytest.mark.parametrize(("letter", "hinted"), [("ل", True), ("ㅎ", True), ("é", False)])
@plays
async def test_a_letter_of_another_script_gets_a_hint_about_the_layout(tmp_path, letter, hinted):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        await sitter.press(letter)
        assert ("keyboard layout" in sitter.text) == hinted


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
@plays
async def test_leaving_a_game_asks_first_and_enter_stays(tmp_path, key):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        await sitter.press(key)
        assert "Leave this game?" in sitter.text
        await sitter.press("enter")
        assert (sitter.screen, sitter.sent[1:], sitter.app.return_code) == ("Table", [], None)


@pytest.mark.parametrize("opened", [[], ["h"], ["q"], ["m"], ["m", "o"]])
@plays
async def test_the_gorilla_shows_and_is_slapped_whatever_is_open(tmp_path, opened):
    async with staged(tmp_path) as sitter:
        game = await Evening().arrange(turn=1, seat1="red gorilla,joker").show(sitter)
        await sitter.press(*opened)
        await game.play("red gorilla").show(sitter, wait=0.25)
        assert SHOUT in sitter.text
        await sitter.press("space")
        assert sitter.sent[1:] == [GorillaPainted("race 8", 1000.0), SlapKey(1000.25)]


@plays
async def test_a_click_anywhere_slaps_the_gorilla(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.gorilla(sitter)
        await sitter.click_at(3, 3)
        assert sitter.sent[-1] == SlapKey(1000.0)


@plays
async def test_every_press_of_space_is_sent_and_does_nothing_else(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await Evening().arrange().show(sitter)
        await sitter.press("space", "space", "h", "space", "escape")
        assert sitter.sent[1:] == [SlapKey(1000.0)] * 3
        await game.show(sitter, jammed_until=1001.0)
        assert "stuck" in sitter.text
        await sitter.wait(1)
        assert "stuck" not in sitter.text


@plays
async def test_resizing_mid_race_keeps_the_gorilla_and_its_first_stamp(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.gorilla(sitter)
        for size in ((120, 40), (30, 8), (80, 24)):
            await sitter.wait(0.125)
            await sitter.resize(*size)
            assert SHOUT in sitter.text
        await sitter.press("space")
        assert sitter.sent[1:] == [GorillaPainted("race 8", 1000.0), SlapKey(1000.375)]


@plays
async def test_a_void_race_warns_and_its_rerun_is_stamped_again(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await gallery.gorilla(sitter)
        await game.show(sitter, wait=1, gorilla=None)
        assert "Get ready!" in sitter.text
        await game.show(sitter, gorilla=ShownRace("rerun", True))
        assert sitter.sent[-1] == GorillaPainted("rerun", 1001.0)


@pytest.mark.parametrize(("arrival", "noted"), [((0, 1, 2), False), ((1, 0, 2), True)])
@plays
async def test_the_photo_finish_says_when_arrival_was_overruled(tmp_path, arrival, noted):
    async with staged(tmp_path) as sitter:
        game = Evening(("A", "B", "C", "D")).arrange(turn=3, seat3="red gorilla,joker")
        await game.play("red gorilla").race((300.0, 350.0, 420.0, None), arrival).show(sitter)
        await sitter.wait(1)
        assert all(f"{time}ms" in sitter.text for time in (300, 350, 420))
        assert ("delay corrected" in sitter.text) == noted


@plays
async def test_the_photo_finish_does_not_hold_up_the_loser(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening().arrange(turn=1, seat1="red gorilla,joker").play("red gorilla")
        await game.race((None, None, 200.0, 300.0), (3, 2)).show(sitter, wait=1)
        assert "no slap" in sitter.text
        await sitter.press("enter")
        assert sitter.sent_of(PlayCard)


@plays
async def test_a_card_travels_unless_animation_is_off(tmp_path):
    for animation in (True, False):
        async with staged(tmp_path, settings={"animation": animation}) as sitter:
            game = await Evening().arrange().show(sitter)
            await game.play("red tiger").show(sitter, wait=0.05)
            early = sitter.text
            await sitter.wait(0.5)
            assert (sitter.text != early) == animation


@plays
async def test_dealt_cards_land_in_the_hand_with_no_further_notification(tmp_path):
    hands = []
    for animation in (True, False):
        async with staged(tmp_path, settings={"animation": animation}) as sitter:
            await Evening().deal().show(sitter, wait=10)
            hands.append(sitter.rows[-7:])
    assert hands[0] == hands[1]


@plays
async def test_an_idle_table_sets_no_timer(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().deal().show(sitter, wait=10)
        assert sitter.app.screen.alarm.at == float("inf")


@plays
async def test_calls_catches_and_refusals_are_announced(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening().arrange(seat1="joker", seat2="red lion")
        await game.move(Call(1)).show(sitter)
        assert "Ben calls: Gorilla!" in sitter.text
        await game.move(Catch(1, 2)).show(sitter, wait=1)
        assert "Ben catches Zoé!" in sitter.text
        await sitter.tell(game.scene(), ActionDenied(Reason.NOTHING_TO_CATCH))
        assert "Nobody has forgotten" in sitter.text


@pytest.mark.parametrize("bell", [True, False])
@plays
async def test_the_bell_rings_once_for_a_turn_if_it_is_on(tmp_path, bell):
    async with staged(tmp_path, settings={"bell": bell}) as sitter:
        with patch.object(sitter.app, "bell") as ring:
            game = await Evening().arrange(turn=3, seat3="red lion,joker").show(sitter)
            await game.play("red lion").show(sitter)
            await game.show(sitter)
        assert ring.call_count == bell


@plays
async def test_a_click_ends_a_pause(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.pause(sitter)
        await sitter.click("Play on")
        assert sitter.sent[-1] == SetPaused(False)


@pytest.mark.parametrize("way_out", [None, *WayOut])
@plays
async def test_waiting_names_the_missing_and_offers_its_way_out(tmp_path, way_out):
    async with staged(tmp_path) as sitter:
        for view in ({}, {"view": None}):
            await Evening().arrange().show(sitter, waiting=Waiting(NAMES[1:3], way_out), **view)
            assert "Waiting for Ben and Zoé" in sitter.text
            await sitter.press("z")
        offered = way_out not in (None, WayOut.AGREED)
        assert len(sitter.sent_of(GoOnWithout)) == 2 * offered


@plays
async def test_a_spectator_cannot_slap_but_can_ask_for_a_seat(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.spectator(sitter)
        await sitter.press("space", "enter", "g", "w")
        assert [i for i in sitter.sent[1:] if not isinstance(i, GorillaPainted)] == [WantSeat(True)]
