// The keys and buttons that both games have.

import { cellOf } from "./board.js";
import { byId } from "./drawing.js";

// A second press of one of these keys takes back the first, so they do not repeat while held.
const TOGGLING_KEYS = [" ", "Enter", "f", "x"];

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

/** A key's name. Digits and the letters of other alphabets go by their place on the keyboard. */
function keyOf({ key, code }) {
  const isNonAsciiLetter = code.startsWith("Key") && /[^ -~]/.test(key);
  const goesByPlace = code.startsWith("Digit") || isNonAsciiLetter;
  const name = goesByPlace ? code.at(-1) : key;
  return name.length === 1 ? name.toLowerCase() : name;
}

/** Give each key to `handle(key, event)`. If the call returns true, the browser ignores the key. */
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    if (byId("help").open) return;
    // Space and Enter press whatever has the focus, which need not be a cell.
    const isElsewhere = [" ", "Enter"].includes(event.key) && cellOf(event) === null;
    if (isElsewhere || event.altKey) return;
    const key = keyOf(event);
    const isHeld = event.repeat && TOGGLING_KEYS.includes(key);
    if (isHeld || handle(key, event)) event.preventDefault();
  });
}

/** Show only the help that is true of this game. Each `data-if` names one of the facts. */
export function tailorHelp(facts) {
  for (const element of document.querySelectorAll("[data-if]")) {
    element.hidden = !facts[element.dataset.if];
  }
}

// The cursor and the line of help suit the input device that the player used last.
const setInput = (input) => document.body.setAttribute("data-input", input);
setInput(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
addEventListener("pointerdown", ({ pointerType }) => {
  setInput(pointerType === "mouse" ? "mouse" : "touch");
});
addEventListener("keydown", ({ key }) => {
  if (!["Control", "Meta", "Alt"].includes(key)) setInput("keys");
});

byId("viewport").addEventListener("contextmenu", (event) => event.preventDefault());
// The middle button would start the browser's own scrolling, or paste.
for (const type of ["mousedown", "mouseup"]) {
  byId("board").addEventListener(type, (event) => {
    if (event.button === 1) event.preventDefault();
  });
}

byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("help").addEventListener("click", ({ target, currentTarget }) => {
  // Only a click outside the help's text has the dialog itself as its target.
  if (target === currentTarget || target.closest("button")) currentTarget.close();
});
