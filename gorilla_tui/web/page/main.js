// Shows each frame that the laptop sends.

import { lobby, message, result, welcome } from "./between-games.js";
import { byId, h, show } from "./dom.js";
import { launch } from "./flights.js";
import { fitHand, table, television } from "./game.js";
import * as keys from "./keys.js";
import * as link from "./link.js";
import { hello } from "./parts.js";
import { typedName } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as sound from "./sound.js";
import * as touch from "./touch.js";

/** @type {Record<string, (frame: Frame) => import("./dom.js").Child[]>} */
const SCREENS = { welcome, message, lobby, result, table, television };

const stage = byId("stage");
/** @type {Frame} */
let shown = { stage: "" };
let latest = shown;

/** @param {Frame} frame */
function draw(frame) {
  const moved = frame.stage !== shown.stage;
  const resized = moved || frame.hand?.length !== shown.hand?.length;
  latest = frame;
  tell(frame);
  if (race.isRunning() && !moved) return; // drawing what the gorilla covers would only delay it
  shown = frame;
  launch(frame.board?.flights ?? []);
  if (moved) {
    sheet.close();
    show(stage, []);
    stage.className = frame.stage;
  }
  show(stage, (SCREENS[frame.stage] ?? message)(frame));
  if (resized) fitHand();
  if (moved && matchMedia("(pointer: fine)").matches) document.getElementById("name")?.focus();
  sheet.follow(frame);
  keys.follow();
}

/**
 * For a screen reader.
 * @param {Frame} frame
 */
function tell({ board, stage: name, title }) {
  const lines = board?.story.map(([key, text]) => h("p", { "data-key": key }, text));
  show(byId("story"), lines ?? [h("p", { "data-key": name }, title)]);
}

addEventListener("resize", fitHand);
addEventListener("submit", (event) => {
  event.preventDefault();
  link.send({ type: "enter", name: typedName() });
  byId("name").blur();
});
touch.listen(() => shown);
keys.listen(() => shown);
sound.listen();
link.start({
  hello(greeting) {
    Object.assign(hello, greeting);
    document.documentElement.lang = hello.language;
  },
  frame: draw,
  sound: sound.play,
  race(next) {
    race.follow(next ?? undefined);
    if (latest !== shown) draw(latest);
  },
  lost(lost) {
    show(byId("lost"), [lost && hello.words.lost]);
    if (lost) race.follow(undefined);
  },
  replaced() {
    race.follow(undefined);
    const again = { label: hello.words.return ?? "", do: { type: "reconnect" }, lit: true };
    draw({ stage: "message", title: hello.words.replaced ?? "", buttons: [again] });
  },
});
