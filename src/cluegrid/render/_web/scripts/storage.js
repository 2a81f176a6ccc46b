// What the browser keeps of a game. All tabs that have the game open share this data.

import { byId } from "./drawing.js";

// Browsers keep one store for all local files, so each game needs keys of its own.
const GAME_KEY = `cluegrid:${byId("game").dataset.digest}`;

/** One value in the browser's storage. If the browser refuses, a game lasts as long as its page. */
export class Stored {
  #key;
  #lastSeen = null;

  constructor(suffix = "") {
    this.#key = GAME_KEY + suffix;
  }

  /** The value, if another tab or an earlier visit has changed it. Otherwise null. */
  readIfChanged() {
    try {
      const text = localStorage.getItem(this.#key);
      if (text === this.#lastSeen) return null;
      this.#lastSeen = text;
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
    } catch {
      // Storage is full or forbidden, but the player can still play.
    }
  }
}
