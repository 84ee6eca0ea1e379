"""The rows of home's list: the tables on this Wi-Fi, saved games and tables, and a new table."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from gorilla_tui.state.controls.control import Control, menu, numbered, submenu, with_confirmation
from gorilla_tui.state.going_back import ResumeChoice, first_choices
from gorilla_tui.state.player import Player
from gorilla_tui.text import units
from gorilla_tui.text.language import N_, _, ngettext, pgettext
from net.api.intents import DiscardGame, DiscardTable, Resume, Sit
from net.model.restoring import SavedTable
from net.model.summary import TableSummary
from net.model.table import Phase

RESUME_ROWS = 2  # Home lists this many saved games or tables. The rest are under "Earlier games".


def rows(
    listings: Sequence[TableSummary], resumables: list[ResumeChoice], player: Player, now: float
) -> list[Control]:
    """Build home's list, with the best row first, since Enter chooses that row.

    The order is: the tables that answer, what the player left recently, a new table, and what they
    left earlier. Each row keeps its id while other rows come and go.
    """
    default = resumables[0] if resumables and resumables[0].is_default(now) else None
    table = default.table if default else None
    ours = [listing for listing in listings if table and listing.origin in (table.origin, table.id)]
    controls = [join(each) for each in sorted(listings, key=lambda listing: listing not in ours)]
    is_live = default is not None and _is_listed(default, listings)
    unlisted = [each for each in resumables if not _is_listed(each, listings)]
    recent = first_choices(unlisted, now)[:RESUME_ROWS]
    for each in recent:
        # A row for a restored copy of the table would lead away from the unfinished game.
        controls.insert(0 if each is default and ours else len(controls), _resume_row(each))
    if default and is_live and default.watching:
        # The table's own row would give a spectator a seat, so it goes back to watching instead.
        listed = join(next(each for each in listings if _is_listed(default, [each])))
        watching = replace(_resume_row(default), label=listed.label)
        controls = [watching, *(each for each in controls if each.id != listed.id)]
    if not any(listing.name is None for listing in listings):
        controls.append(_start_afresh(default, player) if default and not is_live else _open())
    others = [each for each in unlisted if each not in recent]
    others.sort(key=lambda resumable: not (resumable.table and resumable.table.match.is_under_way))
    return controls + [_resume_row(each) for each in others[: RESUME_ROWS - len(recent)]]


def earlier(resumables: list[ResumeChoice], player: Player) -> list[Control]:
    """Build the "Earlier games" and "Forget game" entries of home's More menu."""

    def go_on(resumable: ResumeChoice) -> Control:
        row, plain_help = _resume_row(resumable), N_("earlier 1: go on with an earlier game")
        return replace(row, id=f"earlier {row.id}", plain_help=plain_help)

    def forget(resumable: ResumeChoice) -> Control:
        row = _resume_row(resumable)
        row = replace(
            row,
            id=f"forget {_id(resumable)}",
            label=", ".join(_names(resumable)) or row.label,
            does=lambda: _discard(resumable, player),
            plain_help=N_("forget 1: forget an unfinished game"),
        )
        return with_confirmation(row, _("Forget this game for good?"), row.label)

    controls = []
    if len(resumables) > RESUME_ROWS:
        earlier_games = menu(_("Earlier games"), *numbered(map(go_on, resumables)))
        controls.append(submenu("earlier", earlier_games))
    if resumables:
        forget_game = menu(_("Forget game"), *numbered(map(forget, resumables)))
        controls.append(submenu("forget", forget_game, "x"))
    return controls


def join(listing: TableSummary) -> Control:
    seats = ngettext("{count} seat", "{count} seats", listing.seats).format(count=listing.seats)
    state = pgettext("a table that can be joined", "open")
    if listing.locked:
        state = pgettext("a table", "locked")
    elif listing.phase is Phase.PLAYING:
        state = pgettext("a table", "playing")
    name = listing.name or _("{name}'s table").format(name=listing.known_by or listing.host)
    return Control(f"join {listing.id}", name, Sit(table_id=listing.id), value=f"{seats} · {state}")


def _is_listed(resumable: ResumeChoice, listings: Sequence[TableSummary]) -> bool:
    """Whether the table of that saved game or table is answering.

    A game needs the very table at which it was dealt. For a saved table, a restored copy counts.
    """
    if (table := resumable.table) is None:
        return False
    if resumable.game:
        return any(listing.id == table.id for listing in listings)
    return any(listing.origin in (table.origin, table.id) for listing in listings)


def _id(resumable: ResumeChoice) -> str:
    return resumable.game.game if resumable.game else resumable.table.id if resumable.table else ""


def _resume_row(resumable: ResumeChoice) -> Control:
    game, saved, note = resumable.game, resumable.saved, units.date(resumable.saved_at)
    if game:
        does: Resume | Sit = Resume(game.game)
        note = _("on phones") if game.watching else note
    else:
        assert saved
        does = resumable.instead_of(Sit())
        if saved.watching:
            note = _("watching")
        elif saved.table.match.is_under_way:
            note = pgettext("several games, for one champion", "Match")
    names = units.listed(_names(resumable))
    label = _("Go on with {names}").format(names=names) if names else ""
    label = label or (saved and saved.table.name) or _("Go back to your table")
    return Control(f"resume {_id(resumable)}", label, does, value=note)


def _names(resumable: ResumeChoice) -> list[str]:
    """The names of the people with whom the player would go on."""
    game = resumable.game
    if game and game.watching and game.table:
        return [member.name for member in game.table.people]
    if game:
        return [name for name in game.players if name != game.name]
    return _other_players(resumable.saved) if resumable.saved else []


def _other_players(saved: SavedTable) -> list[str]:
    """The other people who had a seat at that table, including any who left before we did."""
    table, me = saved.table, None if saved.watching else saved.me
    gone = [] if table.commitment else [m for m in table.departed[::-1] if m.seat_order]
    players = [member for member in (*table.people, *gone) if member.id != me][: MAX_SEATS - 1]
    return [*dict.fromkeys(member.name for member in sorted(players, key=lambda m: m.seat_order))]


def _open() -> Control:
    return Control("open", _("Open a table"), Sit())


def _start_afresh(default: ResumeChoice, player: Player) -> Control:
    """Build the row that opens a new table instead of going back to `default`.

    It discards a saved table. An unfinished game stays saved, together with its match.
    """
    control = replace(_open(), label=_("Start afresh"), plain_help=N_("new: start afresh"))
    if default.game or default.table is None:
        return control

    def start() -> None:
        _discard(default, player)
        player.do(Sit())

    control = replace(control, does=start)
    if default.table.match.is_under_way:
        return with_confirmation(control, _("Stop the match?"), _("Its wins so far would be lost."))
    return control


def _discard(resumable: ResumeChoice, player: Player) -> None:
    if resumable.game:
        player.do(DiscardGame(resumable.game.game))
    if resumable.saved:
        player.do(DiscardTable(resumable.saved.table.id))
