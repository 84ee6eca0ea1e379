"""Builds a phone's start screen, which asks a newcomer's name or greets a known player."""

from msgspec.structs import replace

from gorilla_tui.art import card_for_face
from gorilla_tui.phones.page_requests import BackToStart, ChooseLanguage, ChoosePlayer
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import OnStartScreen, WaitingForTable, worded
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.state.controls import Control, ControlSet, menus, phone_player, settings
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.state.hints import first_step
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text import words
from gorilla_tui.text.language import _, languages, pgettext
from gorilla_tui.web.page_content import PageButton, PageContent, PageLine, PageSheet, line
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views import journey
from gorilla_tui.web.views.buttons import button, buttons, sheets
from net.model.faces import FACES
from net.model.names import clean

# With more wins than this, a young child's record shows a number, not a row of stars.
MOST_STARS = 10
# Who is playing shows a refusal for this many seconds longer than a game does. Its reasons are
# long, and a phone's keyboard may still be covering them.
TIME_TO_READ = 4.0


def who_is_playing(registry: PhoneRegistry, phone: Phone, render_time: RenderTime) -> PageContent:
    """Build the screen with a big picture for each of this browser's people."""
    control_set = registry.entering.who_is_playing(phone)
    *people, someone_new = control_set.choices
    pictures = [
        journey.with_bus(
            replace(button(each), picture=picture_id(card_for_face(each.faces[0]))),
            phone.player.people.get(each.id.removeprefix("become ")),
        )
        for each in people
    ]
    # Among several people, or after Change player, a hand could point at the wrong child.
    if len(pictures) == 1 and not phone.asked_to_choose:
        pictures = [replace(pictures[0], pointed=True)]
    return PageContent(
        screen_kind="people",
        title=control_set.title,
        line=_status(phone, render_time, TIME_TO_READ),
        people=[*pictures, button(someone_new)],
        options=_claim_buttons(registry, phone),
        buttons=[_watch_button(None), *buttons(control_set.bar)],
        keys=buttons(control_set.bar),
        sheets={id: _with_no_lit(sheet) for id, sheet in sheets(control_set).items()},
    )


def _with_no_lit(sheet: PageSheet) -> PageSheet:
    """Highlight the answer No, since a child who can't read touches whatever is highlighted."""
    answers = [replace(each, lit=True) if each.keys == "n" else each for each in sheet.buttons]
    return replace(sheet, buttons=answers)


def offer(registry: PhoneRegistry, phone: Phone, request: ChoosePlayer) -> PageContent:
    """Build the screen that asks whether a newcomer is someone whom the laptop knows.

    It repeats only the animal that was touched or the name that was typed, since this browser may
    be a stranger's.
    """
    name, face = clean(request.name), request.face
    label = _("I am {name}").format(name=name or (words.animal_name(face) if face else ""))
    picture = picture_id(card_for_face(face)) if face else icon_id("star")
    ways = [PageButton(label, do=replace(request, claims=True), picture=picture, lit=True)]
    if face not in registry.entering.taken_animals(phone):
        anew = replace(request, anew=True)
        ways.append(PageButton(_("Someone new"), do=anew, picture=icon_id("new")))
    return PageContent(
        screen_kind="offer",
        title=_("Have you played here before?"),
        say=_("Have you played here before?"),
        ways=ways,
        buttons=[_back_button(BackToStart(anew=True))],
    )


