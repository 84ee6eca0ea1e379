"""Scenes that are the same on every run, made with the real engine."""

from itertools import count
from random import Random

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.cards import DECK, Card
from engine.game import Need, Rules
from engine.moves import Call, Catch, Draw, Play, Race, TwinsRace
from engine.replay import moves_behind
from engine.rules import apply, deal, quickest, slowest
from engine.shuffle import shuffled
from engine.view import seen_by, view_of
from gorilla_tui.state.table_options import OPTION_ROWS
from net.api.scene import GameEvents, OptionChanged, Scene, ShownRace
from net.model.faces import with_distinct_faces
from net.model.levels import animals_at
from net.model.member import Device, HeadStart, LinkQuality, Member
from net.model.options import TableOptions
from net.model.shares import commitment_to
from net.model.table import GameEnd, Phase, Score, Setup, Table

NAMES = ("Ana", "Ben", "Zoé", "Coco", "Grandma", "Idris", "Mei")
WIDE_NAMES = (
    "山田太郎花子一二",
    "김민준",
    "Ｗｉｄｅ",
    "王a李b张c",
    "WWWWWWWWWWWWWWWW",
    "さくら",
    "Zoë",
)
# Hindi, Tamil, Sinhala, Persian, Burmese, Tibetan and Thai: vowel signs, joiners and stacked marks.
SCRIPT_NAMES = ("प्रियंका", "கார்த்திக்", "ශ්\u200dරීමාලි", "علی\u200cرضا", "မျိုးမြင့်", "བསྒྲུབས", "น้ำผึ้ง")
HOSTILE_NAMES = (
    "[bold red]Ana[/",
    "\x1b[2J\x1b]0;x\x07Ben",
    "\u202eשלום عربي",
    "山田太郎" * 40,
    "Z" + "\u0301\u0336\u0489" * 30 + "algo नमस्ते",
    "../../{name}%s",
    "🦍 a\u200d\ufe0f\tb\n",
)
HAND = "red tiger,red monkey,blue elephant,yellow lion,yellow gorilla,green parrot"
SEED = bytes(32)


def member(seat, name):
    return Member(
        id=f"{seat:016x}",
        name=name,
        bot=Level.NORMAL if name == "Coco" else None,
        child=name == "Zoé",
        head_start=HeadStart(ms=500 if name == "Zoé" else 0),
        device=Device(link=LinkQuality.WEAK if name == "Ben" else LinkQuality.GOOD),
    )


def cards(names):
    return tuple(map(Card.named, names.split(",")))


def big_hand(size):
    return shuffled(DECK * 2, SEED, 1)[:size]


def is_about_to_call(view):
    return len(view.hand) == 2 and view.playable and view.may_call


def bots_game(seats, level, seed=1, rules=Rules.CLASSIC, forgetfulness=0.0):
    """Each (game, events) of a whole game. A bot that forgets to call is caught."""
    rng, bot_settings = Random(seed), BOT_SETTINGS[level]
    game, events = deal(SEED, seats, 0, rules)
    yield game, events
    while game.need is not Need.NOTHING:
        view = view_of(game, game.turn)
        if game.need is Need.SLAPS:
            times = [None if s == game.turn else rng.uniform(250, 700) for s in range(seats)]
            arrival = tuple(sorted(view.up_next, key=times.__getitem__))
            kind, decided = (TwinsRace, arrival[0]) if view.twins else (Race, arrival[-1])
            move = kind(decided, tuple(times), arrival)
        elif forgetfulness and view.lapsed:
            move = Catch(game.turn, view.lapsed[0])
        elif is_about_to_call(view) and not (forgetfulness and rng.random() < forgetfulness):
            move = Call(game.turn)
        else:
            card = bot_settings.choose(view, rng)
            move = Play(game.turn, card) if card else Draw(game.turn)
        game, events = apply(game, move)
        yield game, events


