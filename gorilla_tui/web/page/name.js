// Handles players' names. A typed name is limited as the laptop would limit it, and a name that is
// too long for its space is shortened so that it still differs from the other names.

import { h, leaveUntranslated } from "./dom.js";
import { hello } from "./parts.js";

const EMOJI = /[\u{1f000}-\u{1ffff}\u2600-\u27bf]|[\ufe00-\ufe0f]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Cf}]/u;
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}]/u;

/**
 * @param {string} id
 * @param {string} value
 */
export const nameBox = (id, value) =>
  h("input", {
    id,
    type: "text",
    value,
    maxlength: 64,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
  });

export function listen() {
  // An input method builds a syllable from several letters, so the limit waits until it is done.
  // Before Safari 16.4, an input event does not say whether a syllable is being built.
  let isComposing = false;
  addEventListener("compositionstart", () => {
    isComposing = true;
  });
  addEventListener("compositionend", (event) => {
    isComposing = false;
    limitTypedName(event);
  });
  addEventListener("input", (event) => isComposing || limitTypedName(event));
}

/**
 * Removes emoji from a name box, and cuts the name to the width that the laptop allows.
 * @param {Event} event
 */
function limitTypedName({ target: box }) {
  if (!(box instanceof HTMLInputElement)) return;
  let columns = 0;
  const kept = [...box.value.replace(EMOJI, "")].filter((character) => {
    columns += ZERO_WIDTH.test(character) ? 0 : DOUBLE_WIDTH.test(character) ? 2 : 1;
    return columns <= hello.name_columns;
  });
  if (kept.join("") !== box.value) box.value = kept.join("");
}

/** @type {string[][]} */
let namesOnScreen = [];

/**
 * Records the names that new content shows. Call this before drawing that content.
 * @param {PageContent} content
 */
export function noteNames({ seats = [], scores = [], names: everyone = [] }) {
  leaveUntranslated(everyone);
  const names = [...seats.map((seat) => seat.button.label), ...scores.map((row) => row.cells[0])];
  namesOnScreen = names.map(letters);
}

/**
 * Splits text into letters, each with its combining marks.
 * @param {string | undefined} text
 */
const letters = (text) => text?.match(/\P{M}\p{M}*/gu) ?? [];

/**
 * Draws a name that the stylesheet can shorten. The name is split wherever it starts to differ from
 * a similar name, and each piece is shortened separately. Grand-mère and Grand-père thus become
 * G…mère and G…père.
 * @param {string} name
 */
export function shrinkableName(name) {
  const own = letters(name);
  const differences = namesOnScreen.map((other) =>
    own.findIndex((letter, position) => letter !== other[position]),
  );
  const starts = [0, ...new Set(differences.filter((index) => index > 1))].sort((a, b) => a - b);
  if (starts.length === 1) return h("b", { translate: "no" }, new Text(name));
  const pieces = starts.map((start, n) =>
    h("span", {}, new Text(own.slice(start, starts[n + 1]).join(""))),
  );
  const visible = h("span", { class: "pieces", "aria-hidden": true, dir: "auto" }, ...pieces);
  return h("b", { translate: "no" }, h("span", { class: "unseen" }, name), visible);
}
