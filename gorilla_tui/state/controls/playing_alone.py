"""The controls that start the practice round or a game against bots."""

from gorilla_tui.state import solo_levels
from gorilla_tui.state.controls.control import Control, menu, numbered, submenu
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_options import RULES_ROW
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _


def learn(player: Player) -> Control:
    plain_help = N_("learn: a practice round")
    return Control("learn", _("Learn"), player.start_practice, key="l", plain_help=plain_help)


def way_to_play(player: Player) -> Control:
    """Build the control that steps through Classic, Quick and Twins, for games alone."""

    def advance() -> None:
        player.rules = RULES_ROW.after(player.rules)

    value, about = _(words.RULES[player.rules]), _(words.ABOUT[player.rules])
    return Control(
        RULES_ROW.id,
        _(RULES_ROW.label),
        advance,
        plain_help=RULES_ROW.plain_help,
        value=value,
        about=about,
        keeps_menu_open=True,
    )


def levels(player: Player, title: str, *above: Control, key: str = "") -> Control:
    """Build the menu of levels, which has the controls in `above` at its top."""
    reached = min(player.person.level, solo_levels.TOP_LEVEL)
    rows = numbered(
        Control(
            f"level {level}",
            _("Level {level}").format(level=level) + (" ★" if level < reached else ""),
            player.game_alone(level),
            plain_help=N_("s: play against bots; s 3 picks level 3"),
            faces=solo_levels.opponents(level, player.face),
            lit=level == reached,
        )
        for level in range(1, solo_levels.TOP_LEVEL + 1)
    )
    return submenu("play alone", menu(title, *above, *rows), key, solo_levels.level_name(reached))
