"""Children grip the screen, mash it and slide. Phones drop requests, and stamp events oddly."""

from functools import partial

import pytest

from net.api.intents import GorillaPainted, SlapKey
from net.api.scene import ScheduledReveal
from net.model import actions as ask
from tests.browsers import gallery
from tests.browsers.chromium import HIDE, STILL, needs_chromium
from tests.browsers.test_page import listen
from tests.gorilla_tui.situations import things_that_appear
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

PLAYING = "() => { const v = document.querySelector('video'); return !v.paused && v.currentTime }"
# `hourglasses` then counts the times that the page shows that it has ignored a press.
WATCH_THE_HOURGLASS = """() => {
  const animate = Element.prototype.animate;
  window.hourglasses = 0;
  Element.prototype.animate = function (...given) {
    hourglasses += this.id === "hourglass";
    return animate.apply(this, given);
  };
}"""


@pytest.fixture
def table(arrive):
    phone, peer = arrive(reduced_motion="reduce")
    return phone, peer, gallery.table(phone, peer)


@pytest.fixture
def flush(sent):
    """Returns all of a kind that the peer has been sent, once a request after them has arrived."""

    def flush(phone, peer, kind):
        count = len(peer.sent_of(ask.CatchLapse))
        phone.page.keyboard.press("c")
        sent(peer, ask.CatchLapse, count + 1)
        return peer.sent_of(kind)

    return flush


def reveal(peer, game, sent):
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True)))
    return sent(peer, GorillaPainted)[0]


def end_the_race(phone, peer, game):
    peer.tell(game.scene())
    phone.page.locator("#race").wait_for(state="hidden")


def thumb_on(phone, selector):
    box = phone.page.locator(selector).first.bounding_box()
    return box["x"] + 4, box["y"] + box["height"] / 2


@pytest.mark.parametrize("rests_on", [".felt", ".card", ".mine"])
def test_a_resting_thumb_neither_blocks_a_card_nor_jams_nor_slaps(table, sent, flush, rests_on):
    phone, peer, game = table
    x, y = thumb_on(phone, rests_on)
    phone.fingers("touchStart", {"x": x, "y": y, "id": 1})
    phone.page.wait_for_timeout(600)
    phone.touch(phone.button("red monkey"), resting=[(x, y)])
    assert [str(each.card) for each in sent(peer, ask.PlayCard)] == ["red monkey"]
    phone.page.wait_for_timeout(1300)
    reveal(peer, game, sent)
    phone.fingers("touchEnd")
    end_the_race(phone, peer, game)
    assert (flush(phone, peer, SlapKey), len(peer.sent_of(ask.PlayCard))) == ([], 1)


@pytest.mark.parametrize(("slip", "lays"), [((20, 0), 1), ((0, -35), 1), ((0, -200), 0)])
def test_a_tap_may_slip_within_its_card_but_a_swipe_away_lays_nothing(table, flush, slip, lays):
    phone, peer, _game = table
    phone.touch(phone.button("red monkey"), slip)
    assert len(flush(phone, peer, ask.PlayCard)) == lays


def test_a_slow_press_lays_a_card_and_a_slip_works_off_the_table_too(table, sent):
    phone, peer, _game = table
    box = phone.button("red monkey").bounding_box()
    phone.fingers("touchStart", {"x": box["x"] + 50, "y": box["y"] + 50})
    phone.page.wait_for_timeout(900)
    phone.fingers("touchEnd")
    sent(peer, ask.PlayCard)
    gallery.lobby(phone, peer)
    phone.touch(phone.button("Deal"), (0, 20))
    assert len(sent(peer, ask.Deal)) == 1


def test_nothing_is_laid_until_the_drumming_has_paused(table, sent, flush):
    phone, peer, game = table
    card = phone.page.locator(".card").first
    reveal(peer, game, sent)
    phone.page.evaluate(STILL)
    for tap in range(8):
        if tap == 3:
            end_the_race(phone, peer, game)
        phone.page.evaluate("pass(200)")
        phone.touch(card)
    assert flush(phone, peer, ask.PlayCard) == []
    phone.page.evaluate("pass(450)")
    phone.touch(card)
    assert len(flush(phone, peer, ask.PlayCard)) == 1


def drum(phone, press, times, gap=200):
    for _ in range(times):
        phone.page.evaluate(f"pass({gap})")
        press()


@pytest.mark.parametrize("by", ["finger", "mouse", "key", "screen reader"])
def test_drumming_that_never_pauses_is_shown_to_be_ignored_and_then_lays_a_card(
    table, sent, flush, by
):
    phone, peer, game = table
    card = phone.page.locator(".card").first
    box = card.bounding_box()
    press = {
        "finger": lambda: phone.touch(card),
        "mouse": lambda: phone.page.mouse.click(box["x"] + 30, box["y"] + 30),
        "key": lambda: phone.page.keyboard.press("Enter"),
        "screen reader": lambda: card.evaluate("e => e.click()"),
    }[by]
    reveal(peer, game, sent)
    phone.page.evaluate(STILL)
    phone.page.evaluate(WATCH_THE_HOURGLASS)
    drum(phone, press, 3)
    end_the_race(phone, peer, game)
    drum(phone, press, 7)
    assert flush(phone, peer, ask.PlayCard) == []
    drum(phone, press, 1)
    assert len(flush(phone, peer, ask.PlayCard)) == 1
    assert phone.page.evaluate("hourglasses") == 7


def test_a_key_that_is_held_through_a_race_lays_nothing(table, sent, flush):
    phone, peer, game = table
    reveal(peer, game, sent)
    phone.page.evaluate(STILL)
    hold = partial(phone.page.keyboard.down, "Enter")
    drum(phone, hold, 3)
    end_the_race(phone, peer, game)
    drum(phone, hold, 15)
    assert flush(phone, peer, ask.PlayCard) == []


