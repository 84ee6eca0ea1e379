"""Says in words what the other front ends draw of the journey."""

from gorilla_tui.plain.vocabulary import word_of
from gorilla_tui.state import journey
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import laptop_controls
from gorilla_tui.text.language import _
from gorilla_tui.text.words import labelled


def bus_at_home(state: AppState) -> list[str]:
    """Say who is aboard and where the bus stands, once the player has beaten a rival."""
    road, scene = journey.journey_of(state.player.person), state.table.scene
    if scene.table or scene.joining or state.going_to_first_table or not road.has_passengers:
        return []
    lines = [journey.passengers_in_words(road)]
    if not (stop := road.stop_at(road.level)).is_beaten:
        lines.append(labelled(_("Next stop"), journey.stop_in_words(stop)))
    return lines


def journey_lines(state: AppState) -> list[str]:
    """Say who has boarded and which stop is next, or offer the stop before after two losses."""
    person, scene = state.player.person, state.table.scene
    if won := journey.stop_just_won(person, scene):
        lines = [journey.boarding_in_words(won)]
        lines.append(journey.passengers_in_words(journey.journey_of(person)))
        if ahead := journey.next_stop(person, scene):
            lines.append(labelled(_("Next stop"), journey.stop_in_words(ahead)))
        return lines
    if offer := laptop_controls(state).find("stop before"):
        text = _("For an easier game, type {word}.").format(word=f"{word_of(offer)} {offer.number}")
        return [labelled(offer.label, offer.value), text]
    return []
