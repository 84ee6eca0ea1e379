"""What guides a player who can't read, or who has no touch screen."""

import pytest

from gorilla_tui.text.language import in_language, languages
from gorilla_tui.web.views import hello
from net.bots.headless import AutoplaySettings
from tests.browsers import gallery
from tests.browsers.chromium import SMALL, BrowserPhone, needs_chromium
from tests.browsers.cut_off import cut_off
from tests.browsers.test_page import assert_all_fit
from tests.gorilla_tui.phones.home import Home, content_of, finish
from tests.gorilla_tui.web.staged import StagedServer
from tests.lan import Lan, needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

PICTURES = "all => all.map(each => each.dataset.picture)"
IS_CLEAR = """() => document.querySelector("#invitation button").getBoundingClientRect().bottom
  <= document.querySelector("main").getBoundingClientRect().top + 1"""


@pytest.fixture(scope="module")
def tablets():
    """A new child who is offered Learn, and someone at the result of a game alone."""
    home = Home(player="Dad")
    alone = home.touch(home.visit(plan=AutoplaySettings(pace=0.1, reaction=0.15)), "Play alone")
    finish(home, alone)
    return home.touch(home.visit(), "Parrot", "Young child"), alone


@pytest.mark.parametrize("language", languages())
def test_the_offers_fit_and_the_invitation_covers_nothing_of_a_result(arrive, tablets, language):
    phone, _ = arrive(None, reduced_motion="reduce")
    tell = cut_off(phone.page)

    def screens():
        with in_language(language):
            tell("hello", hello(language))
        for tablet in tablets:
            tablet.phone.language_on_start_screen = language
            tell("content", content_of(tablet))
            yield phone.screen_kind

    assert_all_fit(phone, screens(), language)
    assert phone.page.evaluate(IS_CLEAR)


def test_the_invitation_can_be_accepted_after_the_browser_has_translated_it(arrive, tablets):
    phone, _ = arrive(None, reduced_motion="reduce")
    page = phone.page
    cut_off(page)("content", content_of(tablets[1]))
    page.locator("#invitation button span").first.evaluate("span => span.textContent = '一緒に'")
    page.wait_for_timeout(1000)  # A new answer ignores a touch that comes at once.
    page.locator("#invitation button").tap()
    page.wait_for_function("() => requests.some(request => request.control === 'together')")


def test_a_keyboard_is_told_its_keys_and_must_choose_the_card(arrive):
    phone, _ = arrive(None, touch=False)
    phone.button("Learn").press("Enter")
    phone.see("Pick it with ← →")
    assert phone.page.locator(".card:focus").get_attribute("aria-label") == "blue zebra"
    phone.page.keyboard.press("ArrowLeft")
    phone.page.keyboard.press("Enter")
    phone.see("Red on red")


def test_every_way_out_of_a_game_has_a_picture_of_its_own(arrive):
    phone, peer = arrive()
    gallery.menu(phone, peer)
    door = phone.button("Leave").get_attribute("data-picture")
    phone.tap("Leave")
    phone.see("Leave this game?")
    no, yes, back = phone.page.locator("dialog .button").evaluate_all(PICTURES)
    phone.page.keyboard.press("Escape")
    gallery.paused(phone, peer)
    play_on = phone.button("Play on").get_attribute("data-picture")
    pictures = {door, no, yes, back, play_on}
    assert len(pictures) == 5
    assert all(phone.page.locator(f"symbol#{each}").count() for each in pictures)


def test_a_first_screen_whose_laptop_has_gone_shows_the_a_key_and_no_button(launch, tmp_path):
    with Lan(1) as lan:
        with StagedServer(tmp_path, lan.address(1)) as server:
            lan.inside(1, server.invite)
            phone = BrowserPhone(launch(lan, 1), SMALL).visit(server.phones_status.url)
            phone.reach("welcome")
        phone.page.locator("#lost svg:has([href='#icon-key-a'])").wait_for()
        assert phone.page.locator("button:visible").count() == 0
        with StagedServer(tmp_path, lan.address(1)) as server:
            lan.inside(1, server.invite)
            phone.tap("Learn")
            phone.reach("table")
        phone.context.browser.close()
