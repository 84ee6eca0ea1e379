"""One simulated laptop and its browsers, with the real phone logic."""

from gorilla_tui.phones.page_requests import ChoosePlayer
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text.language import in_language
from gorilla_tui.web.views import content_for
from net.api.intents import Sit
from net.model.actions import Deal
from net.model.table import Phase
from tests.simulator.household import Browser, Household
from tests.simulator.network import Network


class Home:
    """One laptop, which only watches unless it has a name, and a phone for each of `names`."""

    def __init__(self, *names, player="", table=None, at_home=False):
        self.network = Network(0)
        command = None if at_home else Sit(name=table, spectate=not player)
        self.laptop = Household(self.network, player, command, invites=True).restart()
        self.network.run(1)
        self.phones = [self.arrive(name) for name in names]

    @property
    def table(self):
        return self.laptop.scene.table

    def arrive(self, name=""):
        """A television, unless it has a name."""
        return self.enter(Browser(self.laptop), ChoosePlayer(name, watch=not name, anew=True))

    def enter(self, browser, request):
        browser.connect()
        browser.request(request)
        self.network.run(3)
        return browser

    def touch(self, browser, *labels):
        """Buttons of the page, in its sheets too."""
        for label in labels:
            content = content_of(browser)
            parts = [
                content.people,
                content.animals,
                content.ways,
                content.options,
                content.answers,
                content.buttons,
                content.hand,
            ]
            parts += [
                sheet.buttons for sheet in (content.question, *content.sheets.values()) if sheet
            ]
            found = [*(each for part in parts for each in part), content.invitation]
            browser.request(next(each.do for each in found if each and each.label == label))
            self.network.run(1)
        return browser

    def visit(self, **options):
        (browser := Browser(self.laptop, **options)).connect()
        return browser

    def do(self, browser, *intents):
        for intent in intents:
            browser.phone.player.do(intent)
            self.network.run(1)

    def deal(self):
        self.do(self.phones[0], Deal(0))
        assert self.network.run(5, lambda: self.table.phase is Phase.PLAYING)
        return self

    def claim(self, browser, name):
        self.enter(browser, ChoosePlayer(name, claims=True))
        self.answer(True)

    def answer(self, is_true):
        self.laptop.answer(is_true)
        self.network.run(3)

    def restart(self):
        self.laptop.kill()
        self.network.run(1)
        self.laptop.restart()
        self.network.run(15)


def content_of(browser):
    laptop = browser.laptop
    with in_language(browser.phone.language):
        return content_for(laptop.registry, browser.phone, RenderTime(laptop.process.now()))


def finish(home, tablet):
    assert home.network.run(900, lambda: tablet.scene.table.phase is Phase.OVER)
    home.network.run(3)
    return content_of(tablet)


def hand(browser):
    view = browser.scene.view
    return view.hand if view.seat is not None else None
