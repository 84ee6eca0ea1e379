// The menu, or the rules, over whatever is showing.

import { byId, h, show } from "./dom.js";
import { nameBox } from "./name.js";
import { button, buttons, code, hello, picture, story } from "./parts.js";
import { isMuted } from "./sound.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
let opened = "";
/** @type {Frame} */
let frame = { stage: "" };

/** The open sheet's buttons, or undefined if none is open. */
export const choices = () => (dialog.open ? (frame.sheets?.[opened]?.buttons ?? []) : undefined);

/** @param {string} name */
export function open(name) {
  close();
  opened = name;
  if (draw()) dialog.showModal();
}

export function close() {
  if (dialog.open) dialog.close();
}

/** @param {Frame} latest */
export function follow(latest) {
  frame = latest;
  redraw();
}

export function redraw() {
  if (dialog.open && !draw()) close();
}

/** Returns whether there is such a sheet. */
function draw() {
  const sheet = frame.sheets?.[opened];
  const body = sheet ? bodyOf(sheet) : ownBody();
  if (!body) return false;
  show(dialog, [
    h("h2", { id: "sheet-title" }, sheet?.title ?? hello.words[opened]),
    sheet?.text && h("p", {}, sheet.text),
    body,
    button({ label: hello.words.back ?? "", picture: "icon-back" }),
  ]);
  return true;
}

/** @param {Sheet} sheet */
function bodyOf({ buttons: list, offered, title }) {
  if (typeof offered !== "string") return buttons("choices", list.map(noted));
  const box = nameBox("answer", offered);
  box.setAttribute("aria-label", title);
  return h(
    "form",
    { "data-key": opened },
    box,
    h("button", { class: "button lit" }, hello.words.done),
  );
}

/** @param {Button} does */
const noted = (does) =>
  does.mutes ? { ...does, note: hello.words[isMuted() ? "off" : "on"] ?? "" } : does;

/** The sheets that the page makes by itself. */
function ownBody() {
  if (opened === "rules") return rules();
  if (opened === "add_phone") return code(frame.address);
  return opened === "recap" && frame.board && story(frame.board);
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
