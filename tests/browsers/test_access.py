"""Small screens, poor sight, screen readers and keyboards."""

import pytest
from msgspec.structs import replace

from engine.moves import Draw
from net.api.intents import GorillaPainted, SlapKey
from net.api.scene import ScheduledReveal
from net.model import actions as ask
from net.model.member import HeadStart, LinkQuality
from tests.browsers import gallery
from tests.browsers.chromium import SMALL, TELEVISION, needs_chromium
from tests.browsers.test_page import SIDEWAYS
from tests.gorilla_tui.gallery import with_member
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

FAMILY = ("Ana", "Grand-mère", "Grand-père", "Grand-père Jo", "Maximilian", "Maximilien", "Mei")
# Of each name, the letters that can be seen whole.
SEEN = """selector => [...document.querySelectorAll(selector)].map(name => {
  const pieces = name.querySelectorAll(".pieces span");
  return [...(pieces.length ? pieces : [name])].map(piece => {
    const text = piece.firstChild, range = new Range(), box = piece.getBoundingClientRect();
    const isCut = piece.scrollWidth > piece.clientWidth;
    const end = Math.min(box.right, name.getBoundingClientRect().right)
      - isCut * parseFloat(getComputedStyle(piece).fontSize);
    return [...text.data].filter((_, n) => {
      range.setStart(text, n);
      range.setEnd(text, n + 1);
      return !n || range.getBoundingClientRect().right <= end + 1;
    }).join("");
  }).join("");
})"""


def focus(phone):
    return phone.page.evaluate(
        "document.activeElement.ariaLabel ?? document.activeElement.innerText"
    )


def size_of(phone, selector):
    return phone.page.locator(selector).first.evaluate(
        "e => parseFloat(getComputedStyle(e).fontSize)"
    )


def test_large_text_doubles_the_rules_and_the_lobby_but_not_the_game(arrive):
    phone, peer = arrive(size=SMALL)

    def sizes():
        gallery.rules(phone, peer)
        found = [size_of(phone, ".rules p"), size_of(phone, ".prompt")]
        gallery.lobby(phone, peer)
        picture = phone.page.locator(".bus svg").first.bounding_box()
        return [*found, size_of(phone, ".next-deal .lit"), min(picture["width"], picture["height"])]

    usual = sizes()
    phone.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    # The browser answers before the page has been told.
    phone.page.wait_for_function("() => matchMedia('(max-width: 10em)').matches")
    growth = [round(large / before) for large, before in zip(sizes(), usual, strict=True)]
    assert growth == [2, 1, 2, 2]
    phone.button("Deal").scroll_into_view_if_needed()
    box = phone.button("Deal").bounding_box()
    assert box["x"] + box["width"] <= SMALL[0] and box["y"] + box["height"] <= SMALL[1] + 1


def test_a_pinch_enlarges_the_rules_but_not_the_game_where_it_is_the_way_back(arrive):
    phone, peer = arrive()

    def pinch(way=1):
        spread = [
            ({"x": 190 - d, "y": 300, "id": 0}, {"x": 210 + d, "y": 300, "id": 1})
            for d in range(0, 120, 12)
        ]
        phone.fingers("touchStart", *spread[::way][0])
        for points in spread[::way][1:]:
            phone.fingers("touchMove", *points)
            phone.page.wait_for_timeout(20)
        phone.fingers("touchEnd")

    gallery.table(phone, peer)
    pinch()
    assert phone.page.evaluate("visualViewport.scale") == 1
    gallery.rules(phone, peer)
    pinch()
    phone.page.wait_for_function("() => visualViewport.scale > 1.5")
    phone.page.keyboard.press("q")
    phone.page.locator(".zoomed .table").wait_for()
    phone.page.wait_for_timeout(400)
    pinch(-1), pinch(-1)
    phone.page.wait_for_function("() => visualViewport.scale < 1.01")


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("size", [SIDEWAYS, SMALL])
def test_the_prompt_stays_whole_in_french_with_a_head_start_and_bad_wifi(arrive, size, turn):
    phone, peer = arrive(size=size, locale="fr")
    game = Evening(FAMILY).arrange(turn=turn)
    game.table = with_member(game.table, 0, head_start=HeadStart(ms=300), link=LinkQuality.UNFAIR)
    peer.tell(game.scene(bot_moves_at=1e9 if turn else None))
    phone.reach("table")
    prompt, bar = (phone.page.locator(each).bounding_box() for each in (".prompt", ".mine"))
    assert prompt["width"] > bar["width"] / 2 and prompt["height"] <= bar["height"] + 1


def test_a_sheet_opens_at_its_top_however_far_the_last_was_scrolled(arrive):
    phone, peer = arrive(size=(320, 400))
    gallery.menu(phone, peer)
    phone.page.locator(".choices").evaluate("e => e.scrollTo(0, 1e6)")
    phone.page.get_by_role("button", name="Language").click()
    phone.page.get_by_role("button", name="Deutsch").wait_for()
    assert phone.page.locator("dialog .choices").evaluate("e => e.scrollTop") == 0


def test_a_menu_that_scrolls_says_so_and_the_story_scrolls(arrive):
    phone, peer = arrive(size=(320, 320), locale="fr")
    gallery.menu(phone, peer)
    phone.page.locator("dialog.more").wait_for()
    phone.button("Partir").scroll_into_view_if_needed()
    phone.page.locator(".choices").evaluate("e => e.scrollTo(0, 1e6)")
    phone.page.locator("dialog.more").wait_for(state="detached")
    phone.tap("Retour")
    game = Evening().arrange()
    game.missed += game.missed * 12
    peer.tell(*game.play("red tiger").told())
    phone.page.keyboard.press("e")
    story = phone.page.locator("dialog .story")
    story.wait_for()
    assert story.evaluate("e => getComputedStyle(e).overflowY") == "auto"
    assert story.evaluate("e => (e.scrollTo(0, 0), e.firstChild.offsetTop >= e.offsetTop)")


