// The two settings that the browser itself stores: "sound" and "awake". Both are on by default.

/** @type {Record<string, string>} */
const STORAGE_KEYS = { sound: "gorilla-muted", awake: "gorilla-may-lock" };
const switchedOff = new Set();

try {
  for (const [name, key] of Object.entries(STORAGE_KEYS)) {
    if (localStorage.getItem(key) === "true") switchedOff.add(name);
  }
} catch {
  // The browser inside a camera app may have no storage, so the defaults apply.
}

/** @param {string} name */
export const isOn = (name) => !switchedOff.has(name);

/** @param {string} name */
export function toggle(name) {
  if (!switchedOff.delete(name)) switchedOff.add(name);
  try {
    localStorage.setItem(STORAGE_KEYS[name] ?? name, String(switchedOff.has(name)));
  } catch {
    // Without storage, the setting lasts only until the page is reloaded.
  }
}
