"""Every scene that a player can be in, and a laptop or a phone that is there, with no network."""

import time
from datetime import date
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from types import SimpleNamespace
from unittest.mock import Mock

from gorilla_tui.phones.phone import Phone
from gorilla_tui.plain.app import PlainApp, TypedLine
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import ControlSet, laptop_controls, use
from gorilla_tui.state.phones import Claim, PhonesStatus
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.standings import periods, rows_of
from gorilla_tui.storage.people import new_secret, open_people
from gorilla_tui.storage.person import Person, Profile
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.storage.standings import StandingsTotals
from gorilla_tui.web.views import content_for
from net.api.intents import Leave
from net.api.scene import IDLE, PlayersElsewhere, Scene, UnfinishedGame, Waiting, WayOut
from net.api.store import NoStore
from net.api.write_queue import at_once
from net.model.identity import id_for_name
from net.model.restoring import SavedTable
from net.model.table import Match, Phase, Request
from net.peer.game_alone import OfflineIO
from net.wire.clock import now
from tests.changing import table_with
from tests.gorilla_tui.gallery import INVITATION, claim_to_be, listing, with_member
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import Clock, people_of

ANA, BEN, ZOE, COCO = (f"{seat:016x}" for seat in range(4))
ROLES = {"player": 0, "child": 2, "spectator": None}  # each one's seat
SETTINGS = {"name": "Ana", "people": (Profile(name="Tom"),)}
CLAIM = PhonesStatus(claim=claim_to_be("Ben"))


def unfinished(id, name, others, saved_at, **fields):
    """A saved game that belongs to the person whom the settings list under `name`."""
    return UnfinishedGame(id, name, (name, *others), saved_at, person=id_for_name(name), **fields)


def _game(seat, hand="red tiger,blue lion", **table):
    game = Evening(viewer=seat).arrange(turn=seat or 0, **{f"seat{seat or 0}": hand})
    game.table = table_with(game.table, **table)
    return game


def _busy_home(seat):
    tables = (listing(1, None, "Ben", Phase.LOBBY, 2), listing(2, "Den", "Mei", Phase.PLAYING, 3))
    game = unfinished("g", "Ana", ["Ben"], time.time())
    return Scene(listings=tables, unfinished=(game,))


def _home_in_a_match(seat):
    games = tuple(unfinished(f"{n}", "Ana", ["Mei"], 0.0) for n in range(2))
    return Scene(unfinished=games, saved_tables=(saved_table(match=Match(3, (BEN,))),))


def saved_table(ago=0, seat=0, **table):
    """Ana's copy of a table of four between games, or a watcher's."""
    table = table_with(Evening(viewer=seat).table, **table)
    watching, at = seat is None, time.time() - ago
    whose = {"token": b"t" * 16, "name": "Ana", "person": id_for_name("Ana")}
    return SavedTable(table=table, watching=watching, saved_at=at, **whose)


def _stalled(seat):
    others = PlayersElsewhere(("Ben",), Phase.PLAYING, our_seat=True)
    return _game(seat).scene(
        waiting=Waiting(("Ben",), None if seat is None else WayOut.GO_ON), elsewhere=others
    )


SCENES = {
    "home": lambda seat: Scene(),
    "busy home": _busy_home,
    "home in a match": _home_in_a_match,
    "joining": lambda seat: Scene(joining=True),
    "lobby": lambda seat: Evening(viewer=seat).scene(),
    "countdown": lambda seat: Evening(viewer=seat).scene(deal_at=1003.0),
    "apart": lambda seat: Evening(viewer=seat).scene(
        elsewhere=PlayersElsewhere(("Mei",), None, False)
    ),
    "turn": lambda seat: _game(seat).scene(),
    "stuck": lambda seat: _game(seat, "blue lion,green zebra,blue hippo").scene(),
    "paused": lambda seat: _game(seat, paused_by=BEN).scene(),
    "stalled": _stalled,
    "kept waiting": lambda seat: Evening(viewer=seat).arrange(turn=1).scene(waited=IDLE),
    "asked to stop": lambda seat: _game(seat, requests=(Request(BEN),)).scene(),
    "dealing": lambda seat: _game(seat).scene(view=None),
    "result": lambda seat: _game(seat, "red tiger", match=Match(3)).play("red tiger").scene(),
}
AT_A_TABLE = [name for name in SCENES if "home" not in name]


def things_that_appear(game):
    """By name, the changes to a scene that bring up each kind of question and notice.

    The viewer of `game` must have the first seat, and it must be the turn of the second.
    """
    elsewhere = PlayersElsewhere(("Mei",), None, False)
    return {
        "a request to stop": {"table": table_with(game.table, requests=(Request(BEN),))},
        "a request to remove": {"table": table_with(game.table, requests=(Request(BEN, ZOE),))},
        "one's own request": {"table": table_with(game.table, requests=(Request(ANA),))},
        "an idle player": {"waited": IDLE},
        "players elsewhere": {"elsewhere": elsewhere},
        "missing players": {"elsewhere": elsewhere, "waiting": Waiting(("Ben",), WayOut.GO_ON)},
        "a stand-in": {"table": with_member(game.table, 0, stepped_away=True)},
    }


