"""A laptop's address changes, so every browser finds its storage empty. All of it is real."""

import re

from gorilla_tui.storage.people import open_people
from tests.browsers.chromium import TABLET, BrowserPhone, needs_chromium, play
from tests.lan import needs_namespaces
from tests.wifi.terminals import App, pump, settle

pytestmark = [needs_namespaces, needs_chromium]

NEW_ADDRESS = "192.168.77.50"
MOST_GAMES = 20  # A level is earned by winning, and the shuffle is real too.


def let_phones_in(app):
    """Show the code, and go back home. Returns the page's address."""
    app.wait_for("Play alone")
    app.press(b"a")
    assert pump([app], 30, lambda: re.search(r"[\d.]+:47480", app.words))
    url = "http://" + re.findall(r"[\d.]+:47480", app.words)[-1]
    app.press(b"q")
    app.wait_for("Play alone")
    return url


def win_a_game_alone(tablet, app):
    def is_over(_touched):
        pump([app], 0.001)  # A terminal that nobody reads would block the app.
        return tablet.screen_kind == "result"

    tablet.tap("Play alone")
    for _game in range(MOST_GAMES):
        tablet.reach("table")
        play([tablet], is_over)
        if tablet.page.get_by_text("You win, Monkey!").count():
            return
        tablet.tap("Play again")
    raise AssertionError("the tablet never won")


def test_a_tablet_has_everything_back_after_one_key_at_a_laptop_with_a_new_address(network, launch):
    wifi = network(2)
    tablet = BrowserPhone(launch(wifi, 2), TABLET, reduced_motion="reduce")

    def stored_people():
        return open_people(wifi.home(1) / ".local/share/gorilla-tui").stored.people

    with App(wifi, 1, "Dad") as app:
        tablet.visit(let_phones_in(app)).tap("Monkey", "Young child")
        win_a_game_alone(tablet, app)
        tablet.tap("Leave", "Play alone")
        tablet.reach("table")
        tablet.page.locator(".hand.turn").wait_for()
        hand, before = tablet.hand, stored_people()
    wifi.readdress(1, NEW_ADDRESS)
    with App(wifi, 1, "Dad") as app:
        url = let_phones_in(app)
        assert NEW_ADDRESS in url
        tablet.visit(url).reach("welcome")
        tablet.tap("Monkey", "I am Monkey")
        tablet.see("Ask someone to say yes on the laptop.")
        assert pump([app], 30, lambda: app.has_said("Is this phone Monkey, level 2?")), app.words
        settle([app])
        app.press(b"\t")
        tablet.see("★")
        tablet.tap("Change player")
        tablet.reach("people")
        pictures = tablet.page.locator(".persons button").all_inner_texts()
        assert [each.split() for each in pictures] == [["Monkey", "Level", "2"], ["Someone", "new"]]
        tablet.tap("Monkey", "Play alone")
        tablet.reach("table")
        assert tablet.hand == hand
        after = stored_people()
    assert [(p.id, p.profile, p.score) for p in after] == [
        (p.id, p.profile, p.score) for p in before
    ]
    assert tablet.errors == []
