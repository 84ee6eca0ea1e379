// Acts on the press of a button, by finger, mouse or key. Times are in milliseconds, on the page's
// clock.

import * as awake from "./awake.js";
import * as link from "./link.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import * as switches from "./switches.js";

// A second press within this time is taken for a slip of the finger.
export const DOUBLE_PRESS = 400;

let lastMoveAt = -Infinity;
let lastSlapAt = -Infinity;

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
  if (race.isShowing()) lastSlapAt = at;
}

/**
 * Records a press, and returns whether it continues a run of slaps with no pause. Such a press must
 * not play a card, even if the gorilla has gone.
 * @param {number} at
 */
export function isRepeatedSlap(at) {
  const repeats = at - lastSlapAt < DOUBLE_PRESS;
  if (repeats) lastSlapAt = at;
  return repeats;
}

/**
 * @param {PageButton} button
 * @param {number} at
 */
export function press(button, at) {
  // Only the button of a move has `turns`. A double press must not make two moves.
  if (button.do?.turns !== undefined) {
    if (Math.abs(at - lastMoveAt) < DOUBLE_PRESS) return;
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
