"""A laptop's address changes, so every browser finds its storage empty."""

import re

import pytest

from gorilla_tui.storage.people import open_people
from net.model.table import Score
from tests.browsers.chromium import TABLET, BrowserPhone, needs_chromium
from tests.lan import needs_namespaces

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.wifi.terminals import App, pump, settle

pytestmark = [needs_namespaces, needs_chromium]

NEW_ADDRESS = "192.168.77.50"


def let_phones_in(app):
    """Show the code, and go back home. Returns the page's address."""
    app.wait_for("Play alone")
    app.press(b"a")
    assert pump([app], 30, lambda: re.search(r"[\d.]+:47480", app.words))
    url = "http://" + re.findall(r"[\d.]+:47480", app.words)[-1]
    app.press(b"q")
    app.wait_for("Play alone")
    return url


def test_a_tablet_has_everything_back_after_one_key_at_a_laptop_with_a_new_address(network, launch):
    wifi = network(2)
    tablet = BrowserPhone(launch(wifi, 2), TABLET, reduced_motion="reduce")

    def people():
        return open_people(wifi.home(1) / ".local/share/gorilla-tui")

    def stored_people():
        return people().stored.people

    with App(wifi, 1, "Dad") as app:
        tablet.visit(let_phones_in(app)).tap("Monkey", "Young child")
        assert pump([app], 30, lambda: any(person.child for person in stored_people()))
    # The win is written here, since the shuffle is real and winning could take many games.
    earlier = people()
    (monkey,) = earlier.stored.named("Monkey")
    earlier.change(monkey.id, level=2, beaten=(1,), score=Score("Monkey", games=1, wins=1))
    assert earlier.file.catch_up()
    with App(wifi, 1, "Dad") as app:
        tablet.visit(let_phones_in(app)).reach("people")
        tablet.tap("Monkey", "Play alone")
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
