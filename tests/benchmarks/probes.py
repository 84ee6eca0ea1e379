"""Small programs that the speed benchmark starts: its floors, and what stands beside them."""

import os
import selectors
import socket
import sys
import threading
import time

PROBE = (sys.executable, "-m", "tests.benchmarks.probes")
RELAY_PORT = 5000


def one_widget():
    from textual.app import App
    from textual.widgets import Static

    class OneWidget(App):
        keys = 0

        def compose(self):
            yield Static("Hello")

        def on_key(self):
            self.keys += 1
            self.query_one(Static).update(f"key {self.keys}")

    OneWidget().run()


def _save(file):
    file.write(b"." * 64)
    os.fsync(file.fileno())


def _lean(connection):
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def bare_relay():
    """The least that a host must do: have a move on its own disk and one other, then show it."""
    readable = selectors.DefaultSelector()
    with socket.create_server(("", RELAY_PORT)) as server, _scratch() as file:
        print("ready", flush=True)
        guests = [_lean(server.accept()[0]) for _ in range(2)]
        for guest in guests:
            readable.register(guest, selectors.EVENT_READ)
        is_shown = True
        while True:
            for key, _ in readable.select():
                message = key.fileobj.recv(1)
                if not message:
                    return
                if message == b"p" or not is_shown:
                    for guest in guests:
                        guest.send(b"a" if message == b"p" else b"s")
                    is_shown = message != b"p"
                if message == b"p":
                    _save(file)


def _scratch():
    return open(os.path.expanduser("~/moves"), "wb", buffering=0)


def one_widget_guest(address):
    """A key plays, an append is saved and acknowledged, and a show changes one word."""
    from textual.app import App
    from textual.widgets import Static

    relay = _lean(socket.create_connection((address, RELAY_PORT)))

    class Guest(App):
        def compose(self):
            yield Static("Hello")

        def on_mount(self):
            threading.Thread(target=self.listen, daemon=True).start()

        def on_key(self):
            relay.send(b"p")

        def listen(self):
            label = self.query_one(Static)
            with _scratch() as file:
                for number, message in enumerate(iter(lambda: relay.recv(1), b"")):
                    if message == b"a":
                        _save(file)
                        relay.send(b"h")
                    else:
                        self.call_from_thread(label.update, f"move {number}")

    Guest().run()


def one_line_page():
    from http.server import BaseHTTPRequestHandler, HTTPServer

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>Hello</h1>")

    server = HTTPServer(("", RELAY_PORT), Page)
    print("ready", flush=True)
    server.serve_forever()


def gorillas(fifo, twins=""):
    """The real app at a table. Each byte in the pipe shows a gorilla, or takes it away.

    It notes each reaction time that it would report, in a file beside the pipe. Given the names
    of two cards, it shows those twins instead.
    """
    from pathlib import Path

    from engine.game import Rules
    from gorilla_tui.state.app_state import AppState
    from gorilla_tui.storage.people import open_people
    from gorilla_tui.storage.saves import Saves
    from gorilla_tui.storage.settings import SettingsFile
    from gorilla_tui.tui.app import GorillaApp
    from net.api.intents import GorillaPainted, SlapKey
    from net.api.scene import ShownRace
    from tests.gorilla_tui.scenes import Evening, cards

    stamps = []

    def do(intent):
        if isinstance(intent, GorillaPainted | SlapKey):
            stamps.append(intent.at)
        if isinstance(intent, SlapKey):
            with Path(fifo).with_suffix(".log").open("a") as log:
                print(stamps[-1] - stamps[-2], file=log)

    state = AppState(
        do=do, settings=SettingsFile(), saves=Saves(), people=open_people(), name="Ana"
    )
    rules, pair = (Rules.TWINS, cards(twins)) if twins else (Rules.CLASSIC, ())
    app, game = GorillaApp(state), Evening(rules=rules).arrange(turn=1, seat1="red gorilla,joker")
    calm = game.scene()
    game.play("red gorilla")

    def conduct():
        app.tell(calm, ())
        with Path(fifo).open("rb", buffering=0) as pipe:
            for race in range(10**6):
                for scene in (game.scene(gorilla=ShownRace(str(race), True, twins=pair)), calm):
                    pipe.read(1)
                    app.tell(scene, ())

    threading.Thread(target=conduct, daemon=True).start()
    app.run()


