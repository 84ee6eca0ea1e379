// Looks features up in MDN's data, for the oldest browsers that package.json names.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
export const compatData = require("@mdn/browser-compat-data");
const NAMES = { chrome: "chrome", safari: "safari", ios_saf: "safari_ios" };
const OLDEST = require("./package.json").browserslist.map((each) => each.split(" >= "));

/** Prints a line and makes the check fail, if any of the browsers lacks the feature. */
export function report(place, name, feature) {
  const lacks = ([browser, oldest]) => {
    // A Mac has no touch screen, so its Safari has no touch events, and never runs their code.
    const isTouch = feature?.__compat?.tags?.includes("web-features:touch-events");
    if (isTouch && browser === "safari") return false;
    const ways = [feature?.__compat?.support[NAMES[browser]] ?? []].flat();
    const since = (way) => Number.parseFloat(String(way.version_added).replace("≤", ""));
    const works = (way) => !(way.prefix || way.flags || way.alternative_name);
    return ways.length && !ways.some((way) => works(way) && since(way) <= Number(oldest));
  };
  const browsers = OLDEST.filter(lacks).map((each) => each.join(" "));
  if (browsers.length) {
    console.error(`${place}: ${name} is not in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
