// What the browser keeps of a game. Every tab that has the game open shares it.

import { byId } from "./drawing.js";

// Browsers keep one store for all local files, so each game needs keys of its own.
const GAME_KEY = `cluegrid:${byId("game").dataset.digest}`;

/** One stored value. A browser may refuse to store it, and it then lasts as long as the page. */
export class Stored {
  #key;
  #known = null;

  constructor(suffix = "") {
    this.#key = GAME_KEY + suffix;
  }

  /** The value, if another tab or an earlier visit has left a new one. Otherwise null. */
  news() {
    try {
      const text = localStorage.getItem(this.#key);
      if (text === this.#known) return null;
      this.#known = text;
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  write(value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#key, text);
      this.#known = text;
    } catch {
      // The player can still play.
    }
  }
}
