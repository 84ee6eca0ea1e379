"""`gorilla-tui` with no command: the app."""

import sys
import time
from argparse import Namespace
from contextlib import closing

from gorilla_tui.commands import Failure, for_good
from gorilla_tui.commands.resuming import back_to_our_game
from gorilla_tui.commands.running import running
from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.saves import RECENT, Saves
from gorilla_tui.text.language import _
from gorilla_tui.web.phones import Phones
from net.api.intents import Intent, PlaySolo, Sit
from net.api.scene import News, Scene
from net.runtime.laptop import Laptop


def run(arguments: Namespace) -> None:
    first: Intent | None = None
    if arguments.solo:
        first = PlaySolo()
    elif arguments.spectate or arguments.table or arguments.join:
        first = Sit(name=arguments.table, address=arguments.join, spectate=arguments.spectate)
    require_terminal()
    saves = Saves()
    if arguments.phones and first is None:
        name = arguments.name or arguments.settings.values.name
        first = back_to_our_game(saves, name, Sit(), since=time.time() - RECENT)
    show_app(arguments, first, saves, arguments.interface)


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise Failure(_("The game needs a terminal. For a pipe or a file, use `gorilla-tui bot`."))


def show_app(
    arguments: Namespace, first: Intent | None, saves: Saves, phones_interface: str | None
) -> None:
    with for_good():
        from gorilla_tui.app import GorillaApp  # Textual is slow to import

    def tell(scene: Scene, news: tuple[News, ...]) -> None:
        app.tell(scene, news)
        phones.follow(scene)

    laptop = Laptop(
        store=saves,
        tell=tell,
        port=arguments.port,
        interface=arguments.interface,
        eager=first is not None,
    )
    state = AppState(
        do=laptop.do,
        look_again=laptop.look_again,
        ask_phones=lambda request: phones.do(request),
        settings=arguments.settings,
        saves=saves,
        first=first,
        inviting=arguments.phones,
        name=arguments.name,
        interface=arguments.interface,
    )
    app = GorillaApp(state)
    phones = Phones(laptop, saves, phones_interface, app.tell_of_phones)
    with running(laptop), closing(phones):
        app.run()
    if app.return_code:
        raise Failure(state.failure or _("The app has stopped."))
    if app.interrupted:
        raise KeyboardInterrupt
