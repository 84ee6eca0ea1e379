// Draws a game: the table for a player who holds cards, and the television for a spectator.

import { classes, h } from "./dom.js";
import { shrinkableName } from "./name.js";
import { buttons, customButton, hello, line, noticeBar, picture, qrCode, story } from "./parts.js";
import { photoFinish } from "./photo-finish.js";

/** @param {PageContent} content */
const isTeachingAButton = ({ lesson, buttons = [] }) =>
  lesson?.passed === false && buttons.some((each) => each.pointed);

/** @param {PageContent} content */
export function table(content) {
  const [mine, ...others] = content.seats ?? [];
  if (!(content.board && mine)) return [];
  return [
    gameNotice(content, content.board),
    h("div", { class: "seats" }, ...others.map(seat)),
    road(content.board),
    felt(content.board, content.board.finish),
    content.lesson ? lesson(content.lesson, content.line) : ownSeat(mine, content.line),
    content.prize ? picture(content.prize, "trophy") : hand(content.hand ?? [], mine),
    story(content.board),
    buttons(classes("buttons", isTeachingAButton(content) && "taught"), content.buttons),
  ];
}

/**
 * Draws a game's notice bar, which is always there, so that a question moves nothing when it comes.
 * With no notice, the bar tells of the latest move.
 * @param {PageContent} content
 * @param {PageBoard} board
 */
function gameNotice({ notice, answers = [], invitation }, { ribbon, story: events }) {
  if (answers.length) return noticeBar(notice, answers);
  const latest = { text: events[events.length - 1]?.[1] ?? "", mood: "latest" };
  return noticeBar(notice ?? ribbon ?? latest, invitation ? [invitation] : [], "invitation");
}

/**
 * @param {PageSeat} mine
 * @param {PageLine | null | undefined} prompt
 */
const ownSeat = (mine, prompt) =>
  h(
    "div",
    { class: classes("mine", mine.turn && "turn") },
    picture(mine.button.picture, "face"),
    picture(mine.mark, "face"),
    // A badge, or a refusal's long text, needs the stars' room for a moment.
    mine.badge ? badge(mine.badge) : !prompt?.mood && matchStars(mine.stars),
    line("prompt", prompt),
    mine.turn && h("small", {}, mine.countdown),
  );

/**
 * @param {PageLesson} lesson
 * @param {PageLine | null | undefined} refusal
 */
const lesson = ({ text, done, of, passed, picture: icon }, refusal) =>
  h(
    "div",
    { class: classes("lesson", passed ? "good" : "odd") },
    picture(icon),
    line("prompt", refusal ?? { text }),
    h(
      "div",
      { class: "steps", "aria-hidden": true },
      ...Array.from({ length: of }, (_, n) => h("i", { class: n < done ? "done" : "due" })),
    ),
  );

/** @param {PageContent} content */
export function television(content) {
  if (!content.board) return [];
  return [
    gameNotice(content, content.board),
    h("div", { class: "seats" }, ...(content.seats ?? []).map(seat)),
    road(content.board),
    felt(content.board, null),
    h(
      "div",
      { class: "beside" },
      content.board.finish && photoFinish(content.board.finish),
      story(content.board),
      line("line", content.line),
      content.invites && qrCode(content.address),
    ),
    buttons("buttons", content.buttons),
  ];
}

/**
 * Draws a player's wins in a match. A screen reader is told only how many there are.
 * @param {string | undefined} stars
 */
const matchStars = (stars) =>
  stars &&
  h(
    "span",
    {
      class: "stars",
      role: "img",
      "aria-label": `${hello.words.wins} ${stars.split("★").length - 1}`,
    },
    stars,
  );

/** @param {PageLine} badgeLine */
const badge = (badgeLine) => h("span", { class: classes("badge", badgeLine.mood) }, badgeLine.text);

/**
 * Draws a seat. A seat that has forgotten to call is a button, which catches that player.
 * @param {PageSeat} seat
 */
