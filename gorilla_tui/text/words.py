"""Words for the game's figures, seats, events and refusals, in the player's language."""

from engine.bots import Level
from engine.cards import Card, Figure
from engine.events import (
    Called,
    Caught,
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
from engine.game import Need, Rules
from engine.moves import Reason
from engine.view import View
from gorilla_tui.text import units
from gorilla_tui.text.cards import card_name, the_card
from gorilla_tui.text.language import N_, NP_, _, ngettext, pgettext
from net.model.actions import Denial, Reaction
from net.model.member import Member, Presence
from net.model.table import Score, Setup

FIGURES = {
    Figure.TIGER: N_("tiger"),
    Figure.CROCODILE: N_("crocodile"),
    Figure.ZEBRA: N_("zebra"),
    Figure.LION: N_("lion"),
    Figure.GIRAFFE: N_("giraffe"),
    Figure.HIPPO: N_("hippo"),
    Figure.PARROT: N_("parrot"),
    Figure.PANTHER: N_("panther"),
    Figure.MONKEY: N_("monkey"),
    Figure.ELEPHANT: N_("elephant"),
    Figure.GORILLA: N_("gorilla"),
    Figure.JOKER: N_("joker"),
}
# A player who has typed no name is called after an animal.
NAMES = {
    Figure.TIGER: NP_("a child's nickname", "Tiger"),
    Figure.CROCODILE: NP_("a child's nickname", "Crocodile"),
    Figure.ZEBRA: NP_("a child's nickname", "Zebra"),
    Figure.LION: NP_("a child's nickname", "Lion"),
    Figure.GIRAFFE: NP_("a child's nickname", "Giraffe"),
    Figure.HIPPO: NP_("a child's nickname", "Hippo"),
    Figure.PARROT: NP_("a child's nickname", "Parrot"),
    Figure.PANTHER: NP_("a child's nickname", "Panther"),
    Figure.MONKEY: NP_("a child's nickname", "Monkey"),
    Figure.ELEPHANT: NP_("a child's nickname", "Elephant"),
}
# The names of spectators that are a screen and not a person. They are sent in English, and each
# screen translates them.
TV, LAPTOP = N_("TV"), N_("Laptop")
LEVELS = {
    Level.GENTLE: NP_("a bot's level", "gentle"),
    Level.NORMAL: NP_("a bot's level", "normal"),
    Level.SHARP: NP_("a bot's level", "sharp"),
}
RULES = {
    Rules.CLASSIC: NP_("a way to play", "Classic"),
    Rules.QUICK: NP_("a way to play", "Quick"),
    Rules.TWINS: NP_("a way to play", "Twins"),
}
ABOUT = {
    Rules.CLASSIC: N_("Six cards each. The first to lay them all wins."),
    Rules.QUICK: N_("When the pile runs out, whoever has the fewest cards wins."),
    Rules.TWINS: N_("The same animal twice? The first to slap plays next."),
}
ABSENCES = {
    Presence.QUIT: NP_("a seat whose player has left", "quit"),
    Presence.DROPPED: NP_("a seat", "offline"),
    Presence.REMOVED: NP_("a seat", "removed"),
}
REACTIONS = {
    Reaction.BRAVO: ("\\o/", NP_("reaction", "Bravo!")),
    Reaction.OOPS: (":-O", NP_("reaction", "Oops!")),
    Reaction.HAHA: (":-D", NP_("reaction", "Ha ha!")),
    Reaction.HURRY: ("zZz", NP_("reaction", "Hurry up!")),
}
REFUSALS: dict[Reason | Denial, str] = {
    Reason.NO_SUCH_SEAT: N_("That seat is empty."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn yet."),
    Reason.RACE_RUNNING: N_("Wait for the end of the race."),
    Reason.NO_RACE: N_("There is no gorilla to slap."),
    Reason.NOT_THE_LOSER: N_("Someone else lost that race."),
    Reason.NOT_THE_WINNER: N_("Someone else won that race."),
    Reason.NOT_IN_HAND: N_("You don't hold that card."),
    Reason.NO_MATCH: N_("Not the same colour, nor the same animal."),
    Reason.NEEDS_AN_ANIMAL: N_("Only an animal can start."),
    Reason.GORILLA_NEEDS_ITS_COLOUR: N_("A gorilla only goes on its own colour."),
    Reason.JOKER_ON_JOKER: N_("A joker can't go on a joker."),
    Reason.JOKER_LAST: N_("The joker can't be your last card."),
    Reason.MUST_PLAY: N_("You have a card that fits: play it!"),
    Reason.TOO_MANY_TO_CALL: N_("Too soon: call when you are down to one card."),
    Reason.ALREADY_CALLED: N_("You have already called."),
    Reason.NOTHING_TO_CATCH: N_("Nobody has forgotten to call."),
    Denial.NOT_SEATED: N_("Only a seated player can do that."),
    Denial.NOT_NOW: N_("That can't be done just now."),
    Denial.PAUSED: N_("The game is paused."),
    Denial.TABLE_FULL: N_("Every seat is taken."),
    Denial.CATCH_TOO_SOON: N_("Too soon: they still have time to call."),
    Denial.CATCH_BLOCKED: N_("After a wrong catch, you must wait a little."),
    Denial.TOO_OFTEN: N_("Not so fast!"),
}


def refusal(reason: Reason | Denial | None) -> str:
    return _(REFUSALS[reason]) if reason else ""


def seat_status(member: Member) -> str:
    """Return a word or two about a seat, such as "offline", choosing the most important fact."""
    if member.presence in ABSENCES:
        return _(ABSENCES[member.presence])
    if member.presence is Presence.ASLEEP:
        return pgettext("a seat whose phone is locked", "asleep")
    if member.attendance.stepped_away:
        return pgettext("a seat whose player has stepped away", "away")
    if member.child:
        return pgettext("a seat", "child")
    if member.head_start.ms:
        return pgettext("a seat that has one in races", "head start")
    return _(LEVELS[member.bot]) if member.bot else ""


def animal_name(face: Figure) -> str:
    return _(NAMES[face])


def spectator_name(member: Member) -> str:
    """Return a spectator's name, translated if it is `TV` or `LAPTOP`."""
    return _(member.name) if member.name in (TV, LAPTOP) else member.name


def record(score: Score, separator: str = " · ") -> str:
    parts = [
        ngettext("{count} game", "{count} games", score.games).format(count=score.games),
        ngettext("{count} win", "{count} wins", score.wins).format(count=score.wins),
    ]
    if score.fastest_ms is not None:
        parts.append(_("fastest slap {ms} ms").format(ms=round(score.fastest_ms)))
    return separator.join(parts)


def fastest(score: Score) -> str:
    return "-" if score.fastest_ms is None else units.milliseconds(score.fastest_ms)


def free_choice(view: View) -> str:
    """Say which cards may be laid when the player has a free choice, or else return ""."""
    if view.need is Need.AFTER_JOKER:
        # Translators: what may be laid now. It is written on the top card.
        return _("Any animal or gorilla")
    return _("Any animal") if view.need in (Need.OPENING, Need.RESTART) else ""


def variant_name(rules: Rules) -> str:
    """Return the name of Quick or Twins, or "" for Classic, which is the default."""
    return "" if rules is Rules.CLASSIC else _(RULES[rules])


def about(rules: Rules) -> str:
    return labelled(_(RULES[rules]), _(ABOUT[rules]))


def with_smiley(reaction: Reaction) -> str:
    smiley, text = REACTIONS[reaction]
    return f"{smiley} {_(text)}"


def on_or_off(on: bool) -> str:
    return pgettext("a switch", "on") if on else pgettext("a switch", "off")


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}").format(label=label, text=text)


def lucky_draw(name: str, card: Card) -> str:
    return _("{name} draws {the_card}, and plays it!").format(name=name, the_card=the_card(card))


def own_draw(event: Event, seat: int | None) -> str:
    """Name the cards that `seat` drew in `event`. Returns "" for any other event."""
    if not (isinstance(event, Drew) and event.cards and event.seat == seat):
        return ""
    names = ", ".join(map(card_name, filter(None, event.cards)))
    return _("You draw: {cards}.").format(cards=names)


def commentary(event: Event, setup: Setup, bot_won: str | None = None) -> str:
    seats, is_quick = setup.seats, setup.rules is Rules.QUICK
    match event:
        case Dealt(first, _hands):
            return _("{name} opens.").format(name=seats[first].name)
        case Played(seat, card):
            text = _("{name} plays {the_card}.")
            return text.format(name=seats[seat].name, the_card=the_card(card))
        case Drew(seat, (), _reason):
            return _("{name} finds no card to draw.").format(name=seats[seat].name)
        case Drew(seat, cards, _reason):
            text = ngettext("{name} draws {count} card.", "{name} draws {count} cards.", len(cards))
            return text.format(name=seats[seat].name, count=len(cards))
        case Reshuffled() if is_quick:
            return _("The pile has run out!")
        case Reshuffled():
            return _("The pot is shuffled into a new pile.")
        case Skipped(seat):
            return _("{name} misses a turn!").format(name=seats[seat].name)
        case Reversed():
            return _("Play changes direction!")
        case Raced(loser, _times, _arrival):
            return _("{name} was the slowest!").format(name=seats[loser].name)
        case TwinsRaced(winner) if winner is not None:
            return _("Twins! {name} was the quickest!").format(name=seats[winner].name)
        case TwinsRaced():
            return _("Twins! Nobody slapped, so play goes on.")
        case Called(seat):
            return _("{name} calls: Gorilla!").format(name=seats[seat].name)
        case Caught(seat, target):
            text = _("{name} catches {target}!")
            return text.format(name=seats[seat].name, target=seats[target].name)
        case Won(seat) if bot_won:
            return _("{bot} wins, with {name}'s cards!").format(bot=bot_won, name=seats[seat].name)
        case Won(seat, cards_left) if cards_left:
            return _("{name} wins, with the fewest cards!").format(name=seats[seat].name)
        case Won(seat):
            return _("{name} wins!").format(name=seats[seat].name)


def over_the_vpn(address: str) -> str:
    return _("Over the VPN: {address}").format(address=address)
