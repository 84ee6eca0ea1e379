// The pieces that several screens are made of.

import { classes, h } from "./dom.js";

/** @type {PageHello} */
export const hello = { language: "en", words: {}, rules: [], sounds: [], name_columns: 64 };

/**
 * @param {string | undefined} id
 * @param {string} name
 */
export const picture = (id, name = "picture") =>
  id && h("svg", { class: name, "aria-hidden": true }, h("use", { href: `#${id}` }));

/**
 * What it does is written on it, so that one listener serves every button.
 * @param {PageButton} does
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {...import("./dom.js").Child} children
 */
export function control(does, attributes, ...children) {
  const common = {
    type: "button",
    "data-does": JSON.stringify(does),
    "aria-disabled": does.disabled,
  };
  const pointer = does.pointed && picture("icon-pointer", "pointer");
  return h("button", { ...common, ...attributes }, ...children, pointer);
}

/** @param {PageButton} does */
export const button = (does) =>
  control(
    does,
    { class: classes("button", does.lit && "lit") },
    picture(does.picture),
    h("span", does.lang ? { lang: does.lang, translate: "no" } : {}, does.label),
    does.note && h("small", {}, ` ${does.note}`),
    does.about && h("small", { class: "about" }, ` ${does.about}`),
  );

/**
 * @param {string} name
 * @param {PageButton[] | undefined} list
 */
export const buttons = (name, list = []) => h("div", { class: name }, ...list.map(button));

/**
 * @param {string} name
 * @param {PageLine | null | undefined} said
 */
export const line = (name, said) =>
  h("p", { class: classes(name, said?.mood), role: "status" }, said?.text);

/** @param {PageSheet | null | undefined} asked */
export const question = (asked) =>
  asked && h("div", { class: "age" }, h("p", {}, asked.title), ...asked.buttons.map(button));

/** @param {string | undefined} url */
export const code = (url) =>
  url &&
  h(
    "aside",
    { class: "code" },
    h("img", { src: `/code.svg?${url}`, alt: hello.words.scan }),
    h("p", {}, h("b", {}, hello.words.scan), h("span", {}, url.replace("http://", ""))),
  );

/** @param {PageBoard} board */
export const story = (board) =>
  h(
    "ol",
    { class: "story" },
    ...board.story.map(([key, text]) => h("li", { "data-key": key }, text)),
  );
