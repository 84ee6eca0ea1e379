// Before a game: saying who you are, and choosing how to play.

import { h } from "./dom.js";
import { nameBox } from "./name.js";
import { button, buttons, control, hello, line, picture, question } from "./parts.js";

/** @param {PageContent} content */
export const welcome = (content) => [
  globe(content.language),
  picture("logo", "logo"),
  h("div", { class: "animals" }, ...(content.animals ?? []).map(animal)),
  h(
    "form",
    {},
    h("h1", {}, h("label", { for: "name" }, content.title)),
    nameBox("name", ""),
    h("button", { class: "button lit" }, hello.words.play),
    line("line", content.line),
  ),
  buttons("known", content.options),
  buttons("ways", content.ways),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const greeting = (content) => [
  globe(content.language),
  h("h1", {}, content.title),
  picture(content.picture, "own"),
  h("p", { class: "summary" }, content.summary),
  line("line", content.line),
  question(content.question),
  buttons("known", content.options),
  buttons("ways", content.ways),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const asking = (content) => [
  picture(content.picture, "own"),
  h("h1", {}, content.question?.title),
  h("div", { class: "ways" }, ...(content.question?.buttons ?? []).map(button)),
];

/**
 * It has no words, since whoever needs it can't read these.
 * @param {PageButton | null | undefined} does
 */
const globe = (does) =>
  does && control(does, { class: "globe", "aria-label": does.label }, picture(does.picture));

/** @param {PageButton} does */
const animal = (does) =>
  control(does, { class: "animal", "aria-label": does.label }, picture(does.picture));
