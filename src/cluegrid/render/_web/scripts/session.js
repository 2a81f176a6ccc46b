// The game that Python described, and what the player has done in it.
//
// A session is a record of moves, and a restart is one of them. The position is whatever the moves
// since the last restart lead to, so undo and a reload need only the record. The record is written
// only when the player acts, and only after catching up with the other tabs.
//
// When the player leaves a game for another, the new record keeps the old one as `previous`.

import { Clock } from "./clock.js";
import { byId } from "./drawing.js";
import { Stored } from "./storage.js";

export const game = JSON.parse(byId("game").textContent);

export class Session {
  record = { moves: [], undone: [] };
  #stored = new Stored();
  #clock;
  #start;
  #show;

  /** `start(record)` makes the first position, and `show(position)` draws each new one. */
  constructor(start, show) {
    this.#start = start;
    this.#show = show;
  }

  /** Go on where the player left off, and start the clock. */
  resume() {
    if (!this.catchUp()) this.#replay();
    const isRunning = () => this.attempt.length > 0 && this.position.status === "playing";
    // The pages of release 0.2 kept the time in the record.
    this.#clock = new Clock(this.record.seconds ?? 0, isRunning);
    // A tab that the browser has put to sleep misses the "storage" event.
    for (const event of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => this.catchUp());
    }
  }

  /** Load the record if another tab or an earlier visit changed it. Return whether one did. */
  catchUp() {
    const record = this.#stored.readIfChanged();
    if (!Array.isArray(record?.moves) || !Array.isArray(record.undone)) return false;
    this.record = record;
    this.#replay();
    return true;
  }

  /** The moves since the last restart. */
  get attempt() {
    const { moves } = this.record;
    return moves.slice(moves.findLastIndex((move) => move.isRestart) + 1);
  }

  /** Make a move. A move that changes nothing is not recorded. */
  play(move) {
    this.catchUp();
    if (!this.position.play(move)) return;
    this.#add(move);
    this.#show(this.position);
  }

  restart() {
    this.catchUp();
    this.#add({ isRestart: true, seconds: this.#clock.swap(0) });
    this.#replay();
  }

  undo() {
    this.#transferMove("moves", "undone");
  }

  redo() {
    this.#transferMove("undone", "moves");
  }

  /**
   * Leave this game for another. `record` holds whatever `start` needs to make its first position.
   * A game without moves is not kept, so that a second click does not push out the game before it.
   */
  begin({ seconds = 0, ...record } = {}) {
    this.catchUp();
    const { previous, ...current } = this.record;
    const left = { ...current, seconds: this.#clock.swap(seconds) };
    const kept = this.attempt.length > 0 ? left : previous;
    this.#replace({ moves: [], undone: [], ...record, previous: kept });
  }

  /** Return to the game that was left last. */
  goBack() {
    this.catchUp();
    const { previous } = this.record;
    if (!previous) return;
    delete this.record.previous;
    this.begin(previous);
  }

  /** Change some fields of the record. The game and its clock go on. */
  amend(fields) {
    this.#replace({ ...this.record, ...fields });
  }

  #replace(record) {
    this.record = record;
    this.#stored.write(record);
    this.#replay();
  }

  #add(move) {
    this.record.moves.push(move);
    this.record.undone = [];
    this.#stored.write(this.record);
  }

  /** Take the last move off one list of the record, and put it on the other list. */
  #transferMove(from, to) {
    this.catchUp();
    const move = this.record[from].pop();
    if (!move) return;
    // A restart holds the time of the attempt that undoing or redoing it goes back to.
    if (move.isRestart) move.seconds = this.#clock.swap(move.seconds);
    this.record[to].push(move);
    this.#stored.write(this.record);
    this.#replay();
  }

  #replay() {
    this.position = this.#start(this.record);
    for (const move of this.attempt) this.position.play(move);
    this.#show(this.position);
  }
}
