"""The real app is killed and run again, and nobody touches a phone."""

import re
import subprocess
import threading
from contextlib import ExitStack

import pytest

from tests.browsers.chromium import BrowserPhone, needs_chromium
from tests.lan import GORILLA, needs_namespaces
from tests.wifi.programs import PATIENCE, ROOT

pytestmark = [needs_namespaces, needs_chromium]

A_HAND = r"1 \w+ \w+, 2 \w+ \w+, 3 "  # as the plain mode reads it out


class Laptop:
    """The plain mode, through pipes."""

    def __init__(self, wifi, flags, program):
        self.output, self._changed = "", threading.Condition()
        self.process = subprocess.Popen(
            wifi.command(1, "env", "LANGUAGE=en", *program, "--plain", *flags),
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            bufsize=1,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def url(self):
        return self.see(r"http://[\d.:]+")[0]

    def see(self, pattern):
        with self._changed:
            found = self._changed.wait_for(lambda: re.search(pattern, self.output), PATIENCE)
        assert found, self.output
        return found

    def say(self, line, then):
        self.process.stdin.write(line + "\n")
        self.see(then)

    def kill(self):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)
        assert "Traceback" not in self.output

    def _read(self):
        for line in self.process.stdout:
            with self._changed:
                self.output += line
                self._changed.notify_all()


class Home:
    def __init__(self, wifi, browser, stack):
        self._wifi, self._browser, self._stack = wifi, browser, stack
        self.laptop, self.phones = None, []

    def run(self, *flags, program=GORILLA):
        self.laptop = Laptop(self._wifi, flags, program)
        self._stack.callback(self.laptop.kill)
        return self.laptop

    def seat(self, *names):
        for name in names:
            phone = BrowserPhone(self._browser, reduced_motion="reduce").visit(self.laptop.url)
            phone.enter(name).reach("lobby")
            self.phones.append(phone)
        return self.phones

    def deal(self):
        """Returns the phones' hands, once one of them must play."""
        self.phones[0].tap("Deal")
        self.laptop.see("(Ana|Pia)'s turn|Your turn")
        return self.hands

    @property
    def hands(self):
        for phone in self.phones:
            phone.reach("table")
            phone.page.wait_for_function("() => document.querySelectorAll('.card').length === 6")
        return [phone.hand for phone in self.phones]

    def kill(self):
        self.laptop.kill()
        for phone in self.phones:
            phone.see("Looking for the laptop")

    def wait_for_the_phones(self):
        for phone in self.phones:
            phone.page.locator("#lost:not(:empty)").wait_for(state="detached")

    def file(self, pattern):
        [found] = self._wifi.home(1).rglob(pattern)
        return found


@pytest.fixture
def home(network, launch):
    wifi = network(2)
    with ExitStack() as stack:
        yield Home(wifi, launch(wifi, 2), stack)


@pytest.mark.parametrize(
    ("flags", "word", "then"),
    [
        (("--spectate", "--phones"), "lock", "locks the table"),
        (("--name", "Ana", "--phones", "--table", "Home"), None, None),
        (("--name", "Ana", "--phones"), "w", "atch"),
    ],
    ids=["locked and watched", "named", "watching by choice"],
)
def test_the_same_command_goes_on_with_the_phones_game(home, flags, word, then):
    laptop = home.run(*flags)
    pia, _quin = home.seat("Pia", "Quin")
    if word == "w":
        laptop.say("w", then)
        pia.see("Watching: Ana")
    hands = home.deal()
    if word == "lock":
        pia.tap("Menu", "Options", "Lock")
        laptop.see(then)
    home.kill()
    again = home.run(*flags)
    home.wait_for_the_phones()
    again.see("(Ana|Pia)'s turn|Your turn")
    assert home.hands == hands
    assert bool(re.search(A_HAND, again.output)) == (word is None)


def lobby(phone):
    return [phone.page.locator(part).inner_html() for part in (".buses", ".summary")]


def test_enter_at_home_brings_back_a_lobby_with_its_match_animals_and_child(home):
    laptop = home.run("--name", "Ana", "--phones")
    pia, quin = home.seat("Pia", "Quin")
    laptop.say("match", "chooses a match")
    laptop.say("child 2", "as a young child")
    quin.tap("Quin", "My animal")
    pia.page.wait_for_timeout(1000)
    before = lobby(pia)
    home.kill()
    again = home.run("--name", "Ana")
    again.see("Go on with Pia and Quin")
    again.say("", "Seat 3")
    home.wait_for_the_phones()
    assert lobby(pia) == before and "Match: 3 wins" in before[1]


@pytest.mark.parametrize("flags", [("--spectate", "--phones"), ("--name", "Ana", "--phones")])
def test_a_game_that_the_last_release_began_with_phones_goes_on(home, last_release, flags):
    home.run(*flags, program=last_release)
    home.seat("Pia", "Quin")
    hands = home.deal()
    home.phones[0].page.wait_for_timeout(1000)  # That release saves its phones after the deal.
    home.kill()
    home.run(*flags).see("(Ana|Pia)'s turn|Your turn")
    for phone in home.phones:  # As the changelog says, since the open page is that release's.
        phone.page.reload()
    home.wait_for_the_phones()
    assert home.hands == hands


def test_a_cut_file_of_phones_is_named_and_the_seats_are_given_back(home):
    home.run("--spectate", "--phones")
    pia, quin = home.seat("Pia", "Quin")
    hands = home.deal()
    home.kill()
    (file := home.file("phones.json")).write_bytes(cut := file.read_bytes()[:-5])
    again = home.run("--spectate", "--phones")
    again.see(f"{re.escape(str(file))} .* is damaged")
    # The list of people still knows Pia's browser, but Quin's has lost its secret as well.
    pia.reach("people")
    pia.tap("Pia")
    quin.page.evaluate("localStorage.clear()")
    quin.page.reload()
    quin.tap("I am Quin")
    again.see("Is this phone Quin, level 1")
    again.say("yes", "Quin is back")
    assert (home.hands, file.read_bytes()) == (hands, cut)
