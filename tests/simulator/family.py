"""An evening of laptops and phones, used as a family would, with restarts at any moment.

Each step is followed by a calm, and then by the promises: each screen is where its player put it,
with their seat, hand, animal and child mark, and the table has its options, match and scores.
Each has their own level, record and score, whatever they are called and whichever browser they
hold. Hands and saved games are watched all the time.
"""

from collections import Counter
from operator import eq
from typing import NamedTuple
from unittest.mock import patch

from gorilla_tui.phones.page_requests import BackToStart, ChoosePlayer, UseControl
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.solo_levels import TOP_LEVEL
from gorilla_tui.web.views import content_for
from net.api.intents import Leave, Sit
from net.bots.headless import AutoplaySettings
from net.model import actions
from net.model.faces import FACES, face_of
from net.model.names import name_key
from net.model.table import Phase
from tests.simulator import next_deal
from tests.simulator.evening import short_deal
from tests.simulator.household import Browser, Household
from tests.simulator.network import Network, Radio
from tests.simulator.witness import Witness

# Smaller than the real limits, so that a short run reaches them.
MAX_PHONES, REMEMBERED, LONG_SLEEP = 4, 7, 3.0
NAMES = ["Max", "Max", "mäx", "Pia", "Quin", "Leo", "Mia", "Dad"]
MOST_PLAYERS = 5
CALM_WITHIN = 25  # seconds


class Broken(AssertionError):
    pass


class NotNow(Exception):
    """This step makes no sense as things stand."""


class Person:
    """What someone has done at a screen, and so what they expect of it."""

    def __init__(self, screen, name, role):
        self.screen, self.name = screen, name
        self.role = role  # "plays", "watches" or "left"
        self.looks = None  # their animal, child mark and head start, once they have sat
        # The table's id for them, and its name for them, once they have been there.
        self.member = self.name_at_table = None
        self.level = None  # Each is given a level of their own, by which they can be recognised.
        self.record = (0, 0)  # their games and wins
        self.browsers = []  # every browser that has been theirs, with the secret that it had

    @property
    def is_looking(self):
        return self.screen is not None and not self.screen.asleep


class Promised(NamedTuple):
    options: tuple
    scores: dict
    winners: tuple
    seats: list


