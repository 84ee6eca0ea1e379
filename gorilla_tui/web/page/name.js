// The box for a name. What the laptop would cut or drop is cut here, so that it is seen.

import { h } from "./dom.js";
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
