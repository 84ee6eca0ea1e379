"""The practice round: a few set positions, played through the real rules.

The coach stands where the laptop does in a real game: it takes intents and tells scenes.
"""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from engine.bots import BOT_SETTINGS, Level
from engine.cards import Card
from engine.events import Called, Caught, Drew, Event, Played, Raced, Won
from engine.game import Game, Need
from engine.moves import Call, Catch, Draw, IllegalMove, Move, Play, Race, Reason
from engine.race import local_race_result
from engine.rules import SLAP_DEADLINE, apply
from engine.view import seen_by, view_of
from gorilla_tui.text.language import N_, _
from net.api.intents import Intent, Painted, SetProfile, SlapKey
from net.api.scene import Denied, Gorilla, Happened, Notification, Scene
from net.model.actions import CallGorilla, CatchLapse, DrawCard, PlayCard
from net.model.faces import with_distinct_faces
from net.model.member import Member
from net.model.table import Phase, Setup, Table
from net.race.slap_key import SlapKeyState
from net.race.timing import FASTEST

ADMIRE = 3.5  # seconds to see what a move did
SUSPENSE = 4.0  # before a bot lays its gorilla
GORILLAS_SEAT = 2  # that bot's
QUICK_SLAP, SLOW_SLAP = 1.4, 2.6  # the bots' reaction times


class Lesson(NamedTuple):
    task: str
    praise: str
    top: str
    hand: str
    goal: type[Event] = Played
    control: str = "card"  # what to use: a control's id, "card" for one that fits, or "slap"


LESSONS = (
    Lesson(
        N_("Play a card of the same colour."),
        N_("Red on red. Well done!"),
        "red lion",
        "red tiger,blue zebra,yellow parrot,green hippo",
    ),
    Lesson(
        N_("No green card? The same animal fits too."),
        N_("Zebra on zebra!"),
        "green zebra",
        "red giraffe,blue zebra,yellow parrot,yellow lion",
    ),
    Lesson(
        N_("Nothing fits: draw a card!"),
        N_("If the card you draw fits, it is played at once."),
        "green crocodile",
        "red giraffe,blue lion,yellow parrot",
        Drew,
        "draw",
    ),
    Lesson(
        N_("Play the monkey, and watch the next player."),
        N_("The next player misses their turn."),
        "blue hippo",
        "red giraffe,blue monkey,yellow parrot,green tiger",
    ),
    Lesson(
        N_("Play the elephant, and watch the arrows."),
        N_("Now play goes the other way."),
        "yellow tiger",
        "red giraffe,blue lion,yellow elephant,green hippo",
    ),
    Lesson(
        N_("Play the panther, and watch their cards."),
        N_("Everyone else draws one card."),
        "green giraffe",
        "red zebra,blue lion,yellow parrot,green panther",
    ),
    Lesson(
        N_("The joker goes on any animal. Play it!"),
        N_("The next player may play any animal or any gorilla."),
        "green parrot",
        "red zebra,blue lion,yellow hippo,joker",
    ),
    Lesson(
        N_("Play the gorilla on its colour. The others must slap it!"),
        N_("The slowest draws three cards."),
        "blue tiger",
        "red zebra,blue gorilla,yellow hippo,green lion",
        Raced,
    ),
    Lesson(
        N_("Your turn to slap! Wait for the gorilla."),
        N_("Quick hands! The slowest draws three cards."),
        "red parrot",
        "blue lion,yellow hippo,green tiger",
        Raced,
        "slap",
    ),
    Lesson(
        N_("A bot has one card, and forgot to call. Catch it!"),
        N_("Caught! That costs one card."),
        "red hippo",
        "blue lion,yellow zebra,green tiger",
        Caught,
        "catch",
    ),
    Lesson(
        N_("You are down to one card. Call Gorilla!"),
        N_("Now nobody can catch you."),
        "yellow crocodile",
        "yellow lion",
        Called,
        "call",
    ),
    Lesson(
        N_("Play your last card to win!"),
        N_("You know it all. Time for a real game!"),
        "yellow crocodile",
        "yellow lion",
        Won,
    ),
)
_BOT_HAND = "red gorilla,blue crocodile,green lion,yellow giraffe"
_PILE = "green giraffe,blue parrot,red crocodile,yellow zebra,green hippo,blue giraffe"


def _cards(names: str) -> tuple[Card, ...]:
    return tuple(map(Card.named, names.split(",")))


