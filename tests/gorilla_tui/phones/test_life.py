import pytest

from gorilla_tui.phones.life import (
    Alone,
    Arriving,
    AtTheDoor,
    Carried,
    Claimed,
    Claiming,
    Entered,
    Granted,
    Learning,
    Left,
    Released,
    Seated,
    Waiting,
    Watching,
    WentApart,
    after,
)

EVENTS = (Entered(True), Claimed("b"), Carried(), Granted(True), Granted(False), Released())
# What each of those makes of it. None changes nothing.
TRANSITIONS = {
    AtTheDoor(): (Waiting(True), Claiming("b"), None, None, None, None),
    Claiming("a"): (Waiting(True), Claiming("b"), None, None, None, None),
    Learning(): (Waiting(True), Claiming("b"), None, None, None, None),
    Alone(): (Waiting(True), Claiming("b"), None, None, None, None),
    Waiting(False): (None, None, Arriving(False), None, None, None),
    Waiting(True): (None, None, Arriving(True), None, None, None),
    Arriving(False): (None, None, None, Seated(), Watching(), Waiting(False)),
    Seated(): (None, None, None, None, Watching(), Waiting(False)),
    Watching(): (None, None, None, Seated(), None, Waiting(True)),
}


@pytest.mark.parametrize("life", TRANSITIONS, ids=repr)
def test_every_event_in_every_state(life):
    assert [after(life, event) for event in EVENTS] == [to or life for to in TRANSITIONS[life]]
    assert after(life, Left("Locked")) == AtTheDoor("Locked")
    assert after(life, WentApart(Alone())) == Alone()
