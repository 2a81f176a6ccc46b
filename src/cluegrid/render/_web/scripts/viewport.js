// The window through which the board is seen. It fits the board to the screen, but keeps the cells
// large enough to hit, so a large board scrolls.

import { byId, CELL, minus, plus, times } from "./drawing.js";
import { game } from "./session.js";

// The width of a cell, in pixels.
const SMALLEST_FITTED = 16;
const LARGEST_FITTED = 52;
const WHEN_SCROLLING = matchMedia("(pointer: coarse)").matches ? 22 : 18;
const SMALLEST_ZOOMED = 6;
const LARGEST_ZOOMED = 80;
const ZOOM_STEP = 1.25;

const clamped = (value, least, most) => Math.max(least, Math.min(value, most));

export class Viewport {
  element = byId("viewport");
  /** Pixels to a unit of the drawing. */
  scale = 1;
  #zoomed = null;
  #listeners = [];

  constructor() {
    byId("board").setAttribute("viewBox", [...game.origin, ...game.size].join(" "));
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    this.element.addEventListener("scroll", () => this.#moved());
    addEventListener("resize", () => this.fit());
  }

  /** The part of the drawing that is in sight. */
  get sight() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    return {
      origin: plus(game.origin, times([scrollLeft, scrollTop], 1 / this.scale)),
      size: times([clientWidth, clientHeight], 1 / this.scale),
    };
  }

  /** Where in the drawing a pointer event happened. */
  pointOf({ clientX, clientY }) {
    const { left, top } = byId("board").getBoundingClientRect();
    return plus(game.origin, times([clientX - left, clientY - top], 1 / this.scale));
  }

  /** Call `listener` whenever another part of the drawing comes into sight. */
  onMove(listener) {
    this.#listeners.push(listener);
  }

  fit() {
    // A board far too large shows how much room the rest of the page leaves.
    this.#resize(2000);
    const { width, height } = this.element.getBoundingClientRect();
    const fitting = Math.floor(CELL * Math.min(width / game.size[0], height / game.size[1]));
    const usual = fitting < SMALLEST_FITTED ? WHEN_SCROLLING : Math.min(fitting, LARGEST_FITTED);
    this.#resize(this.#zoomed ?? usual);
    this.#moved();
  }

  /** Zoom, and keep the middle of the viewport where it is. */
  #zoom(factor) {
    const { origin, size } = this.sight;
    this.#zoomed = clamped(Math.round(this.scale * CELL * factor), SMALLEST_ZOOMED, LARGEST_ZOOMED);
    this.#resize(this.#zoomed);
    const middle = plus(origin, times(size, 0.5));
    const corner = plus(middle, times(this.sight.size, -0.5));
    this.element.scrollTo(...times(minus(corner, game.origin), this.scale));
    this.#moved();
  }

  #resize(cellPixels) {
    this.scale = cellPixels / CELL;
    const [width, height] = times(game.size, this.scale);
    document.body.style.setProperty("--board-width", `${width}px`);
    document.body.style.setProperty("--board-height", `${height}px`);
  }

  #moved() {
    for (const listener of this.#listeners) listener();
  }
}
