import pytest

from engine.events import Played
from engine.moves import IllegalMove, Play
from engine.replay import replay
from engine.rules import deal
from engine.view import view_of


def test_a_replay_gives_each_step_up_to_the_first_illegal_move():
    game, _ = deal(bytes(32), 3, 0)
    card = view_of(game, 0).playable[0]
    steps = replay(game, [Play(0, card), Play(0, card)])
    first = next(steps)
    assert (first.game.top, first.events[0]) == (card, Played(0, card))
    with pytest.raises(IllegalMove):
        next(steps)
