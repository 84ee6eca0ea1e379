// Has a screen reader say the page's prompts, questions, notices and refusals.
//
// A live region is spoken when its text changes, but not when it is inserted with its text already
// in it. So the lines on the screen are not live regions. Their text is copied into one that stays.

import { byId, h, updateChildren } from "./dom.js";

/** @type {Map<string, (string | undefined)[]>} */
const textsBySource = new Map();

/**
 * Replaces the texts from one source. Only those that are new are spoken.
 * @param {"screen" | "race" | "ignored"} source
 * @param {(string | undefined)[]} texts
 */
export function set(source, texts) {
  textsBySource.set(source, texts);
  updateChildren(byId("announcements"), paragraphs());
}

/** Draws a copy of the region for a sheet, since an open dialog silences all that is outside it. */
export const copy = () => h("div", { class: "unseen", "aria-live": "polite" }, ...paragraphs());

function paragraphs() {
  const texts = new Set([...textsBySource.values()].flat());
  return [...texts].map((text) => text && h("p", { "data-key": text }, text));
}

/**
 * Lists everything on a screen that tells the player something, or asks them something.
 * @param {PageContent} content
 */
export function textsOf({ board, notice, answers = [], question, lesson, line, invitation }) {
  const choices = answers.map((answer) => answer.label).join(" / ");
  return [
    board?.interruption?.title,
    board?.interruption?.text,
    notice && `${notice.text} ${choices}`.trim(),
    question?.title,
    lesson?.text,
    line?.text,
    invitation?.label,
  ].map((text) => text ?? undefined);
}
