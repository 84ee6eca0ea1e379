// The game, for a player and for a television.

import { classes, h } from "./dom.js";
import { shortened } from "./name.js";
import { buttons, code, control, hello, line, picture, story } from "./parts.js";

/** @param {PageContent} content */
export function table(content) {
  const [mine, ...others] = content.seats ?? [];
  if (!(content.board && mine)) return [];
  return [
    h("div", { class: "seats" }, ...others.map(seat)),
    road(content.board),
    felt(content.board, content.notice, content.board.finish),
    content.lesson ? lesson(content.lesson, content.line) : ownSeat(mine, content.line),
    content.prize ? picture(content.prize, "trophy") : hand(content.hand ?? [], mine),
    story(content.board),
    buttons("buttons", content.buttons),
  ];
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
    mine.badge && badge(mine.badge),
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
    h("div", { class: "seats" }, ...(content.seats ?? []).map(seat)),
    road(content.board),
    felt(content.board, content.notice, null),
    h(
      "div",
      { class: "beside" },
      content.board.finish && photoFinish(content.board.finish),
      story(content.board),
      line("line", content.line),
      content.invites && code(content.address),
    ),
    buttons("buttons", content.buttons),
  ];
}

/** @param {PageLine} said */
const badge = (said) => h("span", { class: classes("badge", said.mood) }, said.text);

/** @param {PageSeat} seat */
function seat({ number, button, count, badge: said, turn, away, mark }) {
  const attributes = {
    class: classes("seat", turn && "turn", away && "away"),
    "data-spot": number,
  };
  const parts = [
    shortened(button.label),
    h("span", { class: "holding" }, picture(button.picture, "face"), ` ${count} `),
    said ? badge(said) : h("small", {}, button.note),
    h("span", { class: "backs" }, ...Array.from({ length: count ?? 0 }, () => h("i", {}))),
    picture(mark, "mark"),
  ];
  if (!button.do) return h("div", attributes, ...parts);
  return control(
    button,
    attributes,
    h("span", { class: "unseen" }, `${hello.words.catch} `),
    ...parts,
  );
}

/** @param {PageBoard} board */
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
 * @param {PageBoard} board
 * @param {PageLine | undefined} notice
 * @param {PagePhotoFinish | null} finish
 */
function felt({ draw, top, hint, ribbon, interruption, story: told }, notice, finish) {
  const pile = { class: classes("pile", draw.lit && "lit"), "data-spot": "pile" };
  const heap = [
    picture(draw.picture),
    h("span", { "data-text": draw.lit ? draw.label : draw.note }, draw.lit && picture("icon-draw")),
  ];
  const piles = [
    draw.do
      ? control(draw, { ...pile, "aria-label": draw.label }, ...heap)
      : h("div", pile, ...heap),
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
          { class: "interruption", role: "alert" },
          h("h2", {}, interruption.title),
          h("p", {}, interruption.text),
          buttons("interruption-buttons", interruption.buttons),
        )
      : h("div", { class: "piles" }, ...piles),
    !interruption && finish && photoFinish(finish),
    notice || ribbon
      ? line("caption", notice ?? ribbon)
      : !interruption && h("div", { class: "caption latest" }, told[told.length - 1]?.[1]),
  );
}

/** @param {PagePhotoFinish} finish */
function photoFinish({ title, bars, notes }) {
  const rows = bars.map(({ face, name, time, whole, counted, lost, won }) =>
    h(
      "div",
      { class: classes("slapper", lost && "lost", won && "won") },
      picture(face, "face"),
      shortened(name),
      h(
        "svg",
        { class: "bar", "aria-hidden": true },
        h("rect", { width: `${whole}%`, height: "100%", opacity: 0.35 }),
        h("rect", { width: `${counted}%`, height: "100%" }),
      ),
      h("span", {}, time),
    ),
  );
  const small = h("small", {}, notes.join(" · "));
  return h("section", { class: "finish" }, h("h2", {}, title), ...rows, small);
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
      control(
        card,
        { class: "card", "data-key": card.picture, "aria-label": card.label },
        picture(card.picture),
      ),
    ),
  );
}

const CARD_SHAPE = 44 / 48;
const LARGEST = 0.36; // of the screen's shorter side

/** Make the cards as big as they can be, with all of them in sight. */
export function fitHand() {
  const box = document.querySelector(".hand");
  if (!box) return;
  const cards = box.children.length;
  let width = 0;
  for (let columns = 1; columns <= cards; columns++) {
    const tall = box.clientHeight / Math.ceil(cards / columns) / CARD_SHAPE;
    width = Math.max(width, Math.min(box.clientWidth / columns, tall));
  }
  width = Math.min(width - 1, LARGEST * Math.min(innerWidth, innerHeight));
  document.body.style.setProperty("--card", `${Math.floor(width)}px`);
}
