// Turns touches and mouse clicks into presses and slaps.
//
// A browser makes no click while a second finger rests on the screen, or after a finger slides a
// little. Fingers are therefore followed through touch events, and clicks are used only for mice,
// keyboards and screen readers.

import { buttonAt, press, slap } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";

const FINGER_WIDTH = 40; // Two taps within this many pixels are on the same spot.
const MAX_SLIDE = 24; // A tap may slide this many pixels, even off its button.
const GRIP_MARGIN = 20; // A touch within this many pixels of the edge may be a gripping thumb.
const MAX_TAP_MS = 500; // A finger that stays down for longer may only be resting.

/**
 * A finger or a mouse button that is down.
 * @typedef {object} HeldPointer
 * @property {Element} target
 * @property {PageButton | undefined} button The button as it was when the finger came down.
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} spent The touch slapped or was ignored, so it presses no button.
 * @property {boolean} alone No other finger has come down since this finger did.
 */

/** @type {Map<number, HeldPointer>} */
const fingers = new Map();
/** @type {HeldPointer | undefined} */
let mouse;
let lastTap = { x: 0, y: 0, at: -Infinity, label: "" };
/** @type {() => PageContent} */
let content;

/** @param {() => PageContent} shown */
export function listen(shown) {
  content = shown;
  addEventListener("touchstart", (event) => {
    for (const other of fingers.values()) other.alone = false;
    for (const touch of event.changedTouches) fingers.set(touch.identifier, onDown(touch, event));
  });
  addEventListener("touchend", onTouchEnd, { passive: false });
  addEventListener("touchcancel", (event) => {
    for (const touch of event.changedTouches) fingers.delete(touch.identifier);
  });
  addEventListener("scroll", () => fingers.clear(), true);
  // A pinch resizes the visual viewport, and its fingers must not count as taps.
  visualViewport?.addEventListener("resize", () => fingers.clear());
  addEventListener("pointerdown", (event) => {
    mouse = event.pointerType === "touch" ? undefined : onDown(event, event);
  });
  addEventListener("click", onClick);
  addEventListener("contextmenu", (event) => isForTyping(event.target) || event.preventDefault());
}

/**
 * Starts to follow a finger or the mouse. A slap counts at once, but a press waits for the release.
 * @param {Touch | MouseEvent} point
 * @param {Event} event
 * @returns {HeldPointer}
 */
function onDown({ target, clientX: x, clientY: y }, event) {
  const button = buttonAt(target);
  const at = race.timeOf(event);
  const slaps = race.isShowing() && !button;
  slips.notePress(at);
  const isIgnored = isSlip(target);
  if (slaps) slap(at);
  if (isIgnored) {
    race.noteIdleTap(at);
    slips.showIgnored({ x, y });
  }
  const spent = slaps || isIgnored;
  return { target: /** @type {Element} */ (target), button, x, y, at, spent, alone: true };
}

/**
 * Returns whether the latest press must be ignored. A press that takes the player's seat back from
 * a stand-in is always welcome.
 * @param {EventTarget | null} target
 */
const isSlip = (target) =>
  !(race.isShowing() || content().come_back) && (slips.isDrumming() || slips.isHastyAnswer(target));

/** @param {TouchEvent} event */
function onTouchEnd(event) {
  if (isForTyping(event.target)) return;
  // Preventing the default stops both the click that would follow and a double tap's zoom.
  if (event.cancelable) event.preventDefault();
  for (const touch of event.changedTouches) {
    const pointer = fingers.get(touch.identifier);
    fingers.delete(touch.identifier);
    if (pointer && isDeliberate(pointer, touch, race.timeOf(event))) handleTap(pointer);
  }
}

/**
 * Returns whether a lifted finger made a tap. A long touch counts only if it was on a button, away
 * from the screen's edge, and no other finger came down meanwhile.
 * @param {HeldPointer} pointer
 * @param {Touch} end
 * @param {number} at
 */
function isDeliberate(pointer, { clientX: x, clientY: y }, at) {
  const button = pointer.target.closest("button");
  const stayed = Math.hypot(x - pointer.x, y - pointer.y) <= MAX_SLIDE;
  const isPress = button && pointer.alone && !isAtTheEdge(pointer);
  const isOnTarget = stayed || (button && isInside(x, y, button));
  return isOnTarget && (at - pointer.at < MAX_TAP_MS || isPress);
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A click that comes from a key or a screen reader has a `detail` of 0.
  const mousePress = event.detail > 0 ? mouse : undefined;
  const button = buttonAt(event.target);
  mouse = undefined;
  if (mousePress) {
    // The focus is dropped, or Enter would press this button again and not the highlighted one.
    if (button && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (button || !mousePress.target.closest("button")) handleTap({ ...mousePress, button });
  } else if (race.isShowing() && !within(event.target, "#race .button")) {
    // During a race, a click from a key or a screen reader slaps unless it is on one of the race's
    // own buttons, because the focus may still be on a card that the gorilla covers.
    slap(race.timeOf(event));
  } else if (button) {
    slips.notePress(race.timeOf(event));
    if (isSlip(event.target)) slips.showIgnored();
    else press(button, race.timeOf(event));
  }
}

/** @param {HeldPointer} pointer */
function handleTap(pointer) {
  const { target, button, x, y, at } = pointer;
  if (pointer.spent) return;
  const back = content().come_back;
  if (back) return press(back, at);
  if (content().screen_kind === "table" && !within(target, "dialog, #race")) {
    const onFelt = !button && within(target, ".felt") && !content().board?.interruption;
    if (onFelt && !isAtTheEdge(pointer)) race.slap(at);
    else if (!button?.lit && (button || !isAtTheEdge(pointer))) race.noteIdleTap(at);
    // The finger came down before the gorilla appeared, so its button is now covered.
    if (race.isShowing()) return;
  }
  if (isStraySecondTap(pointer)) slips.showIgnored(pointer);
  else if (button) press(button, at, pointer);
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

/** @param {HeldPointer} pointer */
const isAtTheEdge = ({ x, y }) => Math.min(x, y, innerWidth - x, innerHeight - y) < GRIP_MARGIN;

/**
 * Records a tap, and returns whether it is the second half of a double tap that has landed on a
 * different button. The player did not mean to press what the first tap brought onto the screen.
 * @param {HeldPointer} pointer
 */
function isStraySecondTap({ x, y, at, button }) {
  const label = button?.label ?? "";
  const near = Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_WIDTH;
  if (near && at - lastTap.at < slips.DOUBLE_PRESS && label !== lastTap.label) return true;
  lastTap = { x, y, at, label };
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