def ask_to_stop(phone, peer, game):
    peer.tell(game.scene(**things_that_appear(game)["a request to stop"]))
    phone.button("Yes").wait_for()
    return partial(phone.touch, phone.button("Yes"))


def test_a_finger_that_was_already_on_its_way_does_not_answer_a_question(table, flush):
    phone, peer, game = table
    phone.page.evaluate(STILL)
    touch_yes = ask_to_stop(phone, peer, game)
    drum(phone, touch_yes, 1, gap=500)
    assert flush(phone, peer, ask.StopGame) == []
    drum(phone, touch_yes, 1, gap=500)
    assert flush(phone, peer, ask.StopGame) == [ask.StopGame()]


@pytest.mark.parametrize(("slaps", "late_taps"), [(0, 1), (3, 15)])
def test_a_late_slap_or_drumming_does_not_answer_a_question(table, sent, flush, slaps, late_taps):
    phone, peer, game = table
    touch_yes = ask_to_stop(phone, peer, game)
    box = phone.button("Yes").bounding_box()
    game.table = things_that_appear(game)["a request to stop"]["table"]
    reveal(peer, game, sent)
    phone.page.evaluate(STILL)
    phone.page.evaluate("pass(2000)")
    drum(phone, partial(phone.page.touchscreen.tap, box["x"] + 20, box["y"] + 20), slaps)
    end_the_race(phone, peer, game)
    drum(phone, touch_yes, late_taps)
    assert flush(phone, peer, ask.StopGame) == []
    drum(phone, touch_yes, 1, gap=1000)
    assert flush(phone, peer, ask.StopGame) == [ask.StopGame()]


def test_back_closes_a_sheet_and_stays_on_the_page(table):
    phone, _peer, _game = table
    for closed_by_hand in (False, True, False):
        phone.tap("Menu", "Rules")
        phone.page.locator(".rules").wait_for()
        phone.tap("Back") if closed_by_hand else phone.page.evaluate("history.back()")
        phone.page.locator("dialog[open]").wait_for(state="detached")
    assert phone.screen_kind == "table"


@pytest.mark.parametrize("stamp", ["0", "performance.now() - 1000", "Date.now()"])
def test_a_slap_with_an_impossible_stamp_is_stamped_on_arrival(table, sent, stamp):
    phone, peer, game = table
    painted = reveal(peer, game, sent)
    phone.page.evaluate(
        f"() => {{ Object.defineProperty(Event.prototype, 'timeStamp', {{ get: () => {stamp} }}) }}"
    )
    phone.page.touchscreen.tap(100, 100)
    assert 0 < sent(peer, SlapKey)[0].at - painted.at < 100


@pytest.mark.parametrize("arrives", [False, True])
def test_a_slap_whose_post_fails_is_sent_again_and_counts_once(table, sent, flush, arrives):
    phone, peer, game = table
    reveal(peer, game, sent)
    phone.page.evaluate(
        """arrives => {
          const real = fetch;
          window.fetch = async (url, options) => {
            if (!options.body.includes('"slapgorilla"')) return real(url, options);
            window.fetch = real;
            if (arrives) await real(url, options);
            throw new TypeError("Load failed");
          };
        }""",
        arrives,
    )
    phone.page.touchscreen.tap(100, 100)
    end_the_race(phone, peer, game)
    assert len(flush(phone, peer, SlapKey)) == 1


def test_a_video_keeps_the_screen_on_at_a_table_until_it_is_switched_off(table):
    phone, _peer, _game = table
    phone.tap("Menu")
    phone.page.wait_for_function(PLAYING)
    facts = """v => [
      v.muted, v.loop, v.webkitAudioDecodedByteCount > 0, getComputedStyle(v).pointerEvents
    ]"""
    video = phone.page.locator("video")
    assert video.evaluate(facts) == [False, False, True, "none"]
    video.evaluate("v => { v.currentTime = 20 }")
    phone.page.wait_for_function("() => document.querySelector('video').currentTime < 5")
    phone.tap("Screen stays on")
    assert video.evaluate("v => v.paused")
    phone.page.reload()
    phone.tap("Menu")
    assert phone.button("Screen stays on").inner_text().endswith("off")
    assert video.evaluate("v => v.paused")


def test_the_video_is_ambient_or_else_muted_on_an_iphone(arrive):
    for script, facts in (
        ("navigator.audioSession = {}", [False, "ambient"]),
        ("window.GestureEvent = class {}", [True, None]),
    ):
        phone, _ = arrive(None)
        phone.context.add_init_script(script)
        phone.page.reload()
        phone.reach("welcome")
        asked = "v => [v.muted, navigator.audioSession?.type, v.paused]"
        assert phone.page.locator("video").evaluate(asked) == [*facts, True]


def test_after_a_lock_sound_comes_from_a_new_context(table):
    phone, _peer, _game = table
    listen(phone)
    phone.page.evaluate(
        """() => {
          const start = AudioBufferSourceNode.prototype.start;
          window.contexts = new Set();
          AudioBufferSourceNode.prototype.start = function () {
            contexts.add(this.context);
            start.call(this);
          };
        }"""
    )
    for count in (1, 2):
        while phone.page.evaluate("contexts.size") < count:
            phone.page.keyboard.press("u")
            phone.page.wait_for_timeout(50)
        phone.page.evaluate(HIDE, True)
        phone.page.evaluate(HIDE, False)
    assert phone.page.evaluate("[...contexts][0].state") == "closed"
