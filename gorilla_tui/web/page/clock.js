// The laptop's clock, as well as probes can tell it. All times here are in seconds.

const KEPT = 40;

/** @type {{ trip: number, offset: number }[]} */
let probes = [];

export const now = () => performance.now() / 1000;

/** A phone's clock stops while it sleeps. */
export function forget() {
  probes = [];
}

/**
 * @param {number} sent
 * @param {number} theirs
 */
export function note(sent, theirs) {
  const trip = now() - sent;
  probes = [...probes.slice(1 - KEPT), { trip, offset: theirs - sent - trip / 2 }];
}

/** A slow round trip of late: nine in ten were quicker. */
export function roundTrip() {
  const trips = probes.map((probe) => probe.trip).sort((a, b) => a - b);
  return trips[Math.floor(trips.length * 0.9)] ?? 0;
}

/** The laptop's time less ours, by the quickest probe. */
export const offset = () => [...probes].sort((a, b) => a.trip - b.trip)[0]?.offset;
