// What pressing a button does, by finger, mouse or key.

import * as link from "./link.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";

export const DOUBLE_PRESS = 400; // ms within which a second press is a slip of the finger

let movedAt = -Infinity;

export const typedName = () => document.querySelector("input")?.value ?? "";

/** @param {EventTarget | null} target */
export function buttonAt(target) {
  const does =
    target instanceof Element && target.closest("[data-does]")?.getAttribute("data-does");
  return does ? /** @type {Button} */ (JSON.parse(does)) : undefined;
}

/**
 * A slap counts as a move, so that a second tap does not lay the card beneath the gorilla.
 * @param {Event} event
 */
export function noteMove(event) {
  movedAt = event.timeStamp;
}

/**
 * @param {Button} button
 * @param {Event} event
 */
export function press(button, event) {
  if (button.do?.turns !== undefined) {
    if (event.timeStamp - movedAt < DOUBLE_PRESS) return;
    if (!button.off) noteMove(event);
  }
  if (button.do?.type === "reconnect") link.connect();
  else if (button.do?.watch || button.do?.then) link.send({ ...button.do, name: typedName() });
  else if (button.do) link.send(button.do);
  if (button.mutes) {
    sound.toggle();
    sheet.redraw();
  }
  if (button.opens) sheet.open(button.opens);
  else if (!button.stays) sheet.close();
}
