// Fingers and mice.
//
// A browser makes no click while a second finger rests on the screen, or after a small slip. So a
// finger is followed by its own touch events, and clicks are left to mice and screen readers.

import { buttonAt, DOUBLE_PRESS, isDrumming, press, slap } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";

const FINGER = 40; // pixels
const SLIP = 24; // pixels that a finger may travel, even off its button
const EDGE = 20; // pixels from the screen's edge, where a thumb grips it
const TAP = 500; // ms. A finger that stays longer may only be resting

/**
 * @typedef {object} Contact
 * @property {Element} target
 * @property {PageButton | undefined} button as it was when the finger came down
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} spent it has slapped, or is still drumming
 * @property {boolean} alone no other finger has come down since
 */

/** @type {Map<number, Contact>} */
const fingers = new Map();
/** @type {Contact | undefined} */
let mouse;
let last = { x: 0, y: 0, at: -Infinity, label: "" };
/** @type {() => PageContent} */
let content;

/** @param {() => PageContent} shown */
export function listen(shown) {
  content = shown;
  addEventListener("touchstart", (event) => {
    for (const other of fingers.values()) other.alone = false;
    for (const touch of event.changedTouches) fingers.set(touch.identifier, down(touch, event));
  });
  addEventListener("touchend", lifted, { passive: false });
  addEventListener("touchcancel", (event) => {
    for (const touch of event.changedTouches) fingers.delete(touch.identifier);
  });
  addEventListener("scroll", () => fingers.clear(), true);
  visualViewport?.addEventListener("resize", () => fingers.clear()); // a pinch
  addEventListener("pointerdown", (event) => {
    mouse = event.pointerType === "touch" ? undefined : down(event, event);
  });
  addEventListener("click", clicked);
  addEventListener("contextmenu", (event) => isForTyping(event.target) || event.preventDefault());
}

/**
 * Only the slap counts at once.
 * @param {Touch | MouseEvent} point
 * @param {Event} event
 * @returns {Contact}
 */
function down({ target, clientX: x, clientY: y }, event) {
  const button = buttonAt(target);
  const at = race.stampOf(event);
  const slaps = race.isShowing() && !button;
  const drums = !slaps && isDrumming(at) && !race.isShowing();
  if (slaps) slap(at);
  else if (drums) race.noteIdleTap(at);
  const spent = slaps || drums;
  return { target: /** @type {Element} */ (target), button, x, y, at, spent, alone: true };
}

/** @param {TouchEvent} event */
function lifted(event) {
  if (isForTyping(event.target)) return;
  // No click follows, and a double tap does not zoom.
  if (event.cancelable) event.preventDefault();
  for (const touch of event.changedTouches) {
    const contact = fingers.get(touch.identifier);
    fingers.delete(touch.identifier);
    if (contact && isMeant(contact, touch, race.stampOf(event))) tapped(contact);
  }
}

/**
 * A long press counts only on a button, away from the edge, and with no other finger.
 * @param {Contact} contact
 * @param {Touch} end
 * @param {number} at
 */
function isMeant(contact, { clientX: x, clientY: y }, at) {
  const button = contact.target.closest("button");
  const stayed = Math.hypot(x - contact.x, y - contact.y) <= SLIP;
  const isPress = button && contact.alone && !isAtTheEdge(contact);
  return (stayed || (button && isInside(x, y, button))) && (at - contact.at < TAP || isPress);
}

/** @param {MouseEvent} event */
function clicked(event) {
  const pointed = event.detail > 0 ? mouse : undefined; // and not a key, or a screen reader
  const button = buttonAt(event.target);
  mouse = undefined;
  if (pointed) {
    // Drop the focus. Otherwise Enter would press this button again, and not the lit one.
    if (button && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (button || !pointed.target.closest("button")) tapped({ ...pointed, button });
  } else if (race.isShowing() && !within(event.target, "#race .button")) {
    slap(race.stampOf(event)); // A screen reader's cursor may still be on a hidden card.
  } else if (button) {
    press(button, race.stampOf(event));
  }
}

/** @param {Contact} contact */
function tapped(contact) {
  const { target, button, x, y, at } = contact;
  if (contact.spent) return;
  const back = content().come_back;
  if (back) return press(back, at);
  if (content().screen_kind === "table" && !within(target, "dialog, #race")) {
    const onFelt = !button && within(target, ".felt") && !content().board?.interruption;
    if (onFelt && !isAtTheEdge(contact)) race.slap(at);
    else if (!button?.lit && (button || !isAtTheEdge(contact))) race.noteIdleTap(at);
    if (race.isShowing()) return; // The finger came down before the gorilla covered its button.
  }
  if (isStray(contact)) return;
  if (button) press(button, at);
  else if (target instanceof HTMLDialogElement && !isInside(x, y, target)) sheet.close();
  else if (within(target, "form button")) target.closest("button")?.click();
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
const within = (target, selector) => target instanceof Element && target.closest(selector);

/** @param {EventTarget | null} target */
const isForTyping = (target) => within(target, "input, label");

/** @param {Contact} contact */
const isAtTheEdge = ({ x, y }) => Math.min(x, y, innerWidth - x, innerHeight - y) < EDGE;

/**
 * The second half of a double tap was not meant for whatever the first one put there.
 * @param {Contact} contact
 */
function isStray({ x, y, at, button }) {
  const label = button?.label ?? "";
  const near = Math.hypot(x - last.x, y - last.y) < FINGER;
  if (near && at - last.at < DOUBLE_PRESS && label !== last.label) return true;
  last = { x, y, at, label };
  return false;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Element} element
 */
function isInside(x, y, element) {
  const box = element.getBoundingClientRect();
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}
