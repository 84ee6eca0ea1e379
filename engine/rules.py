"""The rules. `apply` returns the game after a move and the move's events, or raises `IllegalMove`.

The Quick and Twins variants differ from Classic only where the code names `Rules`, and in the two
sections at the end of this file.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards import DECK, JOKER, Card, Figure
from engine.events import (
    Called,
    Caught,
    Cause,
    Dealt,
    Drew,
    Event,
    Played,
    Raced,
    Reshuffled,
    Reversed,
    Skipped,
    TwinsRaced,
    Won,
)
from engine.game import Game, Need, Rules
from engine.moves import Call, Catch, Draw, IllegalMove, Move, Play, Race, Reason, TwinsRace
from engine.shuffle import shuffled

MIN_SEATS, MAX_SEATS = 3, 7
SEATS_FOR_TWO_DECKS = 6
HAND = 6  # How many cards each player is dealt.
QUICK_HAND = 4
RACE_PENALTY = 3  # How many cards the loser of a race draws.

# The engine has no clock, so the code that runs a game enforces these times, in seconds.
SLAP_DEADLINE = 3.0  # A slap that is slower than this does not count.
CATCH_GRACE = 2.0  # A player who is down to one card cannot be caught for this long.
WRONG_CATCH_BLOCK = 3.0  # After a wrong catch, the catcher cannot try again for this long.


def deal(
    seed: bytes, seats: int, first: int, rules: Rules = Rules.CLASSIC
) -> tuple[Game, tuple[Event, ...]]:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise ValueError(f"a game has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    if not 0 <= first < seats:
        raise ValueError(f"seat {first} cannot open a game of {seats} seats")
    cards = shuffled(cards_for(seats), seed, 0)
    hand_size = QUICK_HAND if rules is Rules.QUICK else HAND
    hands = tuple(cards[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats))
    game = Game(seed=seed, hands=hands, pile=cards[seats * hand_size :], rules=rules, turn=first)
    return game, (Dealt(first, hands),)


def cards_for(seats: int) -> tuple[Card, ...]:
    return DECK * (2 if seats >= SEATS_FOR_TWO_DECKS else 1)


def why_not_playable(card: Card, top: Card | None, need: Need, held: int) -> Reason | None:
    """Return why `card` cannot be laid now, or None if it can.

    `held` is the number of cards in the hand of the player whose turn it is.
    """
    if need is Need.NOTHING:
        return Reason.GAME_OVER
    if need is Need.SLAPS:
        return Reason.RACE_RUNNING
    if top is None or need is Need.RESTART:
        return None if card.is_animal else Reason.NEEDS_AN_ANIMAL
    if need is Need.AFTER_JOKER:
        return Reason.JOKER_ON_JOKER if card == JOKER else None
    if card == JOKER:
        return Reason.JOKER_LAST if held == 1 else None
    if card.colour is top.colour:
        return None
    if card.figure is Figure.GORILLA:
        return Reason.GORILLA_NEEDS_ITS_COLOUR
    return None if card.figure is top.figure else Reason.NO_MATCH


def others(seat: int, direction: int, seats: int) -> list[int]:
    """Return every seat except `seat`, in turn order."""
    return [(seat + step * direction) % seats for step in range(1, seats)]


def slowest(slappers: Sequence[int], times: Sequence[float | None], arrival: Sequence[int]) -> int:
    """Return the seat that loses a race.

    If some players did not slap, the first of those in turn order loses. Otherwise the slowest
    player loses, and between equal times, the player whose slap arrived last.
    """
    timed = []
    for seat in slappers:
        if (time := times[seat]) is None:
            return seat
        timed.append((time, arrival.index(seat), seat))
    return max(timed)[-1]


def apply(game: Game, move: Move) -> tuple[Game, tuple[Event, ...]]:
    if game.need is Need.NOTHING:
        raise IllegalMove(Reason.GAME_OVER)
    events: list[Event] = []
    match move:
        case Play(seat, card):
            _check_turn(game, seat)
            after = _play(game, card, events)
        case Draw(seat):
            _check_turn(game, seat)
            after = _draw(game, events)
        case Race():
            after = _lose_race(game, move, events)
        case TwinsRace():
            after = _win_twins(game, move, events)
        case Call(seat):
            return _call(game, seat), (Called(seat),)
        case Catch(seat, target):
            return _catch(game, seat, target, events), tuple(events)
    if game.rules is Rules.QUICK:
        after = _end_if_pile_has_run_out(after, events)
    # A call holds until a move leaves its caller with more than one card.
    moved = {event.seat for event in events if isinstance(event, Played | Drew)}
    called = after.called - {seat for seat in moved if len(after.hands[seat]) > 1}
    return replace(after, called=called, turns=game.turns + 1), tuple(events)


def _check_seats(game: Game, *seats: int) -> None:
    if not all(0 <= seat < len(game.hands) for seat in seats):
        raise IllegalMove(Reason.NO_SUCH_SEAT)


def _check_turn(game: Game, seat: int) -> None:
    _check_seats(game, seat)
    if game.need is Need.SLAPS:
        raise IllegalMove(Reason.RACE_RUNNING)
    if seat != game.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)


def _misfit_for_current_player(game: Game, card: Card) -> Reason | None:
    return why_not_playable(card, game.top, game.need, len(game.hands[game.turn]))


def _play(game: Game, card: Card, events: list[Event]) -> Game:
    seat, hand = game.turn, list(game.hands[game.turn])
    if card not in hand:
        raise IllegalMove(Reason.NOT_IN_HAND)
    if reason := _misfit_for_current_player(game, card):
        raise IllegalMove(reason)
    hand.remove(card)
    events.append(Played(seat, card))
    twins = game.rules is Rules.TWINS and _makes_twins(game, card)
    game = replace(_with_hand(game, seat, hand), pot=(*game.pot, card), need=Need.MATCH)
    if not hand:
        events.append(Won(seat))
        return replace(game, need=Need.NOTHING)
    if twins:
        return replace(game, need=Need.SLAPS)
    match card.figure:
        case Figure.GORILLA:
            return replace(game, need=Need.SLAPS)
        case Figure.JOKER:
            game = replace(game, need=Need.AFTER_JOKER)
        case Figure.PANTHER:
            for other in others(seat, game.direction, len(game.hands)):
                game = _draw_cards(game, other, 1, Cause.PANTHER, events)
        case Figure.MONKEY:
            game = _pass_turn(game)
            events.append(Skipped(game.turn))
        case Figure.ELEPHANT:
            game = replace(game, direction=-game.direction)
            events.append(Reversed())
    return _pass_turn(game)


def _draw(game: Game, events: list[Event]) -> Game:
    hand = game.hands[game.turn]
    if any(_misfit_for_current_player(game, card) is None for card in hand):
        raise IllegalMove(Reason.MUST_PLAY)
    game = _draw_cards(game, game.turn, 1, Cause.STUCK, events)
    drawn = game.hands[game.turn][len(hand) :]
    if drawn and _misfit_for_current_player(game, drawn[0]) is None:
        return _play(game, drawn[0], events)
    # `need` is unchanged, so a free choice (to open, to restart or after a joker) passes to the
    # next player.
    return _pass_turn(game)


def _lose_race(game: Game, race: Race, events: list[Event]) -> Game:
    if game.need is not Need.SLAPS or is_twins_race(game.top, game.need):
        raise IllegalMove(Reason.NO_RACE)
    slappers = others(game.turn, game.direction, len(game.hands))
    times, arrival = race.times_ms, race.arrival
    if not _has_consistent_times(game, race) or race.loser != slowest(slappers, times, arrival):
        raise IllegalMove(Reason.NOT_THE_LOSER)
    events.append(Raced(race.loser, times, arrival, race.stand_ins))
    game = _draw_cards(game, race.loser, RACE_PENALTY, Cause.SLAP, events)
    return replace(game, turn=race.loser, need=Need.RESTART)


def _has_consistent_times(game: Game, race: Race | TwinsRace) -> bool:
    """Whether a race's times and arrivals name the same seats, and not the seat that started it."""
    timed = [seat for seat, time in enumerate(race.times_ms) if time is not None]
    has_every_seat = len(race.times_ms) == len(game.hands)
    return has_every_seat and sorted(race.arrival) == timed and game.turn not in timed


