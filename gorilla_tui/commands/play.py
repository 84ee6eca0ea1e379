"""`gorilla-tui` with no command: the app."""

import gc
import sys
from argparse import Namespace

from gorilla_tui.commands import Failure
from gorilla_tui.commands.running import running
from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.language import _
from net.api.intents import Intent, PlaySolo, Sit
from net.runtime.laptop import Laptop


def run(arguments: Namespace) -> None:
    first: Intent | None = None
    if arguments.solo:
        first = PlaySolo()
    elif arguments.spectate or arguments.table or arguments.join:
        first = Sit(name=arguments.table, address=arguments.join, spectate=arguments.spectate)
    require_terminal()
    show_app(arguments, first, Saves())


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise Failure(_("The game needs a terminal. For a pipe or a file, use `gorilla-tui bot`."))


def show_app(arguments: Namespace, first: Intent | None, saves: Saves) -> None:
    # What is imported lives for ever: seeking garbage in it slows the launch, and later frames.
    gc.disable()
    from gorilla_tui.app import GorillaApp  # Textual is slow to import

    gc.freeze()
    gc.enable()
    laptop = Laptop(
        store=saves,
        tell=lambda scene, news: app.tell(scene, news),
        port=arguments.port,
        interface=arguments.interface,
    )
    state = AppState(
        do=laptop.do,
        look_again=laptop.look_again,
        settings=arguments.settings,
        saves=saves,
        first=first,
        name=arguments.name,
        interface=arguments.interface,
    )
    app = GorillaApp(state)
    with running(laptop):
        app.run()
    if app.return_code:
        raise Failure(state.failure or _("The app has stopped."))
    if app.interrupted:
        raise KeyboardInterrupt
