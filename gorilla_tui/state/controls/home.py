"""The controls of a laptop's home screen: the tables, Play alone, Learn, and the More menu."""

import time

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
)
from gorilla_tui.state.controls.settings import change_player, settings, sound
from gorilla_tui.state.going_back import going_to, resumables
from gorilla_tui.text.address import parse_address
from gorilla_tui.text.language import N_, _
from gorilla_tui.text.typed import name_in
from net.api.intents import Sit
from net.api.scene import Scene


def home(laptop: AppState) -> ControlSet:
    player, scene = laptop.player, laptop.table.scene
    to_resume = resumables(laptop.play_history, player.name_at_tables, now := time.time())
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
        change_player(laptop),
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
        bar=[_quit(laptop)],
        shortcuts=shortcuts,
    )


def _quit(laptop: AppState) -> Control:
    control = Control("quit", _("Quit"), laptop.quit, key="q", plain_help=N_("q: quit"))
    warning = menus.would_drop_out(laptop.phones_status.not_at_table)
    return with_confirmation(control, _("Quit Gorilla?"), warning) if warning else control


def _go_to(laptop: AppState, sit: Sit) -> None:
    laptop.player.do(going_to(sit, laptop.play_history, laptop.player.name_at_tables, time.time()))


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
