// What pressing a button does, by finger, mouse or key. Times are in ms, on the page's clock.

import * as awake from "./awake.js";
import * as link from "./link.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import * as switches from "./switches.js";

export const DOUBLE_PRESS = 400; // ms within which a second press is a slip of the finger

let movedAt = -Infinity;
let drummedAt = -Infinity;

export const typedName = () => document.querySelector("input")?.value ?? "";

/** @param {EventTarget | null} target */
export function buttonAt(target) {
  const does =
    target instanceof Element && target.closest("[data-does]")?.getAttribute("data-does");
  return does ? /** @type {PageButton} */ (JSON.parse(does)) : undefined;
}

/** @param {number} at */
export function slap(at) {
  race.slap(at);
  if (race.isShowing()) drummedAt = at;
}

/**
 * Note a press. Whether it carries on from a slap with no pause, and so means no card.
 * @param {number} at
 */
export function isDrumming(at) {
  const drums = at - drummedAt < DOUBLE_PRESS;
  if (drums) drummedAt = at;
  return drums;
}

/**
 * @param {PageButton} button
 * @param {number} at
 */
export function press(button, at) {
  if (button.do?.turns !== undefined) {
    if (Math.abs(at - movedAt) < DOUBLE_PRESS) return;
    if (!button.disabled) movedAt = at;
  }
  if (button.do?.type === "reconnect") link.connect();
  else if (button.do?.type === "enteras" && !button.do.name && !button.do.who)
    link.send({ ...button.do, name: typedName() });
  else if (button.do) link.send(button.do);
  if (button.switch) {
    switches.toggle(button.switch);
    if (button.switch === "sound") sound.sample();
    else awake.follow();
    sheet.redraw();
  }
  if (button.opens) sheet.open(button.opens);
  else if (!button.keeps_menu_open) sheet.close();
}
