// Lets a keyboard play the page with the terminal's keys. The browser's focus acts as the cursor.

import { buttonAt, press, slap } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let inUse = false;
/** @type {unknown} */
let lastTurnSeen; // This is the turn's number during this player's turn, and otherwise undefined.

/** Returns whether the player's latest input came from the keyboard. */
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
    if (handleKey(event, keyOf(event), content())) event.preventDefault();
  });
}

/**
 * Focuses a playable card when the player's turn comes, so that a child needs only Enter. A lesson
 * names the card to start on instead, so that the learner has to choose.
 * @param {PageContent} content
 */
export function focusCardOnTurn(content) {
  const turn = all(".hand.turn").length ? content.board?.draw.do?.turns : undefined;
  // A card or the pile that still has the focus counts as a cursor, even after a click.
  const hasCursor = inUse || all(".card:focus, .pile:focus").length > 0;
  const isAimed = turn === lastTurnSeen && focusedButton();
  if (hasCursor && turn !== undefined && !isAimed && !sheet.choices()) aim(content);
  lastTurnSeen = turn;
}

/**
 * Names the key that was pressed. On a Russian or Greek keyboard, a letter counts as the Latin
 * letter at the same position.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (code === "Space") return " ";
  if (key.length > 1) return key;
  return (key > "\u036f" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/**
 * Acts on a key. Returns true if the page used the key, and false to leave it to the browser.
 * @param {KeyboardEvent} event
 * @param {string} key
 * @param {PageContent} content
 */
function handleKey(event, key, content) {
  const choices = sheet.choices();
  const playing = content.screen_kind === "table";
  const at = race.timeOf(event);
  if (content.come_back) {
    press(content.come_back, at);
    return key !== "Tab";
  }
  if (key === " " && playing && !spacePressesAButton(content)) {
    slap(at);
    return true;
  }
  if (event.repeat && !(key in ARROW_STEPS && key !== "ArrowUp")) {
    if (key === "Enter" && playing && !race.isShowing()) slips.showIgnored();
    // A key that is still held after a slap must not press a button that has since appeared.
    return key === "Enter" || key === " ";
  }
  if (race.isShowing() && key !== "g") {
    if (key !== "Enter" || all("#race .button:focus").length) return false;
    slap(at);
    return true;
  }
  if (key === "Enter" && ignoresEnter(at, content)) return true;
  if (key === "Enter" && focusedButton()) return false;
  const candidates = choices ?? buttonsWithKeys(content);
  const button = candidates.find((each) => each.keys?.split(" ").includes(key));
  const focusable = choices ? "dialog .choices button" : playing ? ".card" : "main button";
  if (button) press(button, at);
  else if (choices && key === "q") sheet.close();
  else if (playing && !choices && (key === "Enter" || key === "ArrowUp")) playFocused(at, content);
  else return moveFocus(ARROW_STEPS[key], focusable);
  return true;
}

/**
 * Returns whether Space presses the focused button at the table, as it does on every other screen.
 * It does so while the game is held up or the lessons are over, since there is nothing to slap.
 * @param {PageContent} content
 */
function spacePressesAButton({ board, prize }) {
  const isGameOn = race.isRunning() || !(board?.interruption || prize);
  return !isGameOn && !!focusedButton()?.matches(".button");
}

/**
 * Records a press of Enter. If the press was meant for a gorilla, or for whatever Enter did before
 * an answer such as Join them took that key, this shows that it was ignored and returns true.
 * @param {number} at
 * @param {PageContent} content
 */
function ignoresEnter(at, content) {
  slips.notePress(at);
  const hasEnter = (/** @type {Element} */ each) => buttonAt(each)?.keys?.includes("Enter");
  const target = focusedButton() ?? (content.board && all("main button").find(hasEnter)) ?? null;
  const isIgnored = slips.isDrumming() || slips.isHastyAnswer(target);
  if (isIgnored) slips.showIgnored();
  return isIgnored;
}

/**
 * Lists the buttons that a key may press. The buttons on the screen come first, since only those
 * say which turn a move is for.
 * @param {PageContent} content
 */
const buttonsWithKeys = ({ board, buttons = [], keys = [] }) => [
  ...(board ? [board.draw] : []),
  ...buttons,
  ...keys,
];

// A button keeps the focus briefly after its sheet has closed, so only an open dialog counts.
const focusedButton = () =>
  document.activeElement?.closest("main button, dialog[open] button, #race button") ?? null;

/** @param {PageContent} content */
function aim({ lesson }) {
  const [firstCard] = lesson ? all(`.card[data-key="${lesson.first_card}"]`) : [];
  if (firstCard) return firstCard.focus();
  const fitting = all('.card:not([aria-disabled="true"]), .pile.lit');
  if (!fitting.some((each) => each === focusedButton())) fitting[0]?.focus();
}

/**
 * @param {number} at
 * @param {PageContent} content
 */
function playFocused(at, content) {
  if (!all(".card:focus").length) aim(content);
  const button = buttonAt(all(".card:focus, .pile:focus")[0] ?? null);
  if (button) press(button, at);
}

/**
 * @param {number | undefined} step
 * @param {string} selector
 */
function moveFocus(step, selector) {
  const candidates = all(selector);
  if (!(step && candidates.length)) return false;
  const index = candidates.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  candidates[index < 0 ? 0 : (index + step + candidates.length) % candidates.length]?.focus();
  return true;
}
