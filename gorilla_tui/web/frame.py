"""What the page is sent: everything decided and worded, so that it only has to show it.

`page/frame.d.ts` is generated from these types. Times are on the laptop's clock.
"""

from msgspec import Struct

from gorilla_tui.phones.orders import Order
from gorilla_tui.state.effects import Mood


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class Line(_Part, frozen=True):
    text: str
    mood: str = ""


def line(text: str, mood: Mood | None = None) -> Line:
    return Line(text, mood.name.lower() if mood else "")


class Button(_Part, frozen=True):
    label: str
    keys: str = ""  # the terminal's, as a browser names them, between spaces
    do: Order | None = None
    opens: str = ""  # a sheet
    note: str = ""
    picture: str = ""
    lit: bool = False
    off: bool = False  # A press is still sent, so that the laptop can say why not.
    stays: bool = False  # its sheet stays open
    switch: str = ""  # the setting of this browser's own that it turns off and on
    pointed: bool = False  # a hand shows that it is the one to touch
    about: str = ""
    lang: str = ""  # of its label, if that names a language


class Sheet(_Part, frozen=True):
    title: str
    text: str
    buttons: list[Button]
    offered: str | None = None  # It asks for a line of text, and its box starts with this.


class Lesson(_Part, frozen=True):
    text: str
    done: int
    of: int
    passed: bool
    picture: str


class Seat(_Part, frozen=True, kw_only=True):
    number: int
    button: Button
    count: int | None = None
    countdown: str = ""  # until a bot moves for it
    badge: Line | None = None
    turn: bool = False
    mark: str = ""  # a picture of what it has done, for someone who can't read
    away: bool = False
    mine: bool = False


class Bar(_Part, frozen=True):
    """One slap of a photo finish. Its lengths are in hundredths of the longest."""

    name: str
    time: str
    whole: int
    counted: int
    lost: bool
    face: str
    won: bool


class Finish(_Part, frozen=True):
    title: str
    bars: list[Bar]
    notes: list[str]


class Flight(_Part, frozen=True):
    picture: str
    source: str  # "pile", "pot" or a seat's number
    target: str
    start: float
    end: float


class Clock(_Part, frozen=True):
    """Quick's pile, as a bar."""

    left: int  # in hundredths
    urgent: bool


class Board(_Part, frozen=True, kw_only=True):
    direction: int
    game: str  # the way to play, with Quick's cards to go. Empty for Classic
    clock: Clock | None
    draw: Button
    top: Button | None
    hint: str
    ribbon: Line | None
    interruption: Sheet | None
    finish: Finish | None
    flights: list[Flight]
    story: list[tuple[int, str]]  # the latest events, numbered
    alerts: list[str]  # for a screen reader, which can't glance at the seats


class Race(_Part, frozen=True):
    id: str
    due: float  # 0 once it is showing
    slapper: bool
    advice: Line
    call: Button | None


class Row(_Part, frozen=True):
    cells: list[str]
    mood: str = ""
    face: str = ""


class Period(_Part, frozen=True):
    title: str
    rows: list[Row]  # the first has the headings
    note: str  # in their place, if there are none


class Frame(_Part, frozen=True, kw_only=True):
    stage: str
    title: str = ""
    line: Line | None = None
    notice: Line | None = None
    picture: str = ""  # the winner's, or the player's own
    prize: str = ""  # the picture beside it
    champion: bool = False
    praise: str = ""
    winner: str = ""  # their face, where the big picture is a young child's own
    name: str = ""  # of whoever is greeted
    say: str = ""  # aloud, once
    lesson: Lesson | None = None
    question: Sheet | None = None
    invitation: Button | None = None  # to the laptop's table
    come_back: Button | None = None  # Any touch presses it.
    language: Button | None = None  # on the first screen
    names: list[str] = []  # of people, which a browser that translates the page must leave alone
    may_race_soon: bool = False  # The page then probes the clock more often.
    animals: list[Button] = []
    ways: list[Button] = []  # to play
    address: str = ""  # the page's, for latecomers
    invites: bool = False  # the code is on show, since this screen only watches
    summary: str = ""  # the options that are on
    seats: list[Seat] = []
    board: Board | None = None
    hand: list[Button] = []
    scores: list[Row] = []
    standings: list[Period] = []
    options: list[Button] = []
    buttons: list[Button] = []
    keys: list[Button] = []  # what each key does
    sheets: dict[str, Sheet] = {}


class RulePage(_Part, frozen=True):
    title: str
    card: str
    beside: list[tuple[str, str]]
    text: str


class Hello(_Part, frozen=True):
    """Once a stream: what the page says by itself."""

    language: str
    words: dict[str, str]
    rules: list[RulePage]
    sounds: list[str]
    name_columns: int
