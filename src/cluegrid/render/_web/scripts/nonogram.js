// A nonogram on the page: which move a drag, a key or a button makes.

import { Board, cellOf } from "./board.js";
import { isColored, tint } from "./clues.js";
import { buttonOf, onKey, Tools, tailorHelp } from "./controls.js";
import { Display, linesAt } from "./display.js";
import { across, byId, cheapest, distance, draw, minus } from "./drawing.js";
import { pixelOf } from "./pinch.js";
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

// Dragging

/** The move that a drag would make if it ended now, or null. */
let drag = null;

/** The mark that a tool leaves on a cell. If the cell has that mark already, the tool erases. */
function markFor(tool, cell) {
  const sheet = session.position;
  return sheet.marks[cell] === tool && !sheet.isGiven(cell) ? UNMARKED : tool;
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

/** Show the sheet as the drag would leave it, with the count of its cells. */
function showDrag() {
  const preview = new Worksheet(game, session.position.marks);
  preview.play(drag);
  display.show(preview);
  display.pointAt(drag.cells.at(-1));
  display.showDragLength(drag.cells);
}

function endDrag({ keep }) {
  if (!drag) return;
  const move = drag;
  drag = null;
  display.showDragLength([]);
  if (keep) session.play(move);
  board.focus(move.cells.at(-1));
  show(session.position);
}

addEventListener("pointerdown", (event) => {
  const cell = cellOf(event);
  const tool = { main: pickedMark(), secondary: CROSS }[buttonOf(event)];
  // A second finger, wherever it lands, means to scroll or zoom.
  if (cell === null || tool === undefined || !event.isPrimary) return endDrag({ keep: false });
  drag = { cells: [cell], mark: markFor(tool, cell) };
  board.element.setPointerCapture(event.pointerId);
  showDrag();
});

board.element.addEventListener("pointermove", (event) => {
  if (drag && event.buttons) {
    const cells = streak(drag.cells[0], viewport.pointAt(pixelOf(event)));
    if (cells.at(-1) === drag.cells.at(-1)) return;
    drag.cells = cells;
    showDrag();
  } else if (!drag && cellOf(event) !== null && cellOf(event) !== display.pointedAt) {
    display.pointAt(cellOf(event));
  }
});

board.element.addEventListener("pointerup", () => endDrag({ keep: true }));
board.element.addEventListener("pointercancel", () => endDrag({ keep: false }));

// Keys

/** The mark that the last key made. Shift with an arrow makes the same mark again. */
let keyMark = 1;

function markAtCursor(mark) {
  keyMark = mark;
  session.play({ cells: [board.cursor], mark });
  board.focus(board.cursor);
  display.pointAt(board.cursor);
}

function pickColor(color) {
  keyMark = color;
  tools.pick(color);
}

function moveCursor(key, { shiftKey }) {
  const from = board.cursor;
  if (!board.steer(key)) return false;
  if (shiftKey) session.play({ cells: [from, board.cursor], mark: keyMark });
  display.pointAt(board.cursor);
  return true;
}

onKey((key, event) => {
  if (drag && key === "Escape") endDrag({ keep: false });
  else if (key === "y" || (key === "z" && event.shiftKey)) session.redo();
  else if (key === "z") session.undo();
  else if (event.ctrlKey || event.metaKey) return false;
  else if (key === " " || key === "Enter") markAtCursor(markFor(pickedMark(), board.cursor));
  else if (key === "x") markAtCursor(markFor(CROSS, board.cursor));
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
});
for (const command of ["undo", "redo", "restart"]) {
  byId(command).addEventListener("click", () => session[command]());
}

tailorHelp({ colors: isColored, givens: game.givens.some((given) => given !== UNMARKED) });
session.resume();
viewport.fit();
// A large hexagon has no cell in the corner where scrolling starts.
viewport.lookAt(session.attempt.at(-1)?.cells.at(-1) ?? 0);
