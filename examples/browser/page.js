// Sends the player's clicks to the worker, and shows what comes back. The rules are in games.py.

const UNITS_PER_CELL = 100; // in the drawings of render.svg
const CENTERED = { block: "center", inline: "center" };

const gameMenu = document.querySelector("#game");
const levelMenu = document.querySelector("#level");
const newButton = document.querySelector("#new");
const hintButton = document.querySelector("#hint");
const noteBox = document.querySelector("#note");
const progress = document.querySelector("progress");
const board = document.querySelector("#board");
const message = document.querySelector("#message");

const worker = new Worker(`worker.js${location.search}`, { type: "module" });
let unanswered = 0;

function send(request) {
  unanswered += 1;
  worker.postMessage(request);
}

function newGame() {
  // Without this, a click on the old board would land on the new one.
  board.inert = true;
  hintButton.disabled = true;
  progress.hidden = false;
  progress.removeAttribute("value");
  message.textContent = "Making a puzzle…";
  send({ do: "new", game: gameMenu.value, level: Number(levelMenu.value) });
}

function click(event, isNote) {
  event.preventDefault();
  const fromScreen = board.querySelector("svg").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(fromScreen);
  send({ do: "click", point: [x / UNITS_PER_CELL, y / UNITS_PER_CELL], isNote });
}

function show(screen) {
  const isNewGame = board.inert;
  board.innerHTML = screen.svg;
  board.style.setProperty("--width", screen.width);
  board.style.setProperty("--height", screen.height);
  board.dataset.game = gameMenu.value;
  board.dataset.status = screen.status;
  board.inert = false;
  message.textContent = screen.message;
  hintButton.textContent = screen.hasHint ? "Do it" : "Hint";
  hintButton.disabled = screen.status !== "playing";
  // A large board scrolls. Its first open cell is in the middle, and a hint is painted last.
  if (isNewGame) board.querySelector("svg").scrollIntoView(CENTERED);
  if (screen.hasHint) board.querySelector("svg > :last-child").scrollIntoView(CENTERED);
}

worker.addEventListener("message", ({ data: reply }) => {
  if (reply.progress) {
    progress.value = reply.progress;
    message.textContent = reply.message;
    return;
  }
  unanswered -= 1;
  if (unanswered > 0) return; // a newer screen is on its way
  progress.hidden = true;
  if (reply.error) {
    message.textContent = `Something went wrong: ${reply.error}`;
  } else {
    show(reply.screen);
  }
});

gameMenu.addEventListener("change", newGame);
levelMenu.addEventListener("change", newGame);
newButton.addEventListener("click", newGame);
hintButton.addEventListener("click", () => send({ do: "hint" }));
board.addEventListener("click", (event) => click(event, noteBox.checked));
board.addEventListener("contextmenu", (event) => click(event, true));

newGame();
