// Keeps the clues in sight on a board that scrolls.
//
// The clues lie on a pane of *glass* over the viewport. Each clue belongs to the side from which
// its line enters the board. Once that side has scrolled away, the glass gets an opaque *band*
// there, and the clues slide along their lines to stay on the band. A clue's *foot* is the end that
// faces the board.

import { along, byId, CELL, cheapest, draw, minus, plus, times, translation } from "./drawing.js";
import { game } from "./session.js";

// The inward direction from each side.
const SIDES = { Left: [1, 0], Top: [0, 1], Right: [-1, 0], Bottom: [0, -1] };
// A band takes at most this share of the viewport. The readout has the whole of a longer clue.
const DEEPEST_BAND = 0.4;
const DEEPEST_FACING_BAND = 0.25; // if the opposite side has clues too
const BAND_MARGIN = CELL / 4;
const HALF_A_NUMBER = CELL / 4;

const sideOf = ({ inward }) => cheapest(Object.keys(SIDES), (side) => -along(inward, SIDES[side]));

/** Where a box starts and how long it is, measured in the direction `inward`. */
function span({ origin, size }, inward) {
  const ends = [along(origin, inward), along(plus(origin, size), inward)];
  return { start: Math.min(...ends), length: Math.abs(ends[1] - ends[0]) };
}

/** Three dots, on a patch that hides one number of a clue and any part of the next one out. */
function drawEllipsis(parent, { inward }) {
  const element = draw(parent, "g", { class: "ellipsis" });
  draw(element, "path", { d: `M${times(inward, 0.4 * CELL)} ${times(inward, -1.2 * CELL)}` });
  for (const offset of [-18, 0, 18]) {
    const [cx, cy] = times(inward, offset);
    draw(element, "circle", { cx, cy, r: 6 });
  }
  return element;
}

class Band {
  constructor(pane, side) {
    this.side = side;
    this.inward = SIDES[side];
    this.element = draw(pane, "rect", { class: "band" });
    const strips = game.lines.map(({ strip }) => strip).filter((strip) => sideOf(strip) === side);
    const reaches = strips.flatMap(({ foot, outline }) =>
      outline.map((corner) => along(minus(foot, corner), this.inward)),
    );
    const isOpposite = ({ strip }) => along(SIDES[sideOf(strip)], this.inward) < 0;
    this.share = game.lines.some(isOpposite) ? DEEPEST_FACING_BAND : DEEPEST_BAND;
    this.longestClue = Math.max(0, ...reaches);
    this.firstFoot = Math.min(...strips.map(({ foot }) => along(foot, this.inward)));
  }

  /** Place the band along its edge of `sight`, the part of the drawing that is visible. */
  follow({ sight, extent, clueScale }) {
    const { start, length } = span(sight, this.inward);
    const drawingStart = span(extent, this.inward).start;
    const wanted = this.longestClue > 0 ? this.longestClue * clueScale + BAND_MARGIN : 0;
    this.fullDepth = Math.min(wanted, this.share * length);
    // The band grows only as the board scrolls, so that scrolling back uncovers every cell.
    const scrolled = start - drawingStart;
    const allowed = scrolled > BAND_MARGIN ? this.firstFoot - drawingStart + scrolled : 0;
    const depth = Math.min(this.fullDepth, allowed);
    this.outerEdge = start;
    this.innerEdge = depth ? start + depth : -Infinity;

    // The rectangle is the whole view, pushed out until just `depth` of it is left.
    const [x, y] = plus(sight.origin, times(this.inward, depth - length));
    const box = { x, y, width: sight.size[0], height: sight.size[1] };
    for (const [name, value] of Object.entries(box)) this.element.setAttribute(name, value);
  }

  /** How far a point lies behind the band's inner edge, or 0 if the band does not hide it. */
  behind(point) {
    return Math.max(this.innerEdge - along(point, this.inward), 0);
  }
}

export class Glass {
  #viewport;
  #frame = byId("clues");
  #pane = draw(this.#frame, "g");
  #bands = Object.keys(SIDES).map((side) => new Band(this.#pane, side));
  #sliders = game.lines.map((_, line) => draw(this.#pane, "g", { "data-line": line }));
  /** For each line, the element in which to draw its clue. */
  strips = this.#sliders.map((slider) => draw(slider, "g"));
  #ellipses = this.#sliders.map((slider, line) => drawEllipsis(slider, game.lines[line].strip));

  constructor(viewport) {
    this.#viewport = viewport;
    viewport.element.append(this.#frame);
    viewport.bands = this.#bands;
    viewport.onMove(() => this.#follow());
  }

  #follow() {
    const { sight, extent, scale, clueScale, element } = this.#viewport;
    const [width, height] = times(sight.size, scale);
    // Moving the pane is much quicker than a new viewBox, which would set all the text anew.
    this.#pane.setAttribute("transform", `scale(${scale}) ${translation(times(sight.origin, -1))}`);
    Object.assign(this.#frame.style, { width: `${width}px`, height: `${height}px` });
    // This viewBox changes nothing on screen, but lets the clues shrink with the board on paper.
    const box = `0 0 ${width} ${height}`;
    if (this.#frame.getAttribute("viewBox") !== box) this.#frame.setAttribute("viewBox", box);
    for (const band of this.#bands) {
      band.follow({ sight, extent, clueScale });
      // This keeps the keyboard's cursor out from under the band.
      element.style[`scrollPadding${band.side}`] = `${(band.fullDepth + BAND_MARGIN) * scale}px`;
    }
    for (const line of game.lines.keys()) this.#slide(line);
  }

  #slide(line) {
    const element = this.#sliders[line];
    const { strip } = game.lines[line];
    const ownBand = this.#bands.find(({ side }) => side === sideOf(strip));
    const slideLength = ownBand.behind(strip.foot) / along(strip.inward, ownBand.inward);
    const slide = times(strip.inward, slideLength);
    // The clue shrinks toward its foot.
    const { clueScale } = this.#viewport;
    const shift = plus(slide, times(strip.foot, 1 - clueScale));
    element.setAttribute("transform", `${translation(shift)} scale(${clueScale})`);
    // Where two bands meet, no cell is in sight and the clues would only jumble.
    const foot = plus(strip.foot, slide);
    const isInCorner = this.#bands.some((band) => band !== ownBand && band.behind(foot));
    element.classList.toggle("cornered", isInCorner);

    // A clue that is cut off ends in an ellipsis, so that it cannot be taken for a whole clue.
    const clearance = ({ middle }) =>
      along(plus(times(middle, clueScale), shift), ownBand.inward) - ownBand.outerEdge;
    const inSight = strip.slots.filter((slot) => clearance(slot) > HALF_A_NUMBER * clueScale);
    const isCut = inSight.length > 0 && inSight.length < strip.slots.length;
    this.#ellipses[line].setAttribute("display", isCut ? "inline" : "none");
    const outermost = cheapest(inSight, clearance);
    if (isCut) this.#ellipses[line].setAttribute("transform", translation(outermost.middle));
  }
}
