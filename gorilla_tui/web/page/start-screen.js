// Draws the start screens, on which a player says who they are and chooses how to play.

import { classes, h } from "./dom.js";
import { journey } from "./journey.js";
import { nameBox } from "./name.js";
import { ageQuestion, buttons, customButton, hello, line, picture } from "./parts.js";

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
export const welcome = (content) => [
  languageButton(content.language),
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

/**
 * Draws a globe with no words, since whoever needs it can't read the current language.
 * @param {PageButton | null | undefined} pageButton
 */
const languageButton = (pageButton) => pageButton && pictureButton(pageButton, "globe");

/**
 * Draws an animal to choose. One that is taken has a note, and is greyed and crossed out.
 * @param {PageButton} pageButton
 */
const animal = (pageButton) =>
  pictureButton(pageButton, pageButton.note ? "animal taken" : "animal");

/**
 * Draws a button that shows only its picture. Its label is for screen readers.
 * @param {PageButton} pageButton
 * @param {string} className
 */
function pictureButton(pageButton, className) {
  const label = [pageButton.label, pageButton.note].filter(Boolean).join(", ");
  const attributes = { class: className, "aria-label": label };
  return customButton(pageButton, attributes, picture(pageButton.picture));
}
