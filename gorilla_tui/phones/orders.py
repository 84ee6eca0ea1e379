"""What the page may ask. No order names a seat: the browser's secret does."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Figure
from net.model.fields import Count, Id, Seconds

Secret = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
ShortId = Annotated[str, Meta(max_length=64)]


class _Order(Struct, frozen=True, tag=str.lower):
    """Times are on the laptop's clock, as well as the page can tell it."""


class Enter(_Order, frozen=True):
    """As the person of a typed `name`, a touched animal's `face`, or the id `who`."""

    name: str = ""
    watch: bool = False
    anew: bool = False  # not the sleeping phone of that name
    face: Figure | None = None
    who: Id | None = None
    then: ShortId = ""  # the control to use, in place of going to the table. It needs no name


class Depart(_Order, frozen=True):
    anew: bool = False  # Someone else takes this browser.


class Speak(_Order, frozen=True):
    """On the screen that asks who it is. The language goes to whoever enters next."""

    language: ShortId  # empty follows the browser


class Press(_Order, frozen=True, omit_defaults=True):
    """Use one of the controls that `state/` lists for this phone now."""

    control: ShortId
    turns: Count | None = None  # for a move: the number of the turn that the page showed
    value: ShortId | None = None  # for a switch: the value that the page showed
    text: str = ""  # for a question: the answer


class Saw(_Order, frozen=True):
    race: ShortId
    at: Seconds


class Slap(_Order, frozen=True):
    at: Seconds
    saw: Saw | None = None  # repeated here, in case the first was lost


class Probe(_Order, frozen=True):
    """Answered down the stream, so that the round trip is the one that a race takes."""

    sent: Seconds  # on the phone's clock
    round_trip: Annotated[float, Meta(ge=0, le=60)]


Order = Enter | Depart | Speak | Press | Saw | Slap | Probe


class Caller(Struct, frozen=True):
    secret: Secret
    tab: Id


class Request(Caller, frozen=True):
    order: Order
    number: Count | None = None  # counts up, so that one which is sent again is known
