"""The controls during a game or a practice round, and while a player waits for cards.

The slap is not a control. It must be quick, so each front end notes the time of the press and calls
`Player.slap` directly.
"""

from functools import partial

from msgspec.structs import replace

from engine.cards import Card
from engine.moves import Reason
from engine.view import View
from gorilla_tui.sound import Sound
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
    own = ControlSet(bar=[menus.sit(state)]) if view.seat is None else _hand(player, view)
    menu = menus.table_menu(player, laptop, table)
    bar, shortcuts = [*own.bar, *menu.bar], [*own.shortcuts, *menu.shortcuts]
    return replace(
        own, interruption_controls=_interruption_controls(state), bar=bar, shortcuts=shortcuts
    )


def practice(
    player: Player, laptop: AppState | None, practice_round: PracticeRound, view: View
) -> ControlSet:
    plain_help = N_("q: stop learning")
    back = Control("back", _("Back"), player.end_practice, key="q,escape", plain_help=plain_help)
    if practice_round.finished:

        def play_alone() -> None:
            if player.table.is_new_press_after_win(player.clock()):
                player.end_practice()
                player.play_alone()

        play = Control("play alone", _("Play alone"), play_alone, key="enter,s", lit=True)
        return ControlSet(bar=[play, back], shortcuts=[sound(laptop)])
    control_set = _hand(player, view)
    taught = None if practice_round.passed else practice_round.lesson.control
    bar = [replace(control, lit=control.id == taught) for control in control_set.bar]
    next_lesson = partial(practice_round.start, practice_round.number + 1)
    label, plain_help = pgettext("a lesson", "Skip"), N_("k: skip this lesson")
    skip = Control("skip", label, next_lesson, key="k", plain_help=plain_help)
    shortcuts = [*control_set.shortcuts, sound(laptop)]
    return replace(control_set, bar=[*bar, back, skip], shortcuts=shortcuts)


def waiting(player: Player, laptop: AppState | None) -> ControlSet:
    """List the controls of the waiting screen.

    A laptop that has not found its table yet keeps the home screen's buttons that open something,
    so that its player can still play alone or run the doctor.
    """
    state, control_set = player.table, ControlSet(shortcuts=[sound(laptop), menus.rules()])
    if table := state.scene.table:
        control_set = menus.table_menu(player, laptop, table)
    elif laptop:
        from_home = [control for control in home(laptop).choices if control.opens]
        control_set = replace(control_set, bar=from_home)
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
    control = Control("call", _("Gorilla!"), CallGorilla(), key="g", plain_help=CALL)
    return replace(control, disabled=disabled, lit=should_call(view))


def _own_call(player: Player, view: View) -> Control:
    """Build Gorilla! for the bar. A young child may still shout after the host called for them."""
    state, control = player.table, call(view)
    if not (state.me and state.me.child and view.seat in view.called):
        return control

    def shout() -> None:
        state.sounds.append(Sound.CALL)
        state.announce(Sound.CALL, f"★ {control.label} ★", player.clock())

    return replace(control, disabled="", does=shout)


def _hand(player: Player, view: View) -> ControlSet:
    state = player.table
    # Once the game is won, the cards do nothing, so that a late press brings no refusal.
    if view.winner is not None:
        return ControlSet(items=[Control(f"card {c}", card_name(c)) for c in in_order(view.hand)])
    reason = Denial.PAUSED if state.paused else Denial.NOT_NOW
    interrupted = words.refusal(reason) if interruption(state) else ""

    def card_control(card: Card) -> Control:
        disabled = interrupted or words.refusal(view.why_not(card))
        return Control(
            f"card {card}", card_name(card), PlayCard(card, view.turns), disabled=disabled
        )

    why_no_draw = Reason.MUST_PLAY if view.my_turn else Reason.NOT_YOUR_TURN
    disabled = interrupted or ("" if must_draw(view) else words.refusal(why_no_draw))
    draw = Control(
        "draw",
        pgettext("take a card from the pile", "Draw"),
        DrawCard(view.turns),
        key="d,down",
        plain_help=N_("d: draw"),
    )
    # Catch is enabled even with nobody to catch, since noticing a missed call is part of the game.
    catch = Control(
        "catch",
        pgettext("catch someone who forgot to call", "Catch"),
        CatchLapse(),
        key="c",
        plain_help=CATCH,
        disabled=interrupted,
    )
    cards = [card_control(card) for card in in_order(view.hand)]
    return ControlSet(
        items=cards,
        bar=[_own_call(player, view), catch],
        shortcuts=[replace(draw, disabled=disabled, lit=not disabled)],
    )


def _interruption_controls(state: TableState) -> list[Control]:
    """List the controls that can end a pause, or a wait for missing players.

    Getting everyone back is preferred, since going on without them forks the game.
    """
    scene, controls = state.scene, []
    if scene.waiting is None:
        may_resume = state.paused and state.seated and not scene.reconnecting
        return [replace(menus.pause(state), lit=True)] if may_resume else []
    if scene.elsewhere:
        controls.append(Control("join", _("Join them"), JoinThem(), key="enter,j", lit=True))
    if (way_out := scene.waiting.way_out) not in (None, WayOut.AGREED):
        label = _("New game") if way_out is WayOut.NEW_DEAL else _("Go on without them")
        plain_help = N_("o: go on without those who are missing")
        advised = not (scene.elsewhere or scene.asleep)
        go_on = Control("go on", label, GoOnWithout(), key="z", plain_help=plain_help, lit=advised)
        controls.append(go_on)
    return controls
