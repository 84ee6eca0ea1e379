// Acts on the press of a button, by finger, mouse or key. Times are in milliseconds, on the page's
// clock.

import * as awake from "./awake.js";
import * as link from "./link.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";
import * as sound from "./sound.js";
import * as switches from "./switches.js";

let lastMoveAt = -Infinity;

/** A closed sheet still holds its text box, and the name in that box is not the player's. */
export function typedName() {
  const box = document.querySelector("main input, dialog[open] input");
  return box instanceof HTMLInputElement ? box.value : "";
}

/**
 * Returns the `PageButton` of the button that contains the target, if there is one.
 * @param {EventTarget | null} target
 */
export function buttonAt(target) {
  const json =
    target instanceof Element && target.closest("[data-does]")?.getAttribute("data-does");
  return json ? /** @type {PageButton} */ (JSON.parse(json)) : undefined;
}

/** @param {number} at */
export function slap(at) {
  race.slap(at);
  if (race.isShowing()) slips.noteSlap(at);
}

/**
 * @param {PageButton} button
 * @param {number} at
 * @param {{ x: number, y: number }} [point] Where the finger or the mouse came down.
 */
export function press(button, at, point) {
  // Only the button of a move has `turns`. A double press must not make two moves.
  if (button.do?.turns !== undefined) {
    if (Math.abs(at - lastMoveAt) < slips.DOUBLE_PRESS) return slips.showIgnored(point);
    if (!button.disabled) lastMoveAt = at;
  }
  if (button.do?.type === "reconnect") link.connect();
  else if (button.do?.type === "chooseplayer" && !button.do.name && !button.do.who)
    link.send({ ...button.do, name: typedName() });
  else if (button.do) link.send(button.do);
  if (button.switch) {
    switches.toggle(button.switch);
    if (button.switch === "sound") sound.playSample();
    else awake.playOrPause();
    sheet.redraw();
  }
  if (button.opens) sheet.open(button.opens);
  else if (!button.keeps_menu_open) sheet.close();
}
