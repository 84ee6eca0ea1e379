"""The controls that only a player on a phone has: the start screen, the profile and the age."""

from functools import partial

from msgspec.structs import replace

from gorilla_tui.state.controls import playing_alone
from gorilla_tui.state.controls.control import Control, ControlSet, TextPrompt, menu, submenu
from gorilla_tui.state.controls.settings import language, own_child
from gorilla_tui.state.controls.who_is_playing import own_name
from gorilla_tui.state.player import Player
from gorilla_tui.text import words
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.text.typed import name_in
from net.model.names import same_name


def home(player: Player, *more: Control) -> ControlSet:
    """List the controls of a phone's start screen. The controls in `more` end its menu."""
    way_to_play = playing_alone.way_to_play(player)
    levels = playing_alone.levels(player, _("Your journey"))
    own_menu = menu(
        _("Menu"),
        own_name(player),
        *profile(player),
        way_to_play,
        levels,
        *more,
        _played_before(player),
    )
    join, (learn, alone) = together(player), solo_controls(player)
    if player.has_recent_game_alone():
        alone = replace(alone, value=_("unfinished game"))
        if join is None:  # As on a laptop, an open table comes first.
            alone = replace(alone, key=f"enter,{alone.key}", lit=True)
    return ControlSet(
        title=_("Hello, {name}!").format(name=player.shown_name),
        first=join,
        choices=[learn, alone],
        bar=[submenu("menu", own_menu, "m")],
        shortcuts=more,
    )


def _played_before(player: Player) -> Control | None:
    """Build the control by which a player says that they are someone whom the laptop knows.

    It mends a No that was a mistake, and a person who is on the laptop's list twice.
    """
    person = player.person

    def claim(text: str) -> None:
        name = name_in(text)
        face = person.face if same_name(name, person.name) else None
        others = (
            each for each in player.people.stored.claimable(name, face) if each.id != person.id
        )
        if not (claims := tuple(each.id for each in others)):
            raise ValueError(_("Nobody else called {name} has played here.").format(name=name))
        player.change(claims=claims)

    question = TextPrompt(_("What is your name?"), person.name)
    control = Control("played before", _("I have played here before"), opens=question, typed=claim)
    return control if person.name and player.may_claim and not person.claims else None


def solo_controls(player: Player) -> list[Control]:
    """Build Learn and Play alone, which on a phone start at one touch, with no menu."""
    rules_name = words.variant_name(player.rules)
    alone = Control("alone", _("Play alone"), player.play_alone, key="s", value=rules_name)
    return [playing_alone.learn(player), alone]


def together(player: Player) -> Control | None:
    """Build the control that joins the laptop's table, if the phone could join now."""
    control = Control("together", _("Play together"), player.join_table, key="enter,j", lit=True)
    return control if player.may_sit_down else None


def awake() -> Control:
    """Build the switch that keeps the screen on. The page itself stores and changes its value."""
    return Control("awake", _("Screen stays on"), keeps_menu_open=True)


def ages(player: Player) -> list[Control]:
    """Build the two answers to the question "Are you a young child?"."""

    def answer(is_young: bool) -> None:
        player.change(child=is_young)
        is_at_a_table = player.real.wants_seat and not player.real.scene.solo
        player.is_offered_lessons = is_young and player.is_beginner and is_at_a_table

    answers = (
        ("young", _("Young child"), True),
        ("older", pgettext("not a young child", "Older"), False),
    )
    return [Control(id, label, partial(answer, on)) for id, label, on in answers]


def lessons_first(player: Player) -> list[Control]:
    """Build the two answers for a new young child at a table: to learn first, or to stay."""

    def stay() -> None:
        player.is_offered_lessons = False

    learn = Control("learn first", _("Learn"), player.start_practice)
    return [learn, Control("not learn first", _("Play together"), stay)]


def profile(player: Player) -> list[Control]:
    return [
        own_child(player),
        language(player.person.language, lambda chosen: player.change(language=chosen)),
    ]
