// Keeps the screen from locking at a table. Plain HTTP has no Wake Lock, but a playing video does it.
//
// Browsers want one with a sound track, neither muted nor looping. Ours is silent, and is rewound.
//
// awake.mp4 is 30 s of black, with a silent sound track. It was made by:
//   ffmpeg -f lavfi -i color=black:s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 30 \
//     -profile:v baseline -pix_fmt yuv420p -movflags +faststart awake.mp4

import { h } from "./dom.js";
import { isRunning } from "./race.js";
import { isOn } from "./switches.js";

const AT_A_TABLE = ["lobby", "table", "television", "result"];
const REWIND = 5; // seconds, of the clip's 30

const inline = { playsinline: "", disableremoteplayback: "", preload: "none", "aria-hidden": true };
const video = /** @type {HTMLVideoElement} */ (
  h("video", { class: "unseen", src: "/awake.mp4", ...inline })
);
const session = /** @type {{ audioSession?: { type: string } }} */ (navigator).audioSession;
let screenKind = "";

export function listen() {
  document.body.append(video);
  // Unmuted media makes an iPhone ignore its silent switch, unless the page says that it is ambient.
  if (session) session.type = "ambient";
  else video.muted = "GestureEvent" in window;
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND && !isRunning()) video.currentTime = 0; // Seeking takes a frame.
  });
  for (const name of ["touchend", "click", "keydown"]) addEventListener(name, () => follow());
  document.addEventListener("visibilitychange", () => follow());
}

/** A browser refuses to play until it has been touched, so every touch tries again. */
export function follow(now = screenKind) {
  screenKind = now;
  const wanted = AT_A_TABLE.includes(screenKind) && isOn("awake") && !document.hidden;
  if (!wanted) video.pause();
  else if (video.paused && !isRunning()) video.play().catch(() => {});
}
