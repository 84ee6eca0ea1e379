// Before a game: saying who you are, and choosing how to play.

import { h } from "./dom.js";
import { nameBox } from "./name.js";
import { button, buttons, control, hello, line, picture, question } from "./parts.js";

/** @param {Frame} frame */
export const welcome = (frame) => [
  globe(frame.language),
  picture("logo", "logo"),
  h("div", { class: "animals" }, ...(frame.animals ?? []).map(animal)),
  h(
    "form",
    {},
    h("h1", {}, h("label", { for: "name" }, frame.title)),
    nameBox("name", ""),
    h("button", { class: "button lit" }, hello.words.play),
    line("line", frame.line),
  ),
  buttons("known", frame.options),
  buttons("ways", frame.ways),
  buttons("buttons", frame.buttons),
];

/** @param {Frame} frame */
export const greeting = (frame) => [
  globe(frame.language),
  h("h1", {}, frame.title),
  picture(frame.picture, "own"),
  h("p", { class: "summary" }, frame.summary),
  line("line", frame.line),
  question(frame.question),
  buttons("known", frame.options),
  buttons("ways", frame.ways),
  buttons("buttons", frame.buttons),
];

/** @param {Frame} frame */
export const asking = (frame) => [
  picture(frame.picture, "own"),
  h("h1", {}, frame.question?.title),
  h("div", { class: "ways" }, ...(frame.question?.buttons ?? []).map(button)),
];

/**
 * It has no words, since whoever needs it can't read these.
 * @param {Button | null | undefined} does
 */
const globe = (does) =>
  does && control(does, { class: "globe", "aria-label": does.label }, picture(does.picture));

/** @param {Button} does */
const animal = (does) =>
  control(does, { class: "animal", "aria-label": does.label }, picture(does.picture));
