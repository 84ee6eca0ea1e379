"""Builds a phone's start screen, which asks a newcomer's name or greets a known player."""

from msgspec.structs import replace

from gorilla_tui.art import card_for_face
from gorilla_tui.phones.page_requests import BackToStart, ChooseLanguage, ChoosePlayer
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import OnStartScreen, WaitingForTable
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.state.controls import Control, ControlSet, menus, phone_player, settings
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.state.hints import first_step
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text import words
from gorilla_tui.text.language import _, languages
from gorilla_tui.web.page_content import PageButton, PageContent, PageLine, PageSheet, line
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.faces import FACES

# This many of a browser's earlier players get a button. Others must type their name.
MOST_KNOWN = 4
# With more wins than this, a young child's record shows a number, not a row of stars.
MOST_STARS = 10


def welcome(registry: PhoneRegistry, phone: Phone) -> PageContent:
    """Build the screen that asks who is playing."""
    known = [
        PageButton(
            each.player.name, do=ChoosePlayer(who=each.id), picture=face_id(each.player.face)
        )
        for each in registry.known_to(phone)[:MOST_KNOWN]
    ]
    ways = [
        replace(button(control), do=ChoosePlayer(then=control.id), keys="")
        for control in phone_player.solo_controls(phone.player)
    ]
    language = settings.language(phone.chosen_language, lambda chosen: None)
    return PageContent(
        screen_kind="welcome",
        title=_("What is your name?"),
        line=_why_sent_back(phone),
        animals=[
            PageButton(words.animal_name(f), do=ChoosePlayer(face=f), picture=face_id(f))
            for f in FACES
        ],
        options=known + _claim_buttons(registry, phone),
        ways=ways,
        buttons=[_watch_button(None), button(menus.rules())],
        language=button(language),
        sheets={language.id: PageSheet(language.label, "", _languages(language))},
    )


def _languages(language: Control) -> list[PageButton]:
    """Build the buttons that choose a language before anyone has entered.

    There is no profile yet for a control to change, so each button sends `ChooseLanguage`.
    """
    rows = language.opens.choices if isinstance(language.opens, ControlSet) else ()
    tags = ("", *languages())
    return [
        replace(button(row), do=ChooseLanguage(tag)) for row, tag in zip(rows, tags, strict=True)
    ]


def greeting(
    registry: PhoneRegistry, phone: Phone, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    """Build the screen that greets a player whom the laptop remembers."""
    player, refusal = phone.player, phone.table.refusal
    status = _why_sent_back(phone)
    if render_time.before(refusal.until):
        status = line(refusal.text, MessageTone.BAD)
    if not status and isinstance(phone.state, WaitingForTable):
        status = line(_("The laptop is not at a table. This page will follow when it is."))
    someone_else = PageButton(_("Someone else"), do=BackToStart(anew=True))
    return PageContent(
        screen_kind="greeting",
        title=control_set.title,
        picture=picture_id(card_for_face(player.face)),
        name=registry.name_of(phone),
        summary=_record_line(phone),
        line=status,
        options=_claim_buttons(registry, phone),
        ways=[
            replace(button(control), pointed=control.id == first_step(player))
            for control in filter(None, (control_set.first, *control_set.choices))
        ],
        buttons=[_watch_button(phone.id), someone_else, *buttons(control_set.bar)],
        language=button(language) if (language := control_set.find("language")) else None,
    )


def _why_sent_back(phone: Phone) -> PageLine | None:
    state = phone.state
    return (
        line(state.why, MessageTone.BAD) if isinstance(state, OnStartScreen) and state.why else None
    )


def _watch_button(who: str | None) -> PageButton:
    return PageButton(
        _("Just watch"), do=ChoosePlayer(watch=True, who=who), picture=icon_id("watch")
    )


def _claim_buttons(registry: PhoneRegistry, phone: Phone) -> list[PageButton]:
    """Build a button to claim each absent player's seat. A browser's own players need no claim."""
    own = registry.known_to(phone)
    return [
        PageButton(
            _("I am {name}").format(name=name),
            do=ChoosePlayer(name),
            picture=face_id(owner.player.face),
        )
        for name, owner in registry.claimable.items()
        if owner not in own
    ]


def _record_line(phone: Phone) -> str:
    """Sum up the player's past games. A young child is shown only a star for each win."""
    if (score := phone.player.score) is None:
        return ""
    if not phone.player.is_young:
        return words.record(score)
    return "★" * score.wins if score.wins <= MOST_STARS else f"★ {score.wins}"
