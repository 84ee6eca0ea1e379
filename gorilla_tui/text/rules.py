"""The pages that explain the rules to players, each with a few cards and a few sentences."""

from typing import NamedTuple

from gorilla_tui.text.language import N_

BACK = "back"  # On a page, this name stands for the back of a card.
FITS, MISFITS = "✓", "×"


class RulePage(NamedTuple):
    """One page of the in-game rules: a title, example cards and an explanation."""

    title: str
    card: str  # The English name of the card that is shown large.
    beside: tuple[tuple[str, str], ...]  # The names of smaller cards, each with a mark beneath.
    text: str
    by_touch: str = ""  # Replaces `text` on a phone, if `text` names keys.
    by_word: str = ""  # Replaces `text` in the plain mode, if `text` names keys or pictures.


PAGES = (
    RulePage(
        N_("Same colour, or same animal"),
        "red tiger",
        (("red zebra", FITS), ("blue tiger", FITS), ("green hippo", MISFITS)),
        N_(
            "Everyone gets six cards, and the youngest opens with any animal. On your turn, play "
            "a card of the same colour or the same animal. The first with no cards left wins!"
        ),
    ),
    RulePage(
        N_("Nothing fits? Draw"),
        "yellow giraffe",
        (("blue lion", MISFITS), ("red parrot", MISFITS), (BACK, "+1")),
        N_(
            "If you can play, you must. If you can't, draw one card. If that card fits, it is "
            "played at once."
        ),
    ),
    RulePage(
        N_("The panther"),
        "green panther",
        ((BACK, "+1"), (BACK, "+1"), (BACK, "+1")),
        N_("Everyone else draws one card."),
    ),
    RulePage(
        N_("The monkey"),
        "blue monkey",
        ((BACK, "× × ×"), (BACK, "►►►")),
        N_("The next player misses their turn."),
    ),
    RulePage(
        N_("The elephant"),
        "yellow elephant",
        ((BACK, "◄◄◄"), (BACK, "◄◄◄"), (BACK, "◄◄◄")),
        N_("Play changes direction. The arrows on the road show which way it goes."),
        by_word=N_("Play changes direction."),
    ),
    RulePage(
        N_("The joker"),
        "joker",
        (("green crocodile", FITS), ("red lion", FITS), ("blue gorilla", FITS)),
        N_(
            "The joker goes on any animal, but never as your last card. The next player then "
            "plays any animal or any gorilla."
        ),
    ),
    RulePage(
        N_("The gorilla: slap it!"),
        "red gorilla",
        ((BACK, "+1"), (BACK, "+2"), (BACK, "+3")),
        N_(
            "A gorilla goes on its own colour, or on the joker. Everyone else slaps it with Space "
            "or a click. The slowest draws three cards, then starts again with any animal. Slap "
            "with no gorilla there, and your hand is stuck for a second."
        ),
        N_(
            "A gorilla goes on its own colour, or on the joker. Everyone else slaps it, anywhere "
            "on the screen. The slowest draws three cards, then starts again with any animal. Slap "
            "with no gorilla there, and your hand is stuck for a second."
        ),
        N_(
            "A gorilla goes on its own colour, or on the joker. Everyone else slaps it with Enter. "
            "The slowest draws three cards, then starts again with any animal. Slap with no "
            "gorilla there, and your hand is stuck for a second."
        ),
    ),
    RulePage(
        N_("One card left: Gorilla!"),
        "green parrot",
        (("green lion", "Gorilla!"),),
        N_(
            "Down to one card? Press G to call Gorilla! You may call just before you play your "
            "last card but one. If you forget, anyone can catch you with C after two seconds, "
            "and you draw one card."
        ),
        N_(
            "Down to one card? Touch Gorilla! You may call just before you play your last card "
            "but one. If you forget, anyone can catch you after two seconds, and you draw one card."
        ),
        N_(
            "Down to one card? Type {call} to call Gorilla! You may call just before you play your "
            "last card but one. If you forget, anyone can catch you after two seconds by typing "
            "{catch}, and you draw one card."
        ),
    ),
    RulePage(
        N_("Another way to play: Quick"),
        "yellow zebra",
        ((BACK, "3"), (BACK, "2"), (BACK, "1")),
        N_(
            "Everyone gets four cards, and the pile is the clock. Once it has run out, whoever "
            "alone has the fewest cards wins. With a tie, play goes on. Choose it in Options."
        ),
    ),
    RulePage(
        N_("Another way to play: Twins"),
        "blue lion",
        (("red lion", "!!"),),
        N_(
            "Lay an animal on the same animal, and the twins jump out. Everyone else slaps them. "
            "The quickest plays next, with any animal, and nobody draws. Panthers, monkeys and "
            "elephants make no twins. Choose it in Options."
        ),
    ),
)
