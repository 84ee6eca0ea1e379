// Draws the screens outside a game: a waiting message, the lobby, the result and the standings.

import { classes, h } from "./dom.js";
import { journey } from "./journey.js";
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
    ...periods.map(({ title, rows, note, podium }) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        // The table says all that the podium shows, so a screen reader skips the podium.
        h("div", { class: "podium", "aria-hidden": true }, ...podium.map(podiumStep)),
        note ? h("p", {}, note) : scoreTable(rows),
      ),
    ),
  );

/** @param {PagePodiumStep} step */
const podiumStep = ({ place, name, face }) =>
  h(
    "div",
    { "data-place": place },
    picture(face),
    h("p", {}, h("strong", {}, String(place)), shrinkableName(name)),
  );

/** @param {string[]} lines */
export const replay = (lines) =>
  h("ol", { class: "story", tabindex: 0 }, ...lines.map((text) => h("li", {}, text)));

/** @param {PageAward} award */
const awardTile = ({ title, name, face, detail }) =>
  h("li", {}, picture(face), h("strong", {}, title), shrinkableName(name), h("small", {}, detail));

/** @param {PageContent} content */
export const result = (content) => [
  h(
    "h1",
    { class: classes("victory", content.champion && "champion", !!content.praise && "kind") },
    content.title,
  ),
  content.journey ? journey(content.journey) : scores(content),
  content.awards && h("ul", { class: "awards" }, ...content.awards.map(awardTile)),
  ...nextDealPanel(content),
];

/** @param {PageContent} content */
function scores(content) {
  const rows = content.scores ?? [];
  const table = scoreTable(rows);
  return h(
    "div",
    { class: classes("scores", !!content.praise && "gentle", rows.length > 5 && "crowded") },
    h("div", { class: "winners" }, ...winnerPictures(content)),
    content.praise && h("p", { class: "praise" }, content.praise),
    content.winner
      ? h("div", { class: "outcome" }, picture(content.winner), picture("trophy"), table)
      : table,
  );
}

/** @param {PageContent} content */
const winnerPictures = (content) => [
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
    content.who_starts && h("p", { class: "who-starts" }, content.who_starts),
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
    {
      class: classes("bus", seat.mine && "mine", seat.away && "away", seat.turn && "starts"),
      "data-key": seat.number,
    },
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
