// Animates the cards that cross the table.

import * as clock from "./clock.js";
import { byId } from "./dom.js";
import { picture } from "./parts.js";

/**
 * The flights that have been started, as JSON, since the laptop sends a flight until it ends.
 * @type {Set<string>}
 */
let started = new Set();

/**
 * Starts the flights that are new. Call this before new content is drawn, while a played card is
 * still in the hand, so that its flight can start from there.
 * @param {PageFlight[]} flights
 */
export function startFlights(flights) {
  const before = started;
  started = new Set(flights.map((flight) => JSON.stringify(flight)));
  for (const flight of flights.filter((each) => !before.has(JSON.stringify(each)))) {
    const from = transformAt(flight.source, flight.picture);
    requestAnimationFrame(() => {
      const start = from ?? transformAt(flight.source, flight.picture);
      const end = transformAt(flight.target, flight.picture);
      if (start && end) fly(flight, start, end);
    });
  }
}

/**
 * Returns the CSS transform that puts a flying card on a pile, on a seat, or on that card in a
 * hand.
 * @param {string} spot
 * @param {string} card
 */
function transformAt(spot, card) {
  const spotElement = document.querySelector(`[data-spot="${spot}"]`);
  const box = (
    spotElement?.querySelector(`[data-key="${card}"]`) ?? spotElement
  )?.getBoundingClientRect();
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
