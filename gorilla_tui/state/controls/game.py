"""During a game or the practice round, and while there are no cards to show.

The slap is no control: each front end stamps it and calls `Player.slap`, by the shortest path.
"""

from functools import partial

from msgspec.structs import replace

from engine.cards import Card
from engine.moves import Reason
from engine.view import View
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus
from gorilla_tui.state.controls.control import Control, ControlSet
from gorilla_tui.state.controls.home import home
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.hand import in_order, must_draw, should_call
from gorilla_tui.state.lessons import PracticeRound
from gorilla_tui.state.phones import takes_phones
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _, pgettext
from net.api.intents import GoOnWithout, JoinThem
from net.api.scene import WayOut
from net.model.actions import CallGorilla, CatchLapse, Denial, DrawCard, PlayCard
from net.model.table import Table

# Translators: a line of help starts with the word to type. Choose one that no other line has.
CALL, CATCH = N_("g: call Gorilla!"), N_("c: catch someone who forgot to call")


def game(player: Player, laptop: AppState | None, table: Table, view: View) -> ControlSet:
    state = player.table
    own = ControlSet(bar=[menus.sit(state)]) if view.seat is None else _hand(state, view)
    menu = menus.table_menu(player, laptop, table)
    bar, shortcuts = [*own.bar, *menu.bar], [*own.shortcuts, *menu.shortcuts]
    return replace(
        own, interruption_controls=_interruption_controls(state), bar=bar, shortcuts=shortcuts
    )


def practice(
    player: Player, laptop: AppState | None, practice_round: PracticeRound, view: View
) -> ControlSet:
    back = Control(
        "back", _("Back"), player.end_practice, key="q,escape", plain_help=N_("q: stop learning")
    )
    if practice_round.finished:

        def play_alone() -> None:
            if player.table.win_is_seen(player.clock()):
                player.end_practice()
                player.do(player.game_alone())

        play = Control("play alone", _("Play alone"), play_alone, key="enter,s", lit=True)
        return ControlSet(bar=[play, back], shortcuts=[sound(laptop)])
    control_set, taught = (
        _hand(player.table, view),
        None if practice_round.passed else practice_round.lesson.control,
    )
    bar = [replace(control, lit=control.id == taught) for control in control_set.bar]
    plain_help = N_("k: skip this lesson")
    skip = Control(
        "skip",
        pgettext("a lesson", "Skip"),
        partial(practice_round.start, practice_round.number + 1),
        key="k",
        plain_help=plain_help,
    )
    return replace(
        control_set, bar=[*bar, back, skip], shortcuts=[*control_set.shortcuts, sound(laptop)]
    )


def waiting(player: Player, laptop: AppState | None) -> ControlSet:
    """A laptop that has found no table yet keeps home's other ways to play, and its doctor."""
    state, control_set = player.table, ControlSet(shortcuts=[sound(laptop), menus.rules()])
    if table := state.scene.table:
        control_set = menus.table_menu(player, laptop, table)
    elif laptop:
        control_set = replace(
            control_set, bar=[control for control in home(laptop).choices if control.opens]
        )
    back = replace(menus.leave(state, laptop), label=_("Back"), key="escape,q")
    phone = [menus.add_phone(laptop)] if laptop and table and takes_phones(state.scene) else []
    return replace(
        control_set,
        interruption_controls=_interruption_controls(state),
        bar=[back, *control_set.bar, *phone],
    )


def call(view: View) -> Control:
    reason = Reason.ALREADY_CALLED if view.seat in view.called else Reason.TOO_MANY_TO_CALL
    disabled = "" if view.may_call else words.refusal(reason)
    control = Control(
        "call", _("Gorilla!"), CallGorilla(), key="g", plain_help=CALL, disabled=disabled
    )
    return replace(control, lit=should_call(view))


def _hand(state: TableState, view: View) -> ControlSet:
    if view.winner is not None:  # While the winning card shows, a late press is no mistake.
        return ControlSet(items=[Control(f"card {c}", card_name(c)) for c in in_order(view.hand)])
    reason = Denial.PAUSED if state.paused else Denial.NOT_NOW
    stopped = words.refusal(reason) if interruption(state) else ""

    def lay(card: Card) -> Control:
        disabled = stopped or words.refusal(view.why_not(card))
        return Control(
            f"card {card}", card_name(card), PlayCard(card, view.turns), disabled=disabled
        )

    no_draw = Reason.MUST_PLAY if view.my_turn else Reason.NOT_YOUR_TURN
    disabled = stopped or ("" if must_draw(view) else words.refusal(no_draw))
    draw = Control(
        "draw",
        pgettext("take a card from the pile", "Draw"),
        DrawCard(view.turns),
        key="d,down",
        plain_help=N_("d: draw"),
    )
    # Catching is offered even with nobody to catch, since noticing a lapse is part of the game.
    catch = Control(
        "catch",
        pgettext("catch someone who forgot to call", "Catch"),
        CatchLapse(),
        key="c",
        plain_help=CATCH,
        disabled=stopped,
    )
    cards = [lay(card) for card in in_order(view.hand)]
    return ControlSet(
        items=cards,
        bar=[call(view), catch],
        shortcuts=[replace(draw, disabled=disabled, lit=not disabled)],
    )


def _interruption_controls(state: TableState) -> list[Control]:
    """Getting everyone back comes first, since going on without them splits the game in two."""
    scene, found = state.scene, []
    if scene.waiting is None:
        resumes = state.paused and state.seated and not scene.reconnecting
        return [replace(menus.pause(state), lit=True)] if resumes else []
    if scene.elsewhere:
        found.append(Control("join", _("Join them"), JoinThem(), key="enter,j", lit=True))
    if (way_out := scene.waiting.way_out) not in (None, WayOut.AGREED):
        label = _("New game") if way_out is WayOut.NEW_DEAL else _("Go on without them")
        plain_help = N_("o: go on without those who are missing")
        advised = not (scene.elsewhere or scene.asleep)
        found.append(
            Control("go on", label, GoOnWithout(), key="z", plain_help=plain_help, lit=advised)
        )
    return found
