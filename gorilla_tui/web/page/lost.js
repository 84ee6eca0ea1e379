// Shows that the laptop does not answer, in pictures too, so that nobody presses dead buttons.

import { byId, h, updateChildren } from "./dom.js";
import { hello, picture } from "./parts.js";
import * as sheet from "./sheet.js";

/**
 * Shows or removes the message. It replaces every screen but a game, whose cards stay in sight.
 * @param {boolean} isLost
 */
export function show(isLost) {
  const { classList } = document.documentElement;
  if (isLost === classList.contains("is-lost")) return;
  classList.toggle("is-lost", isLost);
  if (isLost && !classList.contains("playing")) sheet.close();
  updateChildren(byId("lost"), isLost ? message() : []);
}

const message = () => [
  h(
    "div",
    { class: "press-a" },
    picture("icon-adult"),
    picture("icon-laptop"),
    h("span", {}, picture("icon-key-a"), picture("icon-pointer", "pointer")),
  ),
  h("p", {}, hello.words.lost),
  h("p", {}, hello.words.press_a),
];
