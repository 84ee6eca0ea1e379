// The connection to the laptop: a stream of events down, and orders posted up.
// A clock probe is answered down the stream, so that a stalled stream voids a race.

import * as clock from "./clock.js";

const PROBE_GAP = { inGame: 0.25, betweenGames: 0.5 }; // seconds
const SILENCE = 3; // a locked screen or a lost Wi-Fi can end a stream with no event
const RETRY = 0.5;
const PATIENCE = [0.5, 1, 1, 2]; // for each try at posting an order

/**
 * @typedef {object} Listener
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

/** A camera's own browser may keep no storage, but its history outlasts a reload. */
function keptSecret() {
  /** @param {unknown} kept */
  const whole = (kept) => (typeof kept === "string" && /^[0-9a-f]{32}$/.test(kept) ? kept : null);
  let secret = randomHex(16);
  try {
    secret = whole(localStorage.getItem("gorilla")) ?? secret;
    localStorage.setItem("gorilla", secret);
  } catch {
    secret = whole(history.state) ?? secret;
    history.replaceState(secret, "");
  }
  return secret;
}

const secret = keptSecret();
let tab = "";
let requestsSent = 0;
let silence = 0;
let nextProbe = 0;
let probeGap = PROBE_GAP.inGame;
let replaced = false;
/** @type {EventSource | undefined} */
let stream;
/** @type {Listener} */
let listener;
/** @type {Promise<unknown>} */
let posted = Promise.resolve();

/** @param {Listener} given */
export function start(given) {
  listener = given;
  const follow = () => (document.hidden ? hangUp() : replaced || connect());
  document.addEventListener("visibilitychange", follow);
  addEventListener("pageshow", (event) => event.persisted && follow());
  addEventListener("online", follow);
  addEventListener("pagehide", hangUp);
  follow();
}

export function connect() {
  hangUp();
  clock.forget();
  replaced = false;
  tab = randomHex(8);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches ? "&still" : "";
  stream = new EventSource(`/events?secret=${secret}&tab=${tab}${still}`);
  stream.onerror = () => {
    hangUp();
    giveUpIn(RETRY);
  };
  giveUpIn(SILENCE);
  on("hello", (hello) => {
    listener.hello(hello);
    probe();
  });
  on("content", (content) => {
    probeGap = content.may_race_soon ? PROBE_GAP.inGame : PROBE_GAP.betweenGames;
    listener.content(content);
  });
  on("race", listener.race);
  on("sound", listener.sound);
  on("clock", ([sent, theirs]) => {
    clock.note(sent, theirs);
    giveUpIn(SILENCE);
    listener.lost(false);
    clearTimeout(nextProbe); // A change of language repeats the hello, and so its probe.
    nextProbe = setTimeout(probe, 1000 * (sent + probeGap - clock.now()));
  });
  on("replaced", () => {
    hangUp();
    replaced = true;
    listener.replaced();
  });
}

/**
 * One at a time, so that they arrive in order. Those of an earlier stream are refused.
 * Each is numbered, so that one which is sent again counts once.
 * @param {PageRequest} request
 */
export function send(request) {
  const body = JSON.stringify({ secret, tab, request, number: ++requestsSent });
  posted = posted.then(async () => {
    for (const seconds of PATIENCE) {
      if (await post(body, seconds)) return;
      await new Promise((resume) => setTimeout(resume, 20));
    }
  });
}

function probe() {
  const request = {
    type: "clockprobe",
    sent: clock.now(),
    round_trip: Math.min(clock.roundTrip(), 60),
  };
  const body = JSON.stringify({ secret, tab, request });
  // The laptop closes an idle connection, and a browser may be just about to use it.
  post(body, SILENCE).then((answered) => answered || post(body, SILENCE));
}

/**
 * Returns whether the laptop has dealt with it.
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

/** @param {number} seconds */
function giveUpIn(seconds) {
  clearTimeout(silence);
  silence = setTimeout(() => {
    listener.lost(true);
    connect();
  }, 1000 * seconds);
}

function hangUp() {
  stream?.close();
  clearTimeout(silence);
  clearTimeout(nextProbe);
}
