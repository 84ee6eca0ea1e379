// Draws the small parts that several screens use, such as buttons, pictures and lines of text.

import { classes, h } from "./dom.js";

/**
 * The fixed texts and lists from the laptop. They come with the page, and with each stream.
 * @type {PageHello}
 */
export const hello = {
  language: "en",
  words: {},
  rules: [],
  sounds: [],
  version: "",
  name_columns: 64,
};

/**
 * @param {string | undefined} id
 * @param {string} className
 */
export const picture = (id, className = "picture") =>
  id && h("svg", { class: className, "aria-hidden": true }, h("use", { href: `#${id}` }));

/**
 * Draws a picture that the laptop has put together from several symbols.
 * @param {PageDrawing} pageDrawing
 * @param {string} className
 */
export const drawing = ({ width, height, layers }, className) =>
  h(
    "svg",
    { class: className, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    ...layers.map(layer),
  );

/** @param {PageLayer} pageLayer */
const layer = ({ picture: id, box: [x, y, width, height], style }) =>
  h("use", { href: `#${id}`, class: style, x, y, width, height });

/**
 * Draws a button with any contents. Its `PageButton` is stored in an attribute, so that one event
 * listener can serve every button.
 * @param {PageButton} pageButton
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {...import("./dom.js").Child} children
 */
export function customButton(pageButton, attributes, ...children) {
  const common = {
    type: "button",
    "data-does": JSON.stringify(pageButton),
    "aria-disabled": pageButton.disabled,
  };
  const pointer = pageButton.pointed && picture("icon-pointer", "pointer");
  return h("button", { ...common, ...attributes }, ...children, pointer);
}

/**
 * Draws an ordinary button, with its picture, label and notes.
 * @param {PageButton} pageButton
 */
export function button(pageButton) {
  const { label, lang, lit, note, about } = pageButton;
  return customButton(
    pageButton,
    { class: classes("button", lit && "lit"), "data-picture": pageButton.picture },
    pageButton.drawing ? drawing(pageButton.drawing, "picture drawn") : picture(pageButton.picture),
    h("span", lang ? { lang, translate: "no" } : {}, label),
    note && h("small", {}, ` ${note}`),
    about && h("small", { class: "about" }, ` ${about}`),
  );
}

/**
 * @param {string} className
 * @param {PageButton[] | undefined} list
 */
export const buttons = (className, list = []) =>
  h("div", { class: className }, ...list.map(button));

/**
 * @param {string} className
 * @param {PageLine | null | undefined} pageLine
 */
export const line = (className, pageLine) =>
  h("p", { class: classes(className, pageLine?.mood) }, pageLine?.text);

/**
 * Draws the place for notices and questions, with the buttons that answer them.
 * @param {PageLine | null | undefined} notice
 * @param {PageButton[] | undefined} answers
 * @param {string | undefined} question What the buttons answer. Another question gets new buttons,
 *   so that neither the focus nor a finger passes from one question's Yes to the next question's.
 */
export const noticeBar = (notice, answers = [], question = notice?.text) =>
  h(
    "div",
    { class: classes("notice-bar", notice?.mood, answers.length > 0 && "asks") },
    h("p", {}, notice?.text),
    answers.length > 0 &&
      h("div", { class: "answers", "data-key": question }, ...answers.map(button)),
  );

/** @param {PageSheet | null | undefined} sheet */
export const ageQuestion = (sheet) =>
  sheet && h("div", { class: "age" }, h("p", {}, sheet.title), ...sheet.buttons.map(button));

/** @param {string | undefined} url */
export const qrCode = (url) =>
  url &&
  h(
    "aside",
    { class: "code" },
    h("img", { src: `/code.svg?${url}`, alt: hello.words.scan }),
    h("p", {}, h("b", {}, hello.words.scan), h("span", {}, url.replace("http://", ""))),
  );

/**
 * Draws the list of a game's latest events.
 * @param {PageBoard} board
 */
export const story = (board) =>
  h(
    "ol",
    { class: "story" },
    ...board.story.map(([key, text]) => h("li", { "data-key": key }, text)),
  );
