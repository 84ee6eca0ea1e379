"""During a game or the practice round, and while there are no cards to show.

The slap is no control: each front end stamps it and calls `Player.slap`, by the shortest path.
"""

from functools import partial

from msgspec.structs import replace

from engine.cards import Card
from engine.game import Need
from engine.moves import Reason
from engine.view import View
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus
from gorilla_tui.state.controls.control import Control, Place, present
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.hand import in_order, must_draw, should_call
from gorilla_tui.state.ladder import game_at
from gorilla_tui.state.lessons import Coach
from gorilla_tui.state.phones import takes_phones
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from net.api.intents import GoOnWithout, JoinThem
from net.api.scene import WayOut
from net.model.actions import CallGorilla, CatchLapse, Denial, DrawCard, PlayCard
from net.model.table import Table


def game(player: Player, laptop: AppState | None, table: Table, view: View) -> Place:
    state = player.table
    opens_menu, shortcuts = menus.table_menu(player, laptop, table)
    place = Place(bar=[menus.sit(state)]) if view.seat is None else _hand(state, view)
    shortcuts += place.shortcuts
    return replace(
        place, remedies=_remedies(state), bar=[*place.bar, opens_menu], shortcuts=shortcuts
    )


def practice(player: Player, laptop: AppState | None, coach: Coach, view: View) -> Place:
    back = Control("back", _("Back"), player.end_practice, key="q,escape")
    if coach.finished:

        def play_alone() -> None:
            if player.table.win_is_seen(player.clock()):
                player.end_practice()
                player.do(game_at(player.person.level))

        play = Control("play alone", _("Play alone"), play_alone, key="enter,s", lit=True)
        return Place(bar=[play, back], shortcuts=[sound(laptop)])
    place, taught = _hand(player.table, view), None if coach.passed else coach.lesson.control
    bar = [replace(control, lit=control.id == taught) for control in place.bar]
    skip = Control("skip", _("Skip"), partial(coach.start, coach.number + 1), key="k")
    return replace(place, bar=[*bar, back, skip], shortcuts=[*place.shortcuts, sound(laptop)])


def waiting(player: Player, laptop: AppState | None) -> Place:
    state = player.table
    add_phone = menus.add_phone(laptop) if laptop and takes_phones(state.scene) else None
    back = replace(menus.leave(state, laptop), label=_("Back"), key="escape,q")
    shortcuts = [sound(laptop), menus.rules()]
    return Place(remedies=_remedies(state), bar=present(add_phone, back), shortcuts=shortcuts)


def call(view: View) -> Control:
    reason = Reason.ALREADY_CALLED if view.seat in view.called else Reason.TOO_MANY_TO_CALL
    off, word = _why(None if view.may_call else reason), N_("g: call Gorilla!")
    return Control(
        "call", _("Gorilla!"), CallGorilla(), key="g", word=word, off=off, lit=should_call(view)
    )


def _hand(state: TableState, view: View) -> Place:
    stopped = None
    if interruption(state):
        stopped = Denial.PAUSED if state.paused else Denial.NOT_NOW

    def lay(card: Card) -> Control:
        off = _why(stopped or view.why_not(card))
        return Control(f"card {card}", words.card_name(card), PlayCard(card, view.turns), off=off)

    reason = Reason.RACE_RUNNING if view.need is Need.SLAPS else Reason.NOT_YOUR_TURN
    off = _why(
        stopped or (None if must_draw(view) else Reason.MUST_PLAY if view.my_turn else reason)
    )
    draw = Control(
        "draw",
        _("Draw"),
        DrawCard(view.turns),
        key="d,down",
        word=N_("d: draw"),
        off=off,
        lit=not off,
    )
    # Catching is always offered, since noticing a lapse is part of the game.
    word = N_("c: catch someone who forgot to call")
    catch = Control("catch", _("Catch"), CatchLapse(), key="c", word=word)
    return Place(items=[*map(lay, in_order(view.hand))], bar=[call(view), catch], shortcuts=[draw])


def _why(reason: Reason | Denial | None) -> str:
    return _(words.REFUSALS[reason]) if reason else ""


def _remedies(state: TableState) -> list[Control]:
    """Getting everyone back comes first, since going on without them splits the game in two."""
    scene, found = state.scene, []
    if scene.waiting is None:
        resumes = state.paused and state.seated and not scene.reconnecting
        return [replace(menus.pause(state), lit=True)] if resumes else []
    if scene.elsewhere:
        found.append(Control("join", _("Join them"), JoinThem(), key="enter,j", lit=True))
    if (way_out := scene.waiting.way_out) not in (None, WayOut.AGREED):
        label = _("New game") if way_out is WayOut.NEW_DEAL else _("Go on without them")
        word, advised = (
            N_("o: go on without those who are missing"),
            not (scene.elsewhere or scene.asleep),
        )
        found.append(Control("go on", label, GoOnWithout(), key="z", word=word, lit=advised))
    return found
