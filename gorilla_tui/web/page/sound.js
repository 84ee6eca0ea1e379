// Plays the sounds that the laptop tells this phone to play. A browser plays no sound until the
// page has been touched.

import { hello } from "./parts.js";
import { isOn } from "./switches.js";
import * as voice from "./voice.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, AudioBuffer | undefined>} */
const clips = new Map();
let loading = Promise.resolve();

export function listen() {
  for (const touch of ["touchend", "click", "keydown"]) addEventListener(touch, resumeAudio);
  // After the screen has locked, an iPhone's audio context can stay silent while it reports that it
  // is running. The context is therefore replaced whenever the page is hidden or shown.
  document.addEventListener("visibilitychange", () => {
    context?.close().catch(() => {});
    context = undefined;
    // The clips that are already decoded also work in the new context.
    if (clips.size && !document.hidden) resumeAudio();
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
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  const decoder = context;
  for (const name of hello.sounds.filter((name) => !clips.has(name))) {
    clips.set(name, undefined);
    // Clips load one at a time, since a browser opens few connections, and the request that this
    // touch makes needs one of them.
    loading = loading.then(() => load(decoder, name));
  }
}

/**
 * @param {AudioContext} context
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
