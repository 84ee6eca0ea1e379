"""Adds the journey's pictures to the page's content: the bus, the road and the stops' buttons."""

from msgspec.structs import replace

from gorilla_tui.state.controls import ControlSet
from gorilla_tui.state.journey import (
    boarding_in_words,
    journey_of,
    next_stop,
    passengers_in_words,
    stop_before,
    stop_just_won,
)
from gorilla_tui.state.player import Player
from gorilla_tui.state.solo_levels import TOP_LEVEL, level_name
from gorilla_tui.storage.person import Person
from gorilla_tui.web import journey_pictures
from gorilla_tui.web.page_content import PageButton, PageContent, PageJourney, PageSheet
from gorilla_tui.web.views.buttons import button

ROAD_SHEET = "play alone"  # The id of the control that opens the list of stops.


def with_bus(picture_button: PageButton, person: Person | None) -> PageButton:
    """Give a person's button their bus. Until a rival is aboard, it keeps their card."""
    if person and (journey := journey_of(person)).has_passengers:
        return replace(picture_button, drawing=journey_pictures.bus(journey))
    return picture_button


def on_greeting(player: Player) -> PageJourney:
    """Build the greeting's bus and road, which together are the button that opens the stops."""
    journey = journey_of(player.person)
    label = f"{level_name(journey.level)}. {passengers_in_words(journey)}"
    road = journey_pictures.road(journey, journey.level)
    return PageJourney(journey_pictures.bus(journey), road, PageButton(label, opens=ROAD_SHEET))


def with_road_sheet(sheets: dict[str, PageSheet], player: Player) -> dict[str, PageSheet]:
    """Draw each row of the list of stops as its stretch of the road."""
    if (sheet := sheets.get(ROAD_SHEET)) is None:
        return sheets
    journey = journey_of(player.person)
    stops = [
        replace(row, drawing=journey_pictures.stop_on_road(journey, stop, row.lit), pointed=row.lit)
        for row, stop in zip(sheet.buttons, journey.stops, strict=True)
    ]
    return sheets | {ROAD_SHEET: replace(sheet, buttons=stops)}


def on_result(content: PageContent, player: Player, control_set: ControlSet) -> PageContent:
    """After a win, show the rival boarding. After two losses, offer the stop before."""
    person, scene = player.person, player.table.scene
    if (easier := stop_before(person, scene)) and (offer := control_set.find("stop before")):
        drawing = journey_pictures.stop_to_play(easier, is_next=False)
        offered = replace(button(offer), drawing=drawing, note="")
        others = [each for each in content.buttons if each.do != offered.do]
        return replace(content, options=[offered, *content.options], buttons=others)
    if (won := stop_just_won(person, scene)) is None:
        return content
    journey, ahead, buttons = journey_of(person), next_stop(person, scene), content.buttons
    if ahead and control_set.first and control_set.first.faces:
        drawing, main = (
            journey_pictures.stop_to_play(ahead, is_next=True),
            button(control_set.first),
        )
        onwards = replace(main, drawing=drawing, note="")
        buttons = [onwards if each.do == main.do else each for each in buttons]
    if won.level == TOP_LEVEL:
        scenery = journey_pictures.party(journey)
    else:
        scenery = journey_pictures.boarding(journey, won)
    me = player.table.me
    road, news = journey_pictures.road(journey, (ahead or won).level), boarding_in_words(won)
    return replace(
        content,
        journey=PageJourney(scenery, road, caption=news),
        awards=[award for award in content.awards if me and award.name == me.name],
        champion=won.level == TOP_LEVEL,
        say=content.say and f"{content.say} {news}",
        buttons=buttons,
    )
