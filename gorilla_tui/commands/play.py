"""Runs the game in the terminal, which is what `gorilla-tui` does when it is given no command."""

import gc
import sys
import time
from argparse import Namespace
from contextlib import ExitStack
from typing import TYPE_CHECKING

from gorilla_tui.commands import CommandFailure, without_garbage_collection
from gorilla_tui.commands.late_services import LateServices
from gorilla_tui.commands.output import say
from gorilla_tui.commands.resuming import read_people, read_phone_folders, read_play_history
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.going_back import going_to
from gorilla_tui.state.laptop_people import adopt, who_plays
from gorilla_tui.storage.people import People
from gorilla_tui.storage.phone_store import PhoneFolder
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.language import _
from gorilla_tui.text.words import LAPTOP
from gorilla_tui.tui.loading import load_app
from net.api.intents import Intent, PlaySolo, Sit
from net.api.scene import Scene

if TYPE_CHECKING:
    from gorilla_tui.plain.app import PlainApp
    from gorilla_tui.tui.app import GorillaApp


def run(arguments: Namespace) -> None:
    require_terminal(arguments)
    saves, people = Saves(), read_people(arguments.settings)
    phones = read_phone_folders(saves, people)
    first: Intent | None = None
    if arguments.solo:
        first = PlaySolo()
    elif arguments.spectate or arguments.table or arguments.join or arguments.phones:
        sit = Sit(name=arguments.table, address=arguments.join, spectate=arguments.spectate)
        history, person = (
            read_play_history(saves),
            who_plays(people, arguments.settings, arguments.name),
        )
        person = adopt(people, person, (*history.games, *history.tables))
        first = going_to(sit, history, person.at_tables(LAPTOP), time.time())
    show_app(arguments, first, saves, people, phones, arguments.interface)


def require_terminal(arguments: Namespace) -> None:
    if not (arguments.plain or all(s and s.isatty() for s in (sys.stdin, sys.stdout))):
        text = _(
            "The game needs a terminal. For a pipe or a file, use --plain or `gorilla-tui bot`."
        )
        raise CommandFailure(text)


def _front_end(state: AppState, plain: bool) -> "GorillaApp | PlainApp":
    with without_garbage_collection():
        if plain:
            from gorilla_tui.plain.app import PlainApp

            return PlainApp(state, say)
        return load_app(state)


def show_app(
    arguments: Namespace,
    first: Intent | None,
    saves: Saves,
    people: People,
    folders: list[PhoneFolder],
    phones_interface: str | None,
) -> None:
    """Run the app until the player quits. `first` is an intent to send as soon as it starts.

    If the app opens at home, the services are loaded only once home has been painted.
    """

    def start_services() -> None:
        with without_garbage_collection():
            from gorilla_tui.commands.services import running_services

        started = running_services(
            arguments, state, app.tell, app.tell_of_phones, folders, phones_interface
        )
        services.connect(*cleanup.enter_context(started))

    def start_services_behind_home() -> None:
        try:
            start_services()
        except CommandFailure as failure:
            state.exit_status, state.failure = 1, str(failure)
            app.tell(Scene(), ())  # This wakes the app, which then exits.

    services = LateServices(start_services_behind_home)
    state = AppState(
        do=services.do,
        look_again=services.look_again,
        ask_phones=services.ask_phones,
        settings=arguments.settings,
        saves=saves,
        people=people,
        first=first,
        inviting=arguments.phones,
        name=arguments.name,
        interface=arguments.interface,
    )
    state.set_language(arguments.lang or state.player.person.language)
    app = _front_end(state, arguments.plain)
    with ExitStack() as cleanup:
        # A port or an address that cannot be used is reported before the app takes the terminal.
        if first or arguments.plain or arguments.port or arguments.interface:
            start_services()
        else:
            # What is saved is listed in the first paint, so that Enter means the same at once.
            games, tables = read_play_history(saves)
            state.follow(Scene(unfinished=tuple(games), saved_tables=tuple(tables)), ())
            gc.disable()  # Starting the services, after the first paint, enables collection again.
        app.run()
    if app.return_code:
        raise CommandFailure(state.failure or _("The app has stopped."))
    if app.interrupted:
        raise KeyboardInterrupt