class Family:
    def __init__(self, seed):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        self.faults, self.story = Counter(), []
        self.witness = Witness([])
        self.plan = AutoplaySettings(pace=0.1, reaction=0.2)
        self.table_name = rng.choice([None, None, "Home"])
        self.laptops, self.people, self._names = [], [], rng.sample(NAMES, len(NAMES))
        self._names.sort(key=lambda name: name_key(name) != "max" or seed % 2)
        self._holds_cards = True  # Nobody plays a card until a step says so.
        self._promised, self._wins, self._televisions = None, 0, 0
        self._has_walked_off = False  # At the end, nobody slaps or plays any more.
        self._levels = 1  # The last level that someone was given.
        self._stopped = set()  # The commitments of the games that were stopped.
        for name in ["Ana", "Ben"][: rng.choice([1, 1, 2])]:
            self._add_laptop(name)

    def run(self):
        with (
            patch("net.host.broadcast.deal", short_deal),
            patch("gorilla_tui.phones.phones_table.MAX_PHONES", MAX_PHONES),
            patch("gorilla_tui.phones.entering.REMEMBERED", REMEMBERED),
            patch("gorilla_tui.phones.phone.LONG_SLEEP", LONG_SLEEP),
        ):
            self._take(self.begin)
            self._take(self.join)
            for _ in range(self.rng.randint(6, 14)):
                self._take(self.rng.choice(self._steps()))
            self.laptops_at_the_table = [laptop for laptop in self.laptops if laptop.scene.table]
            self._leave_one_person_to_it()
        return self

    def _leave_one_person_to_it(self):
        """The evening ends with one person, who must still be able to reach the next deal."""
        rng, screens = self.rng, [person.screen for person in self._at_the_table()]
        survivor = self._one(person.screen for person in self._at_the_table() if person.name)
        self._has_walked_off = True
        # Phones go first, since a laptop that dies takes its phones with it.
        for screen in sorted(screens, key=lambda screen: screen in self.laptops):
            if screen is not survivor:
                self.story.append(next_deal.go_wrong(screen, survivor, rng))
        self.network.run(rng.choice([0.1, 5, 40]))
        try:
            next_deal.reach_the_next_deal(survivor, self.network)
        except next_deal.Stuck as error:
            raise next_deal.Stuck(f"{error}, after: {', '.join(self.story)}") from None

    def _take(self, step):
        self.story.append(name := step.__name__.replace("_", " "))
        try:
            step()
        except NotNow:
            self.story.pop()
            return
        self.faults[name] += 1
        self._check_the_promise()

    def _steps(self):
        door = [self.join, self.join, self.television, self.leave, self.come_back, self.sleep]
        lost = [self.forget_secret, self.lend_phone, self.wake, self.change_role]
        lost += [self.forget_secret, self.rename, self.rename, self.hand_over, self.hand_over]
        table = [self.lock, self.set_option, self.change_animal]
        restarts = [self.restart] * 4
        games = [self.finish, self.stop] if self._is_playing else [self.deal] * 4
        return door + lost + table + restarts + games

    # What people do.

    def begin(self):
        for laptop in self.laptops:
            laptop.restart()
            self.network.run(0.8)
            laptop.press_enter()
            laptop.invite()
        if not self._players():
            self.join()

    def join(self):
        if len(self._players(away=True)) >= MOST_PLAYERS or not self._names:
            raise NotNow
        self._arrive(ChoosePlayer(self._names.pop(0), anew=True))

    def television(self):
        self._arrive(ChoosePlayer(watch=True))

    def leave(self):
        person = self._one(p for p in self._at_the_table() if self._can_do_without(p))
        if person is None or not isinstance(person.screen, Browser):
            raise NotNow
        person.screen.phone.player.do(Leave())
        person.role, person.member = "left", person.member if person.name else None
        if self.rng.random() < 0.4 and not self._table.options.locked:
            self.network.run(self.rng.choice([0, 0.3]))
            self._hand(person.screen, Person(None, "", "watches"), ChoosePlayer(watch=True))

    def come_back(self):
        person = self._one(p for p in self.people if p.role == "left" and p.is_looking and p.level)
        if person is None:
            raise NotNow
        self._hand(person.screen, person, ChoosePlayer(who=self._stored(person).id))

    def rename(self):
        """A name that someone else on the laptop has is refused, and any other is taken."""
        person = self._one_who_can_put_their_phone_down()
        browser, name = person.screen, self.rng.choice([*NAMES, "Jhon", "John", "Zoé", "Ana"])
        known = [each.name for each in person.laptop.people.stored.people]
        is_free = name_key(name) == name_key(person.name) or name_key(name) not in map(
            name_key, known
        )
        browser.phone.player.do(Leave())
        self.network.run(0.3)
        browser.request(UseControl("name", text=name))
        self._expect(
            is_free or name in browser.phone.table.refusal.text, "a refusal gives no reason"
        )
        person.name = name if is_free else person.name
        self._hand(browser, person, ChoosePlayer(who=self._stored(person).id))

    def hand_over(self):
        """The tablet goes to someone who has played on it before, or else to someone new."""
        giver = self._one_who_can_put_their_phone_down()
        browser, laptop = giver.screen, giver.laptop
        earlier = [p for p in self.people if (browser, browser.secret) in p.browsers]
        taker = self._one(p for p in earlier if p.name and p.level and p.screen is None)
        names = [
            name
            for name in self._names
            if name_key(name) not in [name_key(p.name) for p in earlier]
        ]
        is_closed = self._table.options.locked or len(self._players(True)) >= MOST_PLAYERS
        if taker is None and (is_closed or not names):
            raise NotNow
        browser.phone.player.do(Leave())
        giver.role, giver.screen = "left", None
        browser.request(BackToStart(choose=True))
        self.network.run(0.3)
        if taker is None:
            browser.press("newcomer")
            self._names.remove(names[0])
            self._hand(browser, Person(None, names[0], "plays"), ChoosePlayer(names[0], anew=True))
            return
        pictures = content_for(laptop.registry, browser.phone, RenderTime(0)).people
        level = f"Level {min(taker.level, TOP_LEVEL)}"
        picture = next((p for p in pictures if (p.label, p.note) == (taker.name, level)), None)
        self._expect(picture, f"{taker.name} has no picture on their tablet")
        self._hand(browser, taker, picture.do)
        self.network.run(0.05)
        if taker.role == "plays":
            browser.press("together")

    def sleep(self):
        person = self._one(p for p in self._at_the_table() if self._can_do_without(p))
        if person is None or not isinstance(person.screen, Browser):
            raise NotNow
        person.screen.sleep()
        self.network.run(self.rng.choice([0, LONG_SLEEP + 0.5]))

    def wake(self):
        person = self._one(p for p in self.people if p.screen and p.screen.asleep)
        if person is None:
            raise NotNow
        had_room = self._has_room(person.screen.laptop) or self._has_cards(person)
        person.screen.wake()
        self.network.run(0.1)
        if not had_room and getattr(person.screen.phone.state, "refused", None):
            person.screen.request(BackToStart())
            person.role = "left"

    def forget_secret(self):
        person = self._one(p for p in self._phones() if p in self._players() and p.level)
        if person is None:
            raise NotNow
        person.screen.forget_secret()
        if self.rng.random() < 0.3:
            self._restart(in_calm=True)
            person.laptop.invite()
            self.network.run(6)
        person.screen.connect()
        self._claim(person.screen, person)

    def lend_phone(self):
        """Someone's phone has died, or was lent, and another player leaves to lend theirs."""
        with_cards = [person for person in self._phones() if self._has_cards(person)]
        taker = self._one(with_cards)
        laptop = taker and taker.laptop
        giver = self._one(
            p for p in self._phones() if p is not taker and p.is_looking and p.laptop is laptop
        )
        if giver is None:
            raise NotNow
        if taker.screen:
            taker.screen.sleep()
        browser = giver.screen
        browser.phone.player.do(Leave())
        giver.role, giver.screen = "left", None
        self._claim(browser, taker)

    def change_role(self):
        person = self._one(self._at_the_table())
        plays = person.role == "plays"
        if self._has_cards(person) or not (plays or len(self._players(True)) < MOST_PLAYERS):
            raise NotNow
        if isinstance(person.screen, Browser):
            if not (person.name or self._is_free_on(person.screen)):
                raise NotNow
            if plays and len(self._table.people) > 1 and not self._can_do_without(person):
                raise NotNow
            refused = plays and [m.id for m in self._table.people] == [person.member]
            person.screen.press("watch" if plays else "sit")
            if refused:
                self._expect(person.screen.phone.table.refusal.text, "a refusal gives no reason")
                return
            if not person.name:
                self.network.run(0.2)
                person.name = self._names.pop(0)
                person.browsers.append((person.screen, person.screen.secret))
                person.screen.request(ChoosePlayer(person.name, anew=True))
        elif plays and not self._can_do_without(person):
            raise NotNow
        else:
            person.screen.player.do(actions.WantSeat(not plays))
        person.role = "watches" if plays else "plays"

    def lock(self):
        self._change(lambda table: actions.SetOption("locked", not table.options.locked))

    def set_option(self):
        def option(table):
            seat, rng = self.rng.choice(table.people).id, self.rng
            lobby = [
                actions.SetOption("match_wins", 3),
                actions.SetChild(seat, True),
                actions.SetYoungest(seat),
            ]
            lobby += [actions.SetHeadStart(seat, 300), actions.SetOption("match_wins", 5)]
            chosen = rng.choice(
                [actions.SetOption("turn_timer", 600), *([] if self._is_playing else lobby)]
            )
            if isinstance(chosen, actions.SetChild | actions.SetHeadStart):
                self._seated_as(seat).looks = None
            return chosen

        self._change(option)

    def change_animal(self):
        person = self._one(self._seated())
        if person is None or self._is_playing:
            raise NotNow
        taken = [*map(face_of, self._table.people)]
        self._player(person).change(face=self._one(f for f in FACES if f not in taken))
        person.looks = None
        self.network.run(0.3)

    def deal(self):
        dealer = self._one(self._seated())
        if dealer is None:
            raise NotNow
        self._player(dealer).do(actions.Deal(0))
        if self._table.match.to and not self._table.match.is_under_way:
            self._promised = self._promised._replace(scores=None)
        if self.rng.random() < 0.25:
            self.network.run(self.rng.choice([0.001, 0.005, 0.03]))
            self._restart(in_calm=False)
        else:
            self._expect(self.network.run(5, lambda: self._is_playing), "no deal")

    def finish(self):
        if not all(p.is_looking for p in self._players(True) if self._has_cards(p)):
            self.wake()
            return
        games, cut_short = self._table.games, self.rng.random() < 0.3
        self._let_play(True)
        won = (lambda: self._has_a_win()) if cut_short else (lambda: not self._is_playing)
        self._expect(self.network.run(600, won), "the game never ends")
        if cut_short:
            self.network.run(self.rng.choice([0, 0.002, 0.03]))
            self._restart(in_calm=False)
            self.network.run(30, lambda: self._table and self._table.games > games)
        self._let_play(False)

    def stop(self):
        """Often after someone has left, the rest ask to stop. They must then be in the lobby."""
        if self.rng.random() < 0.5:
            self._take(self.leave)
        if not (players := self._seated()):
            raise NotNow
        self._stopped.add(self._table.commitment)
        for person in players:
            self._player(person).do(actions.StopGame())
            self.network.run(0.1)
        self._expect(self.network.run(5, lambda: not self._is_playing), "the game is not stopped")

    def restart(self):
        self._restart(in_calm=True)

    # Helpers for those.

    def _add_laptop(self, name):
        rng, table = self.rng, self.table_name
        watches, invites = rng.random() < 0.45, rng.random() < 0.6
        name = "" if watches and not self.laptops and rng.random() < 0.5 else name
        command = Sit(name=table, spectate=watches) if watches or invites or table else None
        radio = Radio(*(rng.choice([0.001, 0.005]) for _ in range(3)))
        laptop = Household(self.network, name, command, invites, radio, self.plan)
        laptop.write_time = rng.choice([0.0002, 0.002, 0.02])
        laptop.allows = self._allows
        laptop.disk.on_delete = self._check_deletion
        laptop.phone_watchers.append(self.witness.see)
        laptop.watchers.append(self.witness.see)
        self.laptops.append(laptop)
        self.people.append(Person(laptop, laptop.name, "watches" if watches else "plays"))

    def _allows(self, intent):
        is_a_move = isinstance(intent, actions.GameAction)
        is_held = isinstance(intent, actions.Deal) or (is_a_move and self._holds_cards)
        return not (is_held or self._has_walked_off)

    def _let_play(self, on):
        self._holds_cards = not on
        for laptop in self.laptops if on else ():
            laptop.think_again()

    def _arrive(self, request):
        laptop = self.rng.choice(self.laptops)
        laptop.invite()
        browser = Browser(laptop, self.plan, self._allows)
        browser.watchers.append(self._check_hand)
        person = Person(None, request.name, "watches" if request.watch else "plays")
        table = self._table
        self._hand(browser, person, request)
        if table and table.keeps_newcomers_out and person.role != "left":
            self.network.run(1)
            self._expect(browser.phone.state.refused, "a lock let a newcomer in")
            told = [p for p in self._at_the_table() if p is not person]
            said = [a.text for p in told for a in self._player(p).table.announcements.values()]
            self._expect(any("locked" in text for text in said), "a lock works in silence")
            self.network.run(1.1)
            person.role = "left"
        if person.role == "left":
            self.people.remove(person)
            browser.request(BackToStart())
            browser.sleep()

    def _hand(self, browser, person, request):
        """That person takes the browser, which is at the door, and enters."""
        self.network.run(0.05)
        has_room = self._has_room(browser.laptop) or self._has_cards(person)
        for other in self.people:
            other.screen = None if other.screen is browser else other.screen
        person.screen, person.laptop = browser, browser.laptop
        watches = isinstance(request, ChoosePlayer) and request.watch
        person.role = "left" if not has_room else "watches" if watches else "plays"
        if person not in self.people:
            self.people.append(person)
        self._televisions += watches
        person.browsers.append((browser, browser.secret))
        browser.request(request)
        if not has_room:  # They do not wait for a place.
            self.network.run(0.05)
            browser.request(BackToStart())

    def _claim(self, browser, person):
        """They type their name. The laptop's player says no until asked about them."""
        laptop, rng = browser.laptop, self.rng
        self.network.run(0.1)
        own = [p for p in self.people if (browser, browser.secret) in p.browsers]
        person.screen, person.role = browser, "plays"
        person.browsers.append((browser, browser.secret))
        if person in own:
            browser.request(ChoosePlayer(who=self._stored(person).id))
            return
        if name_key(person.name) in [name_key(p.name) for p in own]:
            browser.request(ChoosePlayer(who=self._stored(person).id, claims=True))
        else:
            browser.request(ChoosePlayer(person.name))
            offers = content_for(laptop.registry, browser.phone, RenderTime(0)).ways
            self._expect(offers[0].label == f"I am {person.name}", f'no "I am {person.name}"')
            browser.request(offers[0].do)
        self.network.run(0.1)
        if rng.random() < 0.3 and laptop.registry.table.has_room_for(None):
            browser.press("together")
            self.network.run(1)
        if rng.random() < 0.5:
            browser.disconnect()
            self.network.run(0.2)
            browser.connect()
            self.network.run(0.1)
        while (claim := laptop.phones_status.claim) and self._stored(person).id != claim.claimed:
            laptop.answer(False)
            self.network.run(0.1)
        self._expect(claim and claim.name == person.name, f"no claim for {person.name}")
        laptop.answer(True)
        self.network.run(0.1)
        browser.press("together")

    def _change(self, action):
        person = self._one(self._seated())
        if person is None:
            raise NotNow
        self._player(person).do(action(self._table))
        self.network.run(0.3)
        self._promised = self._promised._replace(options=None)

    def _restart(self, in_calm):
        rng = self.rng
        victims = rng.sample(self.laptops, rng.choice([1, len(self.laptops)]))
        for laptop in victims:
            self.story.append(how := rng.choice(["kill", "quit", "lose_power"]))
            getattr(laptop, how)()
            self.network.run(rng.choice([0, 0.3]) if in_calm else 0)
        self.network.run(rng.choice([0.1, 0.1, 3]))
        for laptop in rng.sample(victims, len(victims)):
            laptop.restart()
            self.network.run(rng.choice([0.05, 0.6, 2]))
            laptop.press_enter()

    # What there is.

    @property
    def _table(self):
        scenes = (person.screen.scene for person in self._at_the_table())
        return next((scene.table for scene in scenes if scene.table), None)

    @property
    def _is_playing(self):
        return self._table is not None and self._table.phase is Phase.PLAYING

    def _has_a_win(self):
        views = (person.screen.scene.view for person in self._at_the_table())
        return any(view and view.winner is not None for view in views)

    def _one(self, choices):
        return self.rng.choice(choices) if (choices := [*choices]) else None

    def _one_who_can_put_their_phone_down(self):
        phones = (p for p in self._players() if isinstance(p.screen, Browser) and p.level)
        if person := self._one(p for p in phones if self._can_do_without(p)):
            return person
        raise NotNow

    def _is_free_on(self, browser):
        """Whether the next name is new to that browser. Otherwise typing it means its owner."""
        own = [p.name for p in self.people if (browser, browser.secret) in p.browsers]
        return self._names and name_key(self._names[0]) not in map(name_key, own)

    def _seated_as(self, id):
        person = next((person for person in self.people if person.member == id), None)
        self._expect(person, "a stranger has a seat")
        return person

    def _stored(self, person):
        if person.level is None:
            return person.screen.phone.player.person
        return next(p for p in person.laptop.people.stored.people if p.level == person.level)

    def _player(self, person):
        return (person.screen.phone if isinstance(person.screen, Browser) else person.screen).player

    def _phones(self):
        return [person for person in self.people if person.screen not in self.laptops]

    def _at_the_table(self):
        return [person for person in self.people if person.role != "left" and person.is_looking]

    def _players(self, away=False):
        people = self.people if away else self._at_the_table()
        return [p for p in people if p.role == "plays" or (away and p.name and p.role == "left")]

    def _seated(self):
        return [person for person in self._players() if self._player(person).table.seated]

    def _can_do_without(self, person):
        return any(other is not person for other in self._seated())

    def _has_cards(self, person):
        return self._is_playing and self._table.seat_of(person.member) is not None

    def _has_room(self, laptop):
        with_cards = {
            p.name_at_table for p in self._phones() if p.laptop is laptop and self._has_cards(p)
        }
        others = [each for each in laptop.phones_status.at_table if each.name not in with_cards]
        return len(with_cards) + len(others) < MAX_PHONES

    # The promises.

    def _expect(self, condition, otherwise):
        if not condition:
            raise Broken(f"{otherwise}, after: {', '.join(self.story)}")

    def _check_the_promise(self):
        for _ in range(CALM_WITHIN * 4):
            self.network.run(0.25)
            self._wake_the_dealer()
            if not (astray := self._astray()):
                self.network.run(0.25)
                if not (astray := self._astray()):
                    break
        self._expect(not astray, astray)
        for laptop in self.laptops:
            for browser in laptop.browsers:
                browser.connect()
        self._check_progress()
        table, wins = self._table, sum(map(self.witness.is_won, self.witness.games))
        self._expect(table.games == wins, "a win was lost")
        if wins > self._wins:  # Only a win changes the scores, and levels a child's head start.
            self._wins, self._promised = wins, self._promised._replace(scores=None, winners=None)
            for person in self.people:
                person.looks = person.looks and (*person.looks[:2], None)
        before = self._promised
        now = Promised(
            (
                table.name,
                table.options.locked,
                table.options.turn_timer,
                table.match.to,
                table.youngest,
            ),
            {s.id: (s.games, s.wins, s.races_lost, s.fastest_ms) for s in table.scores},
            table.match.ongoing().winners,
            [member.id for member in table.people],
        )
        for field in ("options", "scores", "winners") if before else ():
            was = getattr(before, field)
            self._expect(was in (None, getattr(now, field)), f"{field} changed from {was}")
        seat_order = [name for name in before.seats if name in now.seats] if before else []
        self._expect(
            seat_order == [name for name in now.seats if name in seat_order], "seats changed"
        )
        self._promised = now
        self._check_looks(table)
        for laptop in self.laptops:
            self._expect(len(laptop.phones_status.at_table) <= MAX_PHONES, "too many phones")

    def _wake_the_dealer(self):
        """If a crash cut the deal short, only the dealer's phone knows. Screens ask for it."""
        waits = (person.screen.scene.waiting for person in self._at_the_table())
        for name in {name for wait in waits if wait and not self._running() for name in wait.names}:
            for person in self._phones():
                if person.name_at_table == name and person.screen:
                    person.screen.wake()

    def _astray(self):
        """Why the screens are not yet all at one table, each in its role."""
        table = self._table
        for person in self._at_the_table():
            scene = person.screen.scene
            me = scene.table and scene.table.member(scene.me)
            if not me or scene.reconnecting or scene.waiting or scene.table != table:
                return f"{person.name or 'a television'} is not at the table"
            if person.name and me.own_name != person.name:
                return f"{person.name} is called {me.name}"
            if (me in table.seats or me.wants_seat) != (person.role == "plays"):
                return f"{me.name} no longer {person.role}"
            if table.phase is Phase.PLAYING and not (scene.view and scene.view.winner is None):
                return f"{me.name} sees no game"
            if self._has_cards(person) and scene.view.seat is None:
                return f"{me.name} has no hand"
        if self._running() - {table.commitment}:
            return "the game is lost"
        if self._televisions == 1 and any(m.name == "TV 2" for m in table.spectators):
            return "one television is called TV 2"
        return None

    def _running(self):
        setups = self.witness.setups.items()
        unwon = {setup.commitment for game, setup in setups if not self.witness.is_won(game)}
        return unwon - self._stopped

    def _check_progress(self):
        """Nobody has lost their member id, their level or their record, or has another's."""
        for person in self._at_the_table():
            scene, player = person.screen.scene, self._player(person)
            self._expect(
                person.member in (None, scene.me), f"{person.name} is a stranger to the table"
            )
            person.member, person.name_at_table = scene.me, player.table.me.name
            if not person.name or (not player.name and person.screen in self.laptops):
                continue
            if person.level is None:
                self._expect(player.person.level == 1, f"{person.name} starts with another's level")
                self._levels += 1
                person.level = self._levels
                player.change(level=person.level)
                self.network.run(0.1)
            self._expect(player.person.level == person.level, f"{person.name}'s level has changed")
            record = (player.score.games, player.score.wins) if player.score else (0, 0)
            for was, now, most in zip(person.record, record, self._earned_by(person), strict=True):
                self._expect(was <= now <= most, f"{person.name}'s record is {record}")
            person.record = record

    def _earned_by(self, person):
        """The finished games that they were dealt in to, and how many of those they won."""
        games = [game for game in self.witness.games if self.witness.is_won(game)]
        seats = [self.witness.setups[game].seat_of(person.member) for game in games]
        winners = [self.witness.games[game][-1].seat for game in games]
        return len(seats) - seats.count(None), sum(map(eq, seats, winners))

    def _check_looks(self, table):
        faces = {member.id: face_of(member) for member in table.seats}
        for member in table.people:
            person = self._seated_as(member.id)
            looks = faces[member.id], member.child, member.head_start.ms
            pairs = zip(person.looks or looks, looks, strict=True)
            same = all(was in (None, now) for was, now in pairs)
            self._expect(same, f"{member.name} was {person.looks}, and is {looks}")
            person.looks = looks
        here = {member.id for member in table.people}
        for person in self.people:  # Another may have chosen an absent player's animal.
            if person.looks and person.member not in here and person.looks[0] in faces.values():
                person.looks = (None, *person.looks[1:])

    def _check_hand(self, browser):
        scene = browser.scene
        if scene.view and scene.view.seat is not None and not self._has_walked_off:
            holder = next((person for person in self.people if person.screen is browser), None)
            owner = scene.setup.seats[scene.view.seat]
            self._expect(
                holder and holder.member == owner.id, f"{owner.name}'s hand is on another screen"
            )

    def _check_deletion(self, log):
        is_running = log.setup.commitment in self._running()
        self._expect(
            self._has_walked_off or not is_running, "an unfinished game's save was deleted"
        )