class Evening:
    """A table and its game, seen from seat `viewer`; None watches."""

    def __init__(self, names=NAMES[:4], viewer=0, rules=Rules.CLASSIC):
        seats = with_distinct_faces([member(seat, name) for seat, name in enumerate(names)])
        watcher = Member(id="f" * 16, name="TV")
        self.viewer = viewer
        self.me = watcher.id if viewer is None else seats[viewer].id
        self.table = Table(
            id="a" * 16,
            name=None,
            host=seats[0].id,
            seats=seats,
            spectators=(watcher,),
            options=TableOptions(rules=rules),
        )
        roster = (seats[0].id,)
        self.setup = Setup(
            id="b" * 16, commitment=b"sealed", seats=seats, first=0, roster=roster, rules=rules
        )
        self.game = None
        self.missed = self.events = ()

    def deal(self):
        self.game, self.events = deal(SEED, len(self.setup.seats), 0, self.setup.rules)
        self.table = replace(self.table, phase=Phase.PLAYING)
        return self

    def arrange(self, top="red crocodile", turn=0, **hands):
        """Hands are given as `seat0="red tiger,joker"`."""
        self.deal()
        held = list(self.game.hands)
        for seat, hand in {"seat0": HAND, **hands}.items():
            held[int(seat[-1])] = cards(hand) if isinstance(hand, str) else hand
        self.game = replace(
            self.game, hands=tuple(held), pot=cards(top), turn=turn, need=Need.MATCH, turns=7
        )
        self.missed, self.events = self.events, ()
        return self

    def after_joker(self):
        self.game = replace(self.game, need=Need.AFTER_JOKER)
        return self

    def move(self, move):
        self.game, events = apply(self.game, move)
        self.events += events
        if self.game.need is Need.NOTHING:
            wins, races_lost = (3, 1, 2, 0, 0, 0, 0), (1, 4, 2, 3, 0, 2, 1)
            scores = tuple(
                Score(m.name, 6, wins[n], races_lost[n], 274 + 41 * n, m.score_id)
                for n, m in enumerate(self.setup.seats)
            )
            ends = (GameEnd(self.setup.id, SEED),)
            self.table = replace(self.table, phase=Phase.OVER, scores=scores, game_ends=ends)
        return self

    def played_out(self, winner=0):
        """A whole game with races and catches, which `winner` wins, from a true deal."""
        self.setup = replace(self.setup, commitment=commitment_to(SEED))
        for seed in count():
            steps = [*bots_game(len(self.setup.seats), Level.NORMAL, seed, self.setup.rules, 0.5)]
            if steps[-1][0].turn == winner and len(steps) > 30:
                break
        self.deal()
        for move in moves_behind(event for _game, events in steps for event in events):
            self.move(move)
        self.missed, self.events = self.events[:-1], self.events[-1:]
        return self

    def play(self, card):
        return self.move(Play(self.game.turn, Card.named(card)))

    def race(self, times, arrival):
        slappers = view_of(self.game, None).up_next
        return self.move(Race(slowest(slappers, times, arrival), times, arrival))

    def twins(self, times, arrival):
        return self.move(TwinsRace(quickest(times, arrival), times, arrival))

    def miss(self):
        """The viewer catches up on what has happened so far, and does not see it happen."""
        self.missed, self.events = self.missed + self.events, ()

    def scene(self, **changes):
        scene = Scene(me=self.me, addresses=("192.168.1.20",), port=40123, table=self.table)
        if self.game:
            scene = replace(scene, setup=self.setup, view=view_of(self.game, self.viewer))
            if self.game.need is Need.SLAPS:
                slapper = self.viewer not in (None, self.game.turn)
                twins = self.game.pot[-2:] if scene.view.twins else ()
                gorilla = ShownRace(f"race {self.game.turns}", slapper, twins=twins)
                scene = replace(scene, gorilla=gorilla)
        return replace(scene, **changes)

    def told(self, **changes):
        """The scene, then the events since the last time."""
        notifications = [
            GameEvents(
                self.setup,
                tuple(seen_by(event, self.viewer) for event in events),
                live,
                changes.get("bot_won"),
            )
            for events, live in ((self.missed, False), (self.events, True))
        ]
        self.missed = self.events = ()
        return self.scene(**changes), *notifications

    async def show(self, sitter, wait=0.0, **changes):
        await sitter.tell(*self.told(**changes))
        await sitter.wait(wait)
        return self


def game_alone(level, own, winner=0, name="Ana", number=0):
    """A level's game that has just been won. Each `number` makes it a different game."""
    game = Evening((name, "Kiwi", "Mimi"))
    me, *bots = game.table.seats
    seats = [replace(me, face=own.value)] + [
        replace(bot, bot=Level.GENTLE, face=face.value)
        for bot, face in zip(bots, animals_at(level, own), strict=True)
    ]
    game.table = replace(game.table, seats=tuple(seats), spectators=(), level=level)
    commitment = f"{level} {winner} {number}".encode()
    game.setup = replace(game.setup, seats=tuple(seats), level=level, commitment=commitment)
    return game.arrange(turn=winner, **{f"seat{winner}": "red tiger"}).play("red tiger")


def every_option_change(by):
    """A notification for each value of each option of a table."""
    return [
        OptionChanged(by, row.field, TableOptions(**{row.field: value}))
        for row in OPTION_ROWS
        for value in row.values
    ]
