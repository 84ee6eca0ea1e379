// Moves the keyboard focus when the focused element is removed, or is covered by the gorilla.

import { byId } from "./dom.js";

/** @param {string} selector */
const first = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @type {Element | null} */
let focusBeforeRace = null;

/**
 * Focuses a useful element, if drawing new content has removed the element that had the focus.
 * @param {boolean} hadFocus
 * @param {boolean} usesKeyboard
 */
export function restore(hadFocus, usesKeyboard) {
  if (!hadFocus || document.activeElement !== document.body) return;
  const button = usesKeyboard ? (first(".card") ?? first("main .lit")) : null;
  const target = button ?? first(".hand") ?? first("main h1") ?? byId("main");
  if (!button) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Focuses the slap button, and hides the covered table from screen readers. */
export function enterRace() {
  focusBeforeRace = document.activeElement;
  byId("main").setAttribute("aria-hidden", "true");
  (first(".slap") ?? byId("race")).focus({ preventScroll: true });
}

/** Undoes `enterRace`. Call this before the race's buttons are hidden. */
export function leaveRace() {
  if (!byId("main").hasAttribute("aria-hidden")) return;
  byId("main").removeAttribute("aria-hidden");
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (focusBeforeRace instanceof HTMLElement) focusBeforeRace.focus({ preventScroll: true });
}
