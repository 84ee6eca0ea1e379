"""`gorilla-tui bot`: a whole peer with no screen."""

import random
from argparse import Namespace
from contextlib import suppress
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from engine.events import Dealt, Won
from gorilla_tui.commands import Failure
from gorilla_tui.commands.output import complain, say
from gorilla_tui.commands.running import running
from gorilla_tui.commands.transcript import event_lines, table_line
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.troubles import explain
from net.api.intents import Intent, Resume, SetProfile, Sit
from net.api.scene import Happened, News, Scene, Troubled
from net.bots.headless import Autoplay
from net.matchmaking.merging import same_name
from net.model.table import Table
from net.runtime.laptop import Laptop


def run(arguments: Namespace, saves: Saves | None = None) -> None:
    # Printing happens on this thread, so a slow reader cannot delay a heartbeat.
    told: SimpleQueue[tuple[Scene, tuple[News, ...]]] = SimpleQueue()
    saves = saves or Saves()
    plan = Autoplay(
        pace=arguments.pace,
        reaction=None if arguments.reaction is None else arguments.reaction / 1000,
        start_at=arguments.start_at,
        games=arguments.games,
    )
    laptop = Laptop(
        store=saves,
        tell=lambda scene, news: told.put((scene, news)),
        port=arguments.port,
        interface=arguments.interface,
        autoplay=plan,
    )
    name = arguments.name or f"Bot {random.randrange(1000, 10000)}"
    laptop.do(SetProfile(name))
    laptop.do(_first(arguments, name, saves))
    output = Output(arguments.json, arguments.games)
    with running(laptop):
        while output.games_left:
            with suppress(Empty):  # on Windows, Ctrl+C cannot end a wait that has no limit
                output.show(*told.get(timeout=1))


def _first(arguments: Namespace, name: str, saves: Saves) -> Intent:
    sit = Sit(
        name=arguments.table, address=arguments.join, spectate=arguments.spectate, unnamed_only=True
    )
    for saved in [] if arguments.spectate else saves.unfinished():
        opened = saved.log.opened
        here = arguments.table is None or same_name(arguments.table, opened.table.name)
        if opened.name == name and here and not opened.solo:
            return Resume(saved.game, otherwise=sit)
    return sit


class Output:
    def __init__(self, as_json: bool, games: int) -> None:
        self.games_left = games
        self._as_json = as_json
        self._table = ""
        self._waiting: tuple[str, ...] = ()

    def show(self, scene: Scene, news: tuple[News, ...]) -> None:
        for item in news:
            match item:
                case Happened(setup, events) if self.games_left:
                    if scene.table and isinstance(events[0], Dealt):
                        self._show_table(replace(scene.table, seats=setup.seats))
                    names = [member.name for member in setup.seats]
                    for line in event_lines(events, names, self._as_json, item.bot_won):
                        say(line)
                    self.games_left -= isinstance(events[-1], Won)
                case Troubled(sent_home=True) if self.games_left:
                    raise Failure(explain(item))
                case Troubled():
                    complain(explain(item))
        # After the events: with a win, the table already has the next game's seats.
        if scene.table and self.games_left:
            self._show_table(scene.table)
        waiting = scene.waiting.names if scene.waiting else ()
        if waiting and waiting != self._waiting:
            complain(f"waiting for {', '.join(waiting)}")
        self._waiting = waiting

    def _show_table(self, table: Table) -> None:
        host = table.member(table.host)
        if host and (line := table_line(table, host.name, self._as_json)) != self._table:
            self._table = line
            say(line)
