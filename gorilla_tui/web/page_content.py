"""What the page is sent: everything decided and worded, so that it only has to show it.

`page/page-content.d.ts` is generated from these types. Times are on the laptop's clock.
"""

from msgspec import Struct

from gorilla_tui.phones.page_requests import PageRequest
from gorilla_tui.state.effects import Mood


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class PageLine(_Part, frozen=True):
    text: str
    mood: str = ""


def line(text: str, mood: Mood | None = None) -> PageLine:
    return PageLine(text, mood.name.lower() if mood else "")


class PageButton(_Part, frozen=True):
    label: str
    keys: str = ""  # the terminal's, as a browser names them, between spaces
    do: PageRequest | None = None
    opens: str = ""  # a sheet
    note: str = ""
    picture: str = ""
    lit: bool = False
    disabled: bool = False  # A press is still sent, so that the laptop can say why not.
    keeps_menu_open: bool = False  # its sheet stays open
    switch: str = ""  # the setting of this browser's own that it turns off and on
    pointed: bool = False  # a hand shows that it is the one to touch
    about: str = ""
    lang: str = ""  # of its label, if that names a language


class PageSheet(_Part, frozen=True):
    title: str
    text: str
    buttons: list[PageButton]
    initial_text: str | None = None  # It asks for a line of text, and its box starts with this.


class PageLesson(_Part, frozen=True):
    text: str
    done: int
    of: int
    passed: bool
    picture: str


class PageSeat(_Part, frozen=True, kw_only=True):
    number: int
    button: PageButton
    count: int | None = None
    countdown: str = ""  # until a bot moves for it
    badge: PageLine | None = None
    turn: bool = False
    mark: str = ""  # a picture of what it has done, for someone who can't read
    away: bool = False
    mine: bool = False


class PageSlapBar(_Part, frozen=True):
    """One slap of a photo finish. Its lengths are in hundredths of the longest."""

    name: str
    time: str
    whole: int
    counted: int
    lost: bool
    face: str
    won: bool


class PagePhotoFinish(_Part, frozen=True):
    title: str
    bars: list[PageSlapBar]
    notes: list[str]


class PageFlight(_Part, frozen=True):
    picture: str
    source: str  # "pile", "pot" or a seat's number
    target: str
    start: float
    end: float


class PagePileClock(_Part, frozen=True):
    """Quick's pile, as a bar."""

    left: int  # in hundredths
    urgent: bool


class PageBoard(_Part, frozen=True, kw_only=True):
    direction: int
    game: str  # the way to play, with Quick's cards to go. Empty for Classic
    clock: PagePileClock | None
    draw: PageButton
    top: PageButton | None
    hint: str
    ribbon: PageLine | None
    interruption: PageSheet | None
    finish: PagePhotoFinish | None
    flights: list[PageFlight]
    story: list[tuple[int, str]]  # the latest events, numbered
    alerts: list[str]  # for a screen reader, which can't glance at the seats


class PageRace(_Part, frozen=True):
    id: str
    due: float  # 0 once it is showing
    slapper: bool
    advice: PageLine
    call: PageButton | None


class PageScoreRow(_Part, frozen=True):
    cells: list[str]
    mood: str = ""
    face: str = ""


class PagePeriod(_Part, frozen=True):
    title: str
    rows: list[PageScoreRow]  # the first has the headings
    note: str  # in their place, if there are none


class PageContent(_Part, frozen=True, kw_only=True):
    screen_kind: str
    title: str = ""
    line: PageLine | None = None
    notice: PageLine | None = None
    picture: str = ""  # the winner's, or the player's own
    prize: str = ""  # the picture beside it
    champion: bool = False
    praise: str = ""
    winner: str = ""  # their face, where the big picture is a young child's own
    name: str = ""  # of whoever is greeted
    say: str = ""  # aloud, once
    lesson: PageLesson | None = None
    question: PageSheet | None = None
    invitation: PageButton | None = None  # to the laptop's table
    come_back: PageButton | None = None  # Any touch presses it.
    language: PageButton | None = None  # on the first screen
    names: list[str] = []  # of people, which a browser that translates the page must leave alone
    may_race_soon: bool = False  # The page then probes the clock more often.
    animals: list[PageButton] = []
    ways: list[PageButton] = []  # to play
    address: str = ""  # the page's, for latecomers
    invites: bool = False  # the code is on show, since this screen only watches
    summary: str = ""  # the options that are on
    seats: list[PageSeat] = []
    board: PageBoard | None = None
    hand: list[PageButton] = []
    scores: list[PageScoreRow] = []
    standings: list[PagePeriod] = []
    options: list[PageButton] = []
    buttons: list[PageButton] = []
    keys: list[PageButton] = []  # what each key does
    sheets: dict[str, PageSheet] = {}


class PageRule(_Part, frozen=True):
    title: str
    card: str
    beside: list[tuple[str, str]]
    text: str


class PageHello(_Part, frozen=True):
    """Once a stream: what the page says by itself."""

    language: str
    words: dict[str, str]
    rules: list[PageRule]
    sounds: list[str]
    name_columns: int
