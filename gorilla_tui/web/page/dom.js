// Making elements, and bringing those on show up to date. No text is ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

const SVG_TAGS = new Set(["svg", "use", "rect"]);

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? guarded(child) : child);
  }
  return element;
}

/** @type {RegExp | undefined} */
let names;

/**
 * A browser may translate the page. It must leave these alone, even inside a sentence.
 * @param {string[]} list
 */
export function leaveUntranslated(list) {
  const longestFirst = [...list].sort((one, other) => other.length - one.length);
  const choice = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  names = choice ? new RegExp(`(^|\\P{L})(${choice})(?!\\p{L})`, "u") : undefined;
}

/** @param {string} text */
function guarded(text) {
  const parts = names ? text.split(names) : [];
  if (parts.length < 2) return text;
  const whole = document.createElement("span");
  parts.forEach((part, place) => {
    const isName = place % 3 === 2; // Each match gives the letter before it, and then the name.
    const node = isName ? document.createElement("span") : document.createTextNode("");
    if (node instanceof HTMLElement) node.setAttribute("translate", "no");
    node.textContent = part;
    if (part) whole.append(node);
  });
  whole.normalize();
  return whole;
}

/** @param {...(string | false | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Elements are kept where they can be, and with them the focus, a finger and typed text.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, children) {
  const spare = [...parent.childNodes];
  const wanted = [...h("div", {}, ...children).childNodes].map((fresh) => {
    const place = spare.findIndex((old) => kind(old) === kind(fresh));
    const [old] = place < 0 ? [] : spare.splice(place, 1);
    return old ? updated(old, fresh) : fresh;
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (node !== there) parent.insertBefore(node, there);
  });
}

/** @param {Node} node */
function kind(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function updated(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    show(old, [...fresh.childNodes]);
  } else {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
