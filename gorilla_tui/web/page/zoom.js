// Lets a pinch zoom every screen except a game, where a pinch is likely to be an accident.

const viewport = /** @type {HTMLMetaElement} */ (document.querySelector("[name=viewport]"));
const USUAL_VIEWPORT = viewport.content;

const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;

export function listen() {
  // If a game is zoomed in anyway, the "zoomed" class allows pinching, so the player can zoom out.
  visualViewport?.addEventListener("resize", () => {
    document.body.classList.toggle("zoomed", isZoomed());
  });
  addEventListener("gesturestart", (event) => {
    const inGame = event.target instanceof Element && event.target.closest(".table, #race");
    if (inGame && !isZoomed()) event.preventDefault();
  });
}

/** Zooms out by briefly limiting the scale. Safari obeys the limit, but Chromium may not. */
export function reset() {
  if (!isZoomed()) return;
  viewport.content = `${USUAL_VIEWPORT}, maximum-scale=1`;
  setTimeout(() => {
    viewport.content = USUAL_VIEWPORT;
  }, 300);
}
