// The window through which the board is seen. It fits the board to the screen, but keeps the cells
// large enough to hit, so a large board scrolls. On paper it shows the whole board.

import { boxAround, byId, CELL, middleOf, minus, plus, times } from "./drawing.js";
import { onPinch } from "./pinch.js";
import { game } from "./session.js";

// Each of these is the width of a cell, in pixels.
const SMALLEST_FITTED = 16;
const LARGEST_FITTED = 52;
const WHEN_SCROLLING = matchMedia("(pointer: coarse)").matches ? 22 : 18;
const SMALLEST_ZOOMED = 6;
const LARGEST_ZOOMED = 80;
const LARGEST_PRINTED = 40;
// The clues stop growing at this cell width, or few of their numbers would stay in sight.
const WITH_LARGE_CLUES = 26;
// At this width, any board overflows the screen.
const OVERSIZED = 2000;

const ZOOM_STEP = 1.25;

const PRINT_MEDIA = matchMedia("print");

const clamped = (value, least, most) => Math.max(least, Math.min(value, most));

/** The box around some cells, and any further points. */
function boxOf(cells, points = []) {
  const corners = cells.flatMap(({ middle, outline }) => outline.map((each) => plus(middle, each)));
  return boxAround([...corners, ...points], CELL / 4);
}

