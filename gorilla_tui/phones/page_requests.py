"""The requests that a phone's page may send to its laptop.

No request names a seat to act for. The laptop works the seat out from the browser's secret.
"""

from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Figure
from net.model.fields import Count, Id, Seconds

BrowserSecret = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
ShortId = Annotated[str, Meta(max_length=64)]


class _PageRequest(Struct, frozen=True, tag=str.lower):
    """The base class of the requests. The page converts its times to the laptop's clock."""


class ChoosePlayer(_PageRequest, frozen=True):
    """Leave the start screen as some player, and go to the laptop's table.

    The player is given by a typed `name`, by the `face` of a touched animal, or by the id `who` of
    one of this browser's people.
    """

    name: str = ""
    watch: bool = False
    # If the laptop knows someone else of that name or animal, the page asks which of these is true:
    # this is a new person, or this player claims to be that person.
    anew: bool = False
    claims: bool = False
    face: Figure | None = None
    who: Id | None = None
    # The id of a control to use instead of going to the table, such as the one to play alone. The
    # player then needs no name.
    then: ShortId = ""


class BackToStart(_PageRequest, frozen=True):
    """Leave whatever the phone is doing, and show the start screen."""

    choose: bool = False  # Show Who is playing, if this browser has any people.
    anew: bool = False  # Someone new wants to play, so the start screen asks for a name.


class ChooseLanguage(_PageRequest, frozen=True):
    """Choose a language on the start screen. The next player who enters keeps that language."""

    language: ShortId  # An empty string means the browser's own language.


class UseControl(_PageRequest, frozen=True, omit_defaults=True):
    """Use one of the controls that this phone's player has now."""

    control: ShortId
    turns: Count | None = None  # For a move, the number of the turn that the page showed.
    value: ShortId | None = None  # For a setting, the value that the page showed.
    text: str = ""  # For a control that asks a question, the typed answer.


class SawGorilla(_PageRequest, frozen=True):
    """The page drew the gorilla of this race at the time `at`."""

    race: ShortId
    at: Seconds


class SlapGorilla(_PageRequest, frozen=True):
    """The player slapped at the time `at`, whether or not a gorilla was showing."""

    at: Seconds
    saw: SawGorilla | None = None  # A repeat of that request, in case the first was lost.


class ClockProbe(_PageRequest, frozen=True):
    """The page's heartbeat, which also lets the page learn the laptop's clock.

    The laptop answers in the page's event stream, so that the page measures the path that a race
    takes.
    """

    sent: Seconds  # This time is on the phone's own clock.
    round_trip: Annotated[float, Meta(ge=0, le=60)]  # The page's latest measure, in seconds.


PageRequest = (
    ChoosePlayer | BackToStart | ChooseLanguage | UseControl | SawGorilla | SlapGorilla | ClockProbe
)


class RequestSender(Struct, frozen=True):
    """Identifies the browser, by its secret, and the tab from which a request comes."""

    secret: BrowserSecret
    tab: Id


class RequestEnvelope(RequestSender, frozen=True):
    """A request together with its sender, as the page posts it."""

    request: PageRequest
    # The page numbers its requests, so that one which it sends twice is handled only once.
    number: Count | None = None
