"""Home's list: the tables on this Wi-Fi, what there is to go back to, and a new table."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from gorilla_tui.state.controls.control import Control, menu, numbered, submenu, with_confirmation
from gorilla_tui.state.going_back import Resumable
from gorilla_tui.state.player import Player
from gorilla_tui.text import units
from gorilla_tui.text.language import N_, _, ngettext, pgettext
from net.api.intents import Discard, DiscardTable, Resume, Sit
from net.model.restoring import SavedTable
from net.model.summary import TableSummary
from net.model.table import Phase

SHOWN = 2  # of the offers. The rest are one step away


def rows(
    listings: Sequence[TableSummary], resumables: list[Resumable], player: Player, now: float
) -> list[Control]:
    """Best first, since Enter takes the first. Each keeps its id as others come and go."""
    default = resumables[0] if resumables and resumables[0].is_default(now) else None
    table = default.table if default else None
    ours = [listing for listing in listings if table and listing.origin in (table.origin, table.id)]
    found = [join(each) for each in sorted(listings, key=lambda listing: listing not in ours)]
    is_live = any(default and _is_of(listing, default) for listing in listings)
    # That table's own row would seat a watcher, or lead a player away from their cards.
    if default and (default.watching or not is_live):
        found.insert(0 if ours else len(found), _go_on(default))
    if not any(listing.name is None for listing in listings):
        found.append(_start_afresh(default, player) if default and not is_live else _open())
    others = [o for o in resumables if o is not default and not any(_is_of(t, o) for t in listings)]
    others.sort(key=lambda resumable: not (resumable.table and resumable.table.match.is_under_way))
    return found + [_go_on(resumable) for resumable in others[: SHOWN - bool(default)]]


def earlier(resumables: list[Resumable], player: Player) -> list[Control]:
    """For home's menu."""

    def go_on(resumable: Resumable) -> Control:
        row, plain_help = _go_on(resumable), N_("earlier 1: go on with an earlier game")
        return replace(row, id=f"earlier {row.id}", plain_help=plain_help)

    def forget(resumable: Resumable) -> Control:
        plain_help, row = N_("forget 1: forget an unfinished game"), _go_on(resumable)
        row = replace(
            row,
            id=f"forget {_id(resumable)}",
            does=lambda: _drop(resumable, player),
            plain_help=plain_help,
        )
        row = replace(row, label=", ".join(_names(resumable)) or row.label)
        return with_confirmation(row, _("Forget this game for good?"), row.label)

    found = []
    if len(resumables) > SHOWN:
        found.append(
            submenu("earlier", menu(_("Earlier games"), *numbered(map(go_on, resumables))))
        )
    if resumables:
        found.append(
            submenu("forget", menu(_("Forget game"), *numbered(map(forget, resumables))), "x")
        )
    return found


def join(listing: TableSummary) -> Control:
    seats = ngettext("{count} seat", "{count} seats", listing.seats).format(count=listing.seats)
    state = (
        pgettext("a table", "playing")
        if listing.phase is Phase.PLAYING
        else pgettext("a table that can be joined", "open")
    )
    name = listing.name or _("{name}'s table").format(name=listing.host)
    note = " · ".join((seats, pgettext("a table", "locked") if listing.locked else state))
    return Control(f"join {listing.id}", name, Sit(table_id=listing.id), value=note)


def _is_of(listing: TableSummary, resumable: Resumable) -> bool:
    """A game is at its very table. A saved table is also at any that was restored from it."""
    table = resumable.table
    if table is None or resumable.game:
        return table is not None and listing.id == table.id
    return listing.origin in (table.origin, table.id)


def _id(resumable: Resumable) -> str:
    return resumable.game.game if resumable.game else resumable.table.id if resumable.table else ""


def _go_on(resumable: Resumable) -> Control:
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


def _names(resumable: Resumable) -> list[str]:
    game = resumable.game
    if game and game.watching and game.table:
        return [member.name for member in game.table.people]
    if game:
        return [name for name in game.players if name != game.name]
    return _table_mates(resumable.saved) if resumable.saved else []


def _table_mates(saved: SavedTable) -> list[str]:
    """Those who had a seat, even if they left a moment before we did."""
    table, me = saved.table, None if saved.watching else saved.me
    gone = [] if table.commitment else [m for m in table.departed[::-1] if m.seat_order]
    mates = [member for member in (*table.people, *gone) if member.id != me][: MAX_SEATS - 1]
    return [*dict.fromkeys(member.name for member in sorted(mates, key=lambda m: m.seat_order))]


def _open() -> Control:
    return Control("open", _("Open a table"), Sit())


def _start_afresh(default: Resumable, player: Player) -> Control:
    """It drops the saved table. An unfinished game stays saved, with its match."""
    control = replace(_open(), label=_("Start afresh"), plain_help=N_("new: start afresh"))
    if default.game or default.table is None:
        return control

    def start() -> None:
        _drop(default, player)
        player.do(Sit())

    control = replace(control, does=start)
    if default.table.match.is_under_way:
        return with_confirmation(control, _("Stop the match?"), _("Its wins so far would be lost."))
    return control


def _drop(resumable: Resumable, player: Player) -> None:
    if resumable.game:
        player.do(Discard(resumable.game.game))
    if resumable.saved:
        player.do(DiscardTable(resumable.saved.table.id))
