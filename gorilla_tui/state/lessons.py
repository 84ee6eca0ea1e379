"""The practice round: a series of set positions, played by the real rules with no network."""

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
from net.api.intents import GorillaPainted, Intent, SetProfile, SlapKey
from net.api.scene import ActionDenied, GameEvents, Notification, Scene, ShownRace
from net.model.actions import CallGorilla, CatchLapse, DrawCard, PlayCard
from net.model.faces import with_distinct_faces
from net.model.member import Member
from net.model.table import Phase, Setup, Table
from net.race.slap_key import SlapKeyState
from net.race.timing import FASTEST

# After a lesson's move, the learner has this many seconds to see what the move did.
ADMIRE_SECONDS = 3.5
# In the lesson on slapping, a bot waits this many seconds before it plays a gorilla.
SUSPENSE_SECONDS = 4.0
GORILLAS_SEAT = 2  # This is the seat of the bot that plays the gorilla in the lesson on slapping.
QUICK_SLAP, SLOW_SLAP = 1.4, 2.6  # These are the bots' reaction times, in seconds.


class Lesson(NamedTuple):
    """One step of the practice round: a set position, and what the learner must do in it."""

    task: str  # The instruction that is shown until the lesson is passed.
    praise: str  # The text that is shown once the lesson is passed.
    top: str  # The name of the card on top of the pot.
    hand: str  # The names of the learner's cards, separated by commas.
    goal: type[Event] = Played  # The lesson is passed when an event of this type happens.
    # What the learner must use: the id of a control, "card" for any playable card, or "slap".
    control: str = "card"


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
_WAIT_THIS_TIME = N_("Too early! Keep your hand still until the gorilla comes.")
# These say how to use each lesson's control, with a keyboard or a mouse, and with a finger.
BY_KEYS = {
    "card": N_("Pick it with ← →, then press Enter. Or click it!"),
    "draw": N_("Press Enter, or click the pile."),
    "slap": N_("Then press Space, or click it."),
    "catch": N_("Press C."),
    "call": N_("Press G."),
}
BY_TOUCH = {
    "card": N_("Touch it!"),
    "draw": N_("Touch the pile."),
    "slap": N_("Then touch it, fast!"),
    "catch": N_("Touch the net."),
    "call": N_("Touch the shouting gorilla."),
}
_BOT_HAND = "red gorilla,blue crocodile,green lion,yellow giraffe"
_PILE = "green giraffe,blue parrot,red crocodile,yellow zebra,green hippo,blue giraffe"


def _cards(names: str) -> tuple[Card, ...]:
    return tuple(map(Card.named, names.split(",")))


