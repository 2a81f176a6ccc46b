// The keys and buttons that both games have.

import { cellOf } from "./board.js";
import { byId } from "./drawing.js";

/** The row of buttons that says what a click does. */
export class Tools {
  #row = byId("tools");

  constructor() {
    this.#row.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) this.pick(button.value);
    });
  }

  get picked() {
    return this.#row.querySelector("[aria-pressed=true]").value;
  }

  pick(value) {
    for (const button of this.#row.children) {
      button.setAttribute("aria-pressed", button.value === String(value));
    }
  }
}

/** "main", "middle" or "secondary", which a Mac also gives with Control. Other buttons have none. */
export function buttonOf({ button, ctrlKey }) {
  return [ctrlKey ? "secondary" : "main", "middle", "secondary"][button];
}

/** A key's name. Digits and the letters of other alphabets go by their place on the keyboard. */
function keyOf({ key, code }) {
  const goesByPlace = code.startsWith("Digit") || (code.startsWith("Key") && /[^ -~]/.test(key));
  const name = goesByPlace ? code.at(-1) : key;
  return name.length === 1 ? name.toLowerCase() : name;
}

/** Give each key to `handle(key, event)`. If that returns true, the browser ignores the key. */
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    if (byId("help").open) return;
    // These two press whatever has the focus, which need not be a cell.
    const isElsewhere = [" ", "Enter"].includes(event.key) && cellOf(event) === null;
    if (!isElsewhere && !event.altKey && handle(keyOf(event), event)) event.preventDefault();
  });
}

/** Keep of the help only what is true of this game. Each `data-if` names one of the facts. */
export function explain(facts) {
  for (const element of document.querySelectorAll("[data-if]")) {
    element.hidden = !facts[element.dataset.if];
  }
}

// The cursor and the line of help follow whatever the player used last.
const use = (input) => document.body.setAttribute("data-input", input);
use(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
addEventListener("pointerdown", (event) => use(event.pointerType === "mouse" ? "mouse" : "touch"));
addEventListener("keydown", ({ key }) => ["Control", "Meta", "Alt"].includes(key) || use("keys"));

byId("viewport").addEventListener("contextmenu", (event) => event.preventDefault());
// The middle button would start the browser's own scrolling, or paste.
for (const type of ["mousedown", "mouseup"]) {
  byId("board").addEventListener(type, (event) => event.button === 1 && event.preventDefault());
}

byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("help").addEventListener("click", ({ target, currentTarget }) => {
  // Only a click beside the sheet has the dialog itself as its target.
  if (target === currentTarget || target.closest("button")) currentTarget.close();
});
