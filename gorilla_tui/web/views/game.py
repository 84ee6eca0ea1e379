"""Builds the page content during a game, for a player or a spectator, and the gorilla of a race."""

from msgspec.structs import replace

from engine.rules import RACE_PENALTY
from engine.view import View
from gorilla_tui.state import advice, hints
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.game import call
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.effects import Flight, MessageTone, Pile
from gorilla_tui.state.hand import card_beside_the_answer, in_order
from gorilla_tui.state.lessons import BY_KEYS, BY_TOUCH, GORILLAS_SEAT, LESSONS, PracticeRound
from gorilla_tui.state.photo_finish import photo_finish
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.results import viewer_is_child
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.state.seat_summary import seat_summary
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import name_on_the_table, pile_clock, possible_twins
from gorilla_tui.text import units, words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import _
from gorilla_tui.web.page_content import (
    PageBoard,
    PageButton,
    PageContent,
    PageFlight,
    PageLesson,
    PageLine,
    PagePhotoFinish,
    PagePileClock,
    PageRace,
    PageSeat,
    PageSheet,
    PageSlapBar,
    line,
)
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.member import LinkQuality

STORY_LINES = 12  # The page lists this many of the latest events.


def content(
    player: Player, view: View, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    state, watching, practice_round = player.table, view.seat is None, player.practice_round
    pointed_at, for_child = hints.pointed_at(player, view, render_time), viewer_is_child(state)
    to_catch = (
        hints.seats_to_catch(player, view, render_time) if for_child or practice_round else []
    )

    def button_for(control: Control, turns: int | None = None) -> PageButton:
        lit = control.lit
        if for_child and not practice_round:
            # A young child's calls are made for them, so Gorilla is never highlighted. Catch is
            # highlighted whenever someone can be caught.
            lit = {"call": False, "catch": bool(to_catch)}.get(control.id, lit)
        return replace(button(control, turns), pointed=control.id == pointed_at, lit=lit)

    prompt = advice.prompt(state, view, None, render_time)
    # A young child would take a red message for a telling-off.
    if for_child and prompt.mood is MessageTone.BAD:
        prompt = prompt._replace(mood=MessageTone.ODD)
    lesson = _lesson(player, practice_round, view, render_time) if practice_round else None
    draw_control = control_set.find("draw")
    draw = button_for(draw_control, view.turns) if draw_control else PageButton("")
    seats = [_seat(state, view, control_set, seat, render_time) for seat in _seats_from_own(view)]
    if for_child or practice_round:
        seats = [
            replace(seat, mark=_mark(seat.number, view, to_catch, pointed_at)) for seat in seats
        ]
    # During a lesson, the lesson's own text replaces any prompt that is not a refusal or a warning.
    players_line = line(*prompt) if prompt.mood or not practice_round else None
    return PageContent(
        screen_kind=ScreenKind.TELEVISION if watching else ScreenKind.TABLE,
        line=_spectators_line(state, render_time) if watching else players_line,
        seats=seats,
        board=_board(state, view, control_set, draw, render_time),
        hand=[
            replace(button_for(control, view.turns), picture=picture_id(card))
            for card, control in zip(in_order(view.hand), control_set.items, strict=True)
        ],
        buttons=[*map(button_for, control_set.bar)],
        lesson=lesson,
        prize="trophy" if practice_round and practice_round.finished else "",
        say=lesson.text if lesson and player.is_young else hints.spoken_prompt(player, view),
    )


def _mark(seat: int, view: View, to_catch: list[int], pointed_at: str | None) -> str:
    """Choose the icon for a seat that has called, can be caught, or will play a gorilla."""
    if seat in view.called or seat in to_catch:
        return icon_id("call" if seat in view.called else "catch")
    return icon_id("watch") if pointed_at == "slap" and seat == GORILLAS_SEAT else ""


def _lesson(
    player: Player, practice_round: PracticeRound, view: View, render_time: RenderTime
) -> PageLesson:
    if practice_round.passed:
        icon = "star"
    elif hints.warns_of_early_slap(player, render_time):
        icon = "too-early"
    else:
        icon = "watch" if practice_round.lesson.control == "slap" else "learn"
    first_card = card_beside_the_answer(view)
    return PageLesson(
        text=practice_round.words(BY_TOUCH),
        text_for_keys=practice_round.words(BY_KEYS),
        done=practice_round.number + practice_round.passed,
        of=len(LESSONS),
        passed=practice_round.passed,
        picture=icon_id(icon),
        first_card=picture_id(first_card) if first_card else "",
    )


def _spectators_line(state: TableState, render_time: RenderTime) -> PageLine:
    if render_time.before(state.refusal.until):
        return line(state.refusal.text, MessageTone.BAD)
    if alert := advice.table_alert(state.scene):
        return line(alert, MessageTone.BAD)
    if state.wants_seat:
        return line(_("You will play in the next game."), MessageTone.GOOD)
    return line(options_summary(state.scene))


def _seats_from_own(view: View) -> list[int]:
    """List the seat numbers round the table, starting with this player's own seat."""
    seats = len(view.counts)
    return [((view.seat or 0) + step) % seats for step in range(seats)]


def _seat(
    state: TableState, view: View, control_set: ControlSet, number: int, render_time: RenderTime
) -> PageSeat:
    member, summary = state.seats[number], seat_summary(state, view, number, render_time)
    due = state.scene.bot_moves_at if summary.has_turn else None
    countdown = "" if due is None else units.seconds(render_time.seconds_until(due))
    status = _("bot") if member.bot else words.seat_status(member)
    notes = [countdown, status, _("bot") if member.has_stand_in else ""]
    if member.device.link is not LinkQuality.GOOD and member.awake and not state.scene.solo:
        notes.append(_("weak Wi-Fi"))
    badge = line("Gorilla!", MessageTone.GOOD) if summary.has_called else None
    if effect := summary.badge:
        badge = line(effect.text.strip("▌× "), effect.mood)
    catch = control_set.find("catch") if number in view.lapsed else None
    seat_button = PageButton(
        member.name,
        do=button(catch).do if catch else None,
        note=" · ".join(filter(None, notes)),
        picture=face_id(summary.face),
    )
    return PageSeat(
        number=number,
        button=seat_button,
        count=summary.cards,
        countdown=countdown,
        stars=summary.stars,
        badge=badge,
        turn=summary.has_turn,
        away=not summary.is_awake,
        mine=summary.is_own,
    )


def _board(
    state: TableState,
    view: View,
    control_set: ControlSet,
    draw: PageButton,
    render_time: RenderTime,
) -> PageBoard:
    effects, story = state.effects, state.latest(STORY_LINES)
    interruption = advice.interruption(state)
    landing, ribbon = effects.landing(render_time), effects.ribbon
    top = landing.covers if landing else view.top
    name, clock = name_on_the_table(state.scene), pile_clock(state.scene, view)
    shows_finish = view.seat is None or render_time.before(effects.race_until)
    if ribbon and not render_time.before(ribbon.until):
        ribbon = None
    interruption_buttons = buttons(control_set.interruption_controls)
    return PageBoard(
        direction=view.direction,
        game=words.labelled(name, clock.text) if clock else name,
        clock=PagePileClock(round(100 * clock.left), clock.urgent) if clock else None,
        draw=replace(draw, note=str(0 if clock and view.reshuffled else view.pile), picture="back"),
        top=PageButton(card_name(top), picture=picture_id(top)) if top else None,
        hint="" if landing else words.free_choice(view),
        ribbon=line(ribbon.text, ribbon.mood) if ribbon else None,
        interruption=PageSheet(*interruption, interruption_buttons) if interruption else None,
        finish=_photo_finish(state) if shows_finish else None,
        flights=[_flight(flight) for flight in effects.flying(render_time.now)],
        possible_twins=[*map(picture_id, possible_twins(state.scene, view))],
        story=[(number, words.own_draw(event, view.seat) or text) for number, event, text in story],
        alerts=[
            _("{name} has one card left.").format(name=member.name)
            for seat, member in enumerate(state.seats)
            if view.counts[seat] == 1 and seat != view.seat
        ],
    )


def _flight(flight: Flight) -> PageFlight:
    picture = picture_id(flight.card or "back")
    return PageFlight(picture, _spot(flight.source), _spot(flight.target), flight.start, flight.end)


def _spot(end: Pile | int) -> str:
    """Name one end of a flight, as the page's `data-spot` attributes do."""
    return {Pile.DRAW: "pile", Pile.POT: "pot"}[end] if isinstance(end, Pile) else str(end)


def _photo_finish(state: TableState) -> PagePhotoFinish | None:
    if (race := state.effects.race) is None or (setup := state.scene.setup) is None:
        return None
    finish = photo_finish(setup, race, state.effects.race_laid_by, viewer_is_child(state))
    bars = [
        PageSlapBar(
            name=slap.label,
            face=face_id(state.faces[slap.seat]),
            time=slap.time,
            length=round(100 * slap.bar),
            head_start=round(100 * slap.head_start),
            penalty=RACE_PENALTY if slap.lost else 0,
            won=slap.won,
        )
        for slap in finish.slappers
    ]
    return PagePhotoFinish(_("Photo finish"), bars, finish.reason, finish.notes)


def race_for(state: TableState, render_time: RenderTime) -> PageRace | None:
    """Describe the gorilla that is showing or is about to show, if there is one.

    A gorilla is sent before it is due, so that the phone's own Wi-Fi does not delay it.
    """
    coming, gorilla, view = state.scene.scheduled_reveal, state.gorilla, state.scene.view
    if (race := gorilla or coming) is None or view is None:
        return None
    advised = advice.race_advice(state, race, render_time)
    slap = _("Twins! Slap first!") if race.twins else _("Slap anywhere!")
    advice_line = line(*advised) if advised else PageLine(slap, "lit")
    due = coming.at if coming and not gorilla else 0.0
    call_button = button(call(view)) if gorilla and view.may_call else None
    twins, in_words = [*map(picture_id, race.twins)], advice.name_twins(race)
    return PageRace(race.race, due, race.slapper, advice_line, call_button, twins, in_words)