class PracticeRound:
    """Leads one learner through the lessons, at a pretend table with two bots.

    The round does the job that a peer does in a real game: it takes the player's intents, and
    passes each new scene to `tell`. It has no timer, so its owner must call `wake` at the time
    `due`.
    """

    def __init__(
        self,
        learner: SetProfile,
        tell: Callable[[Scene, tuple[Notification, ...]], None],
        now: Callable[[], float],
        first_lesson: int = 0,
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
        self._painted_at = inf  # The time at which the learner saw the latest gorilla.
        self._lost_by_slapping_early = False
        self.start(first_lesson)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def finished(self) -> bool:
        return self.passed and self.number == len(LESSONS) - 1

    @property
    def is_correcting_early_slap(self) -> bool:
        """Whether the learner has lost this lesson's race by slapping early, and must try again."""
        return self._lost_by_slapping_early and self.lesson.control == "slap" and not self.passed

    def words(self, how: Mapping[str, str]) -> str:
        """Return the text to show for the current lesson.

        `how` says, for each control, how to use that control in the calling front end. That advice
        is added to the first lesson that needs the control.
        """
        if self.is_correcting_early_slap:
            return _(_WAIT_THIS_TIME)
        lesson = self.lesson
        is_new = all(each.control != lesson.control for each in LESSONS[: self.number])
        if self.passed or not (is_new and lesson.control in how):
            return _(lesson.praise if self.passed else lesson.task)
        return f"{_(lesson.task)} {_(how[lesson.control])}"

    def start(self, number: int) -> None:
        """Set up the position of the lesson with this index."""
        self.number, self.passed = min(number, len(LESSONS) - 1), False
        lesson, bot_hand = self.lesson, _cards(_BOT_HAND)
        self._game = Game(
            seed=b"",
            hands=(
                _cards(lesson.hand),
                bot_hand[1:2] if lesson.goal is Caught else bot_hand,
                bot_hand,
            ),
            pile=_cards(_PILE),
            pot=_cards(lesson.top),
            turn=0 if lesson.control in ("card", "draw") else GORILLAS_SEAT,
            need=Need.MATCH,
            called=frozenset({0} if lesson.goal is Won else ()),
            turns=100 * number,
        )
        self.due = self._now() + SUSPENSE_SECONDS if lesson.control == "slap" else inf
        self._slap_key.gorilla_gone()
        self._tell_scene()

    def do(self, intent: Intent) -> None:
        match intent:
            case GorillaPainted(race, at):
                self._gorilla_painted(race, at)
            case SlapKey(at):
                self._press_slap_key(at)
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
                self._tell_scene(ActionDenied(Reason.NOTHING_TO_CATCH))

    def wake(self) -> None:
        """Take the step that was waiting for the time `due`, such as starting the next lesson."""
        if self.passed:
            self.start(self.number + 1)
        elif self._game.need is Need.SLAPS:
            self._end_race(None)
        elif self._game.need is Need.RESTART:  # The learner lost the race, and tries again.
            self.start(self.number)
        else:
            self._move(Play(GORILLAS_SEAT, _cards(_BOT_HAND)[0]))

    @property
    def _gorilla(self) -> ShownRace | None:
        racing = self._game.need is Need.SLAPS
        return ShownRace(f"practice {self._races}", self._game.turn != 0) if racing else None

    def _gorilla_painted(self, race: str, at: float) -> None:
        gorilla, jammed_until = self._gorilla, self._slap_key.jammed_until
        if gorilla and gorilla.race == race:
            if self.is_correcting_early_slap:
                # The learner has seen what an early slap costs. From now on the gorilla frees their
                # hand, or a child who cannot stop tapping would never finish the round.
                self._slap_key = SlapKeyState()
            self._painted_at = at
            self._slap_key.gorilla_painted(at)
        if self._slap_key.jammed_until != jammed_until:
            self._tell_scene()

    def _press_slap_key(self, at: float) -> None:
        if self.passed or (self._gorilla and not self._gorilla.slapper):
            return
        if (painted := self._slap_key.press(at)) is None:
            self._tell_scene()
        else:
            self._end_race(max(at - painted, FASTEST))

    def _end_race(self, learners_seconds: float | None) -> None:
        slappers = view_of(self._game, 0).up_next
        # When the learner races, the only bot in the race is slow, so that the learner can beat it.
        seconds = {1: SLOW_SLAP} if 0 in slappers else {1: QUICK_SLAP, 2: SLOW_SLAP}
        if learners_seconds is not None:
            seconds[0] = learners_seconds
        result = local_race_result(slappers, seconds)
        was_stuck = self._slap_key.jammed_until > self._painted_at
        self._lost_by_slapping_early |= was_stuck and result.loser == 0
        self._painted_at = inf
        self._slap_key.gorilla_gone()
        self._move(result)

    def _move(self, move: Move) -> None:
        try:
            self._game, events = apply(self._game, move)
        except IllegalMove as refusal:
            return self._tell_scene(ActionDenied(refusal.reason))
        if self._game.need is Need.SLAPS:
            self._races += 1
            self.due = self._now() + SLAP_DEADLINE
        elif any(isinstance(event, self.lesson.goal) for event in events):
            self.passed = not (isinstance(move, Race) and move.loser == 0)
            self.due = inf if self.finished else self._now() + ADMIRE_SECONDS
        seen = tuple(seen_by(event, 0) for event in events)
        return self._tell_scene(GameEvents(self._setup, seen, live=True))

    def _tell_scene(self, *notifications: Notification) -> None:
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
