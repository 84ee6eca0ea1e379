// Draws the photo finish: a lane for each player in a race, in which their animal runs to the line.

import { classes, h } from "./dom.js";
import { shrinkableName } from "./name.js";
import { picture } from "./parts.js";

const MOST_ROOMY_LANES = 3;

/** @param {PagePhotoFinish} finish */
export function photoFinish({ title, bars, reason, notes }) {
  const isRoomy = bars.length <= MOST_ROOMY_LANES;
  const hasTimes = bars.some(({ length, time }) => length > 0 && time);
  // With many lanes, a small phone has room for the reason only in place of the other texts.
  const extra = classes(!!reason && !isRoomy && "unseen");
  return h(
    "section",
    { class: classes("finish", isRoomy && "roomy", !hasTimes && "timeless") },
    h("h2", { class: extra }, title),
    ...bars.map(lane),
    reason && h("p", {}, reason),
    h("small", { class: extra }, notes.join(" · ")),
  );
}

/** @param {PageSlapBar} bar */
const lane = ({ face, name, time, length, head_start: headStart, penalty, won }) =>
  h(
    "div",
    { class: classes("slapper", penalty > 0 && "lost", won && "won") },
    shrinkableName(name),
    h(
      "svg",
      { class: "bar", "aria-hidden": true },
      h("rect", { width: `${length}%`, y: "30%", height: "40%", opacity: 0.35 }),
      h("rect", { x: `${headStart}%`, width: `${length - headStart}%`, y: "30%", height: "40%" }),
      h(
        "svg",
        { class: "runner", x: `${length}%` },
        h("rect", { width: "1.2em", height: "100%", rx: "0.15em" }),
        h("use", { href: `#${face}`, width: "1.2em", height: "100%" }),
      ),
    ),
    h("i", { class: "flag" }),
    h("span", { class: "time" }, time),
    h(
      "span",
      { class: "verdict" },
      won && picture("icon-star"),
      ...Array.from({ length: penalty }, () => picture("back")),
      penalty > 0 && h("span", { class: "bad" }, `+${penalty}`),
    ),
  );