class PracticeRound:
    def __init__(
        self,
        learner: SetProfile,
        tell: Callable[[Scene, tuple[Notification, ...]], None],
        now: Callable[[], float],
    ) -> None:
        bots = [bot for bot in BOT_SETTINGS[Level.GENTLE].names if bot != learner.name][:2]
        me = f"{0:016x}"
        seats = (
            Member(id=me, name=learner.name, child=learner.child, face=learner.face),
            *(Member(id=f"{n:016x}", name=bot, bot=Level.GENTLE) for n, bot in enumerate(bots, 1)),
        )
        seats = with_distinct_faces(seats)
        self._table = Table(id=me, name=None, host=me, phase=Phase.PLAYING, seats=seats)
        self._setup = Setup(id=me, commitment=b"", seats=seats, first=0, roster=(me,))
        self._tell, self._now = tell, now
        self._races = 0
        self._slap_key = SlapKeyState()
        self.start(0)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def finished(self) -> bool:
        return self.passed and self.number == len(LESSONS) - 1

    def words(self, how: Mapping[str, str]) -> str:
        """`how` is a front end's own way to use each control, which is told the first time."""
        lesson = self.lesson
        is_new = all(each.control != lesson.control for each in LESSONS[: self.number])
        if self.passed or not (is_new and lesson.control in how):
            return _(lesson.praise if self.passed else lesson.task)
        return f"{_(lesson.task)} {_(how[lesson.control])}"

    def start(self, number: int) -> None:
        self.number, self.passed = min(number, len(LESSONS) - 1), False
        lesson, bot = self.lesson, _cards(_BOT_HAND)
        self._game = Game(
            seed=b"",
            hands=(_cards(lesson.hand), bot[1:2] if lesson.goal is Caught else bot, bot),
            pile=_cards(_PILE),
            pot=_cards(lesson.top),
            turn=0 if lesson.control in ("card", "draw") else GORILLAS_SEAT,
            need=Need.MATCH,
            called=frozenset({0} if lesson.goal is Won else ()),
            turns=100 * number,
        )
        self.due = self._now() + SUSPENSE if lesson.control == "slap" else inf
        self._slap_key.gorilla_gone()
        self._show()

    def do(self, intent: Intent) -> None:
        match intent:
            case Painted(race, at):
                self._painted(race, at)
            case SlapKey(at):
                self._press(at)
            case _ if self.passed or self._game.need is Need.SLAPS:
                pass
            case PlayCard(card, _turns):
                self._move(Play(0, card))
            case DrawCard():
                self._move(Draw(0))
            case CallGorilla():
                self._move(Call(0))
            case CatchLapse() if self.lesson.goal is Caught:
                self._move(Catch(0, 1))
            case CatchLapse():
                self._show(Denied(Reason.NOTHING_TO_CATCH))

    def wake(self) -> None:
        """Do what was `due`."""
        if self.passed:
            self.start(self.number + 1)
        elif self._game.need is Need.SLAPS:
            self._settle(None)
        elif self._game.need is Need.RESTART:  # we were the slowest: try again
            self.start(self.number)
        else:
            self._move(Play(GORILLAS_SEAT, _cards(_BOT_HAND)[0]))

    @property
    def _gorilla(self) -> Gorilla | None:
        racing = self._game.need is Need.SLAPS
        return Gorilla(f"practice {self._races}", self._game.turn != 0) if racing else None

    def _painted(self, race: str, at: float) -> None:
        gorilla, jammed_until = self._gorilla, self._slap_key.jammed_until
        if gorilla and gorilla.race == race:
            self._slap_key.gorilla_painted(at)
        if self._slap_key.jammed_until != jammed_until:
            self._show()

    def _press(self, at: float) -> None:
        if self._gorilla and not self._gorilla.slapper:
            return
        if (painted := self._slap_key.press(at)) is None:
            self._show()
        else:
            self._settle(max(at - painted, FASTEST))

    def _settle(self, ours: float | None) -> None:
        slappers = view_of(self._game, 0).up_next
        # In our race, the one bot that slaps is the slow one.
        seconds = {1: SLOW_SLAP} if 0 in slappers else {1: QUICK_SLAP, 2: SLOW_SLAP}
        if ours is not None:
            seconds[0] = ours
        self._slap_key.gorilla_gone()
        self._move(local_race_result(slappers, seconds))

    def _move(self, move: Move) -> None:
        try:
            self._game, events = apply(self._game, move)
        except IllegalMove as refusal:
            return self._show(Denied(refusal.reason))
        if self._game.need is Need.SLAPS:
            self._races += 1
            self.due = self._now() + SLAP_DEADLINE
        elif any(isinstance(event, self.lesson.goal) for event in events):
            self.passed = not (isinstance(move, Race) and move.loser == 0)
            self.due = inf if self.finished else self._now() + ADMIRE
        return self._show(Happened(self._setup, tuple(seen_by(e, 0) for e in events), live=True))

    def _show(self, *notifications: Notification) -> None:
        scene = Scene(
            me=self._table.host,
            table=self._table,
            solo=True,
            setup=self._setup,
            view=view_of(self._game, 0),
            gorilla=self._gorilla,
            jammed_until=self._slap_key.jammed_until,
        )
        self._tell(scene, notifications)
