// The gorilla: shown when it is due, and both the showing and the slap stamped on this phone.

import * as clock from "./clock.js";
import { byId, h, show } from "./dom.js";
import { send } from "./link.js";
import { button, hello, line } from "./parts.js";

const HALF_A_FRAME = 0.008; // seconds
const LONGEST_LEAD = 1.25;
const MASHING = 1.2; // two idle taps within this long before a gorilla are a slap too early

const overlay = byId("race");
/** @type {Race | undefined} */
let race;
/** @type {{ at: number, offset: number } | undefined} */
let painted;
/** @type {number[]} */
let idleTaps = [];
let timer = 0;

export const isShowing = () => !overlay.hidden;

/**
 * @param {Race | undefined} next
 * @param {() => void} onShow
 */
export function follow(next, onShow) {
  if (next?.id !== race?.id) {
    overlay.hidden = true;
    painted = undefined;
  }
  race = next;
  clearTimeout(timer);
  if (!race) return;
  show(byId("race-controls"), [
    race.slapper && h("button", { class: "slap", type: "button", "aria-label": hello.words.slap }),
    line("advice", race.advice),
    race.call && button(race.call),
  ]);
  const { id, due } = race;
  const paint = () => requestAnimationFrame(() => race?.id === id && reveal(race, onShow));
  const wait = due - (clock.offset() ?? due) - clock.now() - HALF_A_FRAME;
  if (wait > 0) timer = setTimeout(paint, 1000 * Math.min(wait, LONGEST_LEAD));
  else paint();
}

/**
 * @param {Race} shown
 * @param {() => void} onShow
 */
function reveal(shown, onShow) {
  const offset = clock.offset();
  if (painted) return;
  if (offset === undefined) {
    follow(race, onShow); // it has only just connected
    return;
  }
  overlay.hidden = false;
  onShow();
  // One offset for both stamps, so that an error in it cancels out.
  painted = { at: clock.now(), offset };
  const [first = -Infinity, last = 0] = idleTaps;
  if (idleTaps.length === 2 && painted.at - first < MASHING) {
    send({ type: "slap", at: last + offset });
  }
  send(saw(shown, painted));
}

/**
 * @param {Race} shown
 * @param {{ at: number, offset: number }} paint
 */
const saw = (shown, { at, offset }) => ({ type: "saw", race: shown.id, at: at + offset });

/**
 * With no gorilla showing, it jams the hand.
 * @param {Event} event
 */
export function slap(event) {
  const at = event.timeStamp / 1000;
  const offset = clock.offset();
  if (race && painted) send({ type: "slap", at: at + painted.offset, saw: saw(race, painted) });
  else if (offset !== undefined) send({ type: "slap", at: at + offset });
}

/**
 * A touch on something that does nothing, such as a card out of turn, is no way round the jam.
 * @param {Event} event
 */
export function noteIdleTap(event) {
  idleTaps = [...idleTaps.slice(-1), event.timeStamp / 1000];
}
