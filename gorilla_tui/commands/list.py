"""`gorilla-tui list`: prints the tables on this network."""

import time
from argparse import Namespace

from gorilla_tui.commands.output import complain, say
from gorilla_tui.commands.running import running
from gorilla_tui.commands.transcript import listing_line
from gorilla_tui.text.problems import explain
from net.api.scene import Notification, Problem, Scene
from net.api.store import NoStore
from net.runtime.laptop import Laptop

# How many seconds to search. With starting and stopping, the command takes under two seconds.
SEARCH_SECONDS = 1.1


def run(arguments: Namespace) -> None:
    latest = Scene()

    def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
        nonlocal latest
        latest = scene
        for item in notifications:
            if isinstance(item, Problem):
                complain(explain(item))

    laptop = Laptop(store=NoStore(), tell=tell, port=0, interface=arguments.interface)
    with running(laptop, patience=0.1):
        time.sleep(SEARCH_SECONDS)
        listings = latest.listings
    for listing in listings:
        say(listing_line(listing, arguments.json))
    if not (listings or arguments.json):
        say("No tables. If there should be one, run `gorilla-tui doctor`.")
