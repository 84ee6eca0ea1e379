// Estimates the laptop's clock from probes: requests that the laptop answers with its own time. All
// times here are in seconds.

const PROBES_KEPT = 40;

/** @type {{ trip: number, offset: number }[]} */
let probes = [];

export const now = () => performance.now() / 1000;

/** Discards the probes. A phone's clock stops while it sleeps, which makes old probes wrong. */
export function forgetProbes() {
  probes = [];
}

/**
 * Records the answer to a probe. `sentAt` is on the phone's clock.
 * @param {number} sentAt
 * @param {number} laptopTime
 */
export function note(sentAt, laptopTime) {
  const trip = now() - sentAt;
  probes = [...probes.slice(1 - PROBES_KEPT), { trip, offset: laptopTime - sentAt - trip / 2 }];
}

/** Returns the 90th percentile of the recent probes' round trips. */
export function slowRoundTrip() {
  const trips = probes.map((probe) => probe.trip).sort((a, b) => a - b);
  return trips[Math.floor(trips.length * 0.9)] ?? 0;
}

/**
 * Returns the laptop's time minus the phone's, or undefined before the first answer. The quickest
 * probe is used, since it has the smallest error.
 */
export const offset = () => [...probes].sort((a, b) => a.trip - b.trip)[0]?.offset;
