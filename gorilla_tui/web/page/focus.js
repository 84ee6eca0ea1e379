// Where the focus goes when whatever had it is covered or gone.

import { byId } from "./dom.js";

/** @param {string} selector */
const first = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @type {Element | null} */
let beforeTheRace = null;

/**
 * Call it once a frame is shown. `had` is whether the screen had the focus before.
 * @param {boolean} had
 * @param {boolean} byKeys
 */
export function keep(had, byKeys) {
  if (!had || document.activeElement !== document.body) return;
  const button = byKeys ? (first(".card") ?? first("main .lit")) : null;
  const target = button ?? first(".hand") ?? first("main h1") ?? byId("main");
  if (!button) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

export function enterRace() {
  beforeTheRace = document.activeElement;
  byId("main").setAttribute("aria-hidden", "true");
  (first(".slap") ?? byId("race")).focus({ preventScroll: true });
}

/** Call it while the race is still on show. */
export function leaveRace() {
  if (!byId("main").hasAttribute("aria-hidden")) return;
  byId("main").removeAttribute("aria-hidden");
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (beforeTheRace instanceof HTMLElement) beforeTheRace.focus({ preventScroll: true });
}
