"""The types that the laptop sends to the page, with everything already decided and translated.

`page/page-content.d.ts` is generated from these types. Times are in seconds, on the laptop's clock.
A picture is given as the id of an SVG symbol from `pictures.py`.
"""

from msgspec import Struct

from gorilla_tui.phones.page_requests import PageRequest
from gorilla_tui.state.effects import MessageTone


class _PageStruct(Struct, frozen=True, omit_defaults=True):
    """The base of the types sent to the page. A field at its default is left out of the JSON."""


class PageLine(_PageStruct, frozen=True):
    """One line of text on the page."""

    text: str
    mood: str = ""  # The CSS class that colours the line, such as "good" or "bad".


def line(text: str, mood: MessageTone | None = None) -> PageLine:
    return PageLine(text, mood.name.lower() if mood else "")


class PageLayer(_PageStruct, frozen=True):
    """One picture within a `PageDrawing`."""

    picture: str
    box: tuple[float, float, float, float]  # Its left, top, width and height.
    style: str = ""  # The CSS classes that animate or fade the picture.


class PageDrawing(_PageStruct, frozen=True):
    """A picture that is put together for one player, such as their bus with its passengers."""

    width: int
    height: int
    layers: list[PageLayer]  # The layer at the back comes first.


class PageButton(_PageStruct, frozen=True):
    """A button on the page: how it looks, and what pressing it does."""

    label: str
    keys: str = ""  # The keys that press the button, as a browser names them, separated by spaces.
    do: PageRequest | None = None  # The page sends this request when the button is pressed.
    opens: str = ""  # The name of the sheet that the button opens.
    note: str = ""  # Small text beside the label, such as the value of a setting.
    picture: str = ""
    lit: bool = False  # The button is highlighted, as the one to press now.
    # A disabled button still sends its request, so that the laptop can say why it is refused.
    disabled: bool = False
    keeps_menu_open: bool = False  # The sheet that holds the button stays open after a press.
    switch: str = ""  # The name of a setting, stored in the browser, that the button toggles.
    pointed: bool = False  # A picture of a hand points at the button, for a player who can't read.
    about: str = ""  # A line that explains what the value in `note` means.
    lang: str = ""  # If the label is a language's own name, this is that language's tag.
    drawing: PageDrawing | None = None  # If there is one, it is shown in place of `picture`.


class PageJourney(_PageStruct, frozen=True):
    """The player's bus, above the road with its eight stops."""

    scenery: PageDrawing  # The bus, and after a win, the rival who boards it or the party.
    road: list[PageDrawing]
    button: PageButton | None = None  # A touch on the bus or the road presses this button.
    caption: str = ""


class PageSheet(_PageStruct, frozen=True):
    """A panel with a title, text and buttons. Most sheets are menus, shown in a dialog."""

    title: str
    text: str
    buttons: list[PageButton]
    # Unless this is None, the sheet has a text box, which starts with this text.
    initial_text: str | None = None
    picture: str = ""  # This shows what a question is about, to a player who can't read its title.


class PageLesson(_PageStruct, frozen=True):
    """The current lesson of the practice round, and how far the learner has come."""

    text: str
    text_for_keys: str  # This replaces `text` for a player who uses a keyboard or a mouse.
    done: int  # The number of lessons that are behind the learner.
    of: int  # The number of lessons in the whole round.
    passed: bool
    picture: str
    first_card: str  # The picture of the card on which a keyboard's cursor starts, or "".


class PageSeat(_PageStruct, frozen=True, kw_only=True):
    """One seat as the page shows it, in the lobby or during a game."""

    number: int
    button: PageButton
    count: int | None = None  # The number of cards that the seat holds.
    countdown: str = ""  # The time that is left until a bot moves for this seat.
    stars: str = ""  # In a match, a star for each win and a circle for each win still needed.
    badge: PageLine | None = None  # A short message about the seat, such as "Gorilla!" or "+2".
    turn: bool = False
    # For a player who can't read, this picture shows that the seat has called, has forgotten to
    # call, or is about to play a gorilla.
    mark: str = ""
    away: bool = False
    mine: bool = False


class PageSlapBar(_PageStruct, frozen=True, kw_only=True):
    """One player's lane in a photo finish. Its lengths are percentages of the track."""

    name: str
    face: str
    time: str
    length: int  # The quickest player's bar reaches the line.
    head_start: int  # The part of that length which the player's head start gave.
    penalty: int  # How many cards the player draws. Only the loser draws any.
    won: bool


class PagePhotoFinish(_PageStruct, frozen=True):
    """The chart that the page shows after a race."""

    title: str
    bars: list[PageSlapBar]
    reason: str  # Why the race ended as it did, if the bars do not show that.
    notes: list[str]


class PageFlight(_PageStruct, frozen=True):
    """The animation of one card that crosses the table on the page."""

    picture: str
    source: str  # The source and the target are each "pile", "pot" or the number of a seat.
    target: str
    start: float
    end: float


class PagePileClock(_PageStruct, frozen=True):
    """The bar that shows how much of the draw pile is left in a Quick game."""

    left: int  # The percentage of the pile that remains.
    urgent: bool


