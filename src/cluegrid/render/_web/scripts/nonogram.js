// A nonogram on the page: which move a drag, a key or a button makes.

import { Board, cellOf } from "./board.js";
import { isColored, tint } from "./clues.js";
import { onKey, Tools, tailorHelp } from "./controls.js";
import { Display, linesAt } from "./display.js";
import { across, byId, cheapest, distance, draw, minus } from "./drawing.js";
import { onPress } from "./press.js";
import { game, Session } from "./session.js";
import { Viewport } from "./viewport.js";
import { CROSS, UNMARKED, Worksheet } from "./worksheet.js";

const board = new Board();
const viewport = new Viewport();
const display = new Display(board, viewport);
const tools = new Tools();
const session = new Session(() => new Worksheet(game), show);

function show(sheet) {
  const { status } = sheet;
  display.show(sheet);
  board.showStatus(status, status === "won" ? "Solved!" : "");
  byId("undo").disabled = !session.record.moves.length;
  byId("redo").disabled = !session.record.undone.length;
  byId("restart").disabled = !session.attempt.length;
}

// Marking. A *tool* is the mark that the player has picked. A *brush* is { tool, mark }: a tool, and
// the mark that it leaves in one click or drag.

/** The brush for a click or drag that starts on a cell. On its own mark, a tool erases. */
function brushFor(tool, cell) {
  const sheet = session.position;
  const erases = sheet.marks[cell] === tool && !sheet.isGiven(cell);
  return { tool, mark: erases ? UNMARKED : tool };
}

/** The move of a brush over some cells. Only a click or the eraser changes another tool's mark. */
function moveOf({ tool, mark }, cells) {
  if (cells.length === 1 || tool === UNMARKED) return { cells, mark };
  const { marks } = session.position;
  return { cells: cells.filter((cell) => [UNMARKED, tool].includes(marks[cell])), mark };
}

/** The mark of the picked tool. A button's value is the mark as JSON. */
const pickedMark = () => JSON.parse(tools.picked);

/** The cells from `start` toward a point, along the line that is closest to that direction. */
function streak(start, toward) {
  const step = minus(toward, game.cells[start].middle);
  const line = cheapest(linesAt[start], (each) => across(step, game.lines[each].strip.inward));
  const { cells } = game.lines[line];
  const last = cheapest(cells, (cell) => distance(game.cells[cell].middle, toward));
  const from = cells.indexOf(start);
  const to = cells.indexOf(last);
  return from <= to ? cells.slice(from, to + 1) : cells.slice(to, from + 1).reverse();
}

/** A press that marks a streak of cells. The methods are those that `onPress` calls. */
class Drag {
  #brush;
  #cells;

  constructor(tool, cell) {
    this.#brush = brushFor(tool, cell);
    this.#cells = [cell];
    this.#preview();
  }

  move(pixel) {
    const cells = streak(this.#cells[0], viewport.pointAt(pixel));
    while (cells.length > 1 && !viewport.shows(game.cells[cells.at(-1)].middle)) cells.pop();
    if (cells.at(-1) === this.#cells.at(-1)) return;
    this.#cells = cells;
    this.#preview();
  }

  act() {
    session.play(moveOf(this.#brush, this.#cells));
  }

  clear() {
    display.showDragLength([]);
    board.focus(this.#cells.at(-1));
    show(session.position);
  }

  /** Show the sheet as the drag would leave it, with the count of its cells. */
  #preview() {
    const sheet = new Worksheet(game, session.position.marks);
    sheet.play(moveOf(this.#brush, this.#cells));
    display.show(sheet);
    display.pointAt(this.#cells.at(-1));
    display.showDragLength(this.#cells);
  }
}

onPress(viewport, (cell, button) => {
  if (button === "middle") return null;
  return new Drag(button === "main" ? pickedMark() : CROSS, cell);
});

board.element.addEventListener("pointermove", (event) => {
  const cell = cellOf(event);
  if (cell !== null && !event.buttons && cell !== display.pointedAt) display.pointAt(cell);
});

/** Call `change`, and bring the cells whose marks it changed into sight. */
function inSight(change) {
  const before = [...session.position.marks];
  change();
  const { marks } = session.position;
  const changed = [...marks.keys()].filter((cell) => marks[cell] !== before[cell]);
  if (changed.length > 0) viewport.lookAt(changed.at(-1), changed);
}

const undo = () => inSight(() => session.undo());
const redo = () => inSight(() => session.redo());

// Keys

/** The brush that the last key used. Shift with an arrow drags it on. */
let keyBrush = { tool: 1, mark: 1 };

function markAtCursor(tool) {
  keyBrush = brushFor(tool, board.cursor);
  session.play(moveOf(keyBrush, [board.cursor]));
  board.focus(board.cursor);
  viewport.lookAt(board.cursor);
  display.pointAt(board.cursor);
}

function pickColor(color) {
  keyBrush = { tool: color, mark: color };
  tools.pick(color);
}

function moveCursor(key, { shiftKey }) {
  const from = board.cursor;
  if (!board.steer(key)) return false;
  if (shiftKey) inSight(() => session.play(moveOf(keyBrush, [from, board.cursor])));
  display.pointAt(board.cursor);
  return true;
}

onKey((key, event) => {
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else if (event.ctrlKey || event.metaKey) return false;
  else if (key === " " || key === "Enter") markAtCursor(pickedMark());
  else if (key === "x") markAtCursor(CROSS);
  else if (key === "Delete" || key === "Backspace") markAtCursor(UNMARKED);
  else if (key > 0 && key < game.colors.length) pickColor(Number(key));
  else return moveCursor(key, event);
  return true;
});

// Buttons

for (let color = game.colors.length - 1; color > CROSS; color--) {
  const attributes = { type: "button", value: color, class: isColored ? "swatch" : "" };
  const button = draw(byId("tools"), "button", attributes, isColored ? color : "Fill");
  if (isColored) button.setAttribute("aria-label", `Colour ${color}`);
  tint(button, color);
  byId("tools").prepend(button);
}
tools.pick(1);

byId("clues").addEventListener("click", ({ target }) => {
  const color = target.closest("[data-color]")?.dataset.color;
  if (color) pickColor(Number(color));
  const line = target.closest("[data-line]")?.dataset.line;
  if (line) display.pointAtLine(Number(line));
});
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("restart").addEventListener("click", () => session.restart());

tailorHelp({ colors: isColored, givens: game.givens.some((given) => given !== UNMARKED) });
session.resume();
viewport.fit();
// Start at the last move, or else at the first cell, which in a hexagon is far from the corner.
board.place(session.attempt.at(-1)?.cells.at(-1) ?? 0);
viewport.lookAt(board.cursor);
