from collections import Counter

import pytest
from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Card
from engine.events import Caught, Cause, Dealt, Drew, Played, Raced, TwinsRaced, Won
from engine.game import Rules
from engine.rules import slowest
from engine.view import seen_by
from gorilla_tui.state.awards import AwardKind, Feat, awarded_feats, awards
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.replay import from_events
from gorilla_tui.text.language import in_language, languages
from net.api.intents import Sit
from net.bots.headless import AutoplaySettings
from net.model.shares import commitment_to
from tests.gorilla_tui.scenes import NAMES, SEED, Evening, bots_game
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone
from tests.simulator.tables import Party

# Zoé is a young child with a head start of 500 ms, and Coco is a bot.
ANA, BEN, ZOE, COCO, GRANDMA = range(5)
SETUP = Evening(NAMES[:5]).setup
DEAL = Dealt(0, ((None,) * 6,) * 5)


def feats(*events, bot_won=None):
    return awarded_feats(SETUP, [DEAL, *events, Won(ANA)], bot_won)


def race(*times, stand_ins=()):
    """Ana lays the gorilla. The times are those of the other four, less any head start."""
    times = (None, *times)
    arrival = tuple(seat for seat, time in enumerate(times) if time is not None)
    return Raced(slowest(range(1, 5), times, arrival), times, arrival, stand_ins)


def lays(seat, count, card="red tiger"):
    return [Played(seat, Card.named(card))] * count


def draws(seat, count, cause=Cause.SLAP):
    return Drew(seat, (None,) * count, cause)


def holders(kind, given):
    return [feat.seat for feat in given if feat.kind is kind]


def test_the_quickest_slap_is_judged_with_no_head_start_taken_off():
    assert feats(race(300.0, 100.0, 700.0, 800.0)) == [Feat(AwardKind.QUICKEST_SLAP, BEN, 300)]
    assert feats(race(700.0, 100.0, 700.0, 800.0)) == [Feat(AwardKind.QUICKEST_SLAP, ZOE, 600)]


def test_times_that_are_shown_alike_are_a_tie_and_win_nothing():
    assert feats(race(300.1, 100.0, 700.0, 300.4)) == []


def test_a_stand_ins_slap_is_neither_its_players_award_nor_the_runner_ups():
    assert feats(race(300.0, 100.0, 700.0, 800.0, stand_ins=(BEN,))) == []


def test_a_slap_for_twins_can_be_the_quickest():
    twins = TwinsRaced(GRANDMA, (None, None, None, None, 250.0), (GRANDMA,))
    assert holders(AwardKind.QUICKEST_SLAP, feats(race(300.0, 9.0, 700.0, 800.0), twins)) == [
        GRANDMA
    ]


def test_a_tie_for_the_most_catches_wins_nothing():
    assert feats(Caught(BEN, ANA), Caught(ZOE, ANA)) == []
    given = feats(Caught(BEN, ANA), Caught(ZOE, ANA), Caught(BEN, ZOE))
    assert given == [Feat(AwardKind.MOST_CATCHES, BEN, 2)]


def test_a_comeback_needs_a_hand_that_grew_and_then_shrank_by_three():
    assert feats(draws(BEN, 3), *lays(BEN, 4)) == [Feat(AwardKind.BEST_COMEBACK, BEN, 9, 5)]
    for events in (lays(BEN, 4), [draws(BEN, 3), *lays(BEN, 2)]):
        assert holders(AwardKind.BEST_COMEBACK, feats(*events)) == []


def test_whoever_missed_a_gorilla_was_too_slow_even_if_another_paid():
    won = race(300.0, 900.0, 200.0, 400.0)
    assert holders(AwardKind.NO_RACE_LOST, feats(won, won)) == [BEN]
    assert holders(AwardKind.NO_RACE_LOST, feats(won, won, race(None, 9.0, 200.0, None))) == []


def test_a_stand_in_that_wins_earns_its_player_nothing():
    assert holders(AwardKind.MOST_CARDS_LAID, feats(*lays(ANA, 6))) == [ANA]
    assert feats(*lays(ANA, 6), bot_won="Kiwi") == []


def test_awards_go_to_the_other_people_before_the_winner_and_bots():
    events = [race(700.0, 400.0, 200.0, 800.0), draws(ANA, 3), *lays(ANA, 9)]
    events += [Caught(BEN, ANA), *lays(GRANDMA, 1, "red gorilla")]
    assert [feat.seat for feat in feats(*events)] == [ANA, BEN, GRANDMA]
    lucky = draws(ZOE, 1, Cause.STUCK), *lays(ZOE, 1)
    assert [feat.seat for feat in feats(*events, *lucky)] == [BEN, GRANDMA, ZOE]


def test_a_young_child_with_any_feat_gets_one_of_the_three_awards():
    idris, setup = 5, Evening(NAMES[:6]).setup
    events = [Dealt(0, ((None,) * 6,) * 6), Caught(BEN, ANA), *lays(GRANDMA, 1, "red gorilla")]
    events += [draws(idris, 3), *lays(idris, 3), draws(ZOE, 1, Cause.STUCK), *lays(ZOE, 1)]
    given = awarded_feats(setup, [*events, Won(ANA)], None)
    assert [feat.seat for feat in given] == [idris, BEN, ZOE]


