// How a worksheet looks: the marks, the lines that the player is on, and the length of a drag.

import { Clues, isColored, tint } from "./clues.js";
import { CELL, cheapest, draw, plus, translation } from "./drawing.js";
import { game } from "./session.js";
import { CROSS, UNMARKED } from "./worksheet.js";

const CROSS_PATH = "M-14,-14 14,14 M-14,14 14,-14";

/** The lines through each cell. */
export const linesAt = game.cells.map(() => []);
for (const [line, { cells }] of game.lines.entries()) {
  for (const cell of cells) linesAt[cell].push(line);
}

function wordsFor(mark) {
  if (mark === UNMARKED) return "unmarked";
  if (mark === CROSS) return "crossed";
  return isColored ? `colour ${mark}` : "filled";
}

function pathAround(cell) {
  const { middle, outline } = game.cells[cell];
  return `M${outline.map((corner) => plus(middle, corner))}Z`;
}

export class Display {
  /** The cell whose lines are lit, or null if the player has picked a single line. */
  pointedAt = 0;
  #litLines = linesAt[0];
  #board;
  #clues;
  #glow;
  #dragLength;
  #marks = [];

  constructor(board, viewport) {
    this.#board = board;
    this.#clues = new Clues(viewport);
    this.#glow = draw(board.overlay, "path", { id: "glow" });
    const rules = game.heavyEdges.map((edge) => `M${edge}`).join("");
    draw(board.overlay, "path", { id: "rules", d: rules });
    this.#dragLength = draw(board.overlay, "g", { id: "tally", display: "none" });
    draw(this.#dragLength, "circle", { r: 0.45 * CELL });
    draw(this.#dragLength, "text");
    board.element.style.setProperty("--backdrop", game.backdrop);
    for (const element of board.cells) element.setAttribute("aria-describedby", "readout");

    const runCount = (lines) => lines.flatMap((line) => game.lines[line].clue).length;
    const linesWithMostRuns = cheapest(linesAt, (lines) => -runCount(lines));
    this.#clues.reserveReadout(linesWithMostRuns);
    addEventListener("resize", () => this.#clues.reserveReadout(linesWithMostRuns));
  }

  /** Draw the cells that differ from the screen, and the clues of their lines. */
  show(sheet) {
    const { marks } = sheet;
    const changed = [...marks.keys()].filter((cell) => marks[cell] !== this.#marks[cell]);
    this.#marks = [...marks];
    for (const cell of changed) this.#showCell(cell, marks[cell], sheet.isGiven(cell));
    for (const line of new Set(changed.flatMap((cell) => linesAt[cell]))) {
      this.#clues.show(line, sheet.lineState(game.lines[line]));
    }
    this.#clues.highlight(this.#litLines);
  }

  /** Light up the lines through a cell, and their clues. */
  pointAt(cell) {
    this.pointedAt = cell;
    this.#light(linesAt[cell]);
  }

  /** Light up one line, so that the readout has the whole of its clue. */
  pointAtLine(line) {
    this.pointedAt = null;
    this.#light([line]);
  }

  /** Write the length of a drag on its first cell, where no finger hides the number. */
  showDragLength(cells) {
    this.#dragLength.setAttribute("display", cells.length > 1 ? "inline" : "none");
    if (cells.length < 2) return;
    this.#dragLength.setAttribute("transform", translation(game.cells[cells[0]].middle));
    this.#dragLength.lastChild.textContent = cells.length;
  }

  #light(lines) {
    this.#litLines = lines;
    const cells = new Set(lines.flatMap((line) => game.lines[line].cells));
    this.#glow.setAttribute("d", [...cells].map(pathAround).join(""));
    this.#clues.highlight(lines);
  }

  #showCell(cell, mark, isGiven) {
    const element = this.#board.cells[cell];
    element.replaceChildren(element.firstChild);
    tint(element, mark ?? CROSS);
    if (mark === CROSS) draw(element, "path", { class: "cross", d: CROSS_PATH });
    if (mark && game.colors[mark].isFaint) draw(element, "circle", { class: "ring", r: 24 });
    if (isGiven) draw(element, "circle", { class: "dot", r: 8 });
    this.#board.label(cell, mark ?? "unmarked", wordsFor(mark) + (isGiven ? ", given" : ""));
  }
}
