// Shows each frame that the laptop sends.

import * as awake from "./awake.js";
import { lobby, message, result } from "./between-games.js";
import { byId, h, show } from "./dom.js";
import { launch } from "./flights.js";
import * as focus from "./focus.js";
import { fitHand, table, television } from "./game.js";
import * as keys from "./keys.js";
import * as link from "./link.js";
import * as names from "./name.js";
import { button, hello } from "./parts.js";
import { typedName } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import { asking, greeting, welcome } from "./start-screen.js";
import { isOn } from "./switches.js";
import * as touch from "./touch.js";
import * as voice from "./voice.js";
import * as zoom from "./zoom.js";

/** @type {Record<string, (content: PageContent) => import("./dom.js").Child[]>} */
const SCREENS = { welcome, greeting, question: asking, message, lobby, result, table, television };

// The page's own message about old browsers then stays. Older ones fail on this script's syntax.
if (!window.HTMLDialogElement) throw new Error("This browser is too old.");

const main = byId("main");
/** @type {PageContent} */
let shown = { screen_kind: "" };
let latest = shown;

/** @param {PageContent} content */
function draw(content) {
  const moved = content.screen_kind !== shown.screen_kind;
  const resized = moved || content.hand?.length !== shown.hand?.length || !!content.lesson;
  latest = content;
  names.among(content);
  tell(content);
  if (race.isRunning() && !moved) return; // drawing what the gorilla covers would only delay it
  shown = content;
  const hadFocus = main.contains(document.activeElement) || keys.areInUse();
  launch(content.board?.flights ?? []);
  if (moved) {
    sheet.close();
    show(main, []);
    main.className = content.screen_kind;
    document.documentElement.classList.toggle("playing", !!content.board);
    if (content.board) zoom.reset();
    awake.follow(content.screen_kind);
  }
  show(main, (SCREENS[content.screen_kind] ?? message)(content));
  show(byId("invitation"), [content.invitation && button(content.invitation)]);
  if (resized) fitHand();
  if (!race.isRunning()) voice.say(isOn("sound") ? (content.say ?? "") : "");
  if (moved && matchMedia("(pointer: fine)").matches) document.getElementById("name")?.focus();
  sheet.follow(content);
  keys.follow(content);
  focus.keep(hadFocus, keys.areInUse());
}

/**
 * For a screen reader.
 * @param {PageContent} content
 */
function tell({ board, screen_kind: name, title }) {
  const said = board && [...board.story, ...board.alerts.map((text) => [text, text])];
  const lines = said?.map(([key, text]) => h("p", { "data-key": key }, String(text)));
  show(byId("story"), lines ?? [h("p", { "data-key": name }, title)]);
}

addEventListener("resize", fitHand);
addEventListener("submit", (event) => {
  event.preventDefault();
  const control = /** @type {HTMLElement} */ (event.target).dataset.key;
  link.send(
    control
      ? { type: "usecontrol", control, text: typedName() }
      : { type: "enteras", name: typedName() },
  );
  document.querySelector("input")?.blur();
  sheet.close();
});
touch.listen(() => shown);
keys.listen(() => shown);
sound.listen();
voice.listen();
names.listen();
sheet.listen();
awake.listen();
zoom.listen();
link.start({
  hello(greeting) {
    Object.assign(hello, greeting);
    document.documentElement.lang = hello.language;
  },
  content: draw,
  sound: sound.play,
  race(next) {
    race.follow(next ?? undefined);
    if (next) voice.say("");
    if (latest !== shown) draw(latest);
  },
  lost(lost) {
    show(byId("lost"), [lost && hello.words.lost]);
    if (lost) race.follow(undefined);
  },
  replaced() {
    race.follow(undefined);
    const again = { label: hello.words.return ?? "", do: { type: "reconnect" }, lit: true };
    draw({ screen_kind: "message", title: hello.words.replaced ?? "", buttons: [again] });
  },
});
