// Zooming with two fingers, on a screen or a trackpad. The browser's own zoom would push the clues
// and the buttons off the screen, so a pinch zooms only the board.

import { distance, plus, times } from "./drawing.js";

const WHEEL_PER_DOUBLING = 70;
const LONGEST_WHEEL_STEP = 25; // a mouse's notch is far longer than a trackpad's step
const WHEEL_REST_MS = 200;

export const pixelOf = ({ clientX, clientY }) => [clientX, clientY];

// If the browser has zoomed all the same, it gets the next pinch, so the player can zoom back.
const isMagnified = () => visualViewport.scale > 1.01;
visualViewport.addEventListener("resize", () => {
  document.body.classList.toggle("magnified", isMagnified());
});

function fingersOf({ touches }) {
  if (touches.length !== 2 || isMagnified()) return null;
  const [one, other] = [...touches].map(pixelOf);
  return { middle: times(plus(one, other), 0.5), spread: Math.max(distance(one, other), 1) };
}

/**
 * Call `grip(pixel)` when a pinch begins. That call must return a function, `pull(factor, pixel)`,
 * which is called whenever the fingers move.
 */
export function onPinch(grip) {
  const listen = (type, listener) =>
    document.querySelector("main").addEventListener(type, listener, { passive: false });

  let pinch = null;
  for (const type of ["touchstart", "touchend", "touchcancel"]) {
    listen(type, (event) => {
      const fingers = fingersOf(event);
      pinch = fingers ? { spread: fingers.spread, pull: grip(fingers.middle) } : null;
    });
  }
  listen("touchmove", (event) => {
    const fingers = fingersOf(event);
    if (!pinch || !fingers) return;
    if (event.cancelable) event.preventDefault();
    pinch.pull(fingers.spread / pinch.spread, fingers.middle);
  });

  // A trackpad's pinch arrives as wheel events with Control. Each step is too small to count
  // alone, so a *roll* adds up the steps until the wheel rests.
  let roll = { until: 0 };
  listen("wheel", (event) => {
    if (!event.ctrlKey || isMagnified()) return;
    event.preventDefault();
    if (event.timeStamp > roll.until) roll = { length: 0, pull: grip(pixelOf(event)) };
    roll.until = event.timeStamp + WHEEL_REST_MS;
    roll.length -= Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), LONGEST_WHEEL_STEP);
    roll.pull(2 ** (roll.length / WHEEL_PER_DOUBLING), pixelOf(event));
  });
}
