// The clues. They are drawn beside the board, and the *readout* below the board repeats the clues
// of the cell that the player is at.

import { byId, draw } from "./drawing.js";
import { Glass } from "./glass.js";
import { game } from "./session.js";

export const isColored = game.colors.length > 2;

/** Give an element a colour of the palette, for the styles to use. */
export function tint(element, color) {
  element.style.setProperty("--paint", game.colors[color].fill);
  element.style.setProperty("--paint-ink", game.colors[color].ink);
  element.classList.toggle("faint", game.colors[color].isFaint);
}

export class Clues {
  #strips;
  #current = [];

  constructor(viewport) {
    const glass = new Glass(viewport);
    this.#strips = glass.strips.map((element, line) => this.#drawStrip(element, line));
  }

  /** Grey a line's finished runs, and redden the line if it is broken. */
  show(line, { isBroken, finished }) {
    const { element, runs } = this.#strips[line];
    element.classList.toggle("broken", isBroken);
    for (const [run, isDone] of finished.entries()) runs[run].classList.toggle("finished", isDone);
  }

  /** Light up the clues of these lines, and repeat them in the readout. */
  highlight(lines) {
    for (const line of this.#current) this.#strips[line].element.classList.remove("current");
    for (const line of lines) this.#strips[line].element.classList.add("current");
    this.#current = lines;
    byId("readout").replaceChildren();
    for (const line of lines) this.#readOut(line);
  }

  /** Make the readout as high as these lines need, so that its height need not change again. */
  reserveReadout(lines) {
    const readout = byId("readout");
    const current = this.#current;
    this.highlight(lines);
    readout.style.height = "auto";
    readout.style.height = `${readout.offsetHeight + 1}px`;
    this.highlight(current);
  }

  #drawStrip(element, line) {
    const { clue, strip } = game.lines[line];
    draw(element, "polygon", { class: "strip", points: strip.outline });
    const runs = strip.slots.map(({ middle: [x, y], outline }, slot) => {
      const { length = 0, color } = clue[slot] ?? {}; // an empty clue shows a grey 0
      const run = draw(element, "g", { class: length ? "run" : "run finished" });
      if (isColored && length) {
        tint(run, color);
        run.dataset.color = color;
        draw(run, "polygon", { points: outline });
      }
      draw(run, "text", { x, y, class: `digits-${String(length).length}` }, length);
      return run;
    });
    return { element, runs };
  }

  #readOut(line) {
    const { name, clue } = game.lines[line];
    const { element, runs } = this.#strips[line];
    const isBroken = element.classList.contains("broken");
    const entry = draw(byId("readout"), "p", { class: isBroken ? "broken" : "" }, `${name} `);
    runs.forEach((run, slot) => {
      const number = draw(entry, "b", { class: run.getAttribute("class") }, run.textContent);
      if (run.dataset.color) tint(number, clue[slot].color);
      const notes = [];
      if (run.dataset.color) notes.push(`of colour ${run.dataset.color}`);
      if (run.classList.contains("finished")) notes.push("done");
      draw(entry, "span", { class: "spoken" }, ` ${notes.join(" ")}, `);
    });
    if (isBroken) draw(entry, "span", { class: "spoken" }, "which the marks break. ");
  }
}
