import pytest

from gorilla_tui.phones.phone_state import (
    AdmittedByHost,
    AskedToJoin,
    ChoseToPlayAlone,
    JoiningTable,
    Left,
    OnStartScreen,
    PlayingAlone,
    Practising,
    Seated,
    SentToTable,
    TakenFromTable,
    WaitingForTable,
    Watching,
    next_state,
)

EVENTS = (
    AskedToJoin(True),
    SentToTable(),
    AdmittedByHost(True),
    AdmittedByHost(False),
    TakenFromTable(),
)
# What each of those makes of it. None changes nothing.
TRANSITIONS = {
    OnStartScreen(): (WaitingForTable(True), None, None, None, None),
    Practising(): (WaitingForTable(True), None, None, None, None),
    PlayingAlone(): (WaitingForTable(True), None, None, None, None),
    WaitingForTable(False): (None, JoiningTable(False), None, None, None),
    WaitingForTable(True): (None, JoiningTable(True), None, None, None),
    JoiningTable(False): (None, None, Seated(), Watching(), WaitingForTable(False)),
    Seated(): (None, None, None, Watching(), WaitingForTable(False)),
    Watching(): (None, None, Seated(), None, WaitingForTable(True)),
}


@pytest.mark.parametrize("state", TRANSITIONS, ids=repr)
def test_every_event_in_every_state(state):
    assert [next_state(state, event) for event in EVENTS] == [
        to or state for to in TRANSITIONS[state]
    ]
    assert next_state(state, Left("Locked")) == OnStartScreen("Locked")
    assert next_state(state, ChoseToPlayAlone(PlayingAlone())) == PlayingAlone()
