// Opens a stream of server-sent events from the laptop, in this browser's name. link.js reads it.

/**
 * @typedef {object} Stream
 * @property {string} tab The id by which the laptop knows this stream.
 * @property {EventSource} source
 * @property {Event[]} [unread] The events that came before link.js was there to read them.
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
 * @param {string} unused The secret to store and return, if the browser has none.
 */
function loadOrStoreSecret(unused) {
  /** @param {unknown} stored */
  const ifValid = (stored) =>
    typeof stored === "string" && /^[0-9a-f]{32}$/.test(stored) ? stored : null;
  let secret = unused;
  try {
    secret = ifValid(localStorage.getItem("gorilla")) ?? secret;
    localStorage.setItem("gorilla", secret);
  } catch {
    secret = ifValid(history.state) ?? secret;
    history.replaceState(secret, "");
  }
  return secret;
}

const unusedSecret = randomHex(16);
export const secret = loadOrStoreSecret(unusedSecret);
/** Whether the secret was made just now, so that the laptop cannot know this browser. */
export const isNewBrowser = secret === unusedSecret;

/**
 * @param {boolean} isNew Whether the laptop has yet to answer this page.
 * @returns {Stream}
 */
export function openStream(isNew) {
  const tab = randomHex(8);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches ? "&still" : "";
  const url = `/events?secret=${secret}&tab=${tab}${still}${isNew ? "&new" : ""}`;
  return { tab, source: new EventSource(url) };
}

/** Opens the page's first stream while link.js is still on its way, which saves round trips. */
export function openEarlyStream() {
  const stream = { ...openStream(true), unread: /** @type {Event[] | undefined} */ ([]) };
  for (const name of ["hello", "content", "replaced"])
    stream.source.addEventListener(name, (event) => stream.unread?.push(event));
  stream.source.onerror = () => stream.source.close();
  return stream;
}
