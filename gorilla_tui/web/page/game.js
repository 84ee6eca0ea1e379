// The game, for a player and for a television.

import { classes, h } from "./dom.js";
import { shortened } from "./name.js";
import { buttons, code, control, hello, line, picture, story } from "./parts.js";

/** @param {Frame} frame */
export function table(frame) {
  const [mine, ...others] = frame.seats ?? [];
  if (!(frame.board && mine)) return [];
  return [
    h("div", { class: "seats" }, ...others.map(seat)),
    road(frame.board),
    felt(frame.board, frame.notice, frame.board.finish),
    frame.lesson ? lesson(frame.lesson, frame.line) : ownSeat(mine, frame.line),
    frame.prize ? picture(frame.prize, "trophy") : hand(frame.hand ?? [], mine),
    story(frame.board),
    buttons("buttons", frame.buttons),
  ];
}

/**
 * @param {Seat} mine
 * @param {Line | null | undefined} prompt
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
 * @param {Lesson} lesson
 * @param {Line | null | undefined} refusal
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

/** @param {Frame} frame */
export function television(frame) {
  if (!frame.board) return [];
  return [
    h("div", { class: "seats" }, ...(frame.seats ?? []).map(seat)),
    road(frame.board),
    felt(frame.board, frame.notice, null),
    h(
      "div",
      { class: "beside" },
      frame.board.finish && photoFinish(frame.board.finish),
      story(frame.board),
      line("line", frame.line),
      frame.invites && code(frame.address),
    ),
    buttons("buttons", frame.buttons),
  ];
}

/** @param {Line} said */
const badge = (said) => h("span", { class: classes("badge", said.mood) }, said.text);

/** @param {Seat} seat */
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

/** @param {Board} board */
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
 * @param {Board} board
 * @param {Line | undefined} notice
 * @param {Finish | null} finish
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
          buttons("remedies", interruption.buttons),
        )
      : h("div", { class: "piles" }, ...piles),
    !interruption && finish && photoFinish(finish),
    notice || ribbon
      ? line("caption", notice ?? ribbon)
      : !interruption && h("div", { class: "caption latest" }, told[told.length - 1]?.[1]),
  );
}

/** @param {Finish} finish */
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
 * @param {Button[]} cards
 * @param {Seat} mine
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
