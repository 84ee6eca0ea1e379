// Recognises presses that the player did not mean, and shows that each was ignored. Times are in
// milliseconds, on the page's clock. `Drumming`, in state/hand.py, does the same for a terminal.

import { byId } from "./dom.js";
import * as liveRegion from "./live-region.js";
import { hello } from "./parts.js";

// A second press within this time is taken for a slip of the finger.
export const DOUBLE_PRESS = 400;
// A player who drums on a gorilla may take this long to stop.
const DRUMMING_TAIL = 1500;
// Nobody reads a question and answers it in less than this time.
const TIME_TO_READ = 800;
const HOURGLASS_TIME = 600;

// These buttons appear without warning, and some of them end the game for good.
const ANSWERS = ".answers button, .interruption button, #invitation button";

// A run is a series of presses with no pause as long as `DOUBLE_PRESS`.
let run = { startedAt: -Infinity, pressedAt: -Infinity, slappedAt: -Infinity };
/**
 * The time at which each answer came into sight, by its label and the text of its question.
 * @type {Map<string, number>}
 */
let answersShownAt = new Map();
let hourglassTimer = 0;

/**
 * Records that a finger or a key has come down.
 * @param {number} at
 */
export function notePress(at) {
  if (at - run.pressedAt < DOUBLE_PRESS) run.pressedAt = at;
  else run = { startedAt: at, pressedAt: at, slappedAt: -Infinity };
}

/**
 * Records a slap on a gorilla that is showing.
 * @param {number} at
 */
export function noteSlap(at) {
  notePress(at);
  run.slappedAt = at;
}

/**
 * Returns whether the latest press was probably meant for a gorilla that has just gone. This ends
 * by itself, or an eager player who never paused could never lay a card.
 */
export const isDrumming = () => run.pressedAt - run.slappedAt < DRUMMING_TAIL;

/**
 * Reads only attributes, because a browser that translates the page rewrites its text.
 * @param {Element} answer
 */
function keyOf(answer) {
  const { label } = JSON.parse(answer.getAttribute("data-does") ?? "{}");
  return `${label} ${answer.parentElement?.dataset.key}`;
}

/** Records when each new answer appeared. Call this after drawing. */
export function noteAnswers() {
  const keys = [...document.querySelectorAll(ANSWERS)].map(keyOf);
  answersShownAt = new Map(keys.map((key) => [key, answersShownAt.get(key) ?? performance.now()]));
}

/** Treats every answer as new, since a gorilla has been covering them. */
export function noteAnswersUncovered() {
  answersShownAt.clear();
  noteAnswers();
}

/**
 * Returns whether the latest press is on an answer that the player can't have chosen: the answer
 * has only just appeared, or the player has been pressing with no pause since before it did.
 * @param {EventTarget | null} target
 */
export function isHastyAnswer(target) {
  const answer = target instanceof Element && target.closest(ANSWERS);
  if (!answer) return false;
  const shownAt = answersShownAt.get(keyOf(answer)) ?? Infinity;
  return run.pressedAt - shownAt < TIME_TO_READ || run.startedAt <= shownAt;
}

/**
 * Shows an hourglass for a moment, where a press was ignored. A key has no point of its own, so its
 * hourglass goes on the button that has the focus, or else on the hand.
 * @param {{ x: number, y: number }} [point]
 */
export function showIgnored(point) {
  const target = document.querySelector("main button:focus") ?? document.querySelector(".hand");
  const box = (target ?? document.body).getBoundingClientRect();
  const { x, y } = point ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const hourglass = byId("hourglass");
  hourglass.style.transform = `translate(${x}px, ${y}px)`;
  // The hourglass fades only at the end, so that drumming does not make it flash.
  hourglass.animate({ opacity: [1, 1, 1, 0] }, HOURGLASS_TIME);
  liveRegion.set("ignored", [hello.words.wait]);
  clearTimeout(hourglassTimer);
  hourglassTimer = setTimeout(liveRegion.set, HOURGLASS_TIME, "ignored", []);
}
