// The settings that belong to this browser: "sound" and "awake". Each is on until switched off.

/** @type {Record<string, string>} */
const KEYS = { sound: "gorilla-muted", awake: "gorilla-may-lock" };
const off = new Set();

try {
  for (const [name, key] of Object.entries(KEYS)) {
    if (localStorage.getItem(key) === "true") off.add(name);
  }
} catch {
  // A camera's own browser may keep no storage.
}

/** @param {string} name */
export const isOn = (name) => !off.has(name);

/** @param {string} name */
export function toggle(name) {
  if (!off.delete(name)) off.add(name);
  try {
    localStorage.setItem(KEYS[name] ?? name, String(off.has(name)));
  } catch {
    // Then it lasts until the page is reloaded.
  }
}
