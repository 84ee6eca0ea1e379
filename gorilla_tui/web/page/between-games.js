// Waiting, the lobby, the result and the standings.

import { classes, h } from "./dom.js";
import { shortened } from "./name.js";
import { buttons, code, control, line, picture, question } from "./parts.js";

/** @param {Frame} frame */
export const message = (frame) => [
  picture("logo", "logo"),
  h("section", { class: "words" }, h("h1", {}, frame.title), line("line", frame.line)),
  parade(),
  frame.invites && code(frame.address),
  buttons("buttons", frame.buttons),
];

/** @param {Frame} frame */
export const lobby = (frame) => [
  h("h1", {}, frame.title),
  h("div", { class: "buses", "data-seats": frame.seats?.length }, ...(frame.seats ?? []).map(bus)),
  ...nextDeal(frame),
];

/** @param {Row[]} rows the first has the headings */
function scores([headings, ...rows]) {
  return h(
    "table",
    {},
    h("tr", {}, ...(headings?.cells ?? []).map((text) => h("th", { scope: "col" }, text))),
    ...rows.map(({ cells, mood, face }) =>
      h(
        "tr",
        { class: mood },
        ...cells.map((text, n) =>
          n ? h("td", {}, text) : h("td", {}, h("div", {}, picture(face, "face"), shortened(text))),
        ),
      ),
    ),
  );
}

/** @param {Period[]} periods */
export const standings = (periods) =>
  h(
    "div",
    { class: "standings", tabindex: 0, role: "group", "aria-labelledby": "sheet-title" },
    ...periods.map(({ title, rows, note }) =>
      h("section", {}, h("h3", {}, title), note ? h("p", {}, note) : scores(rows)),
    ),
  );

/** @param {Frame} frame */
export function result(frame) {
  const table = scores(frame.scores ?? []);
  return [
    h(
      "h1",
      { class: classes("victory", frame.champion && "champion", !!frame.praise && "kind") },
      frame.title,
    ),
    h(
      "div",
      { class: classes("scores", !!frame.praise && "gentle") },
      h("div", { class: "podium" }, ...podium(frame)),
      frame.praise && h("p", { class: "praise" }, frame.praise),
      frame.winner
        ? h("div", { class: "outcome" }, picture(frame.winner), picture("trophy"), table)
        : table,
    ),
    ...nextDeal(frame),
  ];
}

/** @param {Frame} frame */
const podium = (frame) => [
  frame.champion && picture("trophy", "trophy"),
  picture(frame.picture, "winner"),
  picture(frame.prize, "trophy"),
];

/** @param {Frame} frame */
const nextDeal = (frame) => [
  frame.invites && code(frame.address),
  h(
    "div",
    { class: "next-deal" },
    line("notice", frame.notice),
    line("line", frame.line),
    h("p", { class: "summary" }, frame.summary),
    question(frame.question),
    buttons("options", frame.options),
    buttons("buttons", frame.buttons),
  ),
];

/** @param {Seat} seat */
const bus = (seat) =>
  control(
    seat.button,
    { class: classes("bus", seat.mine && "mine", seat.away && "away"), "data-key": seat.number },
    picture(seat.button.picture),
    shortened(seat.button.label),
    h("small", {}, ` ${seat.button.note ?? ""}`),
  );

const parade = () =>
  h(
    "div",
    { class: "parade" },
    ...["red-tiger", "blue-elephant", "yellow-zebra", "green-gorilla"].map((id) => picture(id)),
  );
