// Draws the start screens after the welcome, on which a player says who they are and how to play.

import { classes, h } from "./dom.js";
import { journey } from "./journey.js";
import { ageQuestion, buttons, line, picture } from "./parts.js";
import { languageButton } from "./welcome.js";

// With more pictures than this, Who is playing draws smaller ones, in more columns.
const FEW_PICTURES = 6;

/** @param {PageContent} content */
export const people = (content) => [
  h("h1", {}, content.title),
  persons(content.people),
  line("line", content.line),
  buttons("known", content.options),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const offer = (content) => [
  h("h1", {}, content.title),
  buttons("ways", content.ways),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const greeting = (content) => [
  languageButton(content.language),
  h("h1", {}, content.title),
  content.journey && journey(content.journey),
  h("p", { class: "summary" }, content.summary),
  line("line", content.line),
  ageQuestion(content.question),
  buttons("known", content.options),
  buttons("ways", content.ways),
  buttons("buttons", content.buttons),
];

/** @param {PageContent} content */
export const askAge = (content) => [
  picture(content.picture, "own"),
  h("h1", {}, content.question?.title),
  buttons("ways", content.question?.buttons),
];

/** @param {PageButton[] | undefined} list */
const persons = (list = []) =>
  buttons(classes("persons", list.length > FEW_PICTURES && "many"), list);
