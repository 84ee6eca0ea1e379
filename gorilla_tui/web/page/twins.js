// Draws the two cards of a race for twins. Like the gorilla, they are drawn ahead of time and kept
// transparent, since drawing them from scratch would take several animation frames.

import { byId, classes, h, updateChildren } from "./dom.js";
import { picture } from "./parts.js";

/** @type {string[]} */
let drawn = [];

/**
 * Draws the top card and each card that would be its twin, all out of sight.
 * @param {string[]} cards
 * @param {string} [laid] The twin that was laid, which is then in sight once the race shows.
 */
export function prepare(cards, laid) {
  const [covered, ...twins] = cards;
  drawn = cards;
  updateChildren(byId("twins"), [
    covered && picture("twins-rays", "rays"),
    covered && h("div", { class: "covered" }, picture(covered)),
    ...twins.map((card) =>
      h("div", { class: classes("twin", card === laid && "laid") }, picture(card)),
    ),
  ]);
}

/**
 * Picks the two cards of a race. They are drawn now if the page has missed the move before.
 * @param {string[]} cards
 */
export function choose(cards) {
  const [covered, laid = ""] = cards;
  prepare(drawn[0] === covered && drawn.includes(laid, 1) ? drawn : cards, laid);
}