class PageBoard(_PageStruct, frozen=True, kw_only=True):
    """The middle of the table during a game: the two piles, and all that is shown around them."""

    direction: int
    # The name of the rules, with the cards left in a Quick game. It is empty for Classic.
    game: str
    clock: PagePileClock | None
    draw: PageButton  # The draw pile, which the player presses to draw a card.
    top: PageButton | None  # The card on top of the pot.
    hint: str  # This text says what may be played, when the top card does not show that.
    ribbon: PageLine | None  # A short-lived message about the latest move.
    interruption: PageSheet | None
    finish: PagePhotoFinish | None
    flights: list[PageFlight]
    # If the next card could make twins, the pictures of the top card and of each possible twin.
    possible_twins: list[str]
    story: list[tuple[int, str]]  # The latest events, each as its index in the game and a sentence.
    alerts: list[str]  # These lines tell the user of a screen reader who has one card left.


class PageRace(_PageStruct, frozen=True):
    """A gorilla that the page must show, now or at a set time, for the players to slap."""

    id: str
    due: float  # The time at which to show the gorilla, or 0 to show it at once.
    slapper: bool  # True if this phone's player takes part in the race.
    advice: PageLine
    call: PageButton | None  # The button for calling Gorilla, if the player may call now.
    twins: list[str]  # In a race for twins, the pictures of the covered card and of the top card.
    twins_in_words: str


class PageScoreRow(_PageStruct, frozen=True):
    """One row of the scoreboard or of the standings."""

    cells: list[str]
    mood: str = ""
    face: str = ""


class PageAward(_PageStruct, frozen=True):
    """One of the awards on the result screen."""

    title: str
    name: str
    face: str
    detail: str


class PagePodiumStep(_PageStruct, frozen=True):
    """One player on the podium of the standings."""

    place: int
    name: str
    face: str


class PagePeriod(_PageStruct, frozen=True):
    """The page's table of standings for one span of time, such as today or this week."""

    title: str
    rows: list[PageScoreRow]  # The first row holds the headings.
    note: str  # If no game was played in the period, this text is shown and the rows are not.
    podium: list[PagePodiumStep]  # The steps are listed from left to right.


class PageContent(_PageStruct, frozen=True, kw_only=True):
    """Everything that the page shows at one time, apart from the gorilla of a race.

    Each kind of screen uses only some of the fields.
    """

    screen_kind: str  # A key of `SCREENS` in `page/main.js`.
    title: str = ""
    line: PageLine | None = None
    notice: PageLine | None = None
    # These buttons answer the notice. They are drawn beside it, and never among the other buttons.
    answers: list[PageButton] = []
    picture: str = ""  # The big picture, which shows the winner's animal or the player's own.
    prize: str = ""  # The picture of a trophy or a heart, after a game or the practice round.
    champion: bool = False
    praise: str = ""  # Kind words for a young child who lost.
    winner: str = ""  # The winner's face, when the big picture shows a young child who lost.
    say: str = ""  # The page says this text aloud, once.
    journey: PageJourney | None = None
    lesson: PageLesson | None = None
    question: PageSheet | None = None  # This sheet asks whether the player is a young child.
    invitation: PageButton | None = None  # This button joins the laptop's table.
    # While a stand-in plays for this player, any touch or key presses this button.
    come_back: PageButton | None = None
    language: PageButton | None = None  # The start screen's button for choosing a language.
    # A browser that translates the page must leave these people's names alone.
    names: list[str] = []
    # While this is true, the page probes the laptop's clock more often.
    may_race_soon: bool = False
    people: list[PageButton] = []  # The big pictures of Who is playing.
    animals: list[PageButton] = []  # A newcomer may touch one of these, and type no name.
    ways: list[PageButton] = []  # The start screen's big buttons, such as Learn and Play alone.
    address: str = ""  # The page's own URL, which the QR code gives to other phones.
    invites: bool = False  # True if the QR code is shown, as it is on a spectator's screen.
    # A line about the table's options and newcomers, or on the start screen, the player's record.
    summary: str = ""
    seats: list[PageSeat] = []
    board: PageBoard | None = None
    hand: list[PageButton] = []
    scores: list[PageScoreRow] = []
    awards: list[PageAward] = []
    replay: list[str] = []  # A sentence for each event of the game that has just ended.
    who_starts: str = ""  # The lobby's line about the seat that will open the game.
    standings: list[PagePeriod] = []
    options: list[PageButton] = []  # The buttons in the body of the screen.
    buttons: list[PageButton] = []  # The buttons at the foot of the screen.
    keys: list[PageButton] = []  # These buttons are not drawn, but a keyboard can press them.
    sheets: dict[str, PageSheet] = {}  # The key is the name that a button `opens`.


class PageRule(_PageStruct, frozen=True):
    """One illustrated section of the rules, as the page shows it."""

    title: str
    card: str
    # The small cards beside the main card, each as a picture and a mark.
    beside: list[tuple[str, str]]
    text: str
    text_for_keys: str  # This replaces `text` for a player who uses a keyboard or a mouse.


class PageHello(_PageStruct, frozen=True):
    """The fixed texts and lists that the page needs, in the player's language.

    The laptop sends them at the start of each stream, and again when the language changes.
    """

    language: str
    words: dict[str, str]
    rules: list[PageRule]
    sounds: list[str]
    version: str  # A page whose own code has another version reloads itself.
    name_columns: int  # A typed name may be this many terminal columns wide.
