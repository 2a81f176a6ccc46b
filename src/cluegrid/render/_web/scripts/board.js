// The cells on the screen, and the cursor that the keyboard moves among them.

import { across, along, byId, CELL, cheapest, draw, minus, translation } from "./drawing.js";
import { game } from "./session.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// These keys go through the cells in order, and so reach every cell on a board of any shape.
const STEPS = { PageUp: -1, PageDown: 1 };
// An arrow moves at least this far, and counts a distance off its course this many times.
const SHORTEST_STEP = 0.4 * CELL;
const OFF_COURSE_WEIGHT = 1.2;

/** The cell in which an event happened, or null. */
export function cellOf(event) {
  const element = event.target.closest("[data-cell]");
  return element && Number(element.dataset.cell);
}

export class Board {
  element = byId("board");
  cursor = 0;
  #ring;
  // Where the cursor last turned. Steering from there keeps a zigzag over hexagons from drifting.
  #turn = { key: null, at: null };

  constructor() {
    const layer = draw(this.element, "g");
    this.cells = game.cells.map(({ middle, outline }, cell) => {
      const attributes = { "data-cell": cell, role: "button", transform: translation(middle) };
      const element = draw(layer, "g", attributes);
      draw(element, "polygon", { points: outline });
      return element;
    });
    this.overlay = draw(this.element, "g", { id: "overlay", "aria-hidden": true });
    this.#ring = draw(this.element, "polygon", { id: "cursor" });
    this.place(0);
  }

  /** Record what a cell shows, for the styles as `shows` and for a screen reader in `words`. */
  label(cell, shows, words) {
    this.cells[cell].dataset.shows = shows;
    this.cells[cell].setAttribute("aria-label", `${game.cells[cell].name}: ${words}`);
  }

  showStatus(status, words) {
    this.element.dataset.status = status;
    byId("outcome").className = status;
    if (byId("outcome").textContent !== words) byId("outcome").textContent = words;
  }

  /** Put the cursor where the player pointed. */
  focus(cell) {
    this.place(cell);
    this.cells[cell].focus({ preventScroll: true });
  }

  /** If this key moves the cursor, move it and return true. */
  steer(key) {
    if (!(key in ARROWS || key in STEPS)) return false;
    const at = key === this.#turn.key ? this.#turn.at : game.cells[this.cursor].middle;
    const next = key in ARROWS ? this.#toward(ARROWS[key], at) : this.cursor + STEPS[key];
    this.focus(next in game.cells ? next : this.cursor);
    this.#turn = { key, at };
    this.cells[this.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** The nearest cell ahead of the cursor, preferring cells in line with the point `course`. */
  #toward(direction, course) {
    const from = game.cells[this.cursor].middle;
    const ahead = (cell) => along(minus(game.cells[cell].middle, from), direction);
    const offCourse = (cell) => across(minus(game.cells[cell].middle, course), direction);
    const candidates = [...game.cells.keys()].filter((cell) => ahead(cell) > SHORTEST_STEP);
    return cheapest(candidates, (cell) => ahead(cell) + OFF_COURSE_WEIGHT * offCourse(cell));
  }

  /** Move the cursor. Only its cell can take the focus, so the board is a single stop for Tab. */
  place(cell) {
    this.#turn.key = null;
    const previous = this.cells[this.cursor];
    this.cells[cell].setAttribute("tabindex", 0);
    if (cell !== this.cursor) previous.setAttribute("tabindex", -1);
    this.cursor = cell;
    this.#ring.setAttribute("points", game.cells[cell].outline);
    this.#ring.setAttribute("transform", translation(game.cells[cell].middle));
  }
}