function seat({ number, button, count, badge: badgeLine, turn, away, mark, stars }) {
  const attributes = {
    class: classes("seat", turn && "turn", away && "away"),
    "data-spot": number,
  };
  const parts = [
    shrinkableName(button.label),
    h("span", { class: "holding" }, picture(button.picture, "face"), ` ${count} `),
    badgeLine ? badge(badgeLine) : h("small", {}, button.note),
    h("span", { class: "backs" }, ...Array.from({ length: count ?? 0 }, () => h("i", {}))),
    matchStars(stars),
    picture(mark, "mark"),
  ];
  if (!button.do) return h("div", attributes, ...parts);
  return customButton(
    button,
    attributes,
    h("span", { class: "unseen" }, `${hello.words.catch} `),
    ...parts,
  );
}

/**
 * Draws the strip of arrows that shows the direction of play, with the name of the rules.
 * @param {PageBoard} board
 */
const road = ({ direction, game, clock }) =>
  h(
    "div",
    { class: "verge" },
    h("div", { class: classes("road", direction < 0 && "backwards"), "aria-hidden": true }),
    game &&
      h(
        "p",
        { class: classes("game", clock?.urgent ? "bad" : "odd") },
        game,
        clock &&
          h("svg", { "aria-hidden": true }, h("rect", { width: `${clock.left}%`, height: "100%" })),
      ),
  );

/**
 * Draws the green middle of the table: the piles or an interruption.
 * @param {PageBoard} board
 * @param {PagePhotoFinish | null} finish
 */
function felt({ draw, top, hint, interruption }, finish) {
  const pileAttributes = { class: classes("pile", draw.lit && "lit"), "data-spot": "pile" };
  const pileContents = [
    picture(draw.picture),
    h("span", { "data-text": draw.lit ? draw.label : draw.note }, draw.lit && picture("icon-draw")),
  ];
  const piles = [
    draw.do
      ? customButton(draw, { ...pileAttributes, "aria-label": draw.label }, ...pileContents)
      : h("div", pileAttributes, ...pileContents),
    h(
      "div",
      {
        class: classes("pot", !top && "empty"),
        "data-spot": "pot",
        role: "img",
        "aria-label": top?.label ?? hint,
      },
      picture(top?.picture),
      hint && h("span", { class: "odd" }, !top && picture("icon-any"), hint),
    ),
  ];
  return h(
    "div",
    { class: classes("felt", !!finish && "raced") },
    interruption
      ? h(
          "section",
          { class: "interruption" },
          h("h2", {}, interruption.title),
          h("p", {}, interruption.text),
          buttons("interruption-buttons", interruption.buttons),
        )
      : h("div", { class: "piles" }, ...piles),
    !interruption && finish && photoFinish(finish),
  );
}

/**
 * @param {PageButton[]} cards
 * @param {PageSeat} mine
 */
function hand(cards, mine) {
  const attributes = { role: "group", "aria-label": hello.words.hand, "data-spot": mine.number };
  return h(
    "div",
    { class: classes("hand", mine.turn && "turn"), ...attributes },
    ...cards.map((card) =>
      customButton(
        card,
        { class: "card", "data-key": card.picture, "aria-label": card.label },
        picture(card.picture),
      ),
    ),
  );
}

const CARD_HEIGHT_TO_WIDTH = 44 / 48;
const MAX_CARD_WIDTH = 0.36; // This is a fraction of the screen's shorter side.

/** Makes the cards in the hand as big as they can be while all of them stay in sight. */
export function fitHand() {
  const box = document.querySelector(".hand");
  if (!box) return;
  const cards = box.children.length;
  let width = 0;
  for (let columns = 1; columns <= cards; columns++) {
    const widthThatFitsRows = box.clientHeight / Math.ceil(cards / columns) / CARD_HEIGHT_TO_WIDTH;
    width = Math.max(width, Math.min(box.clientWidth / columns, widthThatFitsRows));
  }
  width = Math.min(width - 1, MAX_CARD_WIDTH * Math.min(innerWidth, innerHeight));
  document.body.style.setProperty("--card", `${Math.floor(width)}px`);
}
