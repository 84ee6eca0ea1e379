// The connection to the laptop. The page receives server-sent events, and posts its requests.
//
// The laptop answers a clock probe through the stream that also brings the gorilla. A stalled
// stream therefore shows as a slow round trip, and the host can run an unfair race again.

import * as clock from "./clock.js";
import { earlyStream as early } from "./first-screen.js";
import { openStream, secret } from "./stream.js";

// These are the seconds between two clock probes.
const PROBE_GAP = { inGame: 0.25, betweenGames: 0.5 };
// The page reconnects after this many seconds with no answer to a probe, since a locked screen or a
// lost Wi-Fi can end the stream without any error.
const SILENCE_LIMIT = 3;
// After an error on the stream, the page reconnects in this many seconds.
const RETRY_DELAY = 0.5;
const POST_TIMEOUTS = [0.5, 1, 1, 2]; // These are the seconds allowed for each try at a request.

/**
 * The functions that are called with the laptop's events, and when the laptop is lost or found.
 * @typedef {object} LinkHandlers
 * @property {(hello: PageHello) => void} hello
 * @property {(content: PageContent) => void} content
 * @property {(race: PageRace | null) => void} race
 * @property {(name: string) => void} sound
 * @property {(lost: boolean) => void} lost
 * @property {() => void} replaced
 */
/** @typedef {import("./stream.js").Stream} Stream */

let tab = "";
// Until the laptop first answers, it is told that the page has just been opened.
let isNew = true;
let requestsSent = 0;
let reconnectTimer = 0;
let probeTimer = 0;
let probeGap = PROBE_GAP.inGame;
let replaced = false;
/** @type {EventSource | undefined} */
let stream;
/** @type {LinkHandlers} */
let handlers;
/** @type {(value?: unknown) => void} */
let startPosting;
// The laptop refuses requests until it has a stream from this tab.
let postQueue = new Promise((resolve) => {
  startPosting = resolve;
});

/**
 * Connects to the laptop, and from then on stays connected whenever the page is visible.
 * @param {LinkHandlers} given
 */
export function start(given) {
  handlers = given;
  const followVisibility = () => (document.hidden ? disconnect() : replaced || connect());
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("pageshow", (event) => event.persisted && followVisibility());
  addEventListener("online", followVisibility);
  addEventListener("pagehide", disconnect);
  stream = early?.source;
  if (early && !document.hidden && early.source.readyState !== EventSource.CLOSED) read(early);
  else followVisibility();
}

export function connect() {
  disconnect();
  read(openStream(isNew));
}

/** @param {Stream} opened */
function read(opened) {
  clock.forgetProbes();
  replaced = false;
  tab = opened.tab;
  stream = opened.source;
  stream.onerror = () => {
    disconnect();
    reconnectIn(RETRY_DELAY);
  };
  reconnectIn(SILENCE_LIMIT);
  on("hello", (hello) => {
    isNew = false;
    startPosting();
    // A request that is waiting goes before the probe, since only one connection may be open yet.
    clearTimeout(probeTimer);
    probeTimer = setTimeout(probe);
    handlers.hello(hello);
  });
  on("content", (content) => {
    probeGap = content.may_race_soon ? PROBE_GAP.inGame : PROBE_GAP.betweenGames;
    handlers.content(content);
  });
  on("race", handlers.race);
  on("sound", handlers.sound);
  on("clock", ([sent, laptopTime]) => {
    clock.note(sent, laptopTime);
    reconnectIn(SILENCE_LIMIT);
    handlers.lost(false);
    // A change of language repeats the hello, which sends a probe too. Only one timer may remain.
    clearTimeout(probeTimer);
    probeTimer = setTimeout(probe, 1000 * (sent + probeGap - clock.now()));
  });
  on("replaced", () => {
    disconnect();
    replaced = true;
    handlers.replaced();
  });
  const { source, unread = [] } = opened;
  opened.unread = undefined;
  for (const event of unread) {
    if (source.readyState !== EventSource.CLOSED) source.dispatchEvent(event);
  }
}

/**
 * Posts a request, trying again if it fails. Requests go one at a time, so that they arrive in
 * sequence. Each has a number, so that the laptop acts only once on a request that is sent twice.
 * The laptop refuses a request that was made during an earlier stream.
 * @param {PageRequest} request
 */
export function send(request) {
  const number = ++requestsSent;
  // A request from before the laptop's first answer belongs to whichever stream brings that answer.
  const madeIn = isNew ? undefined : tab;
  postQueue = postQueue.then(async () => {
    const body = JSON.stringify({ secret, tab: madeIn ?? tab, request, number });
    for (const seconds of POST_TIMEOUTS) {
      if (await post(body, seconds)) return;
      await new Promise((resume) => setTimeout(resume, 20));
    }
  });
}

function probe() {
  const request = {
    type: "clockprobe",
    sent: clock.now(),
    round_trip: Math.min(clock.slowRoundTrip(), 60),
  };
  const body = JSON.stringify({ secret, tab, request });
  // A probe is tried twice, since the laptop may close an idle connection just as it is reused.
  post(body, SILENCE_LIMIT).then((answered) => answered || post(body, SILENCE_LIMIT));
}

/**
 * Posts once. Resolves to false if no answer came in time, or if the laptop was too busy.
 * @param {string} body
 * @param {number} seconds
 */
function post(body, seconds) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 1000 * seconds);
  return fetch("/do", { method: "POST", body, signal: limit.signal })
    .then(
      (answer) => answer.status !== 429,
      () => false,
    )
    .finally(() => clearTimeout(timer));
}

/**
 * @param {string} name
 * @param {(data: any) => void} handle
 */
function on(name, handle) {
  stream?.addEventListener(name, (event) => handle(JSON.parse(event.data)));
}

/**
 * Reports the laptop as lost and reconnects after a delay, unless this is called again first.
 * @param {number} seconds
 */
function reconnectIn(seconds) {
  clearTimeout(reconnectTimer);
  reconnectTimer = setTimeout(() => {
    handlers.lost(true);
    connect();
  }, 1000 * seconds);
}

export function disconnect() {
  stream?.close();
  clearTimeout(reconnectTimer);
  clearTimeout(probeTimer);
}
