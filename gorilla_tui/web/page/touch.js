// Fingers and mice.

import { buttonAt, DOUBLE_PRESS, noteMove, press } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";

const FINGER = 40; // pixels

let last = { x: 0, y: 0, at: -Infinity, label: "" };
let slapping = false; // the finger came down on the gorilla, wherever it goes up

/** @param {() => Frame} frame */
export function listen(frame) {
  addEventListener("pointerdown", (event) => {
    const button = buttonAt(event.target);
    slapping = race.isShowing() && !button;
    if (slapping) {
      race.slap(event);
      noteMove(event);
    } else if (frame().stage === "table") {
      if (!button && within(event, ".felt") && !frame().board?.interruption) race.slap(event);
      else if (!(button?.lit || within(event, "dialog"))) race.noteIdleTap(event);
    }
  });
  addEventListener("click", (event) => {
    const button = buttonAt(event.target);
    const pointed = event.detail > 0; // and not a key, or a screen reader
    if (pointed && (slapping || isStray(event, button?.label ?? ""))) return;
    if (button) {
      // Drop the focus. Otherwise Enter would press this button again, and not the lit one.
      if (pointed && document.activeElement instanceof HTMLElement) document.activeElement.blur();
      press(button, event);
    } else if (race.isShowing()) {
      race.slap(event);
    } else if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) {
      sheet.close();
    }
  });
  for (const nuisance of ["contextmenu", "gesturestart"]) {
    addEventListener(nuisance, (event) => within(event, "input") || event.preventDefault());
  }
}

/**
 * @param {Event} event
 * @param {string} selector
 */
const within = (event, selector) =>
  event.target instanceof Element && event.target.closest(selector);

/**
 * The second half of a double tap was not meant for whatever the first one put there.
 * @param {MouseEvent} event
 * @param {string} label
 */
function isStray({ clientX: x, clientY: y, timeStamp: at }, label) {
  const near = Math.hypot(x - last.x, y - last.y) < FINGER;
  if (near && at - last.at < DOUBLE_PRESS && label !== last.label) return true;
  last = { x, y, at, label };
  return false;
}

/**
 * @param {MouseEvent} event
 * @param {Element} element
 */
function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