export class Viewport {
  element = byId("viewport");
  /** Pixels to a unit of the drawing. */
  scale = 1;
  /** The share of their full size at which the clues are drawn. */
  clueScale = 1;
  /** The box around the drawing, with its clues at that size. */
  extent = game;
  /** The opaque strips along the edges that hide part of the drawing. See `Band` in glass.js. */
  bands = [];
  /** The box around the drawing, if its clues were shrunk to nothing. */
  #boxWithoutClues = boxOf(
    game.cells,
    game.lines?.map(({ strip }) => strip.foot),
  );
  /** The width of a cell, in pixels, that suits the screen. */
  #fitted;
  /** The width of a cell, in pixels, to which the player has zoomed, or null. */
  #zoomed = null;
  #isPrinting = false;
  /** The scroll position that was last announced. Printing loses the element's own. */
  #scrolled = [0, 0];
  #listeners = [];
  #playerScrollListeners = [];

  constructor() {
    byId("zoom-in").addEventListener("click", () => this.#grip()(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#grip()(1 / ZOOM_STEP));
    onPinch((pixel) => this.#grip(pixel));
    this.element.addEventListener("scroll", () => this.#noticeScroll());
    addEventListener("resize", () => this.fit());
    addEventListener("beforeprint", () => this.#setPrinting(true));
    addEventListener("afterprint", () => this.#setPrinting(PRINT_MEDIA.matches));
    PRINT_MEDIA.addEventListener("change", () => this.#setPrinting(PRINT_MEDIA.matches));
  }

  /** The part of the drawing that is in sight. */
  get sight() {
    if (this.#isPrinting) return this.extent;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    return {
      origin: plus(this.extent.origin, times([scrollLeft, scrollTop], 1 / this.scale)),
      size: times([clientWidth, clientHeight], 1 / this.scale),
    };
  }

  /** The point of the drawing that is at a pixel of the window. */
  pointAt(pixel) {
    const { left, top } = byId("board").getBoundingClientRect();
    return plus(this.extent.origin, times(minus(pixel, [left, top]), 1 / this.scale));
  }

  /** Call `listener` whenever another part of the drawing comes into sight. */
  onMove(listener) {
    this.#listeners.push(listener);
  }

  /** Call `listener` whenever the board scrolls, unless it was this class that scrolled it. */
  onPlayerScroll(listener) {
    this.#playerScrollListeners.push(listener);
  }

  /** Whether the player can see a point of the drawing. */
  shows(point) {
    const { origin, size } = this.sight;
    const isInside = minus(point, origin).every((gap, axis) => gap >= 0 && gap <= size[axis]);
    return isInside && !this.bands.some((band) => band.behind(point));
  }

  fit() {
    if (this.#isPrinting) return;
    // A board far too large shows how much room the rest of the page leaves.
    this.#resize(OVERSIZED, 1);
    const { width, height } = this.element.getBoundingClientRect();
    const fitting = Math.floor(CELL * Math.min(width / game.size[0], height / game.size[1]));
    this.#fitted = fitting < SMALLEST_FITTED ? WHEN_SCROLLING : Math.min(fitting, LARGEST_FITTED);
    this.#resize(this.#zoomed ?? this.#fitted);
    this.#announceMove();
  }

  /** Bring a cell into sight, with as much as fits of the cells that go `together` with it. */
  lookAt(cell, together = []) {
    const cells = [cell, ...together].map((each) => game.cells[each]);
    if (cells.every(({ middle }) => this.shows(middle))) return;
    const box = boxOf(cells);
    // Aim for the middle of the room that the bands leave once they have grown to their full depth.
    let room = this.sight.size;
    let pixel = this.#middlePixel;
    for (const { inward, fullDepth } of this.bands) {
      room = minus(room, times(inward.map(Math.abs), fullDepth));
      pixel = plus(pixel, times(inward, (fullDepth * this.scale) / 2));
    }
    const target = middleOf(box).map((middle, axis) =>
      box.size[axis] <= room[axis] ? middle : game.cells[cell].middle[axis],
    );
    this.#scrollPointTo(target, pixel);
  }

  get #middlePixel() {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** Grip the point at a pixel. Return a function that zooms, and pulls that point to a pixel. */
  #grip(pixel = this.#middlePixel) {
    const point = this.pointAt(pixel);
    const cellPixels = this.scale * CELL;
    return (factor, to = pixel) => {
      this.#zoomed = clamped(Math.round(cellPixels * factor), SMALLEST_ZOOMED, LARGEST_ZOOMED);
      this.#resize(this.#zoomed);
      this.#scrollPointTo(point, to);
    };
  }

  /** Scroll a point of the drawing as near to a pixel as it can go. */
  #scrollPointTo(point, pixel) {
    this.element.scrollBy(...times(minus(point, this.pointAt(pixel)), this.scale));
    this.#announceMove();
  }

  /** The styles for print shrink the drawing to the paper, so here it is only made whole. */
  #setPrinting(isPrinting) {
    this.#isPrinting = isPrinting;
    if (isPrinting) {
      this.#resize(LARGEST_PRINTED, 1);
    } else {
      const scrolled = this.#scrolled;
      this.fit();
      this.element.scrollTo(...scrolled);
    }
    this.#announceMove();
  }

  #resize(cellPixels, clueScale = Math.max(this.#fitted, WITH_LARGE_CLUES) / cellPixels) {
    this.scale = cellPixels / CELL;
    this.clueScale = Math.min(clueScale, 1);
    const between = (bare, full) => plus(full, times(minus(bare, full), 1 - this.clueScale));
    const origin = between(this.#boxWithoutClues.origin, game.origin);
    const size = between(this.#boxWithoutClues.size, game.size);
    this.extent = { origin, size };
    byId("board").setAttribute("viewBox", [...origin, ...size].join(" "));
    const [width, height] = times(size, this.scale);
    document.body.style.setProperty("--board-width", `${width}px`);
    document.body.style.setProperty("--board-height", `${height}px`);
    document.body.style.setProperty("--board-shape", width / height);
  }

  #noticeScroll() {
    // A scroll that this class makes is announced at once, so its position is known already.
    const [left, top] = this.#scrolled;
    const isByPlayer = left !== this.element.scrollLeft || top !== this.element.scrollTop;
    this.#announceMove();
    if (!isByPlayer) return;
    for (const listener of this.#playerScrollListeners) listener();
  }

  #announceMove() {
    const { scrollLeft, scrollTop } = this.element;
    if (!this.#isPrinting && !PRINT_MEDIA.matches) this.#scrolled = [scrollLeft, scrollTop];
    for (const listener of this.#listeners) listener();
  }
}
