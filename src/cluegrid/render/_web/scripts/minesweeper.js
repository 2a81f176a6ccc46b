// Minesweeper on the page: how a minefield looks, and which move a click, touch or key makes.

import { Board } from "./board.js";
import { onKey, Tools, tailorHelp } from "./controls.js";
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
import { onPress } from "./press.js";
import { game, Session } from "./session.js";
import { Viewport } from "./viewport.js";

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
  const look = `${shown} ${sign}`;
  if (drawnLooks[cell] === look) return;
  drawnLooks[cell] = look;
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
  for (const [cell, shown] of field.shown.entries()) showCell(cell, shown, signOn(field, cell));
  board.showStatus(field.status, OUTCOMES[field.status]);
  byId("flags-left").textContent = field.status === "won" ? 0 : field.flagsLeft;
  byId("go-back").disabled = !session.record.previous;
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

/**
 * Whether to lay the mines again before a cell is revealed, so that the first reveal is safe. A new
 * game always does. The page's own board does only if it is unopened and the cell has a mine.
 */
function needsOtherMines(cell) {
  const { position, record } = session;
  if (position.status !== "playing" || position.shown[cell] !== "hidden") return false;
  if (record.mines) return Boolean(record.isFresh);
  const cameUnopened = game.shown.every((shown) => shown === "hidden" || shown === "flag");
  const hasRevealed = record.moves.some(({ action }) => action === "reveal");
  return cameUnopened && !hasRevealed && position.mines.has(cell);
}

/** Lay the mines at random, away from a cell. The flags stay where they are. */
function layMinesAwayFrom(first) {
  const { shown } = session.position;
  const flagged = [...shown.keys()].filter((cell) => shown[cell] === "flag");
  const moves = flagged.map((cell) => ({ action: "flag", cell }));
  session.amend({ mines: randomMines(game, first), isFresh: false, moves });
}

/** The move that a tool makes on a cell. On a number, either tool makes a chord. */
function moveOf(tool, cell) {
  const shown = session.position.shown[cell];
  if (typeof shown === "number") return { action: "chord", cell };
  if (tool === "flag" && shown === "flag") return { action: "unflag", cell };
  return { action: tool, cell };
}

function useTool(tool, cell) {
  session.catchUp();
  if (tool === "reveal" && needsOtherMines(cell)) layMinesAwayFrom(cell);
  session.play(moveOf(tool, cell));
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

/** A press that uses a tool on one cell. The methods are those that `onPress` calls. */
class Click {
  #tool;
  #cell;
  #isOnNumber;
  /** The cells that the press would open, which look pressed in. */
  #sunk;

  constructor(tool, cell) {
    const field = session.position;
    this.#tool = tool;
    this.#cell = cell;
    this.#isOnNumber = typeof field.shown[cell] === "number";
    this.#sunk = this.#isOnNumber ? field.around(cell, "hidden") : [cell];
    for (const sunk of this.#sunk) board.cells[sunk].classList.add("sunk");
  }

  /** Switch to the flag, and draw the cell as lifting the finger would leave it. */
  hold() {
    this.#tool = "flag";
    if (this.#isOnNumber) return;
    const { mines, shown } = session.position;
    const trial = new Minefield({ ...game, mines }, shown);
    const changes = trial.play(moveOf("flag", this.#cell));
    if (changes) showCell(this.#cell, shown[this.#cell], trial.shown[this.#cell]);
  }

  act(pixel) {
    // A press that has slid off its cell does nothing.
    const under = document.elementFromPoint(...pixel);
    if (board.cells[this.#cell].contains(under)) useTool(this.#tool, this.#cell);
  }

  clear() {
    for (const sunk of this.#sunk) board.cells[sunk].classList.remove("sunk");
    show(session.position);
  }
}

onPress(viewport, (cell, button) => {
  board.focus(cell);
  const isNumber = typeof session.position.shown[cell] === "number";
  if (button === "middle" && !isNumber) return null;
  return new Click(button === "secondary" ? "flag" : tools.picked, cell);
});

onKey((key, event) => {
  if (event.ctrlKey || event.metaKey) return false;
  if (key === " " || key === "Enter") useTool(tools.picked, board.cursor);
  else if (key === "f") useTool("flag", board.cursor);
  else return board.steer(key);
  board.focus(board.cursor);
  viewport.lookAt(board.cursor);
  return true;
});

/** Begin the same mines again, as another game, so that the player can go back to this one. */
function restart() {
  session.catchUp();
  const { mines, isFresh, moves } = session.record;
  session.begin({ mines, isFresh, moves: [...moves, { isRestart: true }] });
}

const COMMANDS = {
  restart,
  "new-game": () => session.begin({ mines: randomMines(game), isFresh: true }),
  "first-game": () => session.begin(),
  "go-back": () => session.goBack(),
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
