// The rules of minesweeper, as `Minefield` has them. A cell shows its number, or else "hidden",
// "flag" or "mine". A move is { action, cell }. A move that the rules forbid changes nothing.

/** Lay the game's number of mines at random. Spare `first`, and its neighbours if possible. */
export function randomMines({ neighbors, mines }, first) {
  const opening = new Set(first === undefined ? [] : [first, ...neighbors[first]]);
  const hasRoomForOpening = mines.length + opening.size <= neighbors.length;
  const spared = hasRoomForOpening ? opening : new Set([first]);
  const free = [...neighbors.keys()].filter((cell) => !spared.has(cell));
  return mines.map(() => {
    const place = Math.floor(Math.random() * free.length);
    const mine = free[place];
    free[place] = free.at(-1);
    free.pop();
    return mine;
  });
}

export class Minefield {
  #neighbors;
  #rules;

  constructor({ neighbors, mines, rules }, shown) {
    this.#neighbors = neighbors;
    this.#rules = rules;
    this.mines = new Set(mines);
    this.shown = [...shown];
    this.#updateStatus();
  }

  /** Make a move, and return whether it changed anything. */
  play({ action, cell }) {
    if (this.status !== "playing") return false;
    const shown = this.shown[cell];
    const mayFlag = this.flagsLeft > 0 || !this.#rules.limit_flags;
    if (action === "reveal" && shown === "hidden") this.#open([cell]);
    else if (action === "flag" && shown === "hidden" && mayFlag) this.shown[cell] = "flag";
    else if (action === "unflag" && shown === "flag") this.shown[cell] = "hidden";
    else if (action === "chord" && this.#canChord(cell)) this.#open(this.around(cell, "hidden"));
    else return false;
    this.#updateStatus();
    return true;
  }

  /** The neighbours of a cell that show `shown`, such as "flag". */
  around(cell, shown) {
    return this.#neighbors[cell].filter((other) => this.shown[other] === shown);
  }

  #canChord(cell) {
    const isSatisfied = this.shown[cell] === this.around(cell, "flag").length;
    return isSatisfied && this.around(cell, "hidden").length > 0;
  }

  #open(cells) {
    // A loop over a Set also visits what is added on the way.
    const pending = new Set(cells);
    for (const cell of pending) {
      const number = this.#neighbors[cell].filter((other) => this.mines.has(other)).length;
      this.shown[cell] = this.mines.has(cell) ? "mine" : number;
      if (this.shown[cell] === 0 && this.#rules.cascade) {
        for (const other of this.around(cell, "hidden")) pending.add(other);
      }
    }
  }

  /** Compute `status` and `flagsLeft`. */
  #updateStatus() {
    const count = (wanted) => this.shown.filter((shown) => shown === wanted).length;
    const hidden = count("hidden");
    const flags = count("flag");
    const exploded = count("mine");
    const left = this.mines.size - flags - exploded;
    this.flagsLeft = this.#rules.limit_flags ? Math.max(left, 0) : left;

    const isCleared = hidden + flags === this.mines.size;
    const isFlagged =
      flags > 0 && left === 0 && [...this.mines].every((cell) => this.shown[cell] === "flag");
    if (exploded) this.status = "lost";
    else if (isCleared || (isFlagged && this.#rules.win_by_flags)) this.status = "won";
    else this.status = "playing";
  }
}
