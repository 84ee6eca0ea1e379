"""The controls between games: those of the lobby, of each seat's menu, and of the result screen."""

from msgspec.structs import replace

from engine.bots import Level
from engine.rules import MAX_SEATS
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus, playing_alone
from gorilla_tui.state.controls.control import (
    Control,
    ControlSet,
    InfoScreen,
    menu,
    numbered,
    submenu,
    without_none,
)
from gorilla_tui.state.journey import next_stop, stop_in_words
from gorilla_tui.state.player import Player
from gorilla_tui.state.results import next_game, published_seed
from gorilla_tui.text import units, words
from gorilla_tui.text.language import N_, _, pgettext
from gorilla_tui.text.typed import number_in
from net.model import actions
from net.model.actions import Denial
from net.model.faces import face_of
from net.model.member import MAX_HEAD_START_MS, Member
from net.model.table import Table

HEAD_START_STEP = 100  # Each press changes a head start by this many milliseconds.


def lobby(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    control_set = _between_games(player, laptop, table)
    choices = [control_set.find(id) for id in ("add phone", "add bot", "options")]
    return replace(
        control_set,
        title=table.name or _("{name}'s table").format(name=table.known_by or "?"),
        text=who_starts(table),
        items=_seats(player, table),
        choices=[control for control in without_none(*choices) if not control.hidden],
        shortcuts=[*control_set.shortcuts, menus.sit(player.table)],
    )


def who_starts(table: Table) -> str:
    """Name the seat that will open the next game, and give the rule for choosing that seat."""
    text = _("{name} starts. By the rules, it should be the youngest.")
    return text.format(name=table.seats[table.opener].name) if table.seats else ""


def result(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    """List the controls of the result screen.

    Unlike the lobby, this screen gives a seated player no W key for "Just watch", since a stray
    press at the end of a game would cost them their seat.
    """
    control_set = _between_games(player, laptop, table)
    if easier := playing_alone.stop_before(player):
        control_set = replace(control_set, bar=[easier, *control_set.bar])
    replay = Control(
        "replay",
        pgettext("see the last game again", "Replay"),
        opens=InfoScreen.REPLAY,
        key="e",
        plain_help=N_("replay: the whole of the last game"),
        disabled="" if published_seed(player.table.scene) else words.refusal(Denial.NOT_NOW),
    )
    if laptop is None and player.table.scene.solo:
        # A young child who plays alone on a phone must be able to leave without opening a menu.
        leave = without_none(control_set.find("leave"))
        return replace(control_set, choices=[replay], bar=[*leave, *control_set.bar])
    choices = map(control_set.find, ("players", "options", "standings"))
    return replace(control_set, choices=without_none(replay, *choices))


def _between_games(player: Player, laptop: AppState | None, table: Table) -> ControlSet:
    """List the controls that the lobby and the result screen have in common."""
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
        add_bot = add_bot.hidden_because(words.refusal(Denial.NOT_SEATED))
        shortcuts = [*control_set.shortcuts, add_bot]
        return replace(control_set, first=menus.sit(player.table), shortcuts=shortcuts)
    if len(table.seats) == MAX_SEATS:
        add_bot = replace(add_bot, disabled=words.refusal(Denial.TABLE_FULL))
    seats = (replace(seat, faces=()) for seat in _seats(player, table))
    players = submenu("players", menu(_("Players"), *seats, add_bot), "down")
    shortcuts = [*control_set.shortcuts, players, add_bot, menus.my_animal(player)]
    return replace(control_set, first=_deal(player), shortcuts=shortcuts)


def _deal(player: Player) -> Control:
    """Build the main button, which deals, or stops the countdown to a deal.

    Enter never stops the countdown, because two people often press Enter together.
    """
    state = player.table
    if state.scene.deal_at is not None:
        plain_help = N_("x: stop the countdown")
        label = pgettext("stop the countdown", "Wait!")
        return Control("cancel", label, actions.CancelDeal(), key="escape", plain_help=plain_help)
    first_game = pgettext("deal the cards", "Deal"), actions.Deal()
    label, intent = next_game(player) if state.scene.view else first_game

    def deal() -> None:
        if state.is_new_press_after_win(player.clock()):
            player.do(intent)

    control = Control("deal", label, deal, key="enter", lit=True)
    if stop := next_stop(player.person, state.scene):
        return replace(control, value=stop_in_words(stop), faces=[stop.rival])
    return control


def _seats(player: Player, table: Table) -> list[Control]:
    """Build a control for each seat. A spectator sees the seats, but cannot open their menus."""
    seats = [_seat(player, table, member) for member in table.seats]
    if player.table.seated:
        return numbered(seats)
    return [replace(seat, opens=None, disabled=words.refusal(Denial.NOT_SEATED)) for seat in seats]


def _seat(player: Player, table: Table, member: Member) -> Control:
    """Build the control that opens one seat's menu."""
    id, number, mine = member.id, table.seats.index(member) + 1, member.id == player.table.scene.me
    starts, ms, levels = number == table.opener + 1, member.head_start.ms, list(Level)

    def row(
        name: str, label: str, does: actions.Action, plain_help: str, value: str = ""
    ) -> Control:
        """Build a row of the menu. A row that shows a value keeps the menu open when it is used."""
        control = Control(f"{name} {id}", label, does, plain_help=plain_help, number=number)
        return replace(control, value=value, keeps_menu_open=bool(value))

    def set_head_start(ms: int) -> actions.SetHeadStart:
        return actions.SetHeadStart(id, min(max(ms, 0), MAX_HEAD_START_MS))

    def typed(text: str) -> None:
        player.do(set_head_start(number_in(text, 0, MAX_HEAD_START_MS)))

    plain_help = N_("child 2: seat 2 is a young child, or no longer")
    toggle_child = actions.SetChild(id, not member.child)
    child = row("child", _("Young child"), toggle_child, plain_help, words.on_or_off(member.child))

    plain_help = N_("level 2: change the level of the bot in seat 2")
    label, bot_level = pgettext("how well a bot plays", "Level"), member.bot or Level.NORMAL
    next_level = actions.SetBotLevel(id, levels[(levels.index(bot_level) + 1) % len(levels)])
    level = row("bot level", label, next_level, plain_help, _(words.LEVELS[bot_level]))

    plain_help = N_("ahead 2 300: give seat 2 a head start of 300 ms")
    lengthen, shorten = set_head_start(ms + HEAD_START_STEP), set_head_start(ms - HEAD_START_STEP)
    longer = row("longer", _("Longer head start"), lengthen, plain_help, units.milliseconds(ms))
    shorter = row("shorter", _("Shorter head start"), shorten, "")

    label = pgettext("a button: this seat opens the game", "Go first")
    first = row("youngest", label, actions.SetYoungest(id), N_("youngest 2: seat 2 opens"))
    seat_menu = menu(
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
    return Control(f"seat {id}", member.name, opens=seat_menu, value=note, faces=[face_of(member)])
