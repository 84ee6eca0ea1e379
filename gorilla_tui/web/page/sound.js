// The laptop says which sounds are this phone's. A browser makes none until it has been touched.

import { hello } from "./parts.js";
import * as voice from "./voice.js";

const KEY = "gorilla-muted";

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, AudioBuffer | undefined>} */
const clips = new Map();
let muted = false;

export const isMuted = () => muted;

export function listen() {
  try {
    muted = localStorage.getItem(KEY) === "true";
  } catch {
    // A camera's own browser may keep no storage.
  }
  for (const touch of ["pointerup", "click", "keydown"]) addEventListener(touch, wake);
}

export function toggle() {
  muted = !muted;
  voice.hush();
  play("turn");
  try {
    localStorage.setItem(KEY, String(muted));
  } catch {
    // Then it lasts until the page is reloaded.
  }
}

/** @param {string} name */
export function play(name) {
  const buffer = clips.get(name);
  if (muted || !buffer || context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  if (name === "roar") voice.hush(buffer.duration);
}

/** A locked screen or a call suspends the sound, so every touch wakes it. */
function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  for (const name of hello.sounds) if (!clips.has(name)) load(context, name);
}

/**
 * @param {AudioContext} context
 * @param {string} name
 */
async function load(context, name) {
  clips.set(name, undefined);
  try {
    const file = await fetch(`/${name}.wav`);
    clips.set(name, await context.decodeAudioData(await file.arrayBuffer()));
  } catch {
    clips.delete(name); // the next touch tries again
  }
}
