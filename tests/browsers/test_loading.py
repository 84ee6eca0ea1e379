"""The page while the second of its two answers is late."""

from contextlib import contextmanager

import pytest

from gorilla_tui.web import page_files
from gorilla_tui.web.views import choose_screen
from net.api.intents import GorillaPainted
from net.api.scene import ScheduledReveal
from tests.browsers import gallery
from tests.browsers.chromium import needs_chromium
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

REST = "**/rest-*.js"
LOOKS = """() => [...document.querySelectorAll("main, main *")].map(each => {
  const style = getComputedStyle(each);
  return [each.getBoundingClientRect().toJSON(), [...style].map(n => style.getPropertyValue(n))];
})"""
FETCHED = "performance.getEntriesByType('resource').map(e => [e.name, e.transferSize])"


@contextmanager
def rest_held_back(phone, as_new=True):
    """Opens the page again. The first try at the rest fails, and the second waits for the block."""
    held, page = [], phone.page
    page.route(REST, lambda route: held.append(route) or (len(held) == 1 and route.abort()))
    if as_new:
        page.evaluate("localStorage.clear()")
    page.reload(wait_until="domcontentloaded")
    for _ in range(600):
        if len(held) < 2:
            page.wait_for_timeout(50)
    yield
    held[1].continue_()
    page.locator("symbol#roar").wait_for(state="attached")


def test_the_welcome_is_whole_without_the_rest_and_keeps_a_half_typed_name(arrive):
    phone, _ = arrive(None, reduced_motion="reduce")
    with rest_held_back(phone):
        phone.page.get_by_role("textbox").fill("Zo")
        before = phone.page.evaluate(LOOKS)
    assert phone.page.evaluate(LOOKS) == before
    phone.page.keyboard.type("é")
    assert phone.page.get_by_role("textbox").input_value() == "Zoé"


@pytest.mark.parametrize(
    ("act", "name"),
    [
        (lambda phone: phone.touch(phone.button("Zebra"), slip=(18, 0)), "Zebra"),
        (lambda phone: phone.button("Hippo").click(), "Hippo"),
        (lambda phone: phone.enter("Zoé"), "Zoé"),
    ],
    ids=["a finger that slips", "a mouse", "a typed name"],
)
def test_an_early_choice_is_kept_but_seats_nobody_who_could_not_see_a_gorilla(
    arrive, studio, act, name
):
    (phone, _), server = arrive(None), studio.server
    count = len(server.peers)
    with rest_held_back(phone):
        act(phone)
        phone.page.locator("#hourglass.waiting").wait_for()
        assert len(server.peers) == count
    peer = server.until(lambda: server.peers[count:])[0]
    assert server.until(lambda: peer.sent)[0].name == name


def test_an_early_touch_opens_its_sheet(arrive):
    phone, _ = arrive(None)
    with rest_held_back(phone):
        phone.touch(phone.button("Rules"))
    phone.page.locator("dialog[open] .example").first.wait_for()


def test_a_player_who_returns_sees_no_welcome_and_then_the_table_and_its_gorilla(arrive, sent):
    phone, peer = arrive()
    game = gallery.table(phone, peer)
    with rest_held_back(phone, as_new=False):
        peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, True)))
        assert phone.page.locator("button").count() == 0
    phone.reach("table")
    sent(peer, GorillaPainted)
    phone.page.wait_for_function(f"() => {FETCHED}.some(([name]) => name.endsWith('roar.wav'))")


def test_a_second_visit_takes_its_one_script_from_the_cache(arrive):
    phone, _ = arrive(None)
    phone.visit(phone.page.url).reach("welcome")
    assert [size for name, size in phone.page.evaluate(FETCHED) if name.endswith(".js")] == [0]


def test_a_page_reloads_when_its_laptop_has_other_code(arrive, monkeypatch):
    phone, _ = arrive(None)
    updated = page_files.page_files()._replace(version="updated")
    monkeypatch.setattr(choose_screen, "page_files", lambda: updated)
    with phone.page.expect_event("load"):
        phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.reach("welcome")
