// Takes over from first-screen.js. It starts the other scripts, and draws what the laptop sends.

import * as awake from "./awake.js";
import { lobby, message, result } from "./between-games.js";
import { byId, h, updateChildren } from "./dom.js";
import * as firstScreen from "./first-screen.js";
import { startFlights } from "./flights.js";
import * as focus from "./focus.js";
import { fitHand, table, television } from "./game.js";
import * as inputMethod from "./input-method.js";
import * as keys from "./keys.js";
import * as link from "./link.js";
import * as liveRegion from "./live-region.js";
import * as lost from "./lost.js";
import * as names from "./name.js";
import { button, hello } from "./parts.js";
import { typedName } from "./press.js";
import * as race from "./race.js";
import * as sheet from "./sheet.js";
import * as slips from "./slips.js";
import * as sound from "./sound.js";
import { askAge, greeting, offer, people } from "./start-screen.js";
import { isOn } from "./switches.js";
import * as touch from "./touch.js";
import * as twins from "./twins.js";
import * as voice from "./voice.js";
import { welcome } from "./welcome.js";
import * as zoom from "./zoom.js";

/** @type {Record<string, (content: PageContent) => import("./dom.js").Child[]>} */
const SCREENS = {
  people,
  welcome,
  offer,
  greeting,
  question: askAge,
  message,
  lobby,
  result,
  table,
  television,
};

const main = byId("main");
/**
 * The content on the screen. During a race, it may be older than the `latest` content received.
 * @type {PageContent}
 */
let shown = firstScreen.content;
let latest = shown;

/** @param {PageContent} content */
function draw(content) {
  const screenChanged = content.screen_kind !== shown.screen_kind;
  const handChanged = content.hand?.length !== shown.hand?.length;
  latest = content;
  names.noteNames(content);
  updateScreenReaderLog(content);
  // The gorilla covers the table, and drawing the table now could delay showing the gorilla.
  if (race.isRunning() && !screenChanged) return;
  shown = content;
  const hadFocus = main.contains(document.activeElement) || keys.areInUse();
  startFlights(content.board?.flights ?? []);
  if (screenChanged) {
    sheet.close();
    updateChildren(main, []);
    main.className = content.screen_kind;
    document.documentElement.classList.toggle("playing", !!content.board);
    if (content.board) zoom.reset();
    awake.playOrPause(content.screen_kind);
  }
  updateChildren(main, (SCREENS[content.screen_kind] ?? message)(content));
  // During a game, the invitation is in the notice bar, so that it covers no seat.
  const invitation = !content.board && content.invitation;
  updateChildren(byId("invitation"), [invitation && button(invitation)]);
  document.documentElement.classList.toggle("is-invited", !!invitation);
  if (!race.isRunning()) twins.prepare(content.board?.possible_twins ?? []);
  slips.noteAnswers();
  liveRegion.set("screen", liveRegion.textsOf(content));
  if (screenChanged || handChanged || content.lesson) fitHand();
  if (!race.isRunning()) voice.say(isOn("sound") ? (content.say ?? "") : "");
  if (screenChanged && matchMedia("(pointer: fine)").matches)
    document.getElementById("name")?.focus();
  sheet.update(content);
  keys.focusCardOnTurn(content);
  focus.restore(hadFocus, keys.areInUse());
}

/**
 * Puts the latest events, or else the screen's title, in the log that a screen reader reads out.
 * @param {PageContent} content
 */
function updateScreenReaderLog({ board, screen_kind: name, title }) {
  const entries = board && [...board.story, ...board.alerts.map((text) => [text, text])];
  const lines = entries?.map(([key, text]) => h("p", { "data-key": key }, String(text)));
  updateChildren(byId("story"), lines ?? [h("p", { "data-key": name }, title)]);
}

addEventListener("resize", fitHand);
addEventListener("submit", (event) => {
  event.preventDefault();
  const control = /** @type {HTMLElement} */ (event.target).dataset.key;
  link.send(
    control
      ? { type: "usecontrol", control, text: typedName() }
      : { type: "chooseplayer", name: typedName() },
  );
  document.querySelector("input")?.blur();
  sheet.close();
});
touch.listen(() => shown);
keys.listen(() => shown);
inputMethod.listen();
sound.listen();
voice.listen();
sheet.listen();
awake.listen();
zoom.listen();
if (shown.screen_kind) draw(shown);
link.start({
  hello(received) {
    // The laptop has been updated while this page was open, so these scripts are out of date.
    if (hello.version !== received.version) {
      link.disconnect();
      return location.reload();
    }
    Object.assign(hello, received);
    document.documentElement.lang = hello.language;
  },
  content: (content) => draw(inputMethod.worded(content)),
  sound: sound.play,
  race(next) {
    race.update(next ?? undefined);
    if (next) voice.say("");
    if (latest !== shown) draw(latest);
  },
  lost(isLost) {
    lost.show(isLost);
    if (isLost) race.update(undefined);
  },
  replaced() {
    lost.show(false);
    race.update(undefined);
    const label = hello.words.return ?? "";
    const again = { label, do: { type: "reconnect" }, picture: "icon-play-on", lit: true };
    draw({ screen_kind: "message", title: hello.words.replaced ?? "", buttons: [again] });
  },
});
firstScreen.replayInput();
