"""The page, with scripted scenes behind it."""

import wave
from pathlib import Path

import pytest

from engine.cards import Card
from engine.game import Rules
from gorilla_tui.sound import RATE, Sound
from gorilla_tui.text.language import languages
from net.api.intents import GorillaPainted, Sit, SlapKey
from net.api.scene import Scene, ScheduledReveal
from net.model import actions as ask
from net.wire.clock import now
from tests.browsers import gallery
from tests.browsers.chromium import PATIENCE, SMALL, STILL, TABLET, TELEVISION, needs_chromium
from tests.gorilla_tui.scenes import NAMES, Evening, cards
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"
SIDEWAYS = SMALL[::-1]
# Whatever can be pressed or must be read, and is off the screen, cut short or too small to hit.
MISFITS = """() => [...document.querySelectorAll("main :is(button, h1, p, td, img, .seat, .pot)")]
  .filter(each => each.getClientRects().length || !each.closest(".code"))
  .filter(each => {
    const box = each.getBoundingClientRect();
    const holders = ".hand, .felt, .beside, .buses, .scores, .persons";
    const holder = each.closest(holders)?.getBoundingClientRect()
      ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const small = each.matches("button") && Math.min(box.width, box.height) < 40;
    return small || box.left < holder.left - 1 || box.right > holder.right + 1
      || box.top < holder.top - 1 || box.bottom > holder.bottom + 1;
  }).map(each => each.ariaLabel ?? each.textContent)"""
# Words that leave their box, or are cut short. A name may be, and so may what scrolls.
OVERFLOWS = """() => {
  const boxes = ".button, .seat, .mine, .lesson, .pile, .pot, .bus, .notice-bar, .advice, .game, "
    + ".slapper, .finish, .awards li, th, dialog, main";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement.closest(boxes), range = new Range();
    if (!holder || text.parentElement.closest("b, .unseen") || !text.data.trim()) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect(), box = holder.getBoundingClientRect();
    const slack = holder.matches(".pile") ? 40 : 1, scrolls = holder.matches("dialog, main");
    const isTall = !scrolls && (words.top < box.top - 3 || words.bottom > box.bottom + 3);
    if (words.width && (words.left < box.left - slack || words.right > box.right + slack || isTall))
      found.push(text.parentElement.closest("p, div, button, small, th").textContent);
  }
  return found;
}"""

