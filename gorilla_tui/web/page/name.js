// Names: cut in their box as the laptop would cut them, and shortened so that they still differ.

import { h, leaveUntranslated } from "./dom.js";
import { hello } from "./parts.js";

const DROPPED = /[\u{1f000}-\u{1ffff}\u2600-\u27bf]|[\ufe00-\ufe0f]/gu;
const NO_COLUMN = /[\p{Mn}\p{Cf}]/u;
const WIDE =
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
  // An input method spells a syllable in several letters, and must not be cut short.
  addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || cut(event));
  addEventListener("compositionend", cut);
}

/** @param {Event} event */
function cut({ target: box }) {
  if (!(box instanceof HTMLInputElement)) return;
  let columns = 0;
  const kept = [...box.value.replace(DROPPED, "")].filter((character) => {
    columns += NO_COLUMN.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
    return columns <= hello.name_columns;
  });
  if (kept.join("") !== box.value) box.value = kept.join("");
}

/** @type {string[][]} */
let others = [];

/** @param {PageContent} content */
export function among({ seats = [], scores = [], names: everyone = [] }) {
  leaveUntranslated(everyone);
  const names = [...seats.map((seat) => seat.button.label), ...scores.map((row) => row.cells[0])];
  others = names.map(letters);
}

/** @param {string | undefined} text */
const letters = (text) => text?.match(/\P{M}\p{M}*/gu) ?? [];

/**
 * Where it parts from a name that begins alike, a new piece starts. Each piece is cut by itself,
 * so Grand-mère and Grand-père become G…mère and G…père.
 * @param {string} name
 */
export function shortened(name) {
  const own = letters(name);
  const forks = others.map((other) => own.findIndex((letter, place) => letter !== other[place]));
  const starts = [0, ...new Set(forks.filter((fork) => fork > 1))].sort((a, b) => a - b);
  if (starts.length === 1) return h("b", { translate: "no" }, new Text(name));
  const pieces = starts.map((start, n) =>
    h("span", {}, new Text(own.slice(start, starts[n + 1]).join(""))),
  );
  const seen = h("span", { class: "pieces", "aria-hidden": true, dir: "auto" }, ...pieces);
  return h("b", { translate: "no" }, h("span", { class: "unseen" }, name), seen);
}
