// The connection to the laptop. The page receives server-sent events, and posts its requests.
//
// The laptop answers a clock probe through the stream that also brings the gorilla. A stalled
// stream therefore shows as a slow round trip, and the host can run an unfair race again.

import * as clock from "./clock.js";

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

/** @param {number} bytes */
function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return [...random].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns the random secret by which the laptop recognises this browser. The browser inside a
 * camera app may have no storage, so the secret is then kept in the history, which survives a
 * reload.
 */
function loadOrMakeSecret() {
  /** @param {unknown} stored */
  const ifValid = (stored) =>
    typeof stored === "string" && /^[0-9a-f]{32}$/.test(stored) ? stored : null;
  let secret = randomHex(16);
  try {
    secret = ifValid(localStorage.getItem("gorilla")) ?? secret;
    localStorage.setItem("gorilla", secret);
  } catch {
    secret = ifValid(history.state) ?? secret;
    history.replaceState(secret, "");
  }
  return secret;
}

const secret = loadOrMakeSecret();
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
/** @type {Promise<unknown>} */
let postQueue = Promise.resolve();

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
  followVisibility();
}

export function connect() {
  disconnect();
  clock.forgetProbes();
  replaced = false;
  tab = randomHex(8);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches ? "&still" : "";
  stream = new EventSource(`/events?secret=${secret}&tab=${tab}${still}${isNew ? "&new" : ""}`);
  stream.onerror = () => {
    disconnect();
    reconnectIn(RETRY_DELAY);
  };
  reconnectIn(SILENCE_LIMIT);
  on("hello", (hello) => {
    isNew = false;
    handlers.hello(hello);
    probe();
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
}

/**
 * Posts a request, trying again if it fails. Requests go one at a time, so that they arrive in
 * sequence. Each has a number, so that the laptop acts only once on a request that is sent twice.
 * The laptop refuses a request that was made during an earlier stream.
 * @param {PageRequest} request
 */
export function send(request) {
  const body = JSON.stringify({ secret, tab, request, number: ++requestsSent });
  postQueue = postQueue.then(async () => {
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

function disconnect() {
  stream?.close();
  clearTimeout(reconnectTimer);
  clearTimeout(probeTimer);
}
