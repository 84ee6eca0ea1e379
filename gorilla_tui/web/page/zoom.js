// A pinch enlarges everything but a game, where it would be a slip of two fingers.

const viewport = /** @type {HTMLMetaElement} */ (document.querySelector("[name=viewport]"));
const USUAL = viewport.content;

const isZoomed = () => (visualViewport?.scale ?? 1) > 1.01;

export function listen() {
  // If a game is zoomed all the same, a pinch is the way back.
  visualViewport?.addEventListener("resize", () => {
    document.body.classList.toggle("zoomed", isZoomed());
  });
  addEventListener("gesturestart", (event) => {
    const inGame = event.target instanceof Element && event.target.closest(".table, #race");
    if (inGame && !isZoomed()) event.preventDefault();
  });
}

/** Safari zooms out for this. Chromium may not. */
export function reset() {
  if (!isZoomed()) return;
  viewport.content = `${USUAL}, maximum-scale=1`;
  setTimeout(() => {
    viewport.content = USUAL;
  }, 300);
}
