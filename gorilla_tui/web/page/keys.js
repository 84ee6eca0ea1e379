// The terminal's keys. The browser's own focus is the cursor.

import { buttonAt, isDrumming, press, slap } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let inUse = false;
/** @type {unknown} */
let aimedFor; // the number of our turn

export const areInUse = () => inUse;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {() => PageContent} content */
export function listen(content) {
  addEventListener("pointerdown", () => {
    inUse = false;
  });
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    inUse = true;
    if (take(event, keyOf(event), content())) event.preventDefault();
  });
}

/**
 * When our turn comes, go to a card that fits: a child needs only Enter.
 * @param {PageContent} content
 */
export function follow(content) {
  const turn = all(".hand.turn").length ? content.board?.draw.do?.turns : undefined;
  const hasCursor = inUse || all(".card:focus, .pile:focus").length > 0; // even after a click
  const isAimed = turn === aimedFor && focused();
  if (hasCursor && turn !== undefined && !isAimed && !sheet.choices()) aim();
  aimedFor = turn;
}

/**
 * On a Russian or Greek keyboard, a letter goes by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (code === "Space") return " ";
  if (key.length > 1) return key;
  return (key > "\u036f" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/**
 * Returns whether the key was ours, or is left to the browser.
 * @param {KeyboardEvent} event
 * @param {string} key
 * @param {PageContent} content
 */
function take(event, key, content) {
  const choices = sheet.choices();
  const playing = content.screen_kind === "table";
  const at = race.stampOf(event);
  if (content.come_back) {
    press(content.come_back, at);
    return key !== "Tab";
  }
  if (key === " " && playing) {
    slap(at);
    return true;
  }
  if (event.repeat && !(key in STEPS && key !== "ArrowUp")) return key === "Enter";
  if (race.isShowing() && key !== "g") {
    if (key !== "Enter" || all("#race .button:focus").length) return false;
    slap(at);
    return true;
  }
  if (key === "Enter" && isDrumming(at)) return true;
  if (key === "Enter" && focused()) return false;
  const button = (choices ?? offered(content)).find((each) => each.keys?.split(" ").includes(key));
  if (button) press(button, at);
  else if (choices && key === "q") sheet.close();
  else if (playing && !choices && (key === "Enter" || key === "ArrowUp")) play(at);
  else
    return move(STEPS[key], choices ? "dialog .choices button" : playing ? ".card" : "main button");
  return true;
}

/**
 * What is on the screen comes first, since a move's button says which turn it is for.
 * @param {PageContent} content
 */
const offered = ({ board, buttons = [], keys = [] }) => [
  ...(board ? [board.draw] : []),
  ...buttons,
  ...keys,
];

// A button keeps the focus for a moment after its sheet has closed.
const focused = () =>
  document.activeElement?.closest("main button, dialog[open] button, #race button") ?? null;

function aim() {
  const fitting = all('.card:not([aria-disabled="true"]), .pile.lit');
  if (!fitting.some((each) => each === focused())) fitting[0]?.focus();
}

/** @param {number} at */
function play(at) {
  if (!all(".card:focus").length) aim();
  const button = buttonAt(all(".card:focus, .pile:focus")[0] ?? null);
  if (button) press(button, at);
}

/**
 * @param {number | undefined} step
 * @param {string} selector
 */
function move(step, selector) {
  const among = all(selector);
  if (!(step && among.length)) return false;
  const place = among.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  among[place < 0 ? 0 : (place + step + among.length) % among.length]?.focus();
  return true;
}
