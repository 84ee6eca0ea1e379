"""What can be typed. Each command's line of help starts with its word, in every language."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from engine.view import View
from gorilla_tui.plain import readings
from gorilla_tui.state import options
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import fitting
from gorilla_tui.state.home import offers
from gorilla_tui.state.ladder import TOP, game_at
from gorilla_tui.state.phones import Answer, Invite
from gorilla_tui.text import rules, words
from gorilla_tui.text.address import parse_address
from gorilla_tui.text.changes import listed
from gorilla_tui.text.language import N_, _
from net.api.intents import GoOnWithout, Intent, JoinThem, Leave, Sit
from net.model import actions
from net.model.names import clean
from net.model.table import MAX_HEAD_START_MS, Member, Phase, Table


class Where(Flag):
    HOME = auto()
    LOBBY = auto()
    GAME = auto()
    TABLE = LOBBY | GAME
    ANY = HOME | TABLE


class Command(NamedTuple):
    where: Where
    help: str
    act: Callable[["Commands", str], Intent | None]  # given the rest of the line

    @property
    def word(self) -> str:
        return _(self.help).replace(":", " ").split()[0]


class Commands:
    def __init__(self, state: AppState, say: Callable[..., None], quit: Callable[[], None]) -> None:
        self.state, self.say, self._quit = state, say, quit
        self._leaving = False  # we have asked whether they mean it

    def obey(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1)
        command = next((each for each in self._available if each.word == word.lower()), None)
        if command is None or command.act is not Commands.leave:
            self.stay()
        try:
            if word.isdecimal() and self._where is not Where.LOBBY:
                intent = self._choose(word)
            elif command:
                intent = command.act(self, "".join(rest).strip())
            else:
                raise ValueError(
                    _("{word} does nothing here. For help, type ?").format(word=word[:20])
                )
        except ValueError as error:
            self.say(str(error))
        else:
            if intent:
                self.state.do(intent)

    def stay(self) -> None:
        """Anything but a second q means that they did not mean to leave."""
        self._leaving = False

    @property
    def _where(self) -> Where:
        if (table := self.state.table.scene.table) is None:
            return Where.HOME
        return Where.GAME if table.phase is Phase.PLAYING else Where.LOBBY

    @property
    def _available(self) -> list[Command]:
        return [command for command in COMMANDS if self._where in command.where]

    @property
    def table(self) -> Table:
        assert self.state.table.scene.table, "these commands are not for home"
        return self.state.table.scene.table

    @property
    def view(self) -> View:
        if (view := self.state.table.scene.view) is None:
            raise ValueError(_("The cards are on their way."))
        return view

    def member(self, text: str) -> Member:
        return self.table.seats[_number(text, 1, len(self.table.seats)) - 1]

    def _choose(self, text: str) -> Intent | None:
        if self._where is Where.HOME:
            found = list(offers(self.state.table.scene, self.state.invitation.unfinished).values())
            self.state.take(found[_number(text, 1, len(found)) - 1])
            return None
        if not (cards := fitting(self.view)):
            mine = self.view.my_turn
            raise ValueError(
                _("Nothing fits: Enter draws.") if mine else _("It is not your turn yet.")
            )
        return actions.PlayCard(cards[_number(text, 1, len(cards)) - 1], self.view.turns)

    def help(self, rest: str) -> None:
        self.say(*(_(command.help) for command in self._available), *readings.prompt(self.state))

    def rules(self, rest: str) -> None:
        self.say(*(f"{_(page.title)}\n{_(page.text)}" for page in rules.PAGES))
        self.say(_("Here, Enter slaps. A letter needs Enter after it."))

    def leave(self, rest: str) -> Intent | None:
        state, asked = self.state, self._leaving
        self._leaving = bool(state.table.playing or state.would_drop) and not asked
        if self._leaving:
            dropping = _("These phones would drop out: {names}.").format(
                names=listed(state.would_drop)
            )
            self.say(dropping * bool(state.would_drop), _("To leave this game, type q again."))
        elif state.table.scene.table or state.table.scene.joining:
            return Leave()
        else:
            self._quit()
        return None

    def mute(self, rest: str) -> None:
        self.state.change_sound(sound=(on := not self.state.player.settings.values.sound))
        if self._where is Where.HOME:  # a table says it by itself
            self.say(_("Sound on") if on else _("Sound off"))

    def become(self, rest: str) -> None:
        self.state.player.become(_name(rest))
        self.say(_("Hello, {name}!").format(name=self.state.player.name))

    def face(self, rest: str) -> None:
        self.state.change_face()
        if self._where is Where.HOME:
            self.say(_(words.FIGURES[self.state.player.face]))

    def who(self, rest: str) -> None:
        everyone = self.table.seats + self.table.spectators
        self.say(*(readings.place_of(self.table, member) for member in everyone))
        self.say(*readings.scores(self.table))

    def solo(self, rest: str) -> Intent:
        return game_at(_number(rest, 1, TOP) if rest else self.state.player.person.level)

    def head_start(self, rest: str) -> Intent:
        seat, _space, ms = rest.partition(" ")
        return actions.SetHeadStart(self.member(seat).id, _number(ms, 0, MAX_HEAD_START_MS))

    def child(self, rest: str) -> Intent:
        return actions.SetChild(self.member(rest).id, not self.member(rest).child)

    def level(self, rest: str) -> Intent:
        if change := options.next_level(self.member(rest)):
            return change
        raise ValueError(_("Only a bot has a level."))

    def react(self, rest: str) -> Intent:
        return actions.React(list(actions.Reaction)[_number(rest, 1, len(actions.Reaction)) - 1])

    def invite(self, rest: str) -> None:
        if not self.state.may_invite:
            raise ValueError(_("That can't be done just now."))
        self.state.ask_phones(Invite())

    def answer(self, agreed: bool) -> None:
        if (claim := self.state.table.claim) is None:
            raise ValueError(_("That can't be done just now."))
        self.state.ask_phones(Answer(claim, agreed))


def _number(text: str, low: int, high: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise ValueError(_("That takes a number from {low} to {high}.").format(low=low, high=high))
    return int(text)


def _name(text: str) -> str:
    if name := clean(text):
        return name
    raise ValueError(_("That takes a name after it."))


_ANY, _HOME, _TABLE, _LOBBY, _GAME = Where.ANY, Where.HOME, Where.TABLE, Where.LOBBY, Where.GAME
COMMANDS = (
    Command(_GAME, N_("t: the top card"), lambda c, rest: c.say(readings.top_card(c.view))),
    Command(_GAME, N_("h: your hand"), lambda c, rest: c.say(readings.hand(c.view.hand))),
    Command(
        _GAME,
        N_("n: how many cards each player has"),
        lambda c, rest: c.say(readings.counts(c.state.table, c.view)),
    ),
    Command(_TABLE, N_("who: the seats by number, and the scores"), Commands.who),
    Command(_GAME, N_("d: draw"), lambda c, rest: actions.DrawCard(c.view.turns)),
    Command(_GAME, N_("g: call Gorilla!"), lambda c, rest: actions.CallGorilla()),
    Command(_GAME, N_("c: catch someone who forgot to call"), lambda c, rest: actions.CatchLapse()),
    Command(
        _GAME, N_("p: pause, or play on"), lambda c, rest: actions.SetPaused(not c.table.paused_by)
    ),
    Command(_TABLE, N_("o: go on without those who are missing"), lambda c, rest: GoOnWithout()),
    Command(_TABLE, N_("j: join those who are at another table"), lambda c, rest: JoinThem()),
    Command(_HOME, N_("s: play against bots; s 3 picks level 3"), Commands.solo),
    Command(_HOME, N_("w: watch a table"), lambda c, rest: Sit(spectate=True)),
    Command(
        _HOME,
        N_("table Office: open or join the table of that name"),
        lambda c, rest: Sit(name=_name(rest)),
    ),
    Command(
        _HOME,
        N_("join 192.168.1.20: join by address"),
        lambda c, rest: Sit(address=parse_address(rest)),
    ),
    Command(_HOME, N_("name Ben: change player"), Commands.become),
    Command(_LOBBY, N_("x: stop the countdown"), lambda c, rest: actions.CancelDeal()),
    Command(_LOBBY, N_("b: add a bot"), lambda c, rest: actions.AddBot()),
    Command(_LOBBY, N_("level 2: change the level of the bot in seat 2"), Commands.level),
    Command(
        _LOBBY,
        N_("youngest 2: seat 2 opens"),
        lambda c, rest: actions.SetYoungest(c.member(rest).id),
    ),
    Command(_LOBBY, N_("child 2: seat 2 is a young child, or no longer"), Commands.child),
    Command(_LOBBY, N_("ahead 2 300: give seat 2 a head start of 300 ms"), Commands.head_start),
    Command(
        _LOBBY,
        N_("match: play to 3 wins, to 5, or no match"),
        lambda c, rest: c.state.change_match(),
    ),
    Command(_HOME | _LOBBY, N_("f: change your animal"), Commands.face),
    Command(
        _TABLE,
        N_("w: just watch, or take a seat"),
        lambda c, rest: actions.WantSeat(not c.state.table.wants_seat),
    ),
    Command(
        _TABLE, N_("timer: change the turn timer"), lambda c, rest: options.next_timer(c.table)
    ),
    Command(
        _TABLE,
        N_("lock: lock the table, or unlock it"),
        lambda c, rest: actions.SetLocked(not c.table.locked),
    ),
    Command(
        _TABLE,
        N_("remove 2: ask to remove seat 2"),
        lambda c, rest: actions.Remove(c.member(rest).id),
    ),
    Command(_TABLE, N_("say 1: Bravo! 2 is Oops, 3 Ha ha, 4 Hurry up"), Commands.react),
    Command(_TABLE, N_("a: add a phone"), Commands.invite),
    Command(
        _TABLE, N_("y: give a phone the seat that it asks for"), lambda c, rest: c.answer(True)
    ),
    Command(_TABLE, N_("no: refuse it"), lambda c, rest: c.answer(False)),
    Command(_ANY, N_("u: sound off, or on"), Commands.mute),
    Command(
        _ANY,
        N_("volume 50: from 0 to 100"),
        lambda c, rest: c.state.change_sound(volume=_number(rest, 0, 100)),
    ),
    Command(_ANY, N_("r: the rules"), Commands.rules),
    Command(_ANY, N_("q: leave the table, or quit"), Commands.leave),
    Command(_ANY, N_("?: this list. A number picks from the last list of choices"), Commands.help),
)
