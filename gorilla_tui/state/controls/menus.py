"""The menu of someone who is at a table, and the controls that several screens share."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import holding_up, phone_player
from gorilla_tui.state.controls.control import (
    Control,
    ControlSet,
    InfoScreen,
    menu,
    numbered,
    submenu,
    with_confirmation,
    without_none,
)
from gorilla_tui.state.controls.options import options, options_summary
from gorilla_tui.state.controls.settings import settings, sound
from gorilla_tui.state.phones import InvitePhones, takes_phones
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.subprocesses import open_in_browser
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _, ngettext, pgettext
from gorilla_tui.text.units import listed
from net.api.intents import JoinThem, Leave
from net.model.actions import React, Reaction, Remove, SetPaused, WantSeat
from net.model.faces import face_of, next_face
from net.model.member import Member
from net.model.seating import may_be_removed
from net.model.table import Phase, Table


def table_menu(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    """Build the control that opens the table's menu, and the shortcuts that work without it.

    `laptop` is None for a player on a phone.
    """
    state, playing = player.table, table.phase is Phase.PLAYING
    plain_help = N_("e: what has just happened")
    recap = Control(
        "recap", _("What happened"), opens=InfoScreen.RECAP, key="e", plain_help=plain_help
    )
    plays_with_others = state.seated and not state.scene.solo
    basics = without_none(pause(state) if state.playing else None, sound(laptop), rules())
    may_play_alone = (
        laptop is None and bool(player.name) and not (state.playing or state.scene.solo)
    )
    other_games = phone_player.solo_controls(player) if may_play_alone else []
    if together := phone_player.together(player):
        other_games.append(replace(together, key=""))
    extras = without_none(
        _reactions(),
        recap if playing else standings(),
        add_phone(laptop) if takes_phones(state.scene) else None,
        options(state.scene, table, laptop is not None) if state.seated else None,
    )
    rest = without_none(
        holding_up.step_away(state) if plays_with_others and playing else None,
        *extras,
        holding_up.stop(state, table) if playing and state.wants_seat else None,
        None if state.playing else sit(state),
        _remove_someone(table, state.scene.me) if plays_with_others else None,
        *([settings(laptop)] if laptop else [*phone_player.profile(player), phone_player.awake()]),
        leaving := leave(state, laptop),
    )
    if state.me and state.me.child:
        # A child who plays alone has nobody to find Leave for them, so it is not hidden under More.
        in_sight = [rest.pop()] if state.scene.solo else []
        rest = [*in_sight, submenu("more", menu(_("More"), *rest), "m")]
    control_set = menu(_("Menu"), *basics, *other_games, *rest, text=options_summary(state.scene))
    opener = submenu("menu", control_set, "m,escape" if playing else "m")
    return ControlSet(bar=[opener], shortcuts=[*basics, *extras, leaving])


def replies(player: Player, laptop: AppState | None) -> list[Control]:
    """The controls that answer a question on the screen.

    `advice.notice` picks them by their ids.
    """
    state, controls = player.table, phone_player.ages(player) if player.age_question else []
    if laptop is None and player.is_offered_lessons:
        controls += phone_player.lessons_first(player)
    if state.scene.table:
        controls += holding_up.replies(state, state.scene.table)
    if together := phone_player.together(player):
        controls.append(replace(together, key=""))
    if state.scene.elsewhere:
        plain_help = N_("j: join those who are at another table")
        join = Control("join", _("Join them"), JoinThem(), key="j", plain_help=plain_help, lit=True)
        controls.append(join)
    if laptop and player.real.claim and not state.gorilla:
        # Neither key is a key of the game, so no press that was meant for a move can answer.
        yes, no = (partial(laptop.answer_claim, is_true) for is_true in (True, False))
        plain_help = N_("yes: say yes to the question")
        answers = (
            Control("claim", _("Yes"), yes, key="tab", plain_help=plain_help, lit=True),
            Control("not claim", _("No"), no, key="n", plain_help=N_("no: refuse it")),
        )
        controls += (replace(answer, keeps_menu_open=True) for answer in answers)
    return controls


def rules() -> Control:
    plain_help = N_("r: the rules")
    return Control("rules", _("Rules"), opens=InfoScreen.RULES, key="h", plain_help=plain_help)


def standings() -> Control:
    plain_help = N_("i: who is winning today, this week and in all")
    return Control(
        "standings", _("Standings"), opens=InfoScreen.STANDINGS, key="i", plain_help=plain_help
    )


def add_phone(laptop: AppState | None) -> Control:
    listen = partial(laptop.ask_phones, InvitePhones()) if laptop else None
    return Control(
        "add phone", _("Add a phone"), listen, InfoScreen.ADD_PHONE, "a", N_("a: add a phone")
    )


def open_here(laptop: AppState) -> list[Control]:
    """Build the control that opens the phones' page in this laptop's own browser.

    It is shown beside the QR code, for a laptop that is connected to a television.
    """
    if not (url := laptop.phones_status.url):
        return []
    plain_help = N_("v: open the phones' page in this laptop's browser")
    does = partial(open_in_browser, url)
    return [Control("open here", _("Open here"), does, key="v", plain_help=plain_help)]


def pause(state: TableState) -> Control:
    id, label = "pause", _("Pause")
    if state.paused:
        id, label = "play on", pgettext("end a pause", "Play on")
    plain_help = N_("p: pause, or play on")
    return Control(id, label, SetPaused(not state.paused), key="p", plain_help=plain_help)


def sit(state: TableState) -> Control:
    id, label = ("watch", _("Just watch")) if state.wants_seat else ("sit", _("Take a seat"))
    plain_help = N_("w: just watch, or take a seat")
    table = state.scene.table
    is_last = state.seated and table is not None and len(table.people) == 1
    disabled = _("Someone must keep a seat, or the table would close.") if is_last else ""
    return Control(
        id, label, WantSeat(not state.wants_seat), key="w", plain_help=plain_help, disabled=disabled
    )


def my_animal(player: Player) -> Control:
    """Build the control that moves on to the next animal that no person at the table has.

    A bot's animal is not skipped, since the host gives the bot another.
    """
    table, face = player.table.scene.table, player.face
    taken = {member.id: face_of(member) for member in table.people} if table else {}
    face = taken.get(player.table.scene.me, face)
    return Control(
        "face",
        _("My animal"),
        partial(player.change, face=next_face(face, taken.values())),
        key="f",
        plain_help=N_("f: change your animal"),
        value=_(words.FIGURES[face]),
        faces=[face],
        keeps_menu_open=True,
    )


def leave(state: TableState, laptop: AppState | None) -> Control:
    """Build the control that leaves the table.

    It asks for confirmation if leaving would break off a game or a match, or disconnect a phone.
    """
    table, lines = state.scene.table, []
    if laptop and (names := [phone.name for phone in laptop.phones_status.at_table]):
        lines.append(would_drop_out(names))
    if state.playing and state.scene.cannot_save:
        lines.append(_("Saving has failed, so your cards may be lost."))
    elif state.playing:
        lines.append(_("Your cards are kept, and you can come back."))
    elif table and state.seated and table.match.to and not table.match.champion:
        lines.append(_("The match is not over yet."))
    control = Control("leave", _("Leave"), Leave(), key="q", plain_help=N_("q: leave the table"))
    if not lines:
        return control
    more = [Control("quit", _("Quit Gorilla"), laptop.quit)] if laptop else []
    return with_confirmation(control, _("Leave this game?"), " ".join(lines), *more)


def would_drop_out(names: Sequence[str]) -> str:
    line = ngettext(
        "{names} is here through this laptop, and would drop out.",
        "{names} are here through this laptop, and would drop out.",
        len(names),
    )
    return line.format(names=listed(names)) if names else ""


def _reactions() -> Control:
    plain_help = N_("say 1: Bravo! 2 is Oops, 3 Ha ha, 4 Hurry up")
    rows = (
        Control(f"react {each}", words.with_smiley(each), React(each), plain_help=plain_help)
        for each in Reaction
    )
    return submenu("react", menu(pgettext("send Bravo or Oops", "React"), *numbered(rows)), "r")


def remove(member: Member, number: int) -> Control:
    plain_help, does = N_("remove 2: ask to remove seat 2"), Remove(member.id)
    return Control(
        f"remove {member.id}", _("Remove"), does, key="x", plain_help=plain_help, number=number
    )


def _remove_someone(table: Table, me: str) -> Control:
    rows = []
    for number, member in enumerate(table.seats + table.spectators, 1):
        if member.id != me and not member.makes_up_three and may_be_removed(table, member):
            note = _("watching") if number > len(table.seats) else words.seat_status(member)
            note = _("one has asked") if table.request(member.id) else note
            label = words.spectator_name(member)
            rows.append(replace(remove(member, number), label=label, key="", value=note))
    text = _("A second player must agree, if there is one who can answer.")
    return submenu("remove", menu(_("Remove someone"), *rows, text=text), "x")
