"""The journey of Play alone: the road's eight stops, the player's bus, and who is aboard."""

from typing import NamedTuple

from engine.cards import Figure
from gorilla_tui.state.solo_levels import TOP_LEVEL, level_name, rival_at
from gorilla_tui.storage.person import Person
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from net.api.scene import Scene

LEVELS = range(1, TOP_LEVEL + 1)
LOSSES_BEFORE_AN_OFFER = 2  # After this many losses in a row at a stop, the stop before is offered.


class JourneyStop(NamedTuple):
    """One level, as a stop on the road."""

    level: int
    rival: Figure
    is_beaten: bool


class Journey(NamedTuple):
    """How far one person has come."""

    driver: Figure  # The person's own animal.
    stops: tuple[JourneyStop, ...]
    level: int  # The bus stands at this level's stop.

    @property
    def passengers(self) -> tuple[Figure | None, ...]:
        """The animal in each window of the bus. A window is empty until its rival is beaten."""
        return tuple(stop.rival if stop.is_beaten else None for stop in self.stops)

    @property
    def has_passengers(self) -> bool:
        return any(self.passengers)

    @property
    def is_finished(self) -> bool:
        """Whether the last stop has been won, which paints the bus in every colour for good."""
        return self.stops[-1].is_beaten

    def stop_at(self, level: int) -> JourneyStop:
        return self.stops[level - 1]


def journey_of(person: Person) -> Journey:
    """Work out a person's journey.

    The bus stands at their level. Once the last stop is won, it goes back for any rival that the
    person has skipped.
    """
    own = person.animal
    stops = tuple(JourneyStop(n, rival_at(n, own), n in person.beaten) for n in LEVELS)
    level = min(person.level, TOP_LEVEL)
    if stops[-1].is_beaten:
        level = next((stop.level for stop in stops if not stop.is_beaten), TOP_LEVEL)
    return Journey(own, stops, level)


def level_played(scene: Scene) -> int | None:
    """Return the level of the scene's game, or None if it is not a level's game."""
    return scene.setup.level if scene.solo and scene.setup else None


def level_won(scene: Scene) -> int | None:
    """Return the level that the player has just won, or None if they have not won one."""
    view = scene.view
    has_won = view is not None and view.winner == view.seat and not scene.bot_won
    return level_played(scene) if has_won else None


def stop_just_won(person: Person, scene: Scene) -> JourneyStop | None:
    """Return the stop whose rival boards the bus on the result screen, if there is one.

    A match keeps the usual result screen, since its scores decide who is the champion.
    """
    level, is_a_match = level_won(scene), scene.table and scene.table.match.to
    return journey_of(person).stop_at(level) if level and not is_a_match else None


def next_stop(person: Person, scene: Scene) -> JourneyStop | None:
    """Return the stop to drive to after a win, or None if the main button should play again."""
    won, journey = stop_just_won(person, scene), journey_of(person)
    # The table has no level if the player has changed its bots, and so wants to play those bots.
    if won is None or scene.table is None or scene.table.level != won.level:
        return None
    if all(journey.passengers):  # With everyone aboard, the stops can be driven again in turn.
        return journey.stop_at(won.level + 1) if won.level < TOP_LEVEL else None
    return journey.stop_at(journey.level) if journey.level != won.level else None


def stop_before(person: Person, scene: Scene) -> JourneyStop | None:
    """Return the easier stop to offer to a player who keeps losing, if one is due."""
    level, losses = level_played(scene), person.losing_streak
    if level is None or level == 1 or losses is None or losses.level != level:
        return None
    is_due = losses.games >= LOSSES_BEFORE_AN_OFFER
    return journey_of(person).stop_at(level - 1) if is_due else None


def rival_name(stop: JourneyStop) -> str:
    return _(words.FIGURES[stop.rival])


def stop_in_words(stop: JourneyStop) -> str:
    return f"{level_name(stop.level)}, {rival_name(stop)}"


def passengers_in_words(journey: Journey) -> str:
    if not journey.has_passengers:
        return _("Beat an animal, and it boards your bus.")
    names = ", ".join(rival_name(stop) for stop in journey.stops if stop.is_beaten)
    return _("On your bus: {animals}.").format(animals=names)


def boarding_in_words(stop: JourneyStop) -> str:
    """Say what the result screen's picture shows after a win at this stop."""
    if stop.level == TOP_LEVEL:
        return _("Party time! You win a crown and a rainbow bus!")
    # Translators: the animal is a name such as "Lion", and takes no article.
    return _("{animal} boards your bus!").format(animal=words.animal_name(stop.rival))
