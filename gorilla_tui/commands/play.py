"""Runs the game in the terminal, which is what `gorilla-tui` does when it is given no command."""

import sys
import threading
import time
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING

from gorilla_tui.commands import CommandFailure, without_garbage_collection
from gorilla_tui.commands.output import say
from gorilla_tui.commands.resuming import read_people, read_phone_folders, read_play_history
from gorilla_tui.commands.running import minding_the_disk, running
from gorilla_tui.sound.speaker import Speaker
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.going_back import going_to
from gorilla_tui.state.laptop_people import adopt, who_plays
from gorilla_tui.storage.people import People
from gorilla_tui.storage.phone_store import PhoneFolder
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.language import _
from gorilla_tui.text.words import LAPTOP
from gorilla_tui.web.service import PhoneService
from net.api.intents import Intent, PlaySolo, Sit
from net.api.scene import Notification, Scene
from net.runtime.laptop import Laptop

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
        from gorilla_tui.tui.app import GorillaApp  # Textual is slow to import.

        return GorillaApp(state)


def show_app(
    arguments: Namespace,
    first: Intent | None,
    saves: Saves,
    people: People,
    folders: list[PhoneFolder],
    phones_interface: str | None,
) -> None:
    """Run the app until the player quits. `first` is an intent to send as soon as it starts."""

    def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
        app.tell(scene, notifications)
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
        people=people,
        first=first,
        inviting=arguments.phones,
        name=arguments.name,
        interface=arguments.interface,
        # In plain mode, players race to the sound of the gorilla, so the speaker must always be
        # ready.
        speaker=Speaker(may_rest=not arguments.plain),
    )
    state.set_language(arguments.lang or state.player.person.language)
    app = _front_end(state, arguments.plain)
    phones = PhoneService(
        laptop,
        saves,
        folders,
        phones_interface,
        app.tell_of_phones,
        people,
        state.standings,
    )
    threading.Thread(target=state.standings.count_saved_games, daemon=True).start()
    writes = (file.failed_writes for file in (people.file, state.settings, state.standings))
    with minding_the_disk(laptop, saves, *writes), running(laptop), closing(phones):
        app.run()
    if app.return_code:
        raise CommandFailure(state.failure or _("The app has stopped."))
    if app.interrupted:
        raise KeyboardInterrupt
