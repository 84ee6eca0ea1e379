"""The controls of a laptop's home screen: the tables, Play alone, Learn, and the More menu."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus, playing_alone, tables
from gorilla_tui.state.controls.control import (
    Control,
    ControlSet,
    InfoScreen,
    TextPrompt,
    menu,
    numbered,
    submenu,
    with_confirmation,
    without_none,
)
from gorilla_tui.state.controls.settings import settings, sound
from gorilla_tui.state.controls.who_is_playing import who_is_playing
from gorilla_tui.state.going_back import going_to, resumables
from gorilla_tui.state.standings import StandingsRow, rows_of
from gorilla_tui.text.address import parse_address
from gorilla_tui.text.language import N_, _
from gorilla_tui.text.typed import name_in
from net.api.intents import Resume, Sit
from net.api.scene import Scene


def home(laptop: AppState) -> ControlSet:
    player, scene = laptop.player, laptop.table.scene
    to_resume = resumables(laptop.play_history, player.profile, now := time.time())
    label = _("Why can't we see each other?")
    plain_help = N_("doctor: why can't we see each other?")
    doctor = Control("doctor", label, opens=InfoScreen.DOCTOR, key="t", plain_help=plain_help)
    more = menu(
        _("More"),
        _watch(scene),
        _named_table(laptop),
        _address(laptop),
        doctor,
        menus.rules(),
        menus.standings(),
        Control("replays", _("Replays"), opens=InfoScreen.REPLAYS),
        change_player := _change_player(laptop),
        menus.my_animal(player),
        *tables.earlier(to_resume, player),
        settings(laptop),
    )
    way_to_play = playing_alone.way_to_play(player)
    alone = playing_alone.levels(player, _("Play alone"), way_to_play, key="s")
    learn = playing_alone.learn(player)
    shortcuts = [sound(laptop), menus.rules(), menus.my_animal(player), menus.standings(), doctor]
    return ControlSet(
        items=tables.rows(scene.listings, to_resume, player, now),
        choices=[alone, learn, menus.add_phone(laptop), submenu("more", more, "m")],
        bar=[change_player, _quit(laptop)],
        shortcuts=[*shortcuts, *without_none(_edit_standings(laptop))],
    )


def rows_for_phones(laptop: AppState, rows: Iterable[Control]) -> list[Control]:
    """Return those of home's rows that lead to a table which phones can join."""
    games_alone = [Resume(game.game) for game in laptop.play_history.games if game.solo]
    return [row for row in rows if row.does not in games_alone]


def _change_player(laptop: AppState) -> Control:
    someone_new = Control(
        "newcomer",
        _("Someone new"),
        opens=TextPrompt(_("What is your name?")),
        plain_help=N_("name Ben: change player"),
        typed=lambda text: laptop.become_by_name(name_in(text)),
    )
    everyone = laptop.people.stored.people
    people = who_is_playing(laptop.player, everyone, laptop.become, someone_new, laptop.forget)
    plain_help = N_("players: everyone who plays on this laptop")
    return Control(
        "change player", _("Change player"), opens=people, key="p", plain_help=plain_help
    )


def _edit_standings(laptop: AppState) -> Control | None:
    """Build the menu that removes a visitor from the standings, or starts them afresh.

    A person of this laptop is removed by forgetting them.
    """

    def keep_only(keeps: Callable[[str], bool]) -> None:
        laptop.standings.keep_only(keeps)
        laptop.people_changed()

    def remove(row: StandingsRow) -> Control:
        does = partial(keep_only, lambda id: id not in row.ids)
        plain_help = N_("erase 1: remove a visitor from the standings")
        control = Control(f"erase {row.ids[0]}", row.name, does, plain_help=plain_help)
        question = _("Remove {name} from the standings?").format(name=row.name)
        return with_confirmation(control, question, "")

    rows = rows_of(laptop.standings.contents, laptop.people)
    visitors = (row for row in rows if not any(map(laptop.people.get, row.ids)))
    plain_help = N_("reset: start the standings afresh")
    reset = Control(
        "reset", _("Start afresh"), partial(keep_only, lambda id: False), plain_help=plain_help
    )
    reset = with_confirmation(
        reset, _("Start the standings afresh?"), _("Levels and records are kept.")
    )
    removals = numbered(map(remove, visitors))
    text = _("To remove someone who plays on this laptop, forget them under Change player.")
    choices = menu(_("Remove someone") if removals else _("Standings"), *removals, reset, text=text)
    return Control("edit standings", _("Remove"), opens=choices) if rows else None


def _quit(laptop: AppState) -> Control:
    control = Control("quit", _("Quit"), laptop.quit, key="q", plain_help=N_("q: quit"))
    warning = menus.would_drop_out(laptop.phones_status.not_at_table)
    return with_confirmation(control, _("Quit Gorilla?"), warning) if warning else control


def _go_to(laptop: AppState, sit: Sit) -> None:
    laptop.player.do(going_to(sit, laptop.play_history, laptop.player.profile, time.time()))


def _watch(scene: Scene) -> Control:
    """Build the control that watches a table. It asks which table only if there are several."""
    label, plain_help = _("Watch a table"), N_("w: watch a table")
    if len(scene.listings) < 2:
        return Control("watch", label, Sit(spectate=True), key="w", plain_help=plain_help)
    first, *others = numbered(
        replace(
            tables.join(each),
            id=f"watch {each.id}",
            does=Sit(table_id=each.id, spectate=True),
            plain_help=plain_help,
        )
        for each in scene.listings
    )
    return submenu("watch", menu(label, replace(first, lit=True), *others), "w")


def _named_table(laptop: AppState) -> Control:
    return Control(
        "named table",
        _("A table with a name"),
        opens=TextPrompt(_("What is your table called?")),
        plain_help=N_("table Office: open or join the table of that name"),
        typed=lambda text: _go_to(laptop, Sit(name=name_in(text))),
    )


def _address(laptop: AppState) -> Control:
    def join(text: str) -> None:
        laptop.typed_address = parse_address(text)
        laptop.change(address=text)
        laptop.player.do(Sit(address=laptop.typed_address))

    text = _("Type the address shown under Options in the other laptop's lobby")
    question = TextPrompt(text, laptop.settings.values.address, is_address=True)
    plain_help = N_("join 192.168.1.20: join by address")
    label = _("Type an address")
    return Control("address", label, opens=question, plain_help=plain_help, typed=join)
