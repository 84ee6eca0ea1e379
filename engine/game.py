"""The whole state of a game, secrets included."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class Rules(StrEnum):
    """The way to play that a table has chosen: the printed game, or one of two variants."""

    CLASSIC = "classic"
    QUICK = "quick"  # Hands are smaller, and once the pile runs out the fewest cards win.
    TWINS = "twins"  # An animal laid on the same animal starts a race, which the quickest wins.


class Need(StrEnum):
    """What the game needs next: a certain kind of card, the slaps of a race, or nothing."""

    OPENING = "opening"  # Any animal, as the first card of the game.
    MATCH = "match"  # A card that fits the top card.
    AFTER_JOKER = "after-joker"  # Any animal or any gorilla.
    SLAPS = "slaps"  # The result of the race that is running.
    RESTART = "restart"  # Any animal, as the first card after a race.
    NOTHING = "nothing"  # The game is over.


class Game(Struct, frozen=True, kw_only=True):
    """One game between two moves, including the secrets: the seed, every hand and the pile."""

    seed: bytes
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]  # The cards to draw. The first is drawn next.
    pot: tuple[Card, ...] = ()  # The discards. The last is the top card.
    rules: Rules = Rules.CLASSIC
    # The seat whose turn it is. During a race, this is the seat that started the race. Once the
    # game is over, it is the winner's seat.
    turn: int = 0
    direction: int = 1  # 1 if play goes towards higher seat numbers, and -1 if towards lower.
    need: Need = Need.OPENING
    called: frozenset[int] = frozenset()  # The seats whose call of "Gorilla!" still holds.
    shuffles: int = 1  # How many shuffles there have been, counting the shuffle for the deal.
    turns: int = 0  # How many plays, draws and races there have been.

    def __repr__(self) -> str:
        # The default repr would put the seed and the hands in tracebacks and logs.
        return f"<Game at turn {self.turns}>"

    @property
    def top(self) -> Card | None:
        return self.pot[-1] if self.pot else None
