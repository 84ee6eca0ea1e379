// Draws the screens outside a game: a waiting message, the lobby, the result and the standings.

import { classes, h } from "./dom.js";
import { shrinkableName } from "./name.js";
import { ageQuestion, buttons, customButton, line, noticeBar, picture, qrCode } from "./parts.js";

/** @param {PageContent} content */
export const message = (content) => [
  content.notice && noticeBar(content.notice, content.answers),
  picture("logo", "logo"),
  h("section", { class: "words" }, h("h1", {}, content.title), line("line", content.line)),
  parade(),
  content.invites && qrCode(content.address),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const lobby = (content) => [
  h("h1", {}, content.title),
  h(
    "div",
    { class: "buses", "data-seats": content.seats?.length },
    ...(content.seats ?? []).map(lobbySeat),
  ),
  ...nextDealPanel(content),
];

/** @param {PageScoreRow[]} rows The first row holds the headings. */
function scoreTable([headings, ...rows]) {
  const headingCells = (headings?.cells ?? []).map((text) => h("th", { scope: "col" }, text));
  return h("table", {}, h("tr", {}, ...headingCells), ...rows.map(scoreRow));
}

/** @param {PageScoreRow} row */
function scoreRow({ cells: [name = "", ...figures], mood, face }) {
  const player = h("td", {}, h("div", {}, picture(face, "face"), shrinkableName(name)));
  return h("tr", { class: mood }, player, ...figures.map((text) => h("td", {}, text)));
}

/** @param {PagePeriod[]} periods */
export const standings = (periods) =>
  h(
    "div",
    { class: "standings", tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
    ...periods.map(({ title, rows, note }) =>
      h("section", {}, h("h3", {}, title), note ? h("p", {}, note) : scoreTable(rows)),
    ),
  );

/** @param {PageContent} content */
export function result(content) {
  const table = scoreTable(content.scores ?? []);
  return [
    h(
      "h1",
      { class: classes("victory", content.champion && "champion", !!content.praise && "kind") },
      content.title,
    ),
    h(
      "div",
      { class: classes("scores", !!content.praise && "gentle") },
      h("div", { class: "podium" }, ...podium(content)),
      content.praise && h("p", { class: "praise" }, content.praise),
      content.winner
        ? h("div", { class: "outcome" }, picture(content.winner), picture("trophy"), table)
        : table,
    ),
    ...nextDealPanel(content),
  ];
}

/** @param {PageContent} content */
const podium = (content) => [
  content.champion && picture("trophy", "trophy"),
  picture(content.picture, "winner"),
  picture(content.prize, "trophy"),
];

/**
 * Draws the status lines and buttons that the lobby and the result have in common.
 * @param {PageContent} content
 */
const nextDealPanel = (content) => [
  content.invites && qrCode(content.address),
  h(
    "div",
    { class: "next-deal" },
    content.notice && noticeBar(content.notice, content.answers),
    line("line", content.line),
    h("p", { class: "summary" }, content.summary),
    ageQuestion(content.question),
    buttons("options", content.options),
    buttons("buttons", content.buttons),
  ),
];

/** @param {PageSeat} seat */
const lobbySeat = (seat) =>
  customButton(
    seat.button,
    { class: classes("bus", seat.mine && "mine", seat.away && "away"), "data-key": seat.number },
    picture(seat.button.picture),
    shrinkableName(seat.button.label),
    h("small", {}, ` ${seat.button.note ?? ""}`),
  );

/** Draws a row of cards as decoration for a waiting message. */
const parade = () =>
  h(
    "div",
    { class: "parade" },
    ...["red-tiger", "blue-elephant", "yellow-zebra", "green-gorilla"].map((id) => picture(id)),
  );
