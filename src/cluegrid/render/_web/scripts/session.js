// The game that Python described, and what the player has done in it.
//
// A session is a list of moves and the time spent on them. The position is whatever those moves
// lead to, so undoing, restarting and surviving a reload are all changes to that list.

import { byId } from "./drawing.js";

export const game = JSON.parse(byId("game").textContent);

// Browsers keep one store for all local files, so each game needs a key of its own.
const STORAGE_KEY = `cluegrid:${byId("game").dataset.digest}`;

export class Session {
  #record = { moves: [], undone: [], seconds: 0 };
  #start;
  #show;

  /** `start()` makes the first position, and `show(position)` is called after each change. */
  constructor(start, show) {
    this.#start = start;
    this.#show = show;
  }

  /** Go on where the player left off, and start the timer. */
  resume() {
    this.#load();
    // The same game may be open in another tab.
    addEventListener("storage", ({ key }) => key === STORAGE_KEY && this.#load());
    setInterval(() => this.#tick(), 1000);
  }

  get canUndo() {
    return this.#record.moves.length > 0;
  }

  get canRedo() {
    return this.#record.undone.length > 0;
  }

  /** Make a move. One that changes nothing is not recorded. */
  play(move) {
    if (!this.position.play(move)) return;
    this.#record.moves.push(move);
    this.#record.undone = [];
    this.#changed();
  }

  undo() {
    if (this.canUndo) this.#record.undone.push(this.#record.moves.pop());
    this.#replay();
  }

  redo() {
    if (this.canRedo) this.#record.moves.push(this.#record.undone.pop());
    this.#replay();
  }

  /** Take back every move. They can be redone, until the player makes a new one. */
  restart() {
    const { moves, undone } = this.#record;
    this.#record = { moves: [], undone: [...undone, ...moves.reverse()], seconds: 0 };
    this.#replay();
  }

  #replay() {
    this.position = this.#start();
    for (const move of this.#record.moves) this.position.play(move);
    this.#changed();
  }

  #changed() {
    this.#show(this.position);
    this.#showTime();
    this.#save();
  }

  #tick() {
    if (document.hidden || !this.canUndo || this.position.status !== "playing") return;
    this.#record.seconds += 1;
    this.#showTime();
    this.#save();
  }

  #showTime() {
    const { seconds } = this.#record;
    const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
    byId("timer").textContent = `${minutes}:${String(rest).padStart(2, "0")}`;
  }

  #save() {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.#record));
    } catch {
      // A browser may refuse to store anything. The game then lasts as long as the page.
    }
  }

  #load() {
    try {
      this.#record = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? this.#record;
    } catch {
      // Nothing can be read, so this is a new game.
    }
    this.#replay();
  }
}
