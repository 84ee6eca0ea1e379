"""Starts all that the home screen can be painted without: the network, the phones and the sound."""

import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from gorilla_tui.commands.running import minding_the_disk, running
from gorilla_tui.sound.speaker import Speaker
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.phones import PhonesStatus
from gorilla_tui.storage.phone_store import PhoneFolder
from gorilla_tui.web.service import PhoneService
from net.api.scene import Notification, Scene, Tell
from net.runtime.laptop import Laptop


@contextmanager
def running_services(
    arguments: Namespace,
    state: AppState,
    tell: Tell,
    tell_of_phones: Callable[[PhonesStatus], None],
    folders: list[PhoneFolder],
    phones_interface: str | None,
) -> Iterator[tuple[Laptop, PhoneService]]:
    """Run the services within this context. Raises `CommandFailure` if the laptop cannot listen."""

    def tell_everyone(scene: Scene, notifications: tuple[Notification, ...]) -> None:
        tell(scene, notifications)
        phones.follow(scene)

    saves, people, standings = state.saves, state.people, state.standings
    laptop = Laptop(
        store=saves,
        tell=tell_everyone,
        port=arguments.port,
        interface=arguments.interface,
        eager=state.going_to_first_table,
    )
    phones = PhoneService(
        laptop, saves, folders, phones_interface, tell_of_phones, people, standings
    )
    # In plain mode, players race to the sound of the gorilla, so the speaker must always be ready.
    state.audio.speaker = Speaker(may_rest=not arguments.plain)
    threading.Thread(target=standings.count_saved_games, daemon=True).start()
    writes = (file.failed_writes for file in (people.file, state.settings, standings))
    with minding_the_disk(laptop, saves, *writes), running(laptop), closing(phones):
        yield laptop, phones
