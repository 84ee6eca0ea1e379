"""The controls that start the practice round or a game against bots."""

from gorilla_tui.state import journey, solo_levels
from gorilla_tui.state.controls.control import Control, menu, numbered, submenu
from gorilla_tui.state.going_back import kept_game_alone
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_options import RULES_ROW
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from net.api.intents import Resume

_PLAIN_HELP = N_("s: play against bots; s 3 picks level 3")


def learn(player: Player) -> Control:
    plain_help = N_("learn: a practice round")
    return Control("learn", _("Learn"), player.start_practice, key="l", plain_help=plain_help)


def way_to_play(player: Player) -> Control:
    """Build the control that steps through Classic, Quick and Twins, for games alone."""

    def advance() -> None:
        player.choose_rules(RULES_ROW.after(player.rules))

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
    """Build the menu of the journey's stops, which has the controls in `above` at its top.

    The highlighted stop goes on with the laptop's kept game, if there is one.
    """
    road = journey.journey_of(player.person)
    games = () if player.wants_other_rules else player.real.scene.unfinished
    kept = kept_game_alone(games, player.profile)
    current = (kept and kept.table and kept.table.level) or road.level

    def row(stop: journey.JourneyStop) -> Control:
        is_current = stop.level == current
        resume = Resume(kept.game) if kept and is_current else None
        notes = journey.rival_name(stop), _("unfinished game") if resume else ""
        return Control(
            f"level {stop.level}",
            _("Level {level}").format(level=stop.level) + (" ★" if stop.is_beaten else ""),
            resume or player.game_alone(stop.level),
            plain_help=_PLAIN_HELP,
            value=" · ".join(filter(None, notes)),
            faces=[stop.rival],
            lit=is_current,
        )

    rows, text = numbered(map(row, road.stops)), journey.passengers_in_words(road)
    stops = menu(title, *above, *rows, text=text)
    return submenu("play alone", stops, key, solo_levels.level_name(current))


def stop_before(player: Player) -> Control | None:
    """Build the result screen's offer of an easier stop, if the player keeps losing."""
    if (stop := journey.stop_before(player.person, player.table.scene)) is None:
        return None

    def go_back() -> None:
        if player.table.is_new_press_after_win(player.clock()):
            player.do(player.game_alone(stop.level))

    return Control(
        "stop before",
        _("Stop before"),
        go_back,
        key="s",
        plain_help=_PLAIN_HELP,
        number=stop.level,
        value=journey.stop_in_words(stop),
        faces=[stop.rival],
    )
