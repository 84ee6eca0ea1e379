"""Tables with phones at them."""

from net.api.intents import Sit
from net.model.actions import Deal, SetYoungest
from tests.simulator.tables import Party

PHONES = ["Mia", "Leo", "Ivy"]


def television(party, name=None, **options):
    """A laptop that only watches, now and after a restart."""
    sit = Sit(name=name, spectate=True)
    tv = party.arrive("TV", sit, **options)
    tv.first = sit
    return tv


def living_room():
    """A laptop that only watches, and hosts for its three phones."""
    party = Party(0)
    tv = television(party)
    return party, tv, *(party.add_phone(tv, name) for name in PHONES)


def deal(party, opener):
    party.do(opener, SetYoungest(opener.scene.me), Deal(0))
    party.until(lambda: opener.scene.view, 5)
    party.wait(0.1)


def member(screen, name):
    table = screen.scene.table
    return next(m for m in table.seats + table.spectators if m.name == name)


def voters(screen):
    setup = screen.scene.setup
    return [*screen.scene.table.names_of(setup.roster)]
