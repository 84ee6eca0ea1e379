// Draws the welcome, on which someone new touches an animal or types a name.

import { h } from "./dom.js";
import { nameBox } from "./name.js";
import { buttons, customButton, hello, line, picture } from "./parts.js";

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

/**
 * Draws a globe with no words, since whoever needs it can't read the current language.
 * @param {PageButton | null | undefined} pageButton
 */
export const languageButton = (pageButton) => pageButton && pictureButton(pageButton, "globe");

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
