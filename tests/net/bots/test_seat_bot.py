from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.cards import JOKER, Card
from engine.events import Called, Caught
from engine.rules import deal
from engine.view import view_of
from net.bots.seat_bot import SeatBot
from net.model import actions as ask
from tests.net.helpers import seen
from tests.simulator.tables import Party, stacked


def test_bots_sometimes_forget_to_call_and_catch_each_other():
    with stacked(*["red tiger, red lion, blue zebra, green hippo"] * 7):
        party = Party(1)
        ana = party.players[0]
        ana.watchers.clear()
        party.do(ana, ask.SetOption("turn_timer", 1), *[ask.AddBot()] * 6)
        for _ in range(20):
            party.do(ana, ask.Deal(0))
            party.wait(30)
            if seen(ana, Caught) and seen(ana, Called):
                break
    assert seen(ana, Caught) and seen(ana, Called)


def test_a_bot_whose_draw_crossed_a_catch_thinks_again():
    party, sent = Party(1), []
    bot = SeatBot(party.players[0].process, BOT_SETTINGS[Level.NORMAL], sent.append, pace=0)
    game, _ = deal(bytes(32), 3, 0)
    tiger = Card.named("red tiger")
    for hand in ((JOKER,), (JOKER, tiger)):
        bot.see(view_of(replace(game, hands=(hand, *game.hands[1:])), 0), may_move=True)
        party.wait(0.1)
    assert (sent[0], sent[-1]) == (ask.DrawCard(0), ask.PlayCard(tiger, 0))
