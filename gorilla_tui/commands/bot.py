"""The command `gorilla-tui bot`, which plays at a table with no screen and prints what happens."""

import random
import time
from argparse import Namespace
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from engine.events import Dealt, Won
from engine.game import Rules
from gorilla_tui.commands import CommandFailure
from gorilla_tui.commands.output import complain, say
from gorilla_tui.commands.resuming import read_people, read_phone_folders, read_play_history
from gorilla_tui.commands.running import minding_the_disk, running
from gorilla_tui.commands.transcript import event_lines, phones_line, table_line
from gorilla_tui.state.going_back import bot_going_to
from gorilla_tui.state.laptop_people import adopt, person_called
from gorilla_tui.state.phones import InvitePhones, PhonesStatus
from gorilla_tui.state.won_games import WonGames
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.storage.standings import StandingsFile
from gorilla_tui.text.problems import explain
from gorilla_tui.web.service import PhoneService
from net.api.intents import SetProfile, Sit
from net.api.scene import GameEvents, Notification, Problem, Scene
from net.bots.headless import AutoplaySettings
from net.model.names import clean
from net.model.table import Table
from net.runtime.laptop import Laptop


def run(arguments: Namespace, demo_folder: Path | None = None) -> None:
    """A bot of the demo keeps its games and its person in `demo_folder`, which is temporary."""
    # The other threads queue their updates, and this thread prints them. So a slow reader of the
    # output cannot delay a heartbeat.
    updates: SimpleQueue[tuple[Scene, tuple[Notification, ...]] | PhonesStatus] = SimpleQueue()
    saves = Saves(demo_folder)
    people = open_people(demo_folder) if demo_folder else read_people(SettingsFile())
    plan = AutoplaySettings(
        pace=arguments.pace,
        reaction=None if arguments.reaction is None else arguments.reaction / 1000,
        start_at=arguments.start_at,
        games=arguments.games,
        deals_as_guest=demo_folder is not None,
        rules=Rules(arguments.rules) if arguments.rules else None,
    )

    def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
        updates.put((scene, notifications))
        phones.follow(scene)

    laptop = Laptop(
        store=saves, tell=tell, port=arguments.port, interface=arguments.interface, autoplay=plan
    )
    folders = read_phone_folders(saves, people)
    (standings := StandingsFile(saves.folder)).count_saved_games()
    phones = PhoneService(
        laptop,
        saves,
        folders,
        arguments.interface,
        updates.put,
        people,
        standings,
        attended=False,
    )
    history = read_play_history(saves)
    player = SetProfile(f"Bot {random.randrange(1000, 10000)}")
    if name := clean(arguments.name or ""):
        person = adopt(people, person_called(name, people), (*history.games, *history.tables))
        # A bot takes no child's head start, and it joins under the spelling that it was given.
        player = replace(person.at_tables(), name=name, child=False, face="")
    sit = Sit(
        name=arguments.table, address=arguments.join, spectate=arguments.spectate, unnamed_only=True
    )
    laptop.do(replace(player, is_a_program=True))
    laptop.do(bot_going_to(sit, history, player, time.time()))
    output = BotOutput(arguments.json, arguments.games)
    won_games = WonGames()
    writes = people.file.failed_writes, standings.failed_writes
    with minding_the_disk(laptop, saves, *writes), running(laptop), closing(phones):
        if arguments.phones:
            phones.do(InvitePhones(later=True))
        while output.games_left:
            with suppress(Empty):  # On Windows, Ctrl+C cannot end a wait that has no timeout.
                match updates.get(timeout=1):
                    case PhonesStatus() as status:
                        output.show_phones(status)
                    case scene, notifications:
                        output.show(scene, notifications)
                        for game in won_games.among(notifications):
                            game.count_in(standings, people)
                        if scene.table:
                            standings.count_other_endings(scene.table, date.today())
            output.warn_once(*people.problems, standings.problem)


class BotOutput:
    """Prints a bot's table and games as text or JSON, and counts down the games left to play."""

    def __init__(self, as_json: bool, games: int) -> None:
        self.games_left = games
        self._as_json = as_json
        self._table_line = self._url = ""
        self._waiting: tuple[str, ...] = ()
        self._warned = {""}

    def warn_once(self, *problems: str) -> None:
        for problem in (problem for problem in problems if problem not in self._warned):
            self._warned.add(problem)
            complain(problem)

    def show_phones(self, phones_status: PhonesStatus) -> None:
        if phones_status.warning:
            complain(phones_status.warning)
        if phones_status.url not in ("", self._url):
            self._url = phones_status.url
            say(phones_line(self._url, self._as_json))

    def show(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        for notification in notifications:
            match notification:
                case GameEvents(setup, events, bot_won=bot_won) if self.games_left:
                    if scene.table and isinstance(events[0], Dealt):
                        self._show_table(replace(scene.table, seats=setup.seats))
                    names = [member.name for member in setup.seats]
                    for line in event_lines(events, names, self._as_json, bot_won, setup.rules):
                        say(line)
                    if isinstance(events[-1], Won):
                        self.games_left -= 1
                case Problem(sent_home=True) if self.games_left:
                    raise CommandFailure(explain(notification))
                case Problem():
                    complain(explain(notification))
        # The table is printed after the events, since at a win it already has the next game's
        # seats.
        if scene.table and self.games_left:
            self._show_table(scene.table)
        waiting = scene.waiting.names if scene.waiting else ()
        if waiting and waiting != self._waiting:
            complain(f"waiting for {', '.join(waiting)}")
        self._waiting = waiting

    def _show_table(self, table: Table) -> None:
        host = table.name_for(table.host)
        if host and (line := table_line(table, host, self._as_json)) != self._table_line:
            self._table_line = line
            say(line)
