// The menu, or the rules, over whatever is showing.

import { byId, h, show } from "./dom.js";
import { button, buttons, hello, picture } from "./parts.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
let opened = "";
/** @type {Record<string, Sheet>} */
let sheets = {};

/** The open sheet's buttons, or undefined if none is open. */
export const choices = () => (dialog.open ? (sheets[opened]?.buttons ?? []) : undefined);

/** @param {string} name */
export function open(name) {
  close();
  opened = name;
  if (draw()) dialog.showModal();
}

export function close() {
  if (dialog.open) dialog.close();
}

/** @param {Record<string, Sheet>} offered */
export function follow(offered) {
  sheets = offered;
  if (dialog.open && !draw()) close();
}

/** Returns whether there is such a sheet. */
function draw() {
  const sheet = sheets[opened];
  const isRules = opened === "rules";
  if (!(sheet || isRules)) return false;
  show(dialog, [
    h("h2", { id: "sheet-title" }, sheet?.title ?? hello.words.rules),
    sheet?.text && h("p", {}, sheet.text),
    sheet ? buttons("choices", sheet.buttons) : rules(),
    button({ label: hello.words.back ?? "" }),
  ]);
  return true;
}

const rules = () =>
  h(
    "div",
    { class: "rules", tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
    ...hello.rules.map(({ title, card, beside, text }) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        h(
          "div",
          { class: "example", "aria-hidden": true },
          picture(card),
          ...beside.map(([small, mark]) => h("span", {}, picture(small), mark)),
        ),
        h("p", {}, text),
      ),
    ),
  );
