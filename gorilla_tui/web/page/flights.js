// Cards on their way across the table.

import * as clock from "./clock.js";
import { byId } from "./dom.js";
import { picture } from "./parts.js";

/** @type {Set<string>} */
let flown = new Set();

/**
 * Call it before the frame is shown, while a laid card is still in the hand to leave from.
 * @param {PageFlight[]} flights
 */
export function launch(flights) {
  const before = flown;
  flown = new Set(flights.map((flight) => JSON.stringify(flight)));
  for (const flight of flights.filter((each) => !before.has(JSON.stringify(each)))) {
    const from = placeOf(flight.source, flight.picture);
    requestAnimationFrame(() => {
      const start = from ?? placeOf(flight.source, flight.picture);
      const end = placeOf(flight.target, flight.picture);
      if (start && end) fly(flight, start, end);
    });
  }
}

/**
 * @param {string} spot
 * @param {string} card
 */
function placeOf(spot, card) {
  const there = document.querySelector(`[data-spot="${spot}"]`);
  const box = (there?.querySelector(`[data-key="${card}"]`) ?? there)?.getBoundingClientRect();
  if (!box) return undefined;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return `translate(${x}px, ${y}px) scale(${Math.min(box.width, box.height) / 100})`;
}

/**
 * @param {PageFlight} flight
 * @param {string} from
 * @param {string} to
 */
function fly(flight, from, to) {
  const card = picture(flight.picture);
  if (!card) return;
  byId("flights").append(card);
  const offset = clock.offset();
  const wait = offset === undefined ? 0 : Math.max(flight.start - offset - clock.now(), 0);
  const ends = [from, to].map((transform) => ({ transform, visibility: "visible" }));
  const timing = { delay: 1000 * wait, duration: 1000 * (flight.end - flight.start) };
  card.animate(ends, { ...timing, easing: "ease-out" }).onfinish = () => card.remove();
}
