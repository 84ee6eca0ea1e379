from itertools import groupby

import pytest

from engine.bots import Level
from engine.events import Won
from net.api.intents import Leave, SetProfile, Sit
from net.api.scene import ProblemKind, ReactionSeen
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from net.model.actions import Denial, Reaction
from net.model.table import Phase
from tests.net.helpers import WATCH, denials, seats, sent_home
from tests.simulator.machine import Machine
from tests.simulator.tables import Party


def test_any_seated_player_runs_the_lobby_and_anyone_seated_can_cancel_the_deal():
    party = Party(3)
    ana, ben, zoe = party
    party.do(ben, ask.AddBot(Level.SHARP), ask.SetYoungest(zoe.scene.me), ask.Deal())
    assert zoe.scene.deal_at - zoe.process.now() == pytest.approx(3, abs=0.05)
    party.do(zoe, ask.CancelDeal())
    party.wait(5)
    assert ana.scene.table.phase is Phase.LOBBY
    party.deal()
    assert (seats(ana)[3], ana.scene.view.turn) == ("Flash", 2)


def test_a_person_takes_a_bots_seat_and_an_eighth_person_is_told_the_table_is_full():
    party = Party(6)
    party.do(party.players[0], ask.AddBot(), ask.AddBot())
    assert denials(party.players[0]) == [Denial.TABLE_FULL]
    gus = party.arrive("Gus")
    assert seats(gus)[-1] == "Gus" and len(seats(gus)) == 7
    assert sent_home(party.arrive("Hal", Sit(table_id=gus.scene.table.id))) == [
        ProblemKind.TABLE_FULL
    ]


def test_a_latecomer_watches_from_the_deal_and_is_seated_ahead_of_a_filler_bot():
    party = Party(2, autoplay=AutoplaySettings(pace=0.2, start_at=2))
    party.until(lambda: len(party.players[0].events) > 5)
    zoe = party.arrive("Zoé")
    assert zoe.scene.view.seat is None
    party.until(lambda: zoe.wins)
    party.until(lambda: zoe.scene.view and zoe.scene.view.seat == 2, 10)
    assert seats(zoe) == ["Ana", "Ben", "Zoé"]


def test_someone_who_arrives_after_the_win_sees_the_result_but_no_old_events():
    party = Party(2, autoplay=AutoplaySettings(pace=0.01, start_at=2))
    party.until(lambda: party.players[0].wins)
    party.players[0].allows = lambda intent: False
    tv = party.arrive("TV", WATCH)
    assert tv.scene.view.winner is not None and tv.events == []


def test_a_request_to_remove_someone_lapses():
    party = Party(3)
    ana, ben, zoe = party
    party.do(ana, ask.Remove(zoe.scene.me))
    party.do(zoe, ask.Decline(zoe.scene.me))
    party.wait(31)
    party.do(ben, ask.Remove(zoe.scene.me))
    assert seats(zoe) == ["Ana", "Ben", "Zoé"]


def test_standing_up_does_not_get_round_the_limit_on_spectators(monkeypatch):
    monkeypatch.setattr("net.model.seating.MAX_SPECTATORS", 1)
    party = Party(2)
    party.arrive("TV", WATCH)
    party.do(party.players[1], ask.WantSeat(False))
    assert denials(party.players[1]) == [Denial.TABLE_FULL]


def test_a_locked_table_refuses_newcomers():
    party = Party(2)
    party.do(party.players[1], ask.SetOption("locked", True))
    table = party.players[1].scene.table.id
    assert sent_home(party.arrive("Eve", Sit(table_id=table, spectate=True))) == [
        ProblemKind.LOCKED
    ]


def test_one_player_removes_a_spectator_but_a_present_player_takes_two():
    party = Party(3)
    ana, ben, zoe = party
    tv = party.arrive("TV", WATCH)
    party.do(ben, ask.Remove(tv.scene.me), ask.Remove(ana.scene.me), ask.Remove(ana.scene.me))
    assert sent_home(tv) == [ProblemKind.REMOVED] and seats(ben) == ["Ana", "Ben", "Zoé"]
    party.do(zoe, ask.Remove(ana.scene.me))
    party.wait(2)
    assert sent_home(ana) == [ProblemKind.REMOVED] and seats(ben) == ["Ben", "Zoé"]


def test_a_spectator_can_neither_run_the_lobby_nor_move():
    party = Party(3)
    tv = party.arrive("TV", WATCH)
    party.do(tv, ask.Deal(0), ask.Remove(party.players[1].scene.me))
    party.deal().do(tv, ask.DrawCard(0), ask.CatchLapse(), ask.SetPaused(True))
    assert denials(tv) == [Denial.NOT_SEATED] * 5


def test_a_young_child_gets_a_head_start_opens_and_meets_gentle_bots():
    party = Party(1)
    zoe = Machine(party.network, "Zoé").start(SetProfile("Zoé", child=True), Sit())
    party.wait(1)
    setup = party.deal().players[0].scene.setup
    assert (setup.first, setup.seats[1].head_start.ms) == (1, 500)
    assert (zoe.scene.view.my_turn, setup.seats[2].bot) == (True, Level.GENTLE)


def test_reactions_reach_everyone_but_not_too_often():
    party = Party(2)
    ana, ben = party
    party.do(ben, ask.React(Reaction.BRAVO), ask.React(Reaction.HAHA))
    assert ana.notifications(ReactionSeen) == [ReactionSeen("Ben", Reaction.BRAVO)]
    assert denials(ben) == [Denial.TOO_OFTEN]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_scores_add_up_over_thirty_games_of_comings_goings_and_new_hosts(seed):
    party = Party(4, autoplay=AutoplaySettings(pace=0.02, reaction=0.2, start_at=4), seed=seed)
    tv, hosts = party.arrive("TV", WATCH), []
    for game in range(30):
        party.until(lambda game=game: tv.wins > game and tv.scene.table.games > game)
        hosts.append(tv.scene.table.host)
        if game % 3 == 1:
            leaver = next(m for m in party if m.hosts == (game % 2 == 0))
            party.do(leaver, Leave())
            party.wait(0.1)
            party.do(leaver, Sit())
    wins, lost = {}, 0
    for game, events in party.witness.games.items():
        if isinstance(events[-1], Won):
            name = party.witness.setups[game].seats[events[-1].seat].name
            wins[name] = wins.get(name, 0) + 1
            lost += sum(hasattr(event, "loser") for event in events)
    scores = tv.scene.table.scores
    assert {score.name: score.wins for score in scores if score.wins} == wins
    assert (sum(wins.values()), sum(score.races_lost for score in scores)) == (30, lost)
    assert {score.fastest_ms for score in scores if score.games > 5} == {200.0}
    assert len([*groupby(hosts)]) > 3


def test_a_young_child_makes_every_bot_gentle_until_someone_chooses_otherwise():
    party = Party(1)
    (ana,) = party
    party.do(ana, ask.AddBot(Level.SHARP), ask.SetChild(ana.scene.me, True), ask.AddBot())
    assert [member.bot for member in ana.scene.table.seats] == [None, Level.GENTLE, Level.GENTLE]
    party.do(ana, ask.SetBotLevel(ana.scene.table.seats[1].id, Level.SHARP))
    party.deal()
    assert [member.bot for member in ana.scene.setup.seats] == [None, Level.SHARP, Level.GENTLE]