def laid_cards(fifo):
    """The real app at a table of four. At each byte in the pipe, another player lays a new card."""
    from itertools import cycle
    from pathlib import Path

    from msgspec.structs import replace

    from engine.cards import DECK, Figure
    from engine.moves import Play
    from gorilla_tui.state.app_state import AppState
    from gorilla_tui.storage.people import open_people
    from gorilla_tui.storage.saves import Saves
    from gorilla_tui.storage.settings import SettingsFile
    from gorilla_tui.tui.app import GorillaApp
    from tests.gorilla_tui.scenes import Evening

    files = {"settings": SettingsFile(), "saves": Saves(), "people": open_people()}
    app, game = GorillaApp(AppState(do=id, name="Ana", **files)), Evening().arrange(turn=1)
    plain = [card for card in DECK if card.figure in (Figure.TIGER, Figure.LION, Figure.PARROT)]

    def conduct():
        app.tell(game.told()[0], ())
        with Path(fifo).open("rb", buffering=0) as pipe:
            for seat, card in zip(cycle((1, 2, 3)), cycle(plain)):
                hands = [*game.game.hands]
                hands[seat] += (card,)
                game.game = replace(game.game, hands=tuple(hands), pot=(card,), turn=seat)
                scene, _missed, events = game.move(Play(seat, card)).told()
                pipe.read(1)
                app.tell(scene, (events,))
                time.sleep(0.1)  # Making the next scene now would hold up the drawing.

    threading.Thread(target=conduct, daemon=True).start()
    app.run()


def sounds(fifo):
    """The real app and its speaker. Each line in the pipe names a sound, whose cause happens."""
    from pathlib import Path

    from msgspec.structs import replace

    from engine.moves import Call, Catch
    from gorilla_tui.sound.speaker import Speaker
    from gorilla_tui.state.app_state import AppState
    from gorilla_tui.storage.people import open_people
    from gorilla_tui.storage.saves import Saves
    from gorilla_tui.storage.settings import SettingsFile
    from gorilla_tui.tui.app import GorillaApp
    from net.api.scene import ShownRace
    from tests.gorilla_tui.scenes import Evening

    def laying(card, rest=",blue lion,joker"):
        return lambda: Evening().arrange(seat0=card + rest).play(card).told()

    def racing():
        game = Evening().arrange(turn=1, seat1="red gorilla,joker").play("red gorilla")
        return [game.scene(gorilla=ShownRace(str(time.monotonic()), True))]

    causes = {
        "nothing": lambda: [Evening().arrange(turn=1).scene()],
        "turn": lambda: [
            replace(scene := Evening().arrange().scene(), view=replace(scene.view, turns=99))
        ],
        "card": laying("red tiger"),
        **{name: laying(f"red {name}") for name in ("panther", "monkey", "elephant")},
        "joker": laying("joker"),
        "roar": racing,
        "slap": lambda: [
            replace(state.table.scene, gorilla=replace(state.table.gorilla, slapped=True))
        ],
        "call": lambda: Evening().arrange(turn=1, seat0="red tiger").move(Call(0)).told(),
        "catch": lambda: Evening().arrange(turn=1, seat1="red tiger").move(Catch(0, 1)).told(),
        "win": lambda: Evening(viewer=None).arrange(seat0="red tiger").play("red tiger").told(),
    }
    files = {"settings": SettingsFile(), "saves": Saves(), "people": open_people()}
    state = AppState(do=id, name="Ana", speaker=Speaker(), **files)
    app = GorillaApp(state)

    def conduct():
        with Path(fifo).open() as pipe:
            for line in pipe:
                scene, *notifications = causes[line.strip()]()
                app.tell(scene, tuple(notifications))

    threading.Thread(target=conduct, daemon=True).start()
    app.run()


def bare_question():
    """One mDNS question from a port of its own, which is answered at once and to that port."""
    from zeroconf import DNSOutgoing, DNSQuestion

    question = DNSOutgoing(0, multicast=False, id_=1)
    question.add_question(DNSQuestion("_gorilla._tcp.local.", 12, 1))
    (packet,) = question.packets()
    start = time.monotonic()
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.sendto(packet, ("224.0.0.251", 5353))
        asker.recv(9000)
    print(time.monotonic() - start)


def our_browse():
    import net.runtime.mdns  # noqa: F401  # as in the floor, imports are not timed
    from net.api.store import NoStore
    from net.runtime.laptop import Laptop

    start, found = time.monotonic(), threading.Event()
    Laptop(
        store=NoStore(), tell=lambda scene, notifications: scene.listings and found.set()
    ).start()
    found.wait()
    print(time.monotonic() - start)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
