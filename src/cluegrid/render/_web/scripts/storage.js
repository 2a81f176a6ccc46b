// What the browser keeps of a game. All tabs that have the game open share this data.

import { byId } from "./drawing.js";

// Browsers keep one store for all local files, so each game needs keys of its own.
const GAME_KEY = `cluegrid:${byId("game").dataset.digest}`;

/** The keys that the browser has refused to read or write, and has not written since. */
const refusedKeys = new Set();

function setRefused(key, isRefused) {
  if (isRefused) refusedKeys.add(key);
  else refusedKeys.delete(key);
  document.body.classList.toggle("unsaved", refusedKeys.size > 0);
}

/** One value in the browser's storage. If the browser refuses it, the page tells the player. */
export class Stored {
  #key;
  #lastSeen = null;

  constructor(suffix = "") {
    this.#key = GAME_KEY + suffix;
  }

  /** The value, if another tab or an earlier visit has changed it. Otherwise null. */
  readIfChanged() {
    const text = this.#read();
    if (text === this.#lastSeen) return null;
    this.#lastSeen = text;
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  write(value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#key, text);
      this.#lastSeen = text;
      setRefused(this.#key, false);
    } catch {
      // Storage is full or forbidden, but the player can still play.
      setRefused(this.#key, true);
    }
  }

  #read() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      setRefused(this.#key, true);
      return null;
    }
  }
}