def paths(control_set, before=()):
    """For each control that can be used there: the menus that lead to it, and then itself."""
    for control in control_set.controls:
        if not control.disabled:
            yield (path := (*before, control))
            if isinstance(control.opens, ControlSet):
                yield from paths(control.opens, path)


class StagedLaptop:
    """With the plain mode on it. `sent` gets its intents, and `asked` what it asks its phones."""

    def __init__(self, home, scene, phones_status=None):
        self.sent, self.asked, self.lines = [], [], []
        (settings := SettingsFile(home / "settings.toml")).change(**SETTINGS)
        self.state = AppState(
            do=self.sent.append,
            ask_phones=self.asked.append,
            settings=settings,
            saves=Saves(home),
            people=people_of(settings),
            clock=Clock(),
        )
        self.app = PlainApp(self.state, lambda text, end: self.lines.append(text))
        self.app.take((scene, ()))
        self.app.take(phones_status or PhonesStatus())
        self.sent.clear()

    @property
    def control_set(self):
        return laptop_controls(self.state)

    def use(self, id):
        """Returns the intents that it sends."""
        self.sent.clear()
        use(self.control_set.find(id), self.state.player)
        return self.sent.copy()

    def type(self, line):
        """Returns what is said in answer."""
        self.lines.clear()
        self.state.clock.time += 5
        self.app.take(TypedLine(line, self.state.clock()))
        return self.lines.copy()


class StagedPhone:
    def __init__(self, scene, name="Ana"):
        self.sent, self.totals = [], StandingsTotals()
        clock = SimpleNamespace(now=now, later=lambda delay, then: Mock())
        files = SimpleNamespace(games=lambda saved: [], alone=lambda owns: NoStore())
        io = OfflineIO(clock, Random(0), at_once)
        self.people = open_people(Path(mkdtemp(dir=Path.home())))  # Each test has its own home.
        self.people.add(person := Person(name=name, secret=new_secret(), browsers=("key",)))
        saved = SavedPhone(folder=person.id, key="key")
        self.phone = Phone(saved, self.people, files, io, lambda: None)
        self.phone.join(self._add_phone, None)
        self.tell(scene, ())
        self.sent.clear()

    def _add_phone(self, store, tell):
        self.tell = tell
        return lambda intent: isinstance(intent, Leave) or self.sent.append(intent)

    @property
    def content(self):
        entering = SimpleNamespace(
            absent_players=lambda phone: {},
            named_people=lambda phone: [],
            taken_animals=lambda phone: set(),
        )
        registry = SimpleNamespace(
            url="",
            table=SimpleNamespace(is_open=True),
            entering=entering,
            shows_who_is_playing=lambda phone: False,
            standings_for=lambda phone: periods(self.totals, self.people, date.today()),
        )
        return content_for(registry, self.phone, RenderTime(now()))

    def buttons(self, opener=None):
        """Those in sight: on the page, or in the sheet that a button has opened."""
        content = self.content
        if opener:
            return content.sheets[opener.opens].buttons
        found = [
            *content.answers,
            *content.buttons,
            *content.options,
            *content.hand,
            *(s.button for s in content.seats),
        ]
        if board := content.board:
            found += board.interruption.buttons if board.interruption else [board.draw]
        return found

    def tap(self, *labels):
        """Returns the last button."""
        button = None
        for label in labels:
            button = next(each for each in self.buttons(button) if each.label == label)
            if button.do:
                self.phone.handle(button.do)
        return button


def claim_on(state, name="Ben"):
    """Add a person, and a newcomer on a phone who says that they are that person.

    Returns the status with which the phones would ask.
    """
    state.people.add(known := Person(name=name, level=3, secret=new_secret()))
    newcomer = Person(name=name, secret=new_secret(), browsers=("new",), claims=(known.id,))
    state.people.add(newcomer)
    return INVITATION._replace(claim=Claim(newcomer.id, known.id, name, known.level))


def answer_to(state, phones_status):
    """True if the claim was granted, False if it was refused, and None if it still waits."""
    claim = phones_status.claim
    person = state.people.get(claim.claimant)
    return None if person.claims else person.id == claim.claimed


def deal_cards_to(state, person):
    """Make the laptop's disk seem to hold that person's unfinished game with others."""
    opened, setup = SimpleNamespace(solo=False, person=person.id), Evening().setup
    state.saves.peek = lambda: [SimpleNamespace(opened=opened, setup=setup, seat=0)]


def names_in_standings(state):
    return [row.name for row in rows_of(state.standings.contents, state.people)]
