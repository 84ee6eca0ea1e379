// Keeps a phone's screen from locking while its player is at a table.
//
// The Wake Lock API needs HTTPS, so the page plays a hidden video instead. Browsers stay awake only
// for a video that has a sound track, and is neither muted nor looping. This video's track is
// silent, and the script rewinds the video before it ends.
//
// awake.mp4 is 30 s of black, with a silent sound track. It was made by:
//   ffmpeg -f lavfi -i color=black:s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 30 \
//     -profile:v baseline -pix_fmt yuv420p -movflags +faststart awake.mp4

import { h } from "./dom.js";
import { isRunning } from "./race.js";
import { isOn } from "./switches.js";

const SCREENS_AT_A_TABLE = ["lobby", "table", "television", "result"];
const REWIND_AFTER = 5; // The video is rewound once it has played for this many seconds.

const videoAttributes = {
  playsinline: "",
  disableremoteplayback: "",
  preload: "none",
  "aria-hidden": true,
};
const video = /** @type {HTMLVideoElement} */ (
  h("video", { class: "unseen", src: "/awake.mp4", ...videoAttributes })
);
const audioSession = /** @type {{ audioSession?: { type: string } }} */ (navigator).audioSession;
let screenKind = "";

export function listen() {
  document.body.append(video);
  // Unmuted media makes an iPhone ignore its silent switch, unless the page declares its sound to
  // be ambient. A Safari with no way to declare that gets a muted video.
  if (audioSession) audioSession.type = "ambient";
  else video.muted = "GestureEvent" in window;
  video.addEventListener("timeupdate", () => {
    // Rewinding costs an animation frame, so it is never done during a race.
    if (video.currentTime > REWIND_AFTER && !isRunning()) video.currentTime = 0;
  });
  for (const name of ["touchend", "click", "keydown"]) addEventListener(name, () => playOrPause());
  document.addEventListener("visibilitychange", () => playOrPause());
}

/**
 * Plays the video if the screen should stay on, and otherwise pauses it. A browser refuses to play
 * until the page has been touched, so every touch calls this again.
 */
export function playOrPause(newScreenKind = screenKind) {
  screenKind = newScreenKind;
  const wanted = SCREENS_AT_A_TABLE.includes(screenKind) && isOn("awake") && !document.hidden;
  if (!wanted) video.pause();
  else if (video.paused && !isRunning()) video.play().catch(() => {});
}
