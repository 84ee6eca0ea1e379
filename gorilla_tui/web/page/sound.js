// The laptop says which sounds are this phone's. A browser makes none until it has been touched.

import { hello } from "./parts.js";
import { isOn } from "./switches.js";
import * as voice from "./voice.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, AudioBuffer | undefined>} */
const clips = new Map();
let loading = Promise.resolve();

export function listen() {
  for (const touch of ["touchend", "click", "keydown"]) addEventListener(touch, wake);
  // After a lock, an iPhone's context can stay dead while it says that it runs.
  document.addEventListener("visibilitychange", () => {
    context?.close().catch(() => {});
    context = undefined;
    if (clips.size && !document.hidden) wake(); // The clips serve the next one.
  });
}

/** Sound has just been switched. */
export function sample() {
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

/** A locked screen or a call suspends the sound, so every touch wakes it. */
function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  const decoder = context;
  for (const name of hello.sounds.filter((name) => !clips.has(name))) {
    clips.set(name, undefined);
    // One at a time: a browser opens few connections, and this touch's own order needs one.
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
    clips.delete(name); // the next touch tries again
  }
}