def test_part_of_a_game_earns_no_awards():
    assert awarded_feats(SETUP, [Caught(BEN, ANA), Won(ANA)], None) == []
    assert awarded_feats(SETUP, [DEAL, Caught(BEN, ANA)], None) == []


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seats", [3, 6])
def test_every_seat_gets_the_same_true_awards_and_the_same_replay_from_what_it_saw(rules, seats):
    setup = replace(Evening(NAMES[:seats], rules=rules).setup, commitment=commitment_to(SEED))
    for seed in range(3):
        games, steps = zip(*bots_game(seats, Level.NORMAL, seed, rules, 0.5), strict=True)
        events = [event for step in steps for event in step]
        given = awarded_feats(setup, events, None)
        assert 1 <= len(given) == len({feat.seat for feat in given}) <= 3
        for feat in given:
            held = [len(game.hands[feat.seat]) for game in games]
            if feat.kind is AwardKind.BEST_COMEBACK:
                # A card that is drawn and laid in one move is in the hand between two steps.
                assert feat.amount - max(held) in (0, 1) and feat.down_to == held[-1]
            if feat.kind is AwardKind.MOST_CARDS_LAID:
                laid = Counter(event.seat for event in events if isinstance(event, Played))
                assert laid.pop(feat.seat) == feat.amount > max(laid.values())
        for seat in (0, None):
            seen = [seen_by(event, seat) for event in events]
            assert awarded_feats(setup, seen, None) == given
            replay = from_events(setup, seen, SEED, seat, None)
            assert replay.honest and tuple(step.game for step in replay.steps) == games


def test_a_latecomer_and_a_laptop_that_restarted_show_the_same_awards_as_the_host():
    ana, ben, _zoe = party = Party(autoplay=AutoplaySettings(pace=0.3, start_at=9)).deal()
    party.until(lambda: ana.scene.view.turns > 4)
    ben.kill()
    ben.restart()
    late = party.arrive("Late", Sit(spectate=True))
    party.until(lambda: all(m.wins and m.scene.table.game_ends for m in (ana, ben, late)))
    shown = []
    for machine in (ana, ben, late):
        (state := TableState()).follow(machine.scene, machine.process.notifications, 0.0, False)
        shown.append(awards(state))
        setup, seed = machine.scene.setup, machine.scene.table.game_ends[-1].seed
        assert from_events(setup, state.effects.events, seed, machine.scene.view.seat, None).honest
    assert shown[0] and shown == [shown[0]] * 3


def state_after(game):
    scene, *notifications = game.told()
    (state := TableState()).follow(scene, notifications, 0.0, False)
    return state


def test_a_young_child_is_shown_the_same_awards_without_milliseconds():
    adults, childs = (awards(state_after(Evening(viewer=v).played_out())) for v in (BEN, ZOE))
    assert [award[:3] for award in adults] == [award[:3] for award in childs]
    assert [" ms" in str(given) for given in (adults, childs)] == [True, False]


@pytest.mark.parametrize("kind", AwardKind)
def test_every_award_fits_its_tile_in_every_language(kind, monkeypatch):
    state = state_after(Evening().played_out())
    feat = Feat(kind, ANA, 12, 1)
    monkeypatch.setattr("gorilla_tui.state.awards.awarded_feats", lambda *_: [feat])
    for language in languages():
        with in_language(language):
            (award,) = awards(state)
        assert max(len(award.title), len(award.detail)) <= 19, award


@plays
async def test_all_three_front_ends_show_the_awards_and_the_page_and_plain_mode_replay(tmp_path):
    given = awards(state_after(Evening().played_out()))
    scene, *notifications = Evening().played_out().told()
    laptop, phone = StagedLaptop(tmp_path / "plain", scene), StagedPhone(scene)
    phone.phone.player.animated = False
    phone.phone.player.follow(scene, notifications)
    laptop.app.take((scene, notifications))
    laptop.app.narrate()
    async with staged(tmp_path) as sitter:
        await Evening().played_out().show(sitter, wait=10)
        assert len(given) == 3
        for award in given:
            for text in (sitter.text, "\n".join(laptop.lines), str(phone.content.awards)):
                assert award.title in text and award.detail in text
    story = laptop.type("replay")
    assert (story[0], story[-1]) == ("Ana opens.", "Ana wins!") and story == phone.content.replay


@plays
@pytest.mark.parametrize("size", [(80, 24), (120, 30), (200, 55), (84, 60), (220, 25), (156, 40)])
async def test_a_full_table_of_long_names_fits_beside_the_awards(tmp_path, size):
    names = [letter * 16 for letter in "ABCDEFG"]
    given = awards(state_after(Evening(names).played_out()))
    async with staged(tmp_path, size) as sitter:
        await Evening(names).played_out().show(sitter, wait=10)
        assert all(name in sitter.text for name in names) and "…" not in sitter.text
        assert all(award.title in sitter.text and award.detail in sitter.text for award in given)