def welcome(registry: PhoneRegistry, phone: Phone) -> PageContent:
    """Build the screen on which someone new touches an animal, or types a name."""
    taken, has_people = (
        registry.entering.taken_animals(phone),
        registry.entering.named_people(phone),
    )
    # The hand points at a free animal if that leads to a table, and otherwise at Learn.
    free_animals = (face for face in FACES if face not in taken)
    pointed = next(free_animals, "learn") if registry.table.is_open else "learn"
    ways = [
        replace(button(each), do=ChoosePlayer(then=each.id), keys="", pointed=each.id == pointed)
        for each in phone_player.solo_controls(phone.player)
    ]
    language = settings.language(phone.chosen_language, lambda chosen: None)
    return PageContent(
        screen_kind="welcome",
        title=_("What is your name?"),
        line=_why_sent_back(phone),
        animals=[
            PageButton(
                words.animal_name(face),
                do=ChoosePlayer(face=face),
                picture=face_id(face),
                pointed=face == pointed,
                note=pgettext("an animal that a player has chosen", "taken")
                if face in taken
                else "",
            )
            for face in FACES
        ],
        options=_claim_buttons(registry, phone),
        ways=ways,
        buttons=[
            _back_button(BackToStart(choose=True)) if has_people else _watch_button(None),
            button(menus.rules()),
        ],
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
    player, status, say = phone.player, _status(phone, render_time), ""
    if (
        player.person.claims
        and player.may_claim
        and not (status and _is_refused(phone, render_time))
    ):
        say = _("Ask someone to say yes on the laptop. You can play meanwhile.")
        status = line(say, MessageTone.ODD)
    if not status and isinstance(phone.state, WaitingForTable):
        status = line(_("The laptop is not at a table. This page will follow when it is."))
    change = PageButton(_("Change player"), do=BackToStart(choose=True), picture=icon_id("people"))
    return PageContent(
        screen_kind="greeting",
        title=control_set.title,
        picture=picture_id(card_for_face(player.face)),
        journey=journey.on_greeting(player),
        summary=_record_line(phone),
        line=status,
        say=say,
        options=_claim_buttons(registry, phone),
        ways=[
            replace(button(control), pointed=control.id == first_step(player))
            for control in filter(None, (control_set.first, *control_set.choices))
        ],
        buttons=[_watch_button(phone.id), change, *buttons(control_set.bar)],
        language=button(language) if (language := control_set.find("language")) else None,
    )


def _is_refused(phone: Phone, render_time: RenderTime) -> bool:
    """Whether a refusal is on show that is newer than the player's claim."""
    return isinstance(phone.state, WaitingForTable) or render_time.before(phone.table.refusal.until)


def _status(phone: Phone, render_time: RenderTime, longer: float = 0.0) -> PageLine | None:
    if render_time.before((refusal := phone.table.refusal).until + longer):
        return line(refusal.text, MessageTone.BAD)
    return _why_sent_back(phone)


def _back_button(request: BackToStart) -> PageButton:
    return PageButton(_("Back"), do=request, picture=icon_id("back"))


def _why_sent_back(phone: Phone) -> PageLine | None:
    match phone.state:
        case OnStartScreen(why=why) if why:
            return line(worded(why), MessageTone.BAD)
        case WaitingForTable(refused=why) if why:
            return line(f"{worded(why)} {will_follow()}", MessageTone.BAD)
    return None


def will_follow() -> str:
    return _("This page will join by itself as soon as it can.")


def _watch_button(who: str | None) -> PageButton:
    return PageButton(
        _("Just watch"), do=ChoosePlayer(watch=True, who=who), picture=icon_id("watch")
    )


def _claim_buttons(registry: PhoneRegistry, phone: Phone) -> list[PageButton]:
    """Build a button to claim each absent player's seat. A browser's own players need no claim."""
    return [
        PageButton(
            _("I am {name}").format(name=name),
            do=ChoosePlayer(who=owner.id, claims=True),
            picture=face_id(owner.player.face),
        )
        for name, owner in registry.entering.absent_players(phone).items()
        if owner.player.person.id not in phone.player.person.claims
    ]


def _record_line(phone: Phone) -> str:
    """Sum up the player's past games. A young child is shown only a star for each win."""
    if (score := phone.player.score) is None:
        return ""
    if not phone.player.is_young:
        return words.record(score)
    return "★" * score.wins if score.wins <= MOST_STARS else f"★ {score.wins}"
