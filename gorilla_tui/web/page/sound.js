// Plays the sounds that the laptop tells this phone to play. A browser plays no sound until the
// page has been touched.

import { hello } from "./parts.js";
import { isOn } from "./switches.js";
import * as voice from "./voice.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, AudioBuffer | undefined>} */
const clips = new Map();
let wasTouched = false;
let loading = Promise.resolve();

export function listen() {
  setTimeout(loadRoar); // A touch that was kept during the load gets the open connection first.
  for (const touch of ["touchend", "click", "keydown"]) addEventListener(touch, resumeAudio);
  // After the screen has locked, an iPhone's audio context can stay silent while it reports that it
  // is running. The context is therefore replaced whenever the page is hidden or shown.
  document.addEventListener("visibilitychange", () => {
    context?.close().catch(() => {});
    context = undefined;
    // The clips that are already decoded also work in the new context.
    if (wasTouched && !document.hidden) resumeAudio();
  });
}

/** Stops any speech after the Sound switch is pressed, and plays a chime if sound is now on. */
export function playSample() {
  voice.hush();
  play("turn");
}

/** @param {string} name */
export function play(name) {
  const buffer = clips.get(name);
  if (!isOn("sound") || !buffer || context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  if (name === "roar") voice.hush(buffer.duration);
}

/**
 * Starts the audio context, and loads any missing clips. Every touch calls this, since a locked
 * screen or a phone call suspends the context.
 */
function resumeAudio() {
  wasTouched = true;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  for (const name of ["roar", ...hello.sounds]) loadInTurn(context, name);
}

/** Loads the roar without waiting for a touch, so that it is ready for the first gorilla. */
const loadRoar = () => loadInTurn(new OfflineAudioContext(1, 1, 48_000), "roar");

/**
 * Clips load one at a time, since a browser opens few connections, and a touch needs one of them.
 * @param {BaseAudioContext} context
 * @param {string} name
 */
function loadInTurn(context, name) {
  if (clips.has(name)) return;
  clips.set(name, undefined);
  loading = loading.then(() => load(context, name));
}

/**
 * @param {BaseAudioContext} context
 * @param {string} name
 */
async function load(context, name) {
  try {
    const file = await fetch(`/${name}.wav`);
    clips.set(name, await context.decodeAudioData(await file.arrayBuffer()));
  } catch {
    clips.delete(name); // The next touch tries to load the clip again.
  }
}
