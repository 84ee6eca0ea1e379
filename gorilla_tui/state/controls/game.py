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
from gorilla_tui.state.controls.control import Control, Place
from gorilla_tui.state.controls.home import home
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.hand import in_order, must_draw, should_call
from gorilla_tui.state.lessons import Coach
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


def game(player: Player, laptop: AppState | None, table: Table, view: View) -> Place:
    state = player.table
    own = Place(bar=[menus.sit(state)]) if view.seat is None else _hand(state, view)
    menu = menus.table_menu(player, laptop, table)
    bar, shortcuts = [*own.bar, *menu.bar], [*own.shortcuts, *menu.shortcuts]
    return replace(own, remedies=_remedies(state), bar=bar, shortcuts=shortcuts)


def practice(player: Player, laptop: AppState | None, coach: Coach, view: View) -> Place:
    back = Control(
        "back", _("Back"), player.end_practice, key="q,escape", word=N_("q: stop learning")
    )
    if coach.finished:

        def play_alone() -> None:
            if player.table.win_is_seen(player.clock()):
                player.end_practice()
                player.do(player.game_alone())

        play = Control("play alone", _("Play alone"), play_alone, key="enter,s", lit=True)
        return Place(bar=[play, back], shortcuts=[sound(laptop)])
    place, taught = _hand(player.table, view), None if coach.passed else coach.lesson.control
    bar = [replace(control, lit=control.id == taught) for control in place.bar]
    word = N_("k: skip this lesson")
    skip = Control(
        "skip",
        pgettext("a lesson", "Skip"),
        partial(coach.start, coach.number + 1),
        key="k",
        word=word,
    )
    return replace(place, bar=[*bar, back, skip], shortcuts=[*place.shortcuts, sound(laptop)])


def waiting(player: Player, laptop: AppState | None) -> Place:
    """A laptop that has found no table yet keeps home's other ways to play, and its doctor."""
    state, place = player.table, Place(shortcuts=[sound(laptop), menus.rules()])
    if table := state.scene.table:
        place = menus.table_menu(player, laptop, table)
    elif laptop:
        place = replace(place, bar=[control for control in home(laptop).choices if control.opens])
    back = replace(menus.leave(state, laptop), label=_("Back"), key="escape,q")
    phone = [menus.add_phone(laptop)] if laptop and table and takes_phones(state.scene) else []
    return replace(place, remedies=_remedies(state), bar=[back, *place.bar, *phone])


def call(view: View) -> Control:
    reason = Reason.ALREADY_CALLED if view.seat in view.called else Reason.TOO_MANY_TO_CALL
    off = "" if view.may_call else words.refusal(reason)
    control = Control("call", _("Gorilla!"), CallGorilla(), key="g", word=CALL, off=off)
    return replace(control, lit=should_call(view))


def _hand(state: TableState, view: View) -> Place:
    if view.winner is not None:  # While the winning card shows, a late press is no mistake.
        return Place(items=[Control(f"card {c}", card_name(c)) for c in in_order(view.hand)])
    reason = Denial.PAUSED if state.paused else Denial.NOT_NOW
    stopped = words.refusal(reason) if interruption(state) else ""

    def lay(card: Card) -> Control:
        off = stopped or words.refusal(view.why_not(card))
        return Control(f"card {card}", card_name(card), PlayCard(card, view.turns), off=off)

    no_draw = Reason.MUST_PLAY if view.my_turn else Reason.NOT_YOUR_TURN
    off = stopped or ("" if must_draw(view) else words.refusal(no_draw))
    draw = Control(
        "draw",
        pgettext("take a card from the pile", "Draw"),
        DrawCard(view.turns),
        key="d,down",
        word=N_("d: draw"),
    )
    # Catching is offered even with nobody to catch, since noticing a lapse is part of the game.
    catch = Control(
        "catch",
        pgettext("catch someone who forgot to call", "Catch"),
        CatchLapse(),
        key="c",
        word=CATCH,
        off=stopped,
    )
    cards = [lay(card) for card in in_order(view.hand)]
    return Place(
        items=cards, bar=[call(view), catch], shortcuts=[replace(draw, off=off, lit=not off)]
    )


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
        word = N_("o: go on without those who are missing")
        advised = not (scene.elsewhere or scene.asleep)
        found.append(Control("go on", label, GoOnWithout(), key="z", word=word, lit=advised))
    return found
