"""A laptop whose screen is a line of JSON for each change. It stays at home unless it plays."""

import argparse
import json
import threading
from contextlib import suppress

from gorilla_tui.commands.running import running
from gorilla_tui.storage.saves import Saves
from net.api.intents import SetProfile, Sit
from net.bots.headless import Autoplay
from net.runtime.laptop import Laptop


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", metavar="NAME")
    parser.add_argument("--start-at", type=int, default=3)
    parser.add_argument("--doctor", action="store_true", help="ask it, as the app does")
    arguments = parser.parse_args()
    shown = None

    def tell(scene, news):
        nonlocal shown
        host = scene.table and scene.table.member(scene.table.host)
        line = {
            "addresses": scene.addresses,
            "tables": {listing.host: listing.address for listing in scene.listings},
            "host": host and host.name,
            "playing": scene.view is not None and not scene.reconnecting,
        }
        if line != shown:
            shown = line
            print(json.dumps(line) + "\n", end="", flush=True)

    def ask_the_doctor():
        from gorilla_tui.doctor.diagnosis import diagnose

        print(diagnose(None, None).verdict + "\n", end="", flush=True)

    plan = Autoplay(pace=0.3, start_at=arguments.start_at) if arguments.play else None
    laptop = Laptop(store=Saves(), tell=tell, autoplay=plan)
    if arguments.play:
        laptop.do(SetProfile(arguments.play))
        laptop.do(Sit())
    with suppress(KeyboardInterrupt), running(laptop):
        if arguments.doctor:
            threading.Thread(target=ask_the_doctor).start()
        threading.Event().wait()


if __name__ == "__main__":
    main()
