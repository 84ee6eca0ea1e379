"""A laptop whose screen is a line of JSON for each change. It stays at home unless it plays.

SIGUSR1 is a key press.
"""

import argparse
import json
import signal
import threading
from contextlib import suppress

from gorilla_tui.commands.running import running
from gorilla_tui.storage.saves import Saves
from net.api.intents import SetProfile, Sit
from net.bots.headless import AutoplaySettings
from net.runtime.laptop import Laptop


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", metavar="NAME")
    parser.add_argument("--start-at", type=int, default=3)
    parser.add_argument("--at-a-key", action="store_true", help="stay at home until then")
    parser.add_argument("--doctor", action="store_true", help="ask it, as the app does")
    arguments = parser.parse_args()
    shown = None

    def tell(scene, notifications):
        nonlocal shown
        host = scene.table and scene.table.member(scene.table.host)
        line = {
            "addresses": scene.addresses,
            "tables": {listing.host: listing.address for listing in scene.listings},
            "host": host and host.name,
            "people": len(scene.table.people) if scene.table else 0,
            "playing": scene.view is not None and not scene.reconnecting,
        }
        if line != shown:
            shown = line
            print(json.dumps(line) + "\n", end="", flush=True)

    def ask_the_doctor():
        from gorilla_tui.doctor.diagnosis import diagnose

        print(diagnose(None, None).verdict + "\n", end="", flush=True)

    plan = AutoplaySettings(pace=0.3, start_at=arguments.start_at) if arguments.play else None
    laptop = Laptop(store=Saves(), tell=tell, autoplay=plan)

    def key(*_):
        laptop.look_again()
        if arguments.at_a_key:
            laptop.do(Sit())

    signal.signal(signal.SIGUSR1, key)
    if arguments.play:
        laptop.do(SetProfile(arguments.play))
        if not arguments.at_a_key:
            laptop.do(Sit())
    with suppress(KeyboardInterrupt), running(laptop):
        if arguments.doctor:
            threading.Thread(target=ask_the_doctor).start()
        threading.Event().wait()


if __name__ == "__main__":
    main()
