// Minesweeper on the page: how a minefield looks, and which move a click, touch or key makes.

import { Board, cellOf } from "./board.js";
import { buttonOf, onKey, Tools, tailorHelp } from "./controls.js";
import {
  across,
  boxAround,
  byId,
  cheapest,
  distance,
  draw,
  middleOf,
  minus,
  times,
} from "./drawing.js";
import { Minefield, randomMines } from "./minefield.js";
import { game, Session } from "./session.js";
import { Viewport } from "./viewport.js";

const LONG_PRESS_MS = 350;
const TILE_INSET = 14; // a tile's thick stroke covers most of this again, and rounds its corners
const ROOM_FOR_A_SIGN = 45;
const OUTCOMES = { playing: "", won: "Cleared!", lost: "You hit a mine" };
const SIGN_WORDS = { flag: "flagged", "wrong-flag": "wrongly flagged", mine: "mine" };

const board = new Board();
const viewport = new Viewport();
const tools = new Tools();
const session = new Session(start, show);
/** What is drawn on each cell, so that only the cells that change are drawn again. */
const drawnLooks = [];

/** What to draw on a cell. The end of a game gives the mines and the wrong flags away. */
function signOn(field, cell) {
  const shown = field.shown[cell];
  const isMine = field.mines.has(cell);
  if (field.status === "won" && isMine) return "flag";
  if (field.status === "lost" && isMine && shown === "hidden") return "mine";
  if (field.status === "lost" && !isMine && shown === "flag") return "wrong-flag";
  return shown;
}

/** How far the nearest side of an outline is from its middle. */
function roomIn(outline) {
  const gaps = outline.map((corner, place) => {
    const previous = outline.at(place - 1);
    const length = distance(corner, previous);
    return length ? across(corner, minus(corner, previous)) / length : Infinity;
  });
  return Math.max(Math.min(...gaps), 2 * TILE_INSET);
}

function showCell(cell, shown, sign) {
  const element = board.cells[cell];
  element.replaceChildren(element.firstChild);
  const { outline } = game.cells[cell];
  const room = roomIn(outline);
  const tile = outline.map((corner) => times(corner, 1 - TILE_INSET / room));
  draw(element, "polygon", { class: "tile", points: tile });
  const transform = `scale(${Math.min(1, room / ROOM_FOR_A_SIGN)})`;
  if (sign in SIGN_WORDS) draw(element, "use", { href: `#${sign}-sign`, transform });
  else if (sign > 0) draw(element, "text", { transform }, sign);
  board.label(cell, shown, SIGN_WORDS[sign] ?? sign);
}

function show(field) {
  field.shown.forEach((shown, cell) => {
    const sign = signOn(field, cell);
    const look = `${shown} ${sign}`;
    if (drawnLooks[cell] !== look) showCell(cell, shown, sign);
    drawnLooks[cell] = look;
  });
  board.showStatus(field.status, OUTCOMES[field.status]);
  byId("flags-left").textContent = field.status === "won" ? 0 : field.flagsLeft;
  tailorHelp({ flagsWin: game.rules.win_by_flags, newGame: session.record.mines });
}

/** The position before any move. The record of a new game has `mines` of its own. */
function start({ mines, moves }) {
  const snapshot = new Minefield(game, game.shown);
  // A snapshot that is over already is shown as it ended, and restarts from the covered board.
  if (!mines && (snapshot.status === "playing" || !moves.length)) return snapshot;
  const covered = game.cells.map(() => "hidden");
  return new Minefield({ ...game, mines: mines ?? game.mines }, covered);
}

/** Use a tool on a cell. On a number, either tool makes a chord. */
function useTool(tool, cell) {
  session.catchUp();
  const { position, record } = session;
  const shown = position.shown[cell];
  // A new game's first reveal lays the mines again, so that it is safe. After that they stay.
  if (record.isFresh && tool === "reveal" && shown === "hidden" && position.status === "playing") {
    session.begin({ mines: randomMines(game, cell), moves: session.attempt });
  }
  if (typeof shown === "number") session.play({ action: "chord", cell });
  else if (tool === "flag" && shown === "flag") session.play({ action: "unflag", cell });
  else session.play({ action: tool, cell });
}

/** Bring the last move into sight, or else the opening, and start the keyboard's cursor there. */
function lookAtPlay() {
  const { shown } = session.position;
  const open = [...shown.keys()].filter((cell) => typeof shown[cell] === "number");
  const last = session.attempt.at(-1)?.cell ?? shown.indexOf("mine");
  const cell = last >= 0 ? last : centralNumber(open, shown);
  if (cell === undefined) return;
  board.place(cell);
  viewport.lookAt(cell, open);
}

/** The number nearest the middle of the open cells. A 0 would give the player nothing to go on. */
function centralNumber(open, shown) {
  const numbers = open.filter((cell) => shown[cell] > 0);
  if (!numbers.length) return open[0];
  const middles = open.map((cell) => game.cells[cell].middle);
  const middle = middleOf(boxAround(middles, 0));
  return cheapest(numbers, (cell) => distance(game.cells[cell].middle, middle));
}

// A press sinks the cells that it would open, and acts when it ends on the cell where it began.
let press = null;

function endPress() {
  clearTimeout(press?.timer);
  for (const cell of press?.sunk ?? []) board.cells[cell].classList.remove("sunk");
  press = null;
}

addEventListener("pointerdown", (event) => {
  endPress();
  const cell = cellOf(event);
  const button = buttonOf(event);
  if (cell === null || !button || !event.isPrimary) return;
  board.focus(cell);
  if (button === "secondary") return useTool("flag", cell);

  const field = session.position;
  const isNumber = typeof field.shown[cell] === "number";
  if (button === "middle" && !isNumber) return;
  press = { cell, sunk: isNumber ? field.around(cell, "hidden") : [cell] };
  for (const sunk of press.sunk) board.cells[sunk].classList.add("sunk");
  if (event.pointerType === "mouse") return;
  press.timer = setTimeout(() => {
    endPress();
    useTool("flag", cell);
  }, LONG_PRESS_MS);
});

addEventListener("pointerup", ({ clientX, clientY }) => {
  // A touch keeps its first target wherever it goes, so look at what is under the finger.
  const under = document.elementFromPoint(clientX, clientY);
  if (press && board.cells[press.cell].contains(under)) useTool(tools.picked, press.cell);
  endPress();
});

addEventListener("pointercancel", endPress);

onKey((key, event) => {
  if (event.ctrlKey || event.metaKey) return false;
  if (key === " " || key === "Enter") useTool(tools.picked, board.cursor);
  else if (key === "f") useTool("flag", board.cursor);
  else return board.steer(key);
  board.focus(board.cursor);
  return true;
});

const COMMANDS = {
  restart: () => session.restart(),
  "new-game": () => session.begin({ mines: randomMines(game), isFresh: true }),
  "first-game": () => session.begin(),
};
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", () => {
    command();
    tools.pick("reveal");
    lookAtPlay();
  });
}
matchMedia("(orientation: portrait)").addEventListener("change", lookAtPlay);

session.resume();
viewport.fit();
lookAtPlay();
