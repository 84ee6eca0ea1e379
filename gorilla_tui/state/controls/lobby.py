"""Between games: the lobby, a seat's own choices, and the result."""

from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Figure
from engine.rules import MAX_SEATS
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus
from gorilla_tui.state.controls.control import (
    Control,
    Place,
    menu,
    number_in,
    numbered,
    present,
    submenu,
)
from gorilla_tui.state.faces import faces_of
from gorilla_tui.state.player import Player
from gorilla_tui.state.results import next_game
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from net.model import actions
from net.model.actions import Denial
from net.model.table import MAX_HEAD_START_MS, Member, Table

HEAD_START_STEP = 100  # ms


def lobby(player: Player, laptop: AppState | None, table: Table) -> Place:
    place = _between_games(player, laptop, table)
    choices = [place.find(id) for id in ("add phone", "add bot", "options")]
    return replace(
        place,
        title=table.name or _("Who is playing?"),
        items=_seats(player, table),
        choices=[control for control in present(*choices) if not control.hidden],
        shortcuts=[*place.shortcuts, menus.sit(player.table)],
    )


def result(player: Player, laptop: AppState | None, table: Table) -> Place:
    """W is no shortcut for a seated player here, where a stray key would cost them their seat."""
    place = _between_games(player, laptop, table)
    return replace(place, choices=present(place.find("players"), place.find("options")))


def _between_games(player: Player, laptop: AppState | None, table: Table) -> Place:
    opens_menu, shortcuts = menus.table_menu(player, laptop, table)
    full = _(words.REFUSALS[Denial.TABLE_FULL]) if len(table.seats) == MAX_SEATS else ""
    word = N_("b: add a bot")
    add_bot = Control(
        "add bot", _("Add a bot"), actions.AddBot(), key="b", word=word, off=full, stays=True
    )
    if player.table.seated:
        seats = (replace(seat, faces=()) for seat in _seats(player, table))
        players = submenu("players", menu(_("Players"), *seats, add_bot), "down")
        first, more = _deal(player), [players, add_bot, menus.my_animal(player)]
    else:
        first, more = (
            menus.sit(player.table),
            [add_bot.barred(_(words.REFUSALS[Denial.NOT_SEATED]))],
        )
    return Place(first=first, bar=[opens_menu], shortcuts=[*shortcuts, *more])


def _deal(player: Player) -> Control:
    """Enter never cancels the countdown, because two people often press it together."""
    state = player.table
    if state.scene.deal_at is not None:
        word = N_("x: stop the countdown")
        return Control("cancel", _("Wait!"), actions.CancelDeal(), key="escape", word=word)
    label, intent = next_game(state) if state.scene.view else (_("Deal"), actions.Deal())

    def deal() -> None:
        if state.win_is_seen(player.clock()):
            player.do(intent)

    return Control("deal", label, deal, key="enter", lit=True)


def _seats(player: Player, table: Table) -> list[Control]:
    """A spectator sees the seats too, but they open nothing."""
    faces = faces_of(table.seats)
    seats = [_seat(player, table, member, faces[member.id]) for member in table.seats]
    if player.table.seated:
        return numbered(seats)
    return [replace(seat, opens=None, off=_(words.REFUSALS[Denial.NOT_SEATED])) for seat in seats]


def _seat(player: Player, table: Table, member: Member, face: Figure) -> Control:
    id, number, mine = member.id, table.seats.index(member) + 1, member.id == player.table.scene.me
    opens, levels = number == table.opener + 1, list(Level)
    notes = [_("bot") if member.bot else words.standing(member), _("starts") if opens else ""]
    place = menu(
        member.name,
        Control(
            f"child {id}",
            _("Young child"),
            actions.SetChild(id, not member.child),
            word=N_("child 2: seat 2 is a young child, or no longer"),
            number=number,
            value=words.on_or_off(member.child),
            stays=True,
        ).barred(bool(member.bot) and _("A bot can't be a young child.")),
        Control(
            f"bot level {id}",
            _("Level"),
            actions.SetBotLevel(
                id, levels[(levels.index(member.bot or levels[0]) + 1) % len(levels)]
            ),
            word=N_("level 2: change the level of the bot in seat 2"),
            number=number,
            value=_(words.LEVELS[member.bot]) if member.bot else "",
            stays=True,
        ).barred(not member.bot and _("Only a bot has a level.")),
        menus.my_animal(player) if mine else None,
        *_head_start(player, member, number),
        Control(
            f"youngest {id}",
            _("Go first"),
            actions.SetYoungest(id),
            word=N_("youngest 2: seat 2 opens"),
            number=number,
        ).barred(opens and _("{name} already goes first.").format(name=member.name)),
        None
        if mine or member.filler
        else Control(f"remove {id}", _("Remove"), actions.Remove(id), key="x"),
    )
    return Control(
        f"seat {id}", member.name, opens=place, value=" · ".join(filter(None, notes)), faces=[face]
    )


def _head_start(player: Player, member: Member, number: int) -> tuple[Control, Control]:
    def to(ms: int) -> actions.SetHeadStart:
        return actions.SetHeadStart(member.id, min(max(ms, 0), MAX_HEAD_START_MS))

    ms = member.head_start_ms
    longer = Control(
        f"longer {member.id}",
        _("Longer head start"),
        to(ms + HEAD_START_STEP),
        key="right",
        word=N_("ahead 2 300: give seat 2 a head start of 300 ms"),
        number=number,
        typed=lambda text: player.do(to(number_in(text, 0, MAX_HEAD_START_MS))),
        value=f"{ms} ms",
        stays=True,
    )
    label = _("Shorter head start")
    return longer, Control(
        f"shorter {member.id}", label, to(ms - HEAD_START_STEP), key="left", stays=True
    )
