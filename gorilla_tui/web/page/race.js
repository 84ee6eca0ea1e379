// The gorilla: shown when it is due, and both the showing and the slap stamped on this phone.

import * as clock from "./clock.js";
import { byId, h, show } from "./dom.js";
import * as focus from "./focus.js";
import { send } from "./link.js";
import { button, hello, line, picture } from "./parts.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";

const DRAWING = 0.008; // seconds: half a frame, until the next begins
const MASHING = 1.2; // two idle taps within this long before a gorilla are a slap too early
const STALEST = 500; // ms by which an event can be believed to have waited

const controls = byId("race");
/** @type {PageRace | undefined} */
let race;
/** @type {{ race: string, at: number, offset: number } | undefined} */
let painted;
/** @type {number[]} */
let idleTaps = [];
let timer = 0;

export const isRunning = () => race !== undefined;
export const isShowing = () => !controls.hidden;

/** @param {boolean} on */
function setShowing(on) {
  if (!on) focus.leaveRace();
  controls.hidden = !on;
  byId("gorilla").classList.toggle("showing", on);
}

/** @param {PageRace | undefined} next */
export function follow(next) {
  if (next?.id !== race?.id) {
    setShowing(false);
    painted = undefined;
  }
  race = next;
  clearTimeout(timer);
  if (!race) return;
  show(controls, [
    race.slapper && h("button", { class: "slap", type: "button", "aria-label": hello.words.slap }),
    race.advice.mood === "lit" && picture("icon-slap", "palm"),
    line("advice", race.advice),
    race.call && button(race.call),
  ]);
  const offset = clock.offset();
  const wait = offset === undefined ? DRAWING : race.due - offset - clock.now() - DRAWING;
  if (wait > 0.001) timer = setTimeout(follow, 1000 * wait, race);
  else if (offset !== undefined && !isShowing()) reveal(race.id, offset);
}

/**
 * One offset serves for both stamps, so that an error in it cancels out.
 * @param {string} id
 * @param {number} offset
 */
function reveal(id, offset) {
  setShowing(true);
  sheet.close();
  // The first frame draws it. It is on the screen by the time that the second begins.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (race?.id !== id || painted) return;
      painted = { race: id, at: clock.now(), offset };
      sound.play("roar");
      const [first = 0, last] = idleTaps;
      if (last && painted.at - first < MASHING) send({ type: "slapgorilla", at: last + offset });
      send(saw(painted));
      focus.enterRace();
    }),
  );
}

/** @param {NonNullable<typeof painted>} paint */
const saw = ({ race, at, offset }) => ({ type: "sawgorilla", race, at: at + offset });

/**
 * In ms. An iPhone has stamped events with 0, and by another clock.
 * @param {Event} event
 */
export function stampOf({ timeStamp }) {
  const now = performance.now();
  return timeStamp > 0 && timeStamp <= now && now - timeStamp < STALEST ? timeStamp : now;
}

/**
 * With no gorilla showing, it jams the hand.
 * @param {number} stamp
 */
export function slap(stamp) {
  const at = stamp / 1000;
  const offset = clock.offset();
  if (painted) send({ type: "slapgorilla", at: at + painted.offset, saw: saw(painted) });
  else if (offset !== undefined) send({ type: "slapgorilla", at: at + offset });
}

/**
 * A touch on something that does nothing, such as a card out of turn, is no way round the jam.
 * @param {number} stamp
 */
export function noteIdleTap(stamp) {
  idleTaps = [...idleTaps.slice(-1), stamp / 1000];
}
