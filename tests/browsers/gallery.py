"""The page's screens, from scripted scenes. Each takes a phone at the table, and its peer."""

import itertools
from contextlib import contextmanager

from msgspec.structs import replace

from engine.cards import Figure
from engine.game import Rules
from engine.moves import Call
from net.api.scene import IDLE, Problem, ProblemKind, Scene, Waiting, WayOut
from net.model.table import Match
from tests.browsers.chromium import BrowserPhone
from tests.changing import table_with
from tests.gorilla_tui.gallery import with_member
from tests.gorilla_tui.scenes import HOSTILE_NAMES, NAMES, Evening, big_hand, game_alone
from tests.gorilla_tui.situations import things_that_appear
from tests.gorilla_tui.web.staged import StagedServer
from tests.lan import Lan

_GAME_NUMBERS = itertools.count()


@contextmanager
def studio(launch, home, attended=False):
    """A server and a browser on one laptop. Yields `arrive`, which brings a phone to the table.

    Unless the laptop is `attended`, a second Ana is not asked whether she is the first.
    """
    with Lan(1) as lan, StagedServer(home, lan.address(1), attended) as server:
        lan.inside(1, server.invite)
        browser = launch(lan, 1)

        def arrive(name="Ana", **options):
            """With no name it watches, and with None it stays at the first screen."""
            phone, count = (
                BrowserPhone(browser, **options).visit(server.phones_status.url),
                len(server.peers),
            )
            phone.reach("welcome")
            if name is None:
                return phone, None
            phone.enter(name) if name else phone.page.locator(".buttons button").first.click()
            return phone, server.until(lambda: server.peers[count:])[0]

        arrive.server = server
        yield arrive
        browser.close()


def lobby(phone, peer, names=NAMES[:4], viewer=0):
    peer.tell(*Evening(names, viewer).told())
    phone.reach("lobby")


def full_lobby(phone, peer):
    lobby(phone, peer, HOSTILE_NAMES)


def seat_options(phone, peer):
    lobby(phone, peer)
    phone.page.locator(".bus").nth(2).click()
    phone.page.locator("dialog[open]").wait_for()


def options(phone, peer):
    game = Evening(NAMES)
    game.table = table_with(game.table, match=Match(5), turn_timer=20, locked=True)
    peer.tell(*game.told())
    phone.reach("lobby")
    phone.page.keyboard.press("o")
    phone.page.locator("dialog[open]").wait_for()


def add_a_phone(phone, peer):
    lobby(phone, peer)
    phone.page.keyboard.press("a")
    phone.page.wait_for_function("() => document.querySelector('dialog img')?.naturalWidth")


def table(phone, peer, names=NAMES[:4], **changes):
    game = Evening(names).arrange(**changes)
    peer.tell(*game.told())
    phone.reach("table")
    return game


def crowded(phone, peer):
    table(phone, peer, NAMES, seat0=big_hand(25))


def stuck(phone, peer):
    table(phone, peer, top="green hippo", seat0="red tiger,blue elephant,yellow lion")


def gorilla(phone, peer):
    peer.tell(*_racing(NAMES[:4], 0).told())
    phone.page.locator("#race").wait_for()


def photo_finish(phone, peer):
    game = _raced(NAMES, 0)
    peer.tell(*game.told())
    phone.page.locator(".finish").wait_for()


def missed_slaps(phone, peer):
    times = (312.0, None, 248.0, 604.0, None, 1388.0, None)
    peer.tell(*_racing(NAMES, 0).race(times, (0, 3, 2, 5)).told())
    phone.page.locator(".finish > p").wait_for()


def childs_photo_finish(phone, peer):
    peer.tell(*_raced(NAMES[:4], 2).told())
    phone.page.locator(".finish.roomy").wait_for()


def quick(phone, peer):
    game = Evening(rules=Rules.QUICK).arrange()
    game.game = replace(game.game, pile=game.game.pile[:5])
    peer.tell(*game.told())
    phone.page.locator(".game").wait_for()


def twins_race(phone, peer):
    game = Evening(rules=Rules.TWINS).arrange("blue tiger", 1, seat1="red tiger,joker")
    peer.tell(*game.play("red tiger").told())
    phone.page.locator("#race").wait_for()


def twins(phone, peer):
    game = Evening(NAMES[:5], rules=Rules.TWINS).arrange("blue tiger").play("red tiger")
    peer.tell(*game.twins((None, 312.0, 248.0, 604.0, None), (1, 3, 2)).told())
    phone.page.locator(".won").wait_for()


def match(phone, peer, viewer=0):
    game = Evening(NAMES, viewer).arrange(turn=3)
    ana, ben, _, coco, *_ = (member.score_id for member in game.table.seats)
    game.table = table_with(game.table, match=Match(5, (ana, ben, ana, *[coco] * 4)))
    peer.tell(*game.told())
    phone.page.locator(".stars").first.wait_for()


def kept_waiting(phone, peer):
    peer.tell(*Evening().arrange(turn=1).told(waited=IDLE))
    phone.reach("table")