def _call(game: Game, seat: int) -> Game:
    _check_seats(game, seat)
    about_to_play = seat == game.turn and game.need is not Need.SLAPS
    if len(game.hands[seat]) > (2 if about_to_play else 1):
        raise IllegalMove(Reason.TOO_MANY_TO_CALL)
    if seat in game.called:
        raise IllegalMove(Reason.ALREADY_CALLED)
    return replace(game, called=game.called | {seat})


def _catch(game: Game, seat: int, target: int, events: list[Event]) -> Game:
    _check_seats(game, seat, target)
    if game.need is Need.SLAPS:
        raise IllegalMove(Reason.RACE_RUNNING)
    if target == seat or len(game.hands[target]) != 1 or target in game.called:
        raise IllegalMove(Reason.NOTHING_TO_CATCH)
    events.append(Caught(seat, target))
    game = _draw_cards(game, target, 1, Cause.CAUGHT, events)
    # If no card was left to draw, the target counts as having called, and so cannot be caught a
    # second time.
    if len(game.hands[target]) == 1:
        game = replace(game, called=game.called | {target})
    return game


def _draw_cards(game: Game, seat: int, count: int, cause: Cause, events: list[Event]) -> Game:
    """Move up to `count` cards from the pile to a hand, first reshuffling the pot if need be."""
    if len(game.pile) < count and len(game.pot) > 1:
        pile = game.pile + shuffled(game.pot[:-1], game.seed, game.shuffles)
        game = replace(game, pile=pile, pot=game.pot[-1:], shuffles=game.shuffles + 1)
        events.append(Reshuffled())
    cards = game.pile[:count]
    events.append(Drew(seat, cards, cause))
    return replace(_with_hand(game, seat, game.hands[seat] + cards), pile=game.pile[count:])


