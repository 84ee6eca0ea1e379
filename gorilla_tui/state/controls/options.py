"""The Options menu of a table, which has a control for each row of `state/table_options.py`."""

from msgspec.structs import replace

from gorilla_tui.state.controls.control import Control, menu, submenu, with_confirmation
from gorilla_tui.state.table_options import OPTION_ROWS, OptionRow
from gorilla_tui.state.ways_to_play import current_rules
from gorilla_tui.text import words
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import _
from net.api.scene import Scene
from net.model.actions import SetOption
from net.model.options import CHANGEABLE_IN_A_GAME
from net.model.table import Phase, Table


def options(scene: Scene, table: Table, with_address: bool) -> Control:
    def is_shown(row: OptionRow) -> bool:
        may_change = table.phase is not Phase.PLAYING or row.field in CHANGEABLE_IN_A_GAME
        return may_change and (row.shown_against_bots or not scene.solo)

    rows = filter(is_shown, OPTION_ROWS)
    controls = (_control(row, table, str(number)) for number, row in enumerate(rows, 1))
    text = where_to_join(scene) if with_address else ""
    return submenu("options", menu(_("Options"), *controls, text=text), "o")


def _control(row: OptionRow, table: Table, key: str) -> Control:
    value = row.value_in(table.options)
    does = SetOption(row.field, row.after(value))
    control = Control(
        row.id, _(row.label), does, key=key, plain_help=row.plain_help, value=row.shown(value)
    )
    if does == SetOption("match_wins", 0) and table.match.is_under_way:
        return with_confirmation(control, _("Stop the match?"), _("Its wins so far would be lost."))
    return replace(control, keeps_menu_open=True, about=row.about(value))


def options_summary(scene: Scene) -> str:
    """Return one line that names each table option that is not at its default."""
    if scene.table is None:
        return ""
    chosen, parts = replace(scene.table.options, rules=current_rules(scene)), []
    for row in OPTION_ROWS:
        value = row.value_in(chosen)
        if value == row.values[0]:
            continue
        # "Locked: on" would look like a switch to press, so only the option's label is shown.
        if value is True:
            parts.append(_(row.label))
        else:
            parts.append(words.labelled(_(row.label), row.shown(value)))
    return " · ".join(parts)


def where_to_join(scene: Scene) -> str:
    """Return the addresses that another laptop can type to join this table, one on each line."""
    if scene.solo or not scene.addresses:
        return ""
    address = format_address(scene.addresses[0], scene.port)
    if address.startswith("127."):
        return _("This laptop only: {address}").format(address=address)
    text = _("Address, if needed: {address}").format(address=address)
    if scene.vpn_address in ("", scene.addresses[0]):
        return text
    return text + "\n" + words.over_the_vpn(format_address(scene.vpn_address, scene.port))