def asked_to_remove(phone, peer):
    """The longest question, at the fullest table."""
    game = Evening(("Ana", "Grand-père Jo", "Marie-Christine", *NAMES[3:]))
    game.arrange(turn=1, seat0=big_hand(25))
    peer.tell(*game.told(**things_that_appear(game)["a request to remove"]))
    phone.page.locator(".answers").wait_for()


def players_elsewhere(phone, peer):
    game = Evening()
    peer.tell(*game.told(**things_that_appear(game)["players elsewhere"]))
    phone.page.locator(".answers").wait_for()


def stepped_away(phone, peer):
    game = Evening().arrange()
    peer.tell(*game.told(table=with_member(game.table, 0, stepped_away=True)))
    phone.reach("table")


def standings(phone, peer):
    win(phone, peer)
    phone.page.keyboard.press("i")
    phone.page.locator(".standings").wait_for()


def waiting(phone, peer):
    game = table(phone, peer)
    peer.tell(game.scene(waiting=Waiting(("Ben", "Zoé"), WayOut.AGREE), asleep=("Ben", "Zoé")))
    phone.page.locator(".interruption").wait_for()


def paused(phone, peer):
    game = Evening().arrange()
    peer.tell(*game.told(table=table_with(game.table, paused_by=game.table.seats[1].id)))
    phone.page.locator(".interruption").wait_for()


def leaving(phone, peer):
    table(phone, peer)
    phone.page.keyboard.press("q")
    phone.page.locator("dialog h2 svg").wait_for()


def menu(phone, peer):
    table(phone, peer)
    phone.page.keyboard.press("m")
    phone.page.locator("dialog[open]").wait_for()


def rules(phone, peer):
    table(phone, peer)
    phone.page.keyboard.press("h")
    phone.page.locator(".rules").wait_for()


def win(phone, peer, viewer=0):
    game = Evening(NAMES, viewer).played_out()
    game.miss()
    peer.tell(*game.told())
    phone.reach("result")


def replay(phone, peer):
    win(phone, peer)
    phone.page.keyboard.press("e")
    phone.page.locator("dialog .story").wait_for()


def champion(phone, peer, viewer=0):
    game = Evening(NAMES, viewer).arrange(seat0="red tiger").play("red tiger")
    game.miss()
    game.table = table_with(game.table, match=Match(5, ("Ben", "Mei", *["Ana"] * 5)))
    peer.tell(*game.told())
    phone.page.locator(".champion").wait_for()


def gentle_loss(phone, peer, names=NAMES):
    game = Evening(names, 2).played_out()
    game.miss()
    peer.tell(*game.told())
    phone.page.locator(".praise").wait_for()


def boarding(phone, peer, level=3):
    for won in range(1, level + 1):
        peer.tell(*_alone(won).told(solo=True))
    phone.page.locator(".boards" if level < 8 else ".dances").first.wait_for(state="attached")


def party(phone, peer):
    boarding(phone, peer, level=8)


def stop_before(phone, peer):
    for _loss in range(2):
        peer.tell(*_alone(4, winner=2, name="Zoé").told(solo=True))
    phone.page.locator(".button:not(.lit) .drawn").wait_for()


def journey_at_home(phone, peer):
    """Yields at the greeting with a bus, and then at its stops. The phone leaves the table."""
    boarding(phone, peer)
    peer.tell(Scene(), Problem(ProblemKind.REMOVED, sent_home=True))
    phone.reach("greeting")
    yield "greeting"
    phone.page.locator("button.journey").press("Enter")
    phone.page.locator(".stops").wait_for()
    yield "stops"


def _alone(level, **options):
    """Each is a new game, since the same people play on through all the tests of a file."""
    game = game_alone(level, Figure.ZEBRA, number=next(_GAME_NUMBERS), **options)
    game.miss()
    return game


def story(phone, peer):
    photo_finish(phone, peer)
    phone.page.keyboard.press("e")
    phone.page.locator("dialog .story").wait_for()


def television(phone, peer):
    game = _raced(NAMES[:5], None)
    game.game = replace(game.game, hands=(game.game.hands[0][:1], *game.game.hands[1:]))
    game.move(Call(0))
    game.miss()
    peer.tell(*game.told())
    phone.reach("television")


def watched_lobby(phone, peer):
    lobby(phone, peer, NAMES, None)


def watched_win(phone, peer):
    win(phone, peer, None)


def _racing(names, viewer):
    return (
        Evening(names, viewer)
        .arrange(turn=1, seat1="red gorilla,joker,blue lion")
        .play("red gorilla")
    )


def _raced(names, viewer):
    times = (312.0, None, 120.0, 604.0, 451.0, 388.0, 290.0)[: len(names)]
    return _racing(names, viewer).race(times, (0, *range(2, len(names))))


PLAYING = (lobby, full_lobby, seat_options, table, crowded, stuck, gorilla, photo_finish)
PLAYING += (options, add_a_phone, waiting, menu, rules, story, win, champion, gentle_loss)
PLAYING += (quick, twins, kept_waiting, stepped_away, standings, asked_to_remove, players_elsewhere)
PLAYING += (boarding, party, stop_before)
PLAYING += (paused, leaving, twins_race, missed_slaps, childs_photo_finish, replay, match)
WATCHING = (television, watched_lobby, watched_win)
