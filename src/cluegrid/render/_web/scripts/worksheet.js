// The rules of a nonogram in free play, as `Worksheet` has them. A cell's mark is its colour,
// CROSS, or UNMARKED. A move is { cells, mark }.

export const CROSS = 0;
export const UNMARKED = null;

export class Worksheet {
  #lines;
  #givens;

  constructor({ lines, givens }, marks = givens) {
    this.#lines = lines;
    this.#givens = givens;
    this.marks = [...marks];
  }

  /** "won" while the filled cells meet every clue. No cross is needed. */
  get status() {
    const meets = ({ cells, clue }) => {
      const marks = cells.map((cell) => this.marks[cell] ?? CROSS);
      return firstPlacement(clue, marks) !== null;
    };
    return this.#lines.every(meets) ? "won" : "playing";
  }

  /** Make a move, and return whether it changed anything. Givens stay as they are. */
  play({ cells, mark }) {
    const changed = cells.filter((cell) => !this.isGiven(cell) && this.marks[cell] !== mark);
    for (const cell of changed) this.marks[cell] = mark;
    return changed.length > 0;
  }

  isGiven(cell) {
    return this.#givens[cell] !== UNMARKED;
  }

  /**
   * Return whether a line is broken, and which of its runs are finished.
   *
   * A run is finished when it has just one place, and is filled in there. It has just one place
   * when pushing all the runs to the start and pushing them to the end leave it at the same spot.
   */
  lineState({ cells, clue }) {
    const marks = cells.map((cell) => this.marks[cell]);
    const first = firstPlacement(clue, marks);
    if (first === null) return { isBroken: true, finished: clue.map(() => false) };
    const fromEnd = firstPlacement([...clue].reverse(), [...marks].reverse()).reverse();
    const finished = clue.map(({ length }, run) => {
      const start = first[run];
      const end = start + length;
      const hasOnePlace = end === marks.length - fromEnd[run];
      return hasOnePlace && !marks.slice(start, end).includes(UNMARKED);
    });
    return { isBroken: false, finished };
  }
}

/** Where each run starts in the earliest placement that agrees with the marks, or null if none. */
function firstPlacement(clue, marks) {
  const allows = (place, color) => marks[place] === UNMARKED || marks[place] === color;
  // The starts that each run has tried in vain. Remembering them keeps backtracking quick.
  const tried = clue.map(() => new Set());

  /** The starts of `run` and of all later runs, none of them before `from`, or null. */
  function placeFrom(run, from) {
    if (run === clue.length) {
      const leavesFilledCell = marks.slice(from).some(Boolean);
      return leavesFilledCell ? null : [];
    }
    const { length, color } = clue[run];
    const gap = clue[run + 1]?.color === color ? 1 : 0;
    for (let start = from; start + length <= marks.length && !tried[run].has(start); start++) {
      tried[run].add(start);
      let end = start;
      while (end < start + length && allows(end, color)) end++;
      const fits = end === start + length && (!gap || allows(end, CROSS));
      const rest = fits ? placeFrom(run + 1, end + gap) : null;
      if (rest) return [start, ...rest];
      if (!allows(start, CROSS)) break; // starting later would leave this filled cell out
    }
    return null;
  }

  return placeFrom(0, 0);
}
