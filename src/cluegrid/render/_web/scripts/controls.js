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

/** Whether a press is the right button's, which a Mac also gives with Control. */
export const isSecondary = (event) => event.button === 2 || event.ctrlKey;

/** A key's name. Digits and the letters of other alphabets go by their place on the keyboard. */
function keyOf({ key, code }) {
  const goesByPlace = code.startsWith("Digit") || (code.startsWith("Key") && /[^ -~]/.test(key));
  const name = goesByPlace ? code.at(-1) : key;
  return name.length === 1 ? name.toLowerCase() : name;
}

/** Give each key to `handle(key, event)`. If that returns true, the browser ignores the key. */
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    // These two press whatever has the focus, which need not be a cell.
    const isElsewhere = [" ", "Enter"].includes(event.key) && cellOf(event) === null;
    if (!isElsewhere && !event.altKey && handle(keyOf(event), event)) event.preventDefault();
  });
}

// The cursor and the line of help follow whatever the player used last.
const use = (input) => document.body.setAttribute("data-input", input);
use(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
addEventListener("pointerdown", (event) => use(event.pointerType === "mouse" ? "mouse" : "touch"));
addEventListener("keydown", ({ key }) => ["Control", "Meta", "Alt"].includes(key) || use("keys"));

byId("viewport").addEventListener("contextmenu", (event) => event.preventDefault());
