"""What the page may ask. No order names a seat: the browser's secret does."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Figure
from net.model.fields import Count, Id, Seconds

BrowserSecret = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
ShortId = Annotated[str, Meta(max_length=64)]


class _PageRequest(Struct, frozen=True, tag=str.lower):
    """Times are on the laptop's clock, as well as the page can tell it."""


class EnterAs(_PageRequest, frozen=True):
    """As the person of a typed `name`, a touched animal's `face`, or the id `who`."""

    name: str = ""
    watch: bool = False
    anew: bool = False  # not the sleeping phone of that name
    face: Figure | None = None
    who: Id | None = None
    then: ShortId = ""  # the control to use, in place of going to the table. It needs no name


class BackToStart(_PageRequest, frozen=True):
    anew: bool = False  # Someone else takes this browser.


class ChooseLanguage(_PageRequest, frozen=True):
    """On the screen that asks who it is. The language goes to whoever enters next."""

    language: ShortId  # empty follows the browser


class UseControl(_PageRequest, frozen=True, omit_defaults=True):
    """Use one of the controls that `state/` lists for this phone now."""

    control: ShortId
    turns: Count | None = None  # for a move: the number of the turn that the page showed
    value: ShortId | None = None  # for a switch: the value that the page showed
    text: str = ""  # for a question: the answer


class SawGorilla(_PageRequest, frozen=True):
    race: ShortId
    at: Seconds


class SlapGorilla(_PageRequest, frozen=True):
    at: Seconds
    saw: SawGorilla | None = None  # repeated here, in case the first was lost


class ClockProbe(_PageRequest, frozen=True):
    """Answered down the stream, so that the round trip is the one that a race takes."""

    sent: Seconds  # on the phone's clock
    round_trip: Annotated[float, Meta(ge=0, le=60)]


PageRequest = (
    EnterAs | BackToStart | ChooseLanguage | UseControl | SawGorilla | SlapGorilla | ClockProbe
)


class RequestSender(Struct, frozen=True):
    secret: BrowserSecret
    tab: Id


class RequestEnvelope(RequestSender, frozen=True):
    request: PageRequest
    number: Count | None = None  # counts up, so that one which is sent again is known
