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

// Safari lists its novelty and robotic voices first. Their ids have one of these parts.
const ROBOTIC = /eloquence|speech\.synthesis\.voice/i;

/**
 * Splits a tag such as "en-GB", or Android's "en_GB", into its language and its region.
 * @param {string} tag
 */
function partsOf(tag) {
  const [language, ...rest] = tag.toLowerCase().split(/[-_]/);
  return { language, region: rest.find((part) => part.length === 2) };
}

/**
 * Chooses the voice for the page's language. A natural voice beats any robotic one. Then the
 * browser's own regions come first, and the language's main region next.
 */
function bestVoice() {
  const { language } = partsOf(hello.language);
  const mainRegion = new Intl.Locale(hello.language).maximize().toString();
  const regions = [...navigator.languages, mainRegion]
    .map(partsOf)
    .filter((each) => each.language === language && each.region)
    .map((each) => each.region);
  /** @param {SpeechSynthesisVoice} voice */
  function regionRank(voice) {
    const index = regions.indexOf(partsOf(voice.lang).region);
    return index < 0 ? regions.length : index;
  }
  // A voice that is not local would send the words, and a child's name, to someone's server.
  const voices = (speech?.getVoices() ?? []).filter(
    (each) => each.localService && partsOf(each.lang).language === language,
  );
  // Safari marks every voice as the default, so that mark only breaks a tie.
  return voices.sort(
    (one, other) =>
      Number(ROBOTIC.test(one.voiceURI)) - Number(ROBOTIC.test(other.voiceURI)) ||
      regionRank(one) - regionRank(other) ||
      Number(other.default) - Number(one.default),
  )[0];
}

/** @param {string} text */
function speak(text) {
  const voice = bestVoice();
  if (!voice) return;
  const words = new SpeechSynthesisUtterance(text.replace(/[★·]/g, ""));
  Object.assign(words, { voice, lang: voice.lang, rate: 0.9 });
  speech?.speak(words);
}
