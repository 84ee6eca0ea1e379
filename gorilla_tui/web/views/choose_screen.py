"""Chooses which screen a phone shows, and adds the content that several screens have in common."""

from msgspec.structs import replace

from gorilla_tui.art import card_for_face
from gorilla_tui.phones.page_requests import BackToStart
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import AtTheTable, OnStartScreen, WaitingForTable, worded
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.sound import Sound
from gorilla_tui.state.advice import notice, on_the_way
from gorilla_tui.state.controls import ControlSet, InfoScreen, controls_for
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.state.player import AgeQuestion, Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.text import rules
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.web.page_content import (
    PageButton,
    PageContent,
    PageHello,
    PageRule,
    PageSheet,
    line,
)
from gorilla_tui.web.page_files import page_files
from gorilla_tui.web.pictures import icon_id, picture_id
from gorilla_tui.web.views import between_games, game, journey, start_screen
from gorilla_tui.web.views.buttons import answer_buttons, button, buttons, sheets
from gorilla_tui.web.views.invitation import lessons_first, with_invitation
from net.model.names import MAX_COLUMNS


def hello(language: str) -> PageHello:
    """Gather the fixed texts that the page needs. The caller must have switched to `language`."""
    words = {
        "play": pgettext("join the game", "Play"),
        "catch": pgettext("catch someone who forgot to call", "Catch"),
        "done": pgettext("a button under a text box", "Done"),
        "slap": pgettext("hit the gorilla", "Slap"),
        "back": _("Back"),
        "wait": _("One moment…"),
        InfoScreen.RULES: _("Rules"),
        InfoScreen.RECAP: _("What happened"),
        InfoScreen.REPLAY: pgettext("see the last game again", "Replay"),
        InfoScreen.STANDINGS: _("Standings"),
        InfoScreen.ADD_PHONE: _("Add a phone"),
        "on": pgettext("a switch", "on"),
        "off": pgettext("a switch", "off"),
        "hand": _("Your cards"),
        "scan": _("Scan to join"),
        "wins": pgettext("column heading", "Wins"),
        "lost": _("Looking for the laptop… Is the game on there, and this phone on its Wi-Fi?"),
        "press_a": _("If the game has restarted, someone must press A on the laptop."),
        "replaced": _("The game is open in another tab, or on another phone."),
        "return": _("Play here"),
    }
    pages = [
        PageRule(
            _(page.title),
            picture_id(page.card),
            [(picture_id(card), mark) for card, mark in page.beside],
            _(page.by_touch or page.text),
            _(page.text),
        )
        for page in rules.PAGES
    ]
    return PageHello(language, words, pages, [*Sound], page_files().version, MAX_COLUMNS)


def content_for(registry: PhoneRegistry, phone: Phone, render_time: RenderTime) -> PageContent:
    """Build everything that a phone's page shows now, apart from the gorilla of a race."""
    content, table_state = _screen_content(registry, phone, render_time), phone.table
    if table := table_state.scene.table:
        members = (*table_state.seats, *table.seats, *table.spectators, *table.departed)
        names = {member.name for member in members} | {score.name for score in table.scores}
    else:
        names = {*registry.entering.absent_players(phone)}
        names |= {person.name for person in registry.entering.named_people(phone)}
    everyone = sorted((names | {phone.name}) - {""})
    return replace(content, names=everyone, may_race_soon=bool(table and table.may_race_soon))


