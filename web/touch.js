// Turns one finger into the mouse: a tap clicks, a hold points, a drag up or down scrolls, and one across drags.
// Two fingers are the browser's, to zoom with.

const SLOP_PIXELS = 8;
const LONGEST_TAP_MS = 500;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{scroll(pixels: number): void, drawNow(): void}} app
 */
export function listenForTouch(canvas, app) {
  /** @type {{start: Touch, at: number, y: number, does: "" | "scroll" | "drag"} | undefined} */
  let finger;

  /**
   * @param {string} type
   * @param {{clientX: number, clientY: number}} place
   */
  const mouse = (type, { clientX, clientY }) => canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true }));

  /** @param {Touch} touch */
  function lift(touch) {
    if (finger?.does === "drag") mouse("mouseup", touch);
    mouse("mousemove", { clientX: -1, clientY: -1 });
    finger = undefined;
  }

  /** @type {Record<string, (event: TouchEvent, touch: Touch) => void>} */
  const handlers = {
    touchstart(event, touch) {
      if (event.touches.length > 1) return lift(touch);
      finger = { start: touch, at: event.timeStamp, y: touch.clientY, does: "" };
      mouse("mousemove", touch);
    },
    touchmove(_, touch) {
      if (!finger) return;
      const across = Math.abs(touch.clientX - finger.start.clientX);
      const down = Math.abs(touch.clientY - finger.start.clientY);
      if (!finger.does) {
        if (Math.max(across, down) < SLOP_PIXELS) return;
        finger.does = down > across ? "scroll" : "drag";
        if (finger.does === "drag") mouse("mousedown", finger.start);
      }
      if (finger.does === "drag") mouse("mousemove", touch);
      if (finger.does === "scroll") app.scroll(touch.clientY - finger.y);
      finger.y = touch.clientY;
    },
    touchend(event, touch) {
      if (event.cancelable) event.preventDefault(); // or the browser would click as well
      if (finger && !finger.does && event.timeStamp - finger.at < LONGEST_TAP_MS) {
        // Keyboards, file choosers and the clipboard open only while the tap itself is being handled.
        for (const type of ["mousemove", "mousedown", "mouseup"]) {
          mouse(type, finger.start);
          app.drawNow();
        }
      }
      lift(touch);
    },
    touchcancel: (_, touch) => lift(touch),
  };

  // In the capture phase, ahead of GLFW's own handlers: they press at once, and so cannot scroll.
  for (const [type, handle] of Object.entries(handlers)) {
    const listener = /** @param {Event} event */ (event) => {
      const touches = /** @type {TouchEvent} */ (event);
      event.stopPropagation();
      handle(touches, touches.changedTouches[0]);
    };
    window.addEventListener(type, listener, { capture: true, passive: type !== "touchend" });
  }
  canvas.addEventListener("contextmenu", (event) => finger && event.preventDefault());
}
