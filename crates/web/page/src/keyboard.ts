// The keyboard: shortcuts anywhere on the search page, and a cursor on a maze that has the focus.

import { camera } from "./camera";
import { buttonsOf, byId, isForField } from "./dom";
import { endStroke, stroke } from "./maze";
import { saved, state } from "./state";
import { setCursor } from "./status";
import type { Point } from "./types";

/** The button that each key presses. */
const SHORTCUTS: Record<string, string> = {
  " ": "play",
  ",": "back",
  ".": "next",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "0": "zoom-fit",
  "?": "show-help",
};

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The least that the cursor moves, in CSS pixels, so that it can cross a photograph. */
const LEAST_STRIDE = 4;

function buttonFor({ key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent) {
  if (ctrlKey || metaKey) {
    const letter = key.toLowerCase();
    if (letter === "y" || (letter === "z" && shiftKey)) return byId("redo");
    return letter === "z" ? byId("undo") : undefined;
  }
  // Space already presses a button that has the focus.
  if (altKey || (key === " " && target instanceof HTMLButtonElement)) return undefined;
  const id = SHORTCUTS[key];
  return id ? byId(id) : buttonsOf("tools")[Number(key) - 1];
}

export function setUpShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (saved.tab !== "search" || isForField(event) || document.querySelector("dialog[open]"))
      return;
    const button = buttonFor(event);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}

export function attachCursor(canvas: HTMLCanvasElement): void {
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    const { board, tool } = state;
    if (!board || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    const [x, y] = (state.cursor ?? board.starts[0] ?? [0, 0]).map(Math.floor) as Point;
    const [right, down] = arrow ?? [0, 0];
    const stride = Math.ceil(LEAST_STRIDE / camera.transform(canvas).scale);
    const next: Point = [
      Math.min(Math.max(x + right * stride, 0), board.width - 1),
      Math.min(Math.max(y + down * stride, 0), board.height - 1),
    ];
    setCursor(next);
    camera.reveal(canvas, next);
    if (!arrow || event.shiftKey) stroke(tool, [x + 0.5, y + 0.5], [next[0] + 0.5, next[1] + 0.5]);
  };
  canvas.onkeyup = (event) => {
    if (event.key === "Enter" || event.key === "Shift") endStroke();
  };
  canvas.onblur = endStroke;
}