def _with_hand(game: Game, seat: int, hand: Sequence[Card]) -> Game:
    return replace(game, hands=(*game.hands[:seat], tuple(hand), *game.hands[seat + 1 :]))


def _pass_turn(game: Game) -> Game:
    return replace(game, turn=(game.turn + game.direction) % len(game.hands))


# The Quick variant


def _end_if_pile_has_run_out(game: Game, events: list[Event]) -> Game:
    """From the first reshuffle on, end the game if one player holds fewer cards than any other."""
    counts = [len(hand) for hand in game.hands]
    if game.shuffles == 1 or game.need in (Need.SLAPS, Need.NOTHING):
        return game
    if counts.count(min(counts)) > 1:
        return game
    winner = counts.index(min(counts))
    events.append(Won(winner, cards_left=counts[winner]))
    return replace(game, turn=winner, need=Need.NOTHING)


# The Twins variant


def _makes_twins(game: Game, card: Card) -> bool:
    """Whether `card` is a plain animal laid on the same animal.

    A card that opens the game or restarts after a race never makes twins.
    """
    is_same = game.top is not None and game.top.figure is card.figure
    return game.need is Need.MATCH and card.is_plain and is_same


def is_twins_race(top: Card | None, need: Need) -> bool:
    return need is Need.SLAPS and top is not None and top.is_plain


def quickest(times: Sequence[float | None], arrival: Sequence[int]) -> int | None:
    """Return the seat that wins a race for twins, or None if nobody slapped.

    Between equal times, the slap that arrived first wins.
    """
    return min(arrival, key=lambda seat: times[seat] or 0.0, default=None)


def _win_twins(game: Game, race: TwinsRace, events: list[Event]) -> Game:
    if not is_twins_race(game.top, game.need):
        raise IllegalMove(Reason.NO_RACE)
    times, arrival = race.times_ms, race.arrival
    if not _has_consistent_times(game, race) or race.winner != quickest(times, arrival):
        raise IllegalMove(Reason.NOT_THE_WINNER)
    events.append(TwinsRaced(race.winner, times, arrival))
    if race.winner is None:
        return _pass_turn(replace(game, need=Need.MATCH))
    return replace(game, turn=race.winner, need=Need.RESTART)
