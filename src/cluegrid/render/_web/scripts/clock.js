// The time spent on a game. It is stored apart from the moves, so a tick never overwrites a move.

import { byId } from "./drawing.js";
import { Stored } from "./storage.js";

export class Clock {
  #stored = new Stored(":seconds");
  #seconds;

  /** Go on from the stored time, or else from `seconds`, and count while `isRunning()`. */
  constructor(seconds, isRunning) {
    this.#show(this.#stored.readIfChanged() ?? seconds);
    setInterval(() => {
      // If another tab has counted this second, counting it again would double the pace.
      const counted = this.#stored.readIfChanged();
      if (counted !== null) this.#show(counted);
      else if (!document.hidden && isRunning()) this.swap(this.#seconds + 1);
    }, 1000);
  }

  /** Set the time, and return the previous time. */
  swap(seconds) {
    const before = this.#stored.readIfChanged() ?? this.#seconds;
    this.#stored.write(seconds);
    this.#show(seconds);
    return before;
  }

  #show(seconds) {
    this.#seconds = seconds;
    const minutes = Math.floor(seconds / 60);
    const rest = seconds % 60;
    byId("timer").textContent = `${minutes}:${String(rest).padStart(2, "0")}`;
  }
}
