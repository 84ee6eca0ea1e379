// The first script, which comes inside the HTML. It draws the welcome for a new browser, and fetches
// the rest of the page. What the player does meanwhile is kept, and main.js acts on it.
//
// This script and all that it imports must stay small. page_files.py says why.

import { byId, h, updateChildren } from "./dom.js";
import * as names from "./name.js";
import { hello } from "./parts.js";
import { isNewBrowser, openEarlyStream } from "./stream.js";
import { welcome } from "./welcome.js";

const RETRY_MS = 500;
const INPUT_EVENTS = "touchstart touchend touchcancel pointerdown click keydown submit".split(" ");

// Stopping here leaves the page's message about old browsers on the screen. Browsers that are older
// still never get this far, since they cannot parse the script.
if (!window.HTMLDialogElement) throw new Error("This browser is too old.");

/** @type {{ hello: PageHello, welcome: PageContent }} */
const given = JSON.parse(byId("given").textContent ?? "");
const main = byId("main");
const tooOld = [...main.childNodes];
/** @type {[EventTarget | null, Event][]} */
const keptInput = [];
let isKeepingInput = true;

/**
 * What this script draws. A browser that the laptop may know could have a seat, so it is shown
 * nothing, and does not connect, until the page can draw a table and a gorilla.
 * @type {PageContent}
 */
export const content = isNewBrowser ? given.welcome : { screen_kind: "" };
export const earlyStream = isNewBrowser ? openEarlyStream() : undefined;

/**
 * The rest of the page calls this before it runs its modules.
 * @param {string} styles
 * @param {string} symbols
 */
export function addStylesAndPictures(styles, symbols) {
  document.head.append(h("style", {}, new Text(styles)));
  byId("pictures").insertAdjacentHTML("beforeend", symbols);
}

/** Sends the touches and keys that were kept to the listeners that the page has now. */
export function replayInput() {
  isKeepingInput = false;
  for (const type of INPUT_EVENTS) removeEventListener(type, keep);
  byId("hourglass").classList.remove("waiting");
  for (const [target, event] of keptInput.splice(0)) target?.dispatchEvent(event);
}

/** @param {Event} event */
function keep(event) {
  const { type, target } = event;
  keptInput.push([target, event]);
  if (target instanceof Element && target.closest("input, label")) return;
  // A form must not load another page, and a touch must not count a second time as a click.
  if (event.cancelable && (type === "submit" || type === "touchend")) event.preventDefault();
  if (type !== "keydown") byId("hourglass").classList.add("waiting");
}

function fetchTheRest() {
  const script = h("script", { src: byId("rest").getAttribute("href") ?? "" });
  script.onerror = () => {
    script.remove();
    setTimeout(fetchTheRest, RETRY_MS);
  };
  // A browser can be new enough for this script, and too old for the rest.
  script.onload = () => isKeepingInput && updateChildren(main, tooOld);
  document.head.append(script);
}

Object.assign(hello, given.hello);
for (const type of INPUT_EVENTS) addEventListener(type, keep, { passive: false });
names.listen();
fetchTheRest();
if (isNewBrowser) {
  names.noteNames(content);
  main.className = content.screen_kind;
  updateChildren(main, welcome(content));
  if (matchMedia("(pointer: fine)").matches) byId("name").focus();
}