def _screen_content(registry: PhoneRegistry, phone: Phone, render_time: RenderTime) -> PageContent:
    player, table_state, phone_state = phone.player, phone.table, phone.state
    back = PageButton(_("Back"), "Escape q", BackToStart(), picture=icon_id("back"))
    if registry.shows_who_is_playing(phone):
        return start_screen.who_is_playing(registry, phone, render_time)
    if isinstance(phone_state, OnStartScreen) and phone_state.offer:
        return start_screen.offer(registry, phone, phone_state.offer)
    if isinstance(phone_state, OnStartScreen) and (phone_state.anew or not player.name):
        return start_screen.welcome(registry, phone)
    if isinstance(phone_state, WaitingForTable) and (
        phone_state.watch or registry.is_joining(phone)
    ):
        if phone_state.refused:
            return _message(worded(phone_state.refused), start_screen.will_follow(), back)
        text = _("The laptop is not at a table. This page will follow when it is.")
        return _message(_("One moment…"), "" if registry.table.is_open else text, back)
    control_set = controls_for(screen_kind := phone.screen_kind(render_time), player)
    if offer := lessons_first(control_set):
        return offer
    content = _for_screen_kind(registry, phone, screen_kind, control_set, render_time)
    current_notice = notice(table_state, render_time.now)
    if current_notice and render_time.before(current_notice.until):
        answers = answer_buttons(control_set.answers(current_notice.reply))
        notice_line = line(current_notice.text, MessageTone.ODD)
        content = replace(content, notice=notice_line, answers=answers)
    content = with_invitation(content, player, control_set, render_time)
    may_come_back = table_state.stepped_away and not table_state.scene.reconnecting
    if may_come_back and (come_back := control_set.find("come back")):
        content = replace(content, come_back=button(come_back))
    if control_set.find("standings"):
        shown = between_games.standings(registry.standings_for(phone), player.is_young)
        content = replace(content, standings=shown)
    return replace(
        _with_age_question(content, screen_kind, player, control_set),
        address=registry.url,
        invites=isinstance(phone_state, AtTheTable) and phone_state.watch,
        keys=buttons(control for control in control_set.controls if control.key),
        sheets=journey.with_road_sheet(sheets(control_set), player),
    )


def _for_screen_kind(
    registry: PhoneRegistry,
    phone: Phone,
    screen_kind: ScreenKind,
    control_set: ControlSet,
    render_time: RenderTime,
) -> PageContent:
    table_state = phone.table
    table, view = table_state.scene.table, table_state.scene.view
    match screen_kind:
        case ScreenKind.HOME:
            return start_screen.greeting(registry, phone, control_set, render_time)
        # Someone who plays alone sees a lobby only after they have stopped a game.
        case ScreenKind.LOBBY if table and (table.game_ends or not table_state.scene.solo):
            return between_games.lobby(table_state, table, control_set, render_time)
        case ScreenKind.RESULT if table and view:
            content = between_games.result(table_state, table, view, control_set, render_time)
            return journey.on_result(content, phone.player, control_set)
        case ScreenKind.TABLE | ScreenKind.TELEVISION if view:
            return game.content(phone.player, view, control_set, render_time)
    controls = [*control_set.interruption_controls, *control_set.bar]
    # There is no game to leave yet, so the control that leaves is labelled Back, and drawn as Back.
    choices = (
        replace(each, picture=icon_id("back")) if each.picture == icon_id("leave") else each
        for each in buttons(controls)
    )
    return _message(*on_the_way(table_state), *choices)


def _with_age_question(
    content: PageContent, screen_kind: ScreenKind, player: Player, control_set: ControlSet
) -> PageContent:
    """Add the question "Are you a young child?", if the player has yet to answer it.

    It is asked on the start screen, of a seated player between games, and of someone who chose an
    animal and must wait for the next game. It may fill the whole screen, but never on the result
    screen, where it would hide who won.
    """
    is_between_games = content.screen_kind in (ScreenKind.LOBBY, ScreenKind.RESULT)
    may_ask = screen_kind is ScreenKind.HOME or (is_between_games and player.table.seated)
    is_waiting = screen_kind is ScreenKind.TELEVISION and player.table.wants_seat
    may_ask |= is_waiting and player.age_question is AgeQuestion.FIRST
    if not (player.age_question and may_ask):
        return content
    answers = buttons(reply for reply in control_set.replies if reply.id in ("young", "older"))
    question = PageSheet(_("Are you a young child?"), "", answers)
    if player.age_question is AgeQuestion.BESIDE or screen_kind is ScreenKind.RESULT:
        return replace(content, question=question)
    picture = picture_id(card_for_face(player.face))
    return PageContent(
        screen_kind="question", question=question, picture=picture, say=question.title
    )


def _message(title: str, text: str, *choices: PageButton) -> PageContent:
    return PageContent(screen_kind="message", title=title, line=line(text), buttons=[*choices])
