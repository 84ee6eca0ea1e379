// Shows a sheet: a dialog over the current screen, which holds a menu, a text box or information.

import { replay, standings } from "./between-games.js";
import { byId, h, updateChildren } from "./dom.js";
import { usesTouch } from "./input-method.js";
import { stops } from "./journey.js";
import * as liveRegion from "./live-region.js";
import { nameBox } from "./name.js";
import { button, buttons, hello, picture, qrCode, story } from "./parts.js";
import { isOn } from "./switches.js";
import * as zoom from "./zoom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
let openedName = "";
let isInHistory = false;
/** @type {PageContent} */
let content = { screen_kind: "" };

/** Returns the open sheet's buttons, or undefined if no sheet is open. */
export const choices = () =>
  dialog.open ? (content.sheets?.[openedName]?.buttons ?? []) : undefined;

/** @param {string} name */
export function open(name) {
  close();
  openedName = name;
  updateChildren(dialog, []); // A reused list would keep the scroll position of the last sheet.
  if (!draw()) return;
  dialog.showModal();
  dialog.querySelector("input")?.select(); // Typing then replaces the text that the box opens with.
  if (name === "recap") scroller()?.scrollTo(0, 1e6);
  updateMoreArrow();
  if (!isInHistory) history.pushState(history.state, "");
  isInHistory = true;
}

export function listen() {
  // Opening a sheet adds an entry to the history, so that the browser's Back closes the sheet. If
  // the sheet is already closed, Back skips over that entry.
  addEventListener("popstate", () => {
    if (dialog.open) close();
    else if (isInHistory) history.back();
    isInHistory = false;
  });
  dialog.addEventListener("close", () => dialog.open || (content.board && zoom.reset()));
  dialog.addEventListener("scroll", updateMoreArrow, true);
  addEventListener("resize", updateMoreArrow);
}

const scroller = () => dialog.querySelector(".choices, .rules, .standings, .story");

/** An iPhone shows no scroll bar, so an arrow says that there is more below. */
function updateMoreArrow() {
  const box = scroller();
  dialog.classList.toggle("more", !!box && box.scrollHeight - box.scrollTop > box.clientHeight + 4);
}

export function close() {
  if (dialog.open) dialog.close();
}

/** @param {PageContent} latest */
export function update(latest) {
  content = latest;
  redraw();
}

export function redraw() {
  if (!dialog.open) return;
  if (draw()) updateMoreArrow();
  else close();
}

/** Draws the sheet called `openedName`. Returns false if the current content has no such sheet. */
function draw() {
  const sheet = content.sheets?.[openedName];
  const body = sheet ? bodyOf(sheet) : infoScreenBody();
  if (!body) return false;
  const title = sheet?.title ?? hello.words[openedName];
  updateChildren(dialog, [
    h("h2", { id: "sheet-title" }, picture(sheet?.picture), title),
    sheet?.text && h("p", {}, sheet.text),
    body,
    button({ label: hello.words.back ?? "", picture: "icon-back" }),
    liveRegion.copy(),
  ]);
  return true;
}

/** @param {PageSheet} sheet */
function bodyOf({ buttons: list, initial_text, title }) {
  if (list[0]?.drawing) return stops(list);
  if (typeof initial_text !== "string") return buttons("choices", list.map(withSwitchValue));
  const box = nameBox("answer", initial_text);
  box.setAttribute("aria-label", title);
  return h(
    "form",
    { "data-key": openedName },
    box,
    h("button", { class: "button lit" }, hello.words.done),
  );
}

/**
 * Adds "on" or "off" to the button of a setting that only the browser stores.
 * @param {PageButton} pageButton
 */
const withSwitchValue = (pageButton) =>
  pageButton.switch
    ? { ...pageButton, note: hello.words[isOn(pageButton.switch) ? "on" : "off"] ?? "" }
    : pageButton;

/** Draws the sheets that are not in `content.sheets`: the rules, standings, replay and others. */
function infoScreenBody() {
  if (openedName === "rules") return rules();
  if (openedName === "add_phone") return qrCode(content.address);
  if (openedName === "standings") return content.standings && standings(content.standings);
  if (openedName === "replay") return content.replay && replay(content.replay);
  const recap = openedName === "recap" && content.board && story(content.board);
  if (recap) recap.tabIndex = 0; // A keyboard can scroll the list only if it can take the focus.
  return recap;
}

const rules = () =>
  h(
    "div",
    { class: "rules", tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
    ...hello.rules.map(({ title, card, beside, text, text_for_keys }) =>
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
        h("p", {}, usesTouch() ? text : text_for_keys),
      ),
    ),
  );