def test_shortened_names_differ_on_every_screen(arrive):
    phone, peer = arrive(size=SMALL)
    raced, won = (
        gallery._raced(FAMILY, 0),
        Evening(FAMILY).arrange(seat0="red tiger").play("red tiger"),
    )
    won.miss()
    for game, names in (
        (Evening(FAMILY), ".bus b"),
        (raced, ".seat b"),
        (raced, ".slapper b"),
        (won, "td b"),
    ):
        peer.tell(*game.told())
        phone.page.locator(names).nth(5).wait_for()
        seen = phone.page.evaluate(SEEN, names)
        assert len({*seen}) == len(seen), (names, seen)


def test_a_television_cuts_no_name(arrive):
    phone, peer = arrive("", size=TELEVISION, touch=False)
    peer.tell(*gallery._raced(FAMILY, None).told())
    phone.reach("television")
    assert {*phone.page.evaluate(SEEN, ".seat b, .slapper b")} == {*FAMILY}


def test_in_a_race_the_focus_is_on_slap_which_enter_presses_and_afterwards_it_returns(arrive, sent):
    phone, peer = arrive(touch=False)
    game = gallery.table(phone, peer)
    phone.button("red monkey").focus()
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True)))
    sent(peer, GorillaPainted)
    assert (focus(phone), phone.page.get_by_role("button", name="red monkey").count()) == (
        "Slap",
        0,
    )
    phone.page.keyboard.press("Enter")
    phone.page.locator(".card").first.evaluate("e => e.click()")  # as a screen reader may
    assert (len(sent(peer, SlapKey, 2)), peer.sent_of(ask.PlayCard)) == (2, [])
    peer.tell(game.scene())
    phone.page.locator("#race").wait_for(state="hidden")
    assert focus(phone) == "red monkey"


def test_space_presses_the_focused_button_unless_a_game_is_on(arrive, sent):
    phone, peer = arrive(touch=False)
    gallery.lobby(phone, peer)
    phone.button("Deal").press("Space")
    sent(peer, ask.Deal)
    gallery.paused(phone, peer)
    phone.page.wait_for_timeout(850)  # A quicker press would answer a question unread.
    phone.button("Play on").press("Space")
    sent(peer, ask.SetPaused)
    assert peer.sent_of(SlapKey) == []
    gallery.table(phone, peer)
    phone.page.locator(".interruption").wait_for(state="detached")
    phone.button("Menu").press("Space")
    assert sent(peer, SlapKey) and phone.page.locator("dialog[open]").count() == 0


def test_with_forced_colours_the_turn_the_buttons_and_the_name_box_can_be_seen(arrive):
    def style(phone, selector, name):
        found = phone.page.locator(selector).first
        return found.evaluate("(e, name) => getComputedStyle(e)[name]", name)

    phone, _ = arrive(None, forced_colors="active")
    assert [style(phone, each, "borderTopWidth") for each in ("input", ".button")] == ["2px"] * 2
    phone, peer = arrive(forced_colors="active")
    gallery.table(phone, peer, turn=1)
    seats = (style(phone, each, "backgroundColor") for each in (".seat.turn", ".seat:not(.turn)"))
    assert len({*seats}) == 2


def test_enter_presses_the_races_own_call(arrive, sent):
    phone, peer = arrive(touch=False)
    game = Evening().arrange(turn=1, seat0="blue lion", seat1="red gorilla,joker,blue zebra")
    peer.tell(*game.play("red gorilla").told())
    sent(peer, GorillaPainted)
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Enter")
    assert (len(sent(peer, ask.CallGorilla)), peer.sent_of(SlapKey)) == (1, [])


@pytest.mark.parametrize("by_keys", [True, False])
def test_the_focus_stays_on_the_screen_after_a_card_and_at_the_result(arrive, by_keys):
    phone, peer = arrive(touch=False, reduced_motion="reduce")
    game = gallery.table(phone, peer)
    if by_keys:
        phone.page.keyboard.press("ArrowRight")
    phone.button("red tiger").focus()
    peer.tell(*game.play("red tiger").told())
    phone.button("red tiger").wait_for(state="detached")
    assert focus(phone) == ("red monkey" if by_keys else "Your cards")
    gallery.win(phone, peer)
    assert focus(phone) == ("Play again" if by_keys else "You win, Ana!")


def test_a_last_card_a_drawn_card_and_a_seat_that_catches_are_named(arrive):
    phone, peer = arrive()
    game = Evening().arrange(turn=3, seat0="blue lion,green zebra", seat3="red lion,blue hippo")
    game.play("red lion")
    game.game = replace(game.game, hands=(game.game.hands[0][1:] * 2, *game.game.hands[1:]))
    peer.tell(*game.move(Draw(0)).told())
    log = phone.page.get_by_role("log")
    log.get_by_text(f"{NAMES[3]} has one card left.").wait_for()
    assert "You draw: " in log.inner_text()
    assert phone.page.get_by_role("button", name=f"Catch {NAMES[3]}").count() == 1


@pytest.mark.parametrize("was_on", ["yellow lion", "Draw"])
def test_after_a_slap_by_mouse_enter_still_lays_a_card_that_fits(arrive, sent, was_on):
    phone, peer = arrive(touch=False)
    game = gallery.table(phone, peer, turn=1)
    phone.button(was_on).focus()
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True)))
    sent(peer, GorillaPainted)
    phone.page.mouse.click(100, 100)
    peer.tell(*game.arrange().told())
    phone.page.locator(".hand.turn").wait_for()
    assert focus(phone) == "red tiger"
