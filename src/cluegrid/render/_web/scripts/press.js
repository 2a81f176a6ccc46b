// A *press* runs from a pointer going down on a cell to its coming up. Until it comes up, a press
// only shows what it would do, so whatever reveals it as a slip can still call it off.
//
//   no press  a pointer goes down on a cell of a board at rest     a press begins
//   a press   the pointer moves, or a finger stays down            the press is told
//   a press   a second mouse button goes down                      it begins again, as "middle"
//   a press   the pointer comes up                                 it acts, and ends
//   a press   a second finger, a scroll under a finger, or Escape  it ends

import { cellOf } from "./board.js";
import { byId } from "./drawing.js";
import { pixelOf } from "./pinch.js";

const LONG_PRESS_MS = 350;
// A board that was flicked moves at least this often until it is at rest.
const GLIDE_GAP_MS = 150;
const DOUBLE_CLICK_MS = 300;

/** The name of the pressed button: "main", "middle", "secondary", or undefined for any other. */
function buttonOf({ button, ctrlKey }) {
  if (button === 0 && ctrlKey) return "secondary"; // as is usual on a Mac
  return ["main", "middle", "secondary"][button];
}

function hasTwoButtonsDown({ pointerType, buttons }) {
  const bitsSet = [1, 2, 4].filter((bit) => buttons & bit);
  return pointerType === "mouse" && bitsSet.length > 1;
}

/**
 * Call `begin(cell, button)` when a press begins. That call returns null to ignore the press, or
 * else an object with these methods:
 *
 * - `move(pixel)`, which is optional, is called when the pointer moves.
 * - `hold()`, which is optional, is called once a finger has stayed down for a while.
 * - `act(pixel)` is called when the pointer comes up, unless the press was called off.
 * - `clear()` is always called last, to take away whatever the press has shown.
 */
export function onPress(viewport, begin) {
  let press = null;
  let scrolledAt = -Infinity;
  let helpClickedAt = -Infinity;

  function start(cell, button, { pointerId, pointerType }) {
    const handler = begin(cell, button);
    if (!handler) return;
    const isFinger = pointerType !== "mouse";
    const timer = isFinger ? setTimeout(() => handler.hold?.(), LONG_PRESS_MS) : null;
    press = { cell, button, pointerId, isFinger, handler, timer };
    byId("board").setPointerCapture(pointerId);
  }

  function end() {
    if (!press) return;
    clearTimeout(press.timer);
    press.handler.clear();
    press = null;
  }

  /** Whether the pointer went down to stop a gliding board, or to close the help once more. */
  function isMeantForNoCell({ pointerType, timeStamp }) {
    const stopsGlide = pointerType !== "mouse" && timeStamp < scrolledAt + GLIDE_GAP_MS;
    return stopsGlide || timeStamp < helpClickedAt + DOUBLE_CLICK_MS;
  }

  addEventListener("pointerdown", (event) => {
    // A second finger, wherever it lands, means to scroll or zoom.
    end();
    const cell = cellOf(event);
    const button = buttonOf(event);
    if (cell === null || !button || !event.isPrimary || isMeantForNoCell(event)) return;
    start(cell, button, event);
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    // The browser reports a second button as a move, and not as a pointer going down.
    if (hasTwoButtonsDown(event) && press.button !== "middle") {
      const { cell } = press;
      end();
      start(cell, "middle", event);
    } else if (event.buttons) {
      press.handler.move?.(pixelOf(event));
    }
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    press.handler.act(pixelOf(event));
    end();
  });

  addEventListener("pointercancel", end);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") end();
  });
  viewport.onPlayerScroll(() => {
    scrolledAt = performance.now();
    // A mouse may turn its wheel in the middle of a drag, to reach further.
    if (press?.isFinger) end();
  });
  byId("help").addEventListener("click", ({ timeStamp }) => {
    helpClickedAt = timeStamp;
  });
}
