// What pressing a button does, by finger, mouse or key.

import * as link from "./link.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";

export const DOUBLE_PRESS = 400; // ms within which a second press is a slip of the finger
const MOVES = new Set(["playcard", "drawcard"]);

let movedAt = -Infinity;

export const typedName = () => document.querySelector("input")?.value ?? "";

/** @param {EventTarget | null} target */
export function buttonAt(target) {
  const does =
    target instanceof Element && target.closest("[data-does]")?.getAttribute("data-does");
  return does ? /** @type {Button} */ (JSON.parse(does)) : undefined;
}

/**
 * After a slap, a hand that is still coming down must not lay the card beneath.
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
  if (button.do && MOVES.has(button.do.type)) {
    if (event.timeStamp - movedAt < DOUBLE_PRESS) return;
    if (!button.off) noteMove(event);
  }
  if (button.do?.type === "reconnect") link.connect();
  else if (button.do?.watch) link.send({ ...button.do, name: typedName() });
  else if (button.do) link.send(button.do);
  if (button.mutes) {
    sound.toggle();
    sheet.redraw();
  }
  if (button.opens) sheet.open(button.opens);
  else if (!button.stays) sheet.close();
}
