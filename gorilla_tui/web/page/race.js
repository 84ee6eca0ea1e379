// Shows the gorilla when it is due, and times the slap. Both the showing and the slap are timed on
// the phone, so that a slow connection does not count against its player.

import * as clock from "./clock.js";
import { byId, h, updateChildren } from "./dom.js";
import * as focus from "./focus.js";
import { send } from "./link.js";
import * as liveRegion from "./live-region.js";
import { button, hello, line, picture } from "./parts.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";
import * as sound from "./sound.js";
import * as twins from "./twins.js";

// The gorilla is shown this many seconds early, which is the average wait for an animation frame.
const DRAW_LEAD = 0.008;
// Two idle taps within this many seconds before a gorilla count as a slap that came too early.
const MASH_WINDOW = 1.2;
const MAX_EVENT_AGE_MS = 500; // An event's timestamp is not trusted if it is older than this.

const controls = byId("race");
/** @type {PageRace | undefined} */
let race;
/**
 * The time on the phone's clock when the gorilla appeared, and the clock's offset at that time.
 * @type {{ race: string, at: number, offset: number } | undefined}
 */
let painted;
/** @type {number[]} */
let idleTaps = [];
let timer = 0;

/** Returns whether a race has been announced, even if its gorilla is not showing yet. */
export const isRunning = () => race !== undefined;
export const isShowing = () => !controls.hidden;

/** @param {boolean} on */
function setShowing(on) {
  if (isShowing() && !on) slips.noteAnswersUncovered();
  if (!on) focus.leaveRace();
  controls.hidden = !on;
  byId("gorilla").classList.toggle("showing", on && !race?.twins.length);
  byId("twins").classList.toggle("showing", on && !!race?.twins.length);
}

/**
 * Takes in the current race, or undefined for none, and shows its gorilla at the right time.
 * @param {PageRace | undefined} next
 */
export function update(next) {
  if (next?.id !== race?.id) {
    setShowing(false);
    painted = undefined;
  }
  race = next;
  clearTimeout(timer);
  announceAdvice();
  if (!race) return;
  if (race.twins.length) twins.choose(race.twins);
  updateChildren(controls, [
    race.slapper && h("button", { class: "slap", type: "button", "aria-label": hello.words.slap }),
    race.advice.mood === "lit" && picture("icon-slap", "palm"),
    race.advice.mood === "odd" && picture("icon-too-early", "hands-off"),
    line("advice", race.advice),
    race.call && button(race.call),
  ]);
  const offset = clock.offset();
  const wait = offset === undefined ? DRAW_LEAD : race.due - offset - clock.now() - DRAW_LEAD;
  if (wait > 0.001) timer = setTimeout(update, 1000 * wait, race);
  else if (offset !== undefined && !isShowing()) reveal(race.id, offset);
}

/** The advice is spoken only once the gorilla is on the screen, or it would give a head start. */
const announceAdvice = () =>
  liveRegion.set("race", painted ? [race?.advice.text, race?.twins_in_words] : []);

/**
 * Shows the gorilla, and tells the laptop when it appeared. The same clock offset is later used for
 * the slap, so that any error in the offset cancels out of the reaction time.
 * @param {string} id
 * @param {number} offset
 */
function reveal(id, offset) {
  setShowing(true);
  sheet.close();
  // The first animation frame draws the gorilla, which is on the screen when the second begins.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (race?.id !== id || painted) return;
      painted = { race: id, at: clock.now(), offset };
      sound.play("roar");
      const [first = 0, last] = idleTaps;
      if (last && painted.at - first < MASH_WINDOW)
        send({ type: "slapgorilla", at: last + offset });
      send(sawRequest(painted));
      focus.enterRace();
      announceAdvice();
    }),
  );
}

/** @param {NonNullable<typeof painted>} paint */
const sawRequest = ({ race, at, offset }) => ({ type: "sawgorilla", race, at: at + offset });

/**
 * Returns when an event happened, in milliseconds. An implausible timestamp is replaced by the
 * present time, since iPhones have stamped events with 0, or by another clock.
 * @param {Event} event
 */
export function timeOf({ timeStamp }) {
  const now = performance.now();
  return timeStamp > 0 && timeStamp <= now && now - timeStamp < MAX_EVENT_AGE_MS ? timeStamp : now;
}

/**
 * Sends a slap. If no gorilla is showing, the slap jams the player's hand.
 * @param {number} atMs
 */
export function slap(atMs) {
  const at = atMs / 1000;
  const offset = clock.offset();
  if (painted) send({ type: "slapgorilla", at: at + painted.offset, saw: sawRequest(painted) });
  else if (offset !== undefined) send({ type: "slapgorilla", at: at + offset });
}

/**
 * Records a tap that did nothing, such as one on a card out of turn. Otherwise a player could tap
 * such a thing without pause until the gorilla came, and never have their hand jammed.
 * @param {number} atMs
 */
export function noteIdleTap(atMs) {
  idleTaps = [...idleTaps.slice(-1), atMs / 1000];
}
