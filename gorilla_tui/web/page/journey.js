// Draws the journey of Play alone: the player's bus, and the road with its eight stops.

import { h } from "./dom.js";
import { customButton, drawing } from "./parts.js";

/**
 * Draws the bus above its road. On the greeting, the two are one button, which opens the stops.
 * @param {PageJourney} pageJourney
 */
export function journey({ scenery, road, button, caption }) {
  const parts = [
    drawing(scenery, "scenery"),
    caption && h("p", { class: "praise" }, caption),
    h("span", { class: "route" }, ...road.map((stop) => drawing(stop, "stretch"))),
  ];
  if (!button) return h("div", { class: "journey" }, ...parts);
  return customButton(button, { class: "journey", "aria-label": button.label }, ...parts);
}

/**
 * Draws the stops of the road as buttons, for a sheet.
 * @param {PageButton[]} list
 */
export const stops = (list) => h("div", { class: "stops" }, ...list.map(stopButton));

/** @param {PageButton} pageButton */
const stopButton = (pageButton) =>
  customButton(
    pageButton,
    {
      class: "stop",
      autofocus: pageButton.lit,
      "aria-label": `${pageButton.label}, ${pageButton.note}`,
    },
    pageButton.drawing && drawing(pageButton.drawing, "stretch"),
  );
