// Creates elements, and updates those on the screen to match. No text is ever parsed as HTML.

/** @typedef {Node | string | false | null | undefined} Child */

const SVG_TAGS = new Set(["svg", "use", "rect"]);

/**
 * Creates an element, as `h` (for "hyperscript") does in many libraries. Attributes that are false
 * or undefined, and empty children, are left out.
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
    if (child) element.append(typeof child === "string" ? withNamesUntranslated(child) : child);
  }
  return element;
}

/** @type {RegExp | undefined} */
let namePattern;

/**
 * Sets the people's names that a browser must leave alone if it translates the page.
 * @param {string[]} names
 */
export function leaveUntranslated(names) {
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const anyName = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  namePattern = anyName ? new RegExp(`(^|\\P{L})(${anyName})(?!\\p{L})`, "u") : undefined;
}

/**
 * Wraps each person's name in the text in an element that a browser will not translate.
 * @param {string} text
 */
function withNamesUntranslated(text) {
  const parts = namePattern ? text.split(namePattern) : [];
  if (parts.length < 2) return text;
  // Splitting yields parts in threes: plain text, the character before a name, and the name.
  const nodes = parts.map((part, index) =>
    index % 3 === 2 ? h("span", { translate: "no" }, new Text(part)) : new Text(part),
  );
  const whole = h("span", {}, ...nodes);
  whole.normalize();
  return whole;
}

/** @param {...(string | false | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Makes a parent's children match `children`. Existing elements are reused where possible, so that
 * the focus, a touch in progress and typed text all survive the update.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function updateChildren(parent, children) {
  const unmatched = [...parent.childNodes];
  const wanted = [...h("div", {}, ...children).childNodes].map((fresh) => {
    const index = unmatched.findIndex((old) => matchKey(old) === matchKey(fresh));
    const [old] = index < 0 ? [] : unmatched.splice(index, 1);
    return old ? updated(old, fresh) : fresh;
  });
  for (const old of unmatched) old.remove();
  wanted.forEach((node, index) => {
    const current = parent.childNodes[index] ?? null;
    if (node !== current) parent.insertBefore(node, current);
  });
}

/**
 * An old node is reused for a new node if this function gives both the same key.
 * @param {Node} node
 */
function matchKey(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/**
 * Changes the old node to match the fresh node, and returns the old node.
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
    updateChildren(old, [...fresh.childNodes]);
  } else {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
