"""Between games: the lobby, a seat's own choices, and the result."""

from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Figure
from engine.rules import MAX_SEATS
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus
from gorilla_tui.state.controls.control import (
    Control,
    ControlSet,
    menu,
    numbered,
    submenu,
    without_none,
)
from gorilla_tui.state.player import Player
from gorilla_tui.state.results import next_game
from gorilla_tui.text import units, words
from gorilla_tui.text.language import N_, _, pgettext
from gorilla_tui.text.typed import number_in
from net.model import actions
from net.model.actions import Denial
from net.model.faces import face_of
from net.model.member import MAX_HEAD_START_MS, Member
from net.model.table import Table

HEAD_START_STEP = 100  # ms


def lobby(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    control_set = _between_games(player, laptop, table)
    choices = [control_set.find(id) for id in ("add phone", "add bot", "options")]
    return replace(
        control_set,
        title=table.name or _("Who is playing?"),
        items=_seats(player, table),
        choices=[control for control in without_none(*choices) if not control.hidden],
        shortcuts=[*control_set.shortcuts, menus.sit(player.table)],
    )


def result(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    """W is no shortcut for a seated player here, where a stray key would cost them their seat."""
    control_set = _between_games(player, laptop, table)
    if laptop is None and player.table.scene.solo:  # A child must find the way back with no menu.
        return replace(
            control_set, bar=[*without_none(control_set.find("leave")), *control_set.bar]
        )
    choices = map(control_set.find, ("players", "options", "standings"))
    return replace(control_set, choices=without_none(*choices))


def _between_games(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    control_set, plain_help = menus.table_menu(player, laptop, table), N_("b: add a bot")
    add_bot = Control(
        "add bot",
        _("Add a bot"),
        actions.AddBot(),
        key="b",
        plain_help=plain_help,
        keeps_menu_open=True,
    )
    if not player.table.seated:
        shortcuts = [
            *control_set.shortcuts,
            add_bot.hidden_because(words.refusal(Denial.NOT_SEATED)),
        ]
        return replace(control_set, first=menus.sit(player.table), shortcuts=shortcuts)
    if len(table.seats) == MAX_SEATS:
        add_bot = replace(add_bot, disabled=words.refusal(Denial.TABLE_FULL))
    seats = (replace(seat, faces=()) for seat in _seats(player, table))
    players = submenu("players", menu(_("Players"), *seats, add_bot), "down")
    shortcuts = [*control_set.shortcuts, players, add_bot, menus.my_animal(player)]
    return replace(control_set, first=_deal(player), shortcuts=shortcuts)


def _deal(player: Player) -> Control:
    """Enter never cancels the countdown, because two people often press it together."""
    state = player.table
    if state.scene.deal_at is not None:
        plain_help = N_("x: stop the countdown")
        return Control(
            "cancel",
            pgettext("stop the countdown", "Wait!"),
            actions.CancelDeal(),
            key="escape",
            plain_help=plain_help,
        )
    label, intent = (
        next_game(state)
        if state.scene.view
        else (pgettext("deal the cards", "Deal"), actions.Deal())
    )

    def deal() -> None:
        if state.win_is_seen(player.clock()):
            player.do(intent)

    return Control("deal", label, deal, key="enter", lit=True)


def _seats(player: Player, table: Table) -> list[Control]:
    """A spectator sees the seats too, but they open nothing."""
    seats = [_seat(player, table, member, face_of(member)) for member in table.seats]
    if player.table.seated:
        return numbered(seats)
    return [replace(seat, opens=None, disabled=words.refusal(Denial.NOT_SEATED)) for seat in seats]


def _seat(player: Player, table: Table, member: Member, face: Figure) -> Control:
    id, number, mine = member.id, table.seats.index(member) + 1, member.id == player.table.scene.me
    starts, ms, levels = number == table.opener + 1, member.head_start.ms, list(Level)

    def row(
        name: str, label: str, does: actions.Action, plain_help: str, value: str = ""
    ) -> Control:
        """One that shows a value keeps the menu open, so that the new value is seen."""
        control = Control(f"{name} {id}", label, does, plain_help=plain_help, number=number)
        return replace(control, value=value, keeps_menu_open=bool(value))

    def ahead(ms: int) -> actions.SetHeadStart:
        return actions.SetHeadStart(id, min(max(ms, 0), MAX_HEAD_START_MS))

    def typed(text: str) -> None:
        player.do(ahead(number_in(text, 0, MAX_HEAD_START_MS)))

    plain_help, on = N_("child 2: seat 2 is a young child, or no longer"), member.child
    child = row(
        "child", _("Young child"), actions.SetChild(id, not on), plain_help, words.on_or_off(on)
    )
    plain_help, now = (
        N_("level 2: change the level of the bot in seat 2"),
        member.bot or Level.NORMAL,
    )
    following = actions.SetBotLevel(id, levels[(levels.index(now) + 1) % len(levels)])
    level = row(
        "bot level",
        pgettext("how well a bot plays", "Level"),
        following,
        plain_help,
        _(words.LEVELS[now]),
    )
    plain_help = N_("ahead 2 300: give seat 2 a head start of 300 ms")
    longer = row(
        "longer",
        _("Longer head start"),
        ahead(ms + HEAD_START_STEP),
        plain_help,
        units.milliseconds(ms),
    )
    shorter = row("shorter", _("Shorter head start"), ahead(ms - HEAD_START_STEP), "")
    first = row(
        "youngest",
        pgettext("a button: this seat opens the game", "Go first"),
        actions.SetYoungest(id),
        N_("youngest 2: seat 2 opens"),
    )
    control_set = menu(
        member.name,
        child.hidden_because(bool(member.bot) and _("A bot can't be a young child.")),
        level.hidden_because(not member.bot and _("Only a bot has a level.")),
        menus.my_animal(player) if mine else None,
        replace(longer, key="right", typed=typed),
        replace(shorter, key="left", keeps_menu_open=True),
        first.hidden_because(starts and _("{name} already goes first.").format(name=member.name)),
        None if mine or member.makes_up_three else menus.remove(member, number),
    )
    notes = (
        _("bot") if member.bot else words.seat_status(member),
        pgettext("the seat that plays first", "starts") if starts else "",
    )
    note = " · ".join(filter(None, notes))
    return Control(f"seat {id}", member.name, opens=control_set, value=note, faces=[face])
