// Says a young child's prompts aloud. Many browsers can't speak, so nothing depends on this script.

import { hello } from "./parts.js";

const speech = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
let lastText = "";
let quietUntil = 0;
let timer = 0;

export function listen() {
  speech?.getVoices(); // Some browsers load their voices only once they have been asked.
  // An iPhone stays silent until the page has asked it to speak once during a touch.
  const unlock = () => speech?.speak(new SpeechSynthesisUtterance(""));
  addEventListener("touchend", unlock, { once: true });
}

/**
 * Says a text aloud, but only once, however often the laptop's content repeats it.
 * @param {string} text
 */
export function say(text) {
  if (text === lastText) return;
  lastText = text;
  hush();
  if (text) timer = setTimeout(speak, quietUntil - performance.now(), text);
}

/** Stops speaking, and starts no new speech for this many seconds. */
export function hush(seconds = 0) {
  clearTimeout(timer);
  quietUntil = Math.max(quietUntil, performance.now() + 1000 * seconds);
  if (speech?.speaking || speech?.pending) speech.cancel();
}

/** @param {string} text */
function speak(text) {
  // A voice that is not local would send the words, and a child's name, to someone's server.
  const voices = speech?.getVoices().filter((each) => each.localService) ?? [];
  const fitting = voices.filter(
    (each) => each.lang.split(/[-_]/)[0] === hello.language.split("-")[0],
  );
  const voice = fitting.find((each) => each.default) ?? fitting[0];
  if (!voice) return;
  const words = new SpeechSynthesisUtterance(text.replace(/[★·]/g, ""));
  Object.assign(words, { voice, lang: voice.lang, rate: 0.9 });
  speech?.speak(words);
}
