// Knows whether the player uses a finger, so that nobody at a keyboard is told to touch the screen.

let isByTouch = matchMedia("(pointer: coarse)").matches;

export function listen() {
  addEventListener("pointerdown", (event) => {
    isByTouch = event.pointerType !== "mouse";
  });
  addEventListener("keydown", (event) => {
    // A name is typed on a tablet's own screen too.
    if (!(event.target instanceof HTMLInputElement)) isByTouch = false;
  });
}

export const usesTouch = () => isByTouch;

/**
 * Returns the content, with its lesson written and spoken for the player's latest kind of input.
 * @param {PageContent} content
 * @returns {PageContent}
 */
export function worded(content) {
  const { lesson, say = "" } = content;
  if (!lesson || isByTouch) return content;
  const text = lesson.text_for_keys;
  return { ...content, lesson: { ...lesson, text }, say: say === lesson.text ? text : say };
}