EAR = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  window.heard = [];
  AudioBufferSourceNode.prototype.start = function () {
    heard.push([this.buffer.duration, !document.getElementById("race").hidden]);
    start.call(this);
  };
}"""


def listen(phone):
    """Touch it, so that it may sound. `heard` then gets the length of each sound that it starts."""
    phone.page.evaluate(EAR)
    phone.page.keyboard.press("Shift")
    phone.page.keyboard.press("9")
    phone.page.wait_for_function(
        "n => performance.getEntries().filter(e => e.name.endsWith('.wav')).length >= n",
        arg=len(Sound),
    )


def tour(phone, peer, screens):
    for reach in screens:
        reach(phone, peer)
        yield reach.__name__
        peer.tell(Scene(joining=True))
        phone.reach("message")


def assert_all_fit(phone, screens, language):
    """The smallest sizes are the hard ones, so two languages are enough for a tablet."""
    tablet, misfits = (TABLET, TABLET[::-1]) if language in ("en", "fr") else (), []
    for screen in screens:
        for size in (SMALL, SIDEWAYS, *tablet):
            phone.resize(size)
            found = phone.page.evaluate(MISFITS) + phone.page.evaluate(OVERFLOWS)
            misfits += [f"{screen} at {size}: {found}"] if found else []
    assert not misfits, "\n".join(misfits)


@pytest.mark.parametrize("language", languages())
def test_every_screen_fits_from_a_small_phone_to_a_tablet_either_way_up(arrive, language):
    phone, peer = arrive(locale=language, reduced_motion="reduce")
    assert_all_fit(phone, tour(phone, peer, gallery.PLAYING), language)
    assert_all_fit(phone, gallery.journey_at_home(phone, peer), language)


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS, TABLET, TABLET[::-1]])
def test_a_result_cuts_no_short_name(arrive, size):
    phone, peer = arrive(size=size, reduced_motion="reduce")
    cut = "all => all.filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)"
    for screen in tour(phone, peer, (gallery.stop_before, gallery.gentle_loss, gallery.win)):
        assert set(phone.page.locator("td b").evaluate_all(cut)) <= {"Grandma"}, screen


def test_a_spectators_screens_fit_a_phone_and_a_tablet(arrive):
    phone, peer = arrive("", reduced_motion="reduce")
    assert_all_fit(phone, tour(phone, peer, gallery.WATCHING), "en")


def test_a_television_is_filled_and_shows_the_code_and_no_hand(arrive):
    phone, peer = arrive("", size=TELEVISION, touch=False)
    for screen in tour(phone, peer, gallery.WATCHING):
        phone.page.wait_for_function("() => document.querySelector('.code img').naturalWidth")
        assert phone.page.locator(".code img").first.is_visible(), screen
        assert (phone.page.evaluate(MISFITS), phone.hand) == ([], []), screen
        name = phone.page.get_by_text("Grandma").first
        assert name.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 36, screen


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run `npm install` in .ci")
@pytest.mark.parametrize("name", [None, "Ana", ""], ids=["arriving", "playing", "watching"])
def test_axe_finds_nothing_serious(arrive, name):
    phone, peer = arrive(name, reduced_motion="reduce")
    phone.page.evaluate(AXE.read_text("utf-8"))
    screens = tour(phone, peer, gallery.PLAYING if name else gallery.WATCHING) if peer else [""]
    found = [
        (screen, each["id"], each["nodes"][0]["html"])
        for screen in screens
        for each in phone.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert found == []


def test_all_that_it_loads_is_small_and_comes_from_the_laptop(arrive, studio):
    phone, peer = arrive()
    gallery.table(phone, peer)
    listen(phone)
    loaded = phone.page.evaluate("performance.getEntries().map(e => [e.name, e.decodedBodySize])")
    files = {name: size for name, size in loaded if size}
    assert all(name.startswith(studio.server.phones_status.url) for name in files)
    assert 50_000 < sum(files.values()) <= 300_000


def test_cards_are_buttons_by_name_and_events_reach_a_live_region(arrive, sent):
    phone, peer = arrive()
    game = gallery.table(phone, peer)
    assert phone.button("red tiger").is_enabled()
    assert phone.button("yellow lion").is_disabled() and phone.button("Draw").is_disabled()
    assert phone.page.get_by_role("button", name="Slap").count() == 0
    phone.tap("red tiger")
    assert sent(peer, ask.PlayCard) == [ask.PlayCard(Card.named("red tiger"), 7)]
    peer.tell(*game.play("red tiger").told())
    phone.page.get_by_role("log").get_by_text("Ana plays the red tiger.").wait_for()


def test_a_menu_opens_in_a_browser_as_old_as_chrome_85(arrive):
    phone, peer = arrive()
    phone.page.evaluate("delete Element.prototype.replaceChildren")
    gallery.menu(phone, peer)


def test_names_stay_text(arrive):
    phone, peer = arrive()
    names = ("<img src=x>", "<b>&amp;</b>", '"><svg>', "{name}%s")
    for reach in (gallery.lobby, gallery.table):
        reach(phone, peer, names)
        assert all(name in phone.page.locator("main").text_content() for name in names[1:])
        assert phone.page.locator("main :is(img, b b)").count() == 0


def test_a_double_tap_never_plays_two_cards(arrive, sent):
    phone, peer = arrive()
    gallery.table(phone, peer)
    phone.page.evaluate(STILL)
    phone.touch(phone.button("red tiger"))
    phone.page.evaluate("pass(200)")
    phone.touch(phone.button("red monkey"))
    phone.page.evaluate("pass(1000)")
    phone.tap("Catch")
    sent(peer, ask.CatchLapse)
    assert len(peer.sent_of(ask.PlayCard)) == 1


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_reduced_motion_is_asked_for(arrive, motion, travels):
    phone, peer = arrive(reduced_motion=motion)
    gallery.table(phone, peer)
    phone.page.evaluate("() => { Element.prototype.remove = () => {}; }")
    flights = phone.page.locator("#flights svg")
    for _ in range(10):  # on a busy machine, one may have landed before it is sent
        peer.tell(*Evening().deal().told())
        phone.page.wait_for_timeout(100)
        if flights.count():
            break
    assert (flights.count() > 0) == travels


def test_the_whole_screen_is_the_slap_and_the_phone_stamps_it(arrive, sent):
    phone, peer = arrive()
    game = gallery.table(phone, peer)
    phone.tap("Menu")
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", due := now() + 0.5, True)))
    (painted,) = sent(peer, GorillaPainted)
    assert phone.page.get_by_role("button", name="Slap").bounding_box() == {
        "x": 0,
        "y": 0,
        **phone.page.viewport_size,
    }
    phone.page.touchscreen.tap(3, 3)
    assert due - 0.25 < painted.at < sent(peer, SlapKey)[0].at
    assert {*peer.sent_of(GorillaPainted)} == {painted}


def test_twins_are_drawn_before_their_race_and_shown_instead_of_the_gorilla(arrive, sent):
    phone, peer = arrive()
    game = Evening(rules=Rules.TWINS).arrange("blue lion", 1, seat1="red lion,joker")
    peer.tell(*game.told())
    early = phone.page.wait_for_selector('.twin:has([href="#red-lion"])', state="attached")
    peer.tell(
        game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True, cards("blue lion,red lion")))
    )
    sent(peer, GorillaPainted)
    assert early.evaluate("twin => twin.matches('.showing > .laid')")
    shown = phone.page.locator(".showing > :is(.covered, .laid) use, #gorilla.showing use")
    assert [each.get_attribute("href") for each in shown.all()] == ["#blue-lion", "#red-lion"]


def test_flying_cards_pass_beneath_the_photo_finish(arrive):
    phone, peer = arrive()
    gallery.photo_finish(phone, peer)
    on_top = """finish => {
      const { x, y } = finish.querySelector("b").getBoundingClientRect();
      const card = document.createElementNS("http://www.w3.org/2000/svg", "svg");
      document.getElementById("flights").append(card);
      const transform = `translate(${x}px, ${y}px)`;
      Object.assign(card.style, { transform, visibility: "visible", pointerEvents: "all" });
      const stack = document.elementsFromPoint(x + 2, y + 2);
      return stack.includes(card) && finish.contains(stack[0]);
    }"""
    assert phone.page.locator(".finish").evaluate(on_top)


def test_touching_the_felt_or_mashing_the_cards_is_a_slap_too_early(arrive, sent):
    phone, peer = arrive()
    game = gallery.table(phone, peer, turn=1)
    phone.page.locator(".pot").tap()
    assert len(sent(peer, SlapKey)) == 1
    phone.page.evaluate(STILL)
    for _ in range(2):
        phone.touch(phone.button("red tiger"))
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True)))
    sent(peer, GorillaPainted)
    assert [type(intent) for intent in peer.sent[-2:]] == [SlapKey, GorillaPainted]


def test_a_keyboard_has_the_terminals_keys(arrive, sent):
    phone, peer = arrive(touch=False)
    keys = phone.page.keyboard
    gallery.lobby(phone, peer)
    for key in ("b", "o", "3", "q", "1", "ArrowRight", "q", "2", "Enter", "q", "Enter"):
        keys.press(key)
    sent(peer, ask.Deal)
    ana, ben = (f"{seat:016x}" for seat in range(2))
    assert peer.sent[-5:] == [
        *(ask.AddBot(), ask.SetOption("turn_timer", 10), ask.SetHeadStart(ana, 100)),
        *(ask.SetChild(ben, True), ask.Deal()),
    ]
    gallery.table(phone, peer, seat0="red tiger,red monkey")
    for key in ("ArrowRight", "Enter", "G", "c", "p", "r", "1", "Space"):
        keys.press(key)
    sent(peer, SlapKey)
    assert peer.sent[-6:-1] == [
        *(ask.PlayCard(Card.named("red monkey"), 7), ask.CallGorilla(), ask.CatchLapse()),
        *(ask.SetPaused(True), ask.React(ask.Reaction.BRAVO)),
    ]


def test_the_lobbys_options_are_all_under_a_thumb(arrive, sent):
    phone, peer = arrive()
    gallery.lobby(phone, peer, NAMES[:4])
    phone.tap("Options", "Locked", "Back", "Coco", "Level", "Go first")
    phone.tap("Coco", "Longer head start", "Remove")
    coco = f"{3:016x}"
    sent(peer, ask.Remove)
    assert peer.sent[-5:] == [
        *(ask.SetOption("locked", True), ask.SetBotLevel(coco, "sharp"), ask.SetYoungest(coco)),
        *(ask.SetHeadStart(coco, 100), ask.Remove(coco)),
    ]


def test_a_second_tab_replaces_the_first_which_can_take_it_back(arrive, studio):
    phone, peer = arrive()
    gallery.table(phone, peer)
    second = phone.context.new_page()
    second.goto(studio.server.phones_status.url)
    second.locator("main.table").wait_for()
    phone.see("The game is open in another tab, or on another phone.")
    phone.tap("Play here")
    phone.reach("table")
    second.get_by_text("another tab").first.wait_for()


def test_a_browser_that_may_store_nothing_keeps_its_seat_over_a_reload(arrive, studio):
    phone, _ = arrive(None)
    phone.context.add_init_script("Storage.prototype.setItem = () => { throw new Error(); }")
    phone.page.evaluate("localStorage.clear()")
    count = len(studio.server.peers)
    phone.page.reload()
    phone.enter("Zoé")
    gallery.table(phone, studio.server.until(lambda: studio.server.peers[count:])[0])
    phone.page.reload()
    phone.reach("table")
    assert len(studio.server.peers) == count + 1


def test_someone_who_only_watches_keeps_the_name_that_they_typed(arrive, studio, sent):
    (phone, _), count = arrive(None), len(studio.server.peers)
    phone.page.get_by_role("textbox").fill("Mei")
    phone.tap("Just watch")
    peer = studio.server.until(lambda: studio.server.peers[count:])[0]
    assert (sent(peer, Sit), peer.sent[0].name) == ([Sit(spectate=True)], "Mei")


def seconds_of(sound):
    with wave.open(sound.path) as clip:
        return pytest.approx(clip.getnframes() / RATE, abs=0.002)


def test_it_sounds_its_own_moves_roars_only_once_the_gorilla_shows_and_can_be_muted(arrive):
    phone, peer = arrive()
    game = gallery.table(phone, peer, seat2="red gorilla,joker")
    listen(phone)

    def sample():
        phone.page.keyboard.press("u")
        phone.page.keyboard.press("u")  # which plays one, once it is decoded
        return phone.page.evaluate("heard.splice(0)")

    end = now() + PATIENCE / 1000
    while not sample():
        assert now() < end, "it never sounded"
        phone.page.wait_for_timeout(100)
    phone.page.wait_for_timeout(500)
    peer.tell(*game.play("red monkey").told())
    phone.page.wait_for_function("() => heard.length == 1")
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("race 9", now() + 0.5, slapper=True)))
    phone.page.wait_for_function("() => heard.length == 2")
    heard = phone.page.evaluate("heard.splice(0)")
    assert heard == [[seconds_of(Sound.MONKEY), False], [seconds_of(Sound.ROAR), True]]
    peer.tell(game.scene())
    phone.page.locator("#race").wait_for(state="hidden")
    phone.tap("Menu", "Sound")
    phone.page.reload()
    phone.tap("Menu")
    assert phone.button("Sound").inner_text().split() == ["Sound", "off"]


def test_it_changes_its_own_face_and_starts_a_match(arrive, sent):
    phone, peer = arrive()
    gallery.lobby(phone, peer)
    phone.tap("Options", "Match", "Back", "Ana", "My animal")
    assert sent(peer, ask.SetFace) == [ask.SetFace("lion")]
    assert peer.sent_of(ask.SetOption) == [ask.SetOption("match_wins", 3)]


def test_a_browser_that_translates_the_page_is_told_to_leave_every_name_alone(arrive):
    translatable = """() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
      for (let text; (text = texts.nextNode()); )
        if (!text.parentElement.closest("[translate=no]")) found.push(text.data);
      return found.join(" ");
    }"""
    phone, peer = arrive(locale="uk")
    screens = (gallery.lobby, gallery.seat_options, gallery.story, gallery.waiting, gallery.win)
    for screen in tour(phone, peer, screens):
        text = phone.page.evaluate(translatable)
        assert len(text) > 40 and [name for name in NAMES if name in text] == [], screen
