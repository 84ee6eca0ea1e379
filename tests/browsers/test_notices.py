"""Questions and notices move none of the game's buttons, and a screen reader says each of them."""

import pytest

from gorilla_tui.text.language import in_language
from gorilla_tui.text.problems import explain
from gorilla_tui.web.views.start_screen import will_follow
from net.api.scene import IDLE, PlayersElsewhere, Problem, ProblemKind, Scene, ScheduledReveal
from net.wire.clock import now
from tests.browsers import gallery
from tests.browsers.chromium import SMALL, TABLET, needs_chromium
from tests.browsers.test_page import SIDEWAYS, assert_all_fit
from tests.changing import table_with
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.situations import things_that_appear
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

# The label and the box of each of the screen's own buttons, and whether anything covers it.
PLACES = """selector => [...document.querySelectorAll(selector)].map(each => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const isCovered = !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return [each.ariaLabel ?? each.textContent, x, y, width, height, isCovered];
})"""
# `spoken` then gets the text that is put into any live region that was already on the page. As in a
# screen reader, a region says nothing while it is hidden, or while a dialog is open in front of it.
SCREEN_READER = """() => {
  window.spoken = [];
  const REGION = "[aria-live], [role=status], [role=alert], [role=log]";
  new MutationObserver(changes => {
    for (const { target, addedNodes, type } of changes) {
      const region = (target.closest ? target : target.parentElement)?.closest(REGION);
      const front = document.querySelector("dialog[open]") ?? document.body;
      if (!region || !front.contains(region) || region.closest("[hidden], [aria-hidden]")) continue;
      const changed = type === "childList" ? [...addedNodes] : [target];
      spoken.push(...changed.map(node => node.textContent));
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def tell_and_wait(phone, peer, scene):
    before = phone.page.locator("main").text_content()
    peer.tell(scene)
    changed = "before => document.querySelector('main').textContent !== before"
    phone.page.wait_for_function(changed, arg=before)


def hear(phone, text):
    phone.page.wait_for_function("text => spoken.some(each => each.includes(text))", arg=text)


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS, TABLET])
def test_nothing_that_appears_moves_or_covers_the_games_buttons(arrive, size):
    phone, peer = arrive(size=size, locale="de", reduced_motion="reduce")
    game = gallery.table(phone, peer, turn=1)
    selector = ".table > .buttons button, .card, .seat, .pile"
    usual = phone.page.evaluate(PLACES, selector)
    for name, changes in things_that_appear(game).items():
        tell_and_wait(phone, peer, game.scene(**changes))
        # The panel about missing players hides the pile, from which nobody may draw meanwhile.
        hidden = ["Ziehen"] if name == "missing players" else []
        expected = [place for place in usual if place[0] not in hidden]
        assert phone.page.evaluate(PLACES, selector) == expected, name


@pytest.mark.parametrize("screen", ["lobby", "television", "message"])
def test_join_them_moves_no_button_on_the_other_screens(arrive, screen):
    phone, peer = arrive(size=SMALL, reduced_motion="reduce")
    game = Evening(viewer=None if screen == "television" else 0)
    changes = {"view": None} if screen == "message" else {}
    peer.tell((game if screen == "lobby" else game.arrange()).scene(**changes))
    phone.reach(screen)
    phone.button("Menu").wait_for()
    usual = phone.page.evaluate(PLACES, ".buttons button, .options button")
    peer.tell(game.scene(elsewhere=PlayersElsewhere(("Mei",), None, False), **changes))
    phone.button("Join them").wait_for()
    assert phone.page.evaluate(PLACES, ".buttons button, .options button") == usual
    assert "Mei is at another table." in phone.page.locator("main").inner_text()


def test_an_invitation_moves_and_covers_nothing_in_a_lesson(arrive, studio):
    server, selector = studio.server, ".table > .buttons button, .card, .seat, .pile"
    phone, _ = arrive(None, size=SMALL, locale="de", reduced_motion="reduce")
    phone.page.locator(".ways button").first.tap()
    phone.reach("table")
    usual = phone.page.evaluate(PLACES, selector)
    server.phones.follow(Evening().scene(deal_at=now() + 60, addresses=(server.address,)))
    phone.page.locator(".answers button").wait_for()
    assert phone.page.evaluate(PLACES, selector) == usual
    assert_all_fit(phone, ["invited"], "de")
    server.phones.follow(Scene(addresses=(server.address,), joining=True))


def test_every_prompt_question_notice_and_refusal_is_spoken(arrive):
    phone, peer = arrive(reduced_motion="reduce")
    gallery.lobby(phone, peer)
    phone.page.evaluate(SCREEN_READER)
    game = gallery.table(phone, peer)
    hear(phone, "Your turn!")
    phone.tap("yellow lion")
    hear(phone, "Not the same colour")
    peer.tell(game.scene(waited=IDLE))
    hear(phone, "Everyone is waiting for you!")
    sentences = (
        *("Ben asks to stop this game.", "Ben asks to remove Zoé.", "The others have 30 s"),
        *("Let a bot play for Ben?", "Mei is at another table.", "Waiting for Ben"),
        "A bot is playing for you.",
    )
    appearing = things_that_appear(game.arrange(turn=1)).values()
    for changes, sentence in zip(appearing, sentences, strict=True):
        peer.tell(game.scene(**changes))
        hear(phone, sentence)
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 0.0, False)))
    hear(phone, "Who will be the slowest?")


@pytest.fixture
def lock_out(studio):
    """Locks the laptop's table, and has the host refuse a phone."""
    server = studio.server

    def lock_out(peer):
        locked = table_with(Evening().table, locked=True)
        server.phones.follow(Evening().scene(table=locked, addresses=(server.address,)))
        peer.tell(Scene(), Problem(ProblemKind.LOCKED, sent_home=True))

    yield lock_out
    server.phones.follow(Scene(addresses=(server.address,), joining=True))


@pytest.mark.parametrize("name", ["Ana", ""], ids=["playing", "watching"])
def test_a_refused_phone_says_why_it_waits_and_that_fits(arrive, lock_out, name):
    phone, peer = arrive(name, locale="de", reduced_motion="reduce")
    phone.reach("message")
    phone.page.evaluate(SCREEN_READER)
    lock_out(peer)
    with in_language("de"):
        hear(phone, explain(Problem(ProblemKind.LOCKED)))
        hear(phone, will_follow())
    assert_all_fit(phone, ["refused"], "en")


def test_a_question_is_spoken_while_a_menu_is_open(arrive):
    phone, peer = arrive()
    gallery.menu(phone, peer)
    phone.page.evaluate(SCREEN_READER)
    game = Evening().arrange(turn=1)
    peer.tell(game.scene(**things_that_appear(game)["a request to stop"]))
    hear(phone, "Ben asks to stop this game.")
