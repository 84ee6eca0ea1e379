// The menu, or the rules, over whatever is showing.

import { standings } from "./between-games.js";
import { byId, h, show } from "./dom.js";
import { nameBox } from "./name.js";
import { button, buttons, code, hello, picture, story } from "./parts.js";
import { isOn } from "./switches.js";
import * as zoom from "./zoom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
let opened = "";
let isInHistory = false;
/** @type {PageContent} */
let content = { screen_kind: "" };

/** The open sheet's buttons, or undefined if none is open. */
export const choices = () => (dialog.open ? (content.sheets?.[opened]?.buttons ?? []) : undefined);

/** @param {string} name */
export function open(name) {
  close();
  opened = name;
  dialog.replaceChildren(); // A list that was kept would keep how far it was scrolled.
  if (!draw()) return;
  dialog.showModal();
  if (name === "recap") scroller()?.scrollTo(0, 1e6);
  markMore();
  if (!isInHistory) history.pushState(history.state, "");
  isInHistory = true;
}

export function listen() {
  // The browser's Back closes a sheet. If that was closed some other way, Back goes on back.
  addEventListener("popstate", () => {
    if (dialog.open) close();
    else if (isInHistory) history.back();
    isInHistory = false;
  });
  dialog.addEventListener("close", () => dialog.open || (content.board && zoom.reset()));
  dialog.addEventListener("scroll", markMore, true);
  addEventListener("resize", markMore);
}

const scroller = () => dialog.querySelector(".choices, .rules, .standings, .story");

/** An iPhone shows no scroll bar, so an arrow says that there is more below. */
function markMore() {
  const box = scroller();
  dialog.classList.toggle("more", !!box && box.scrollHeight - box.scrollTop > box.clientHeight + 4);
}

export function close() {
  if (dialog.open) dialog.close();
}

/** @param {PageContent} latest */
export function follow(latest) {
  content = latest;
  redraw();
}

export function redraw() {
  if (!dialog.open) return;
  if (draw()) markMore();
  else close();
}

/** Returns whether there is such a sheet. */
function draw() {
  const sheet = content.sheets?.[opened];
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

/** @param {PageSheet} sheet */
function bodyOf({ buttons: list, initial_text, title }) {
  if (typeof initial_text !== "string") return buttons("choices", list.map(noted));
  const box = nameBox("answer", initial_text);
  box.setAttribute("aria-label", title);
  return h(
    "form",
    { "data-key": opened },
    box,
    h("button", { class: "button lit" }, hello.words.done),
  );
}

/** @param {PageButton} does */
const noted = (does) =>
  does.switch ? { ...does, note: hello.words[isOn(does.switch) ? "on" : "off"] ?? "" } : does;

/** The sheets that the page makes by itself. */
function ownBody() {
  if (opened === "rules") return rules();
  if (opened === "add_phone") return code(content.address);
  if (opened === "standings") return content.standings && standings(content.standings);
  const told = opened === "recap" && content.board && story(content.board);
  if (told) told.tabIndex = 0; // so that a keyboard can scroll it
  return told;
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
