// Keeps the board and the frames up to date. One request is in flight at a time, so a slow search
// skips states of the maze and never falls behind.

import { engine } from "./engine";
import { report } from "./message";
import { changed, saved, state } from "./state";
import type { Search } from "./types";

/** How long a large maze must rest before its searches are recorded, in milliseconds. */
const RECORDING_DELAY = 250;

let isStale = false;
let isBoardStale = false;
let isRunning = false;
let timer = 0;

export function refresh({ board = false } = {}): void {
  isStale = true;
  isBoardStale ||= board;
  clearTimeout(timer);
  if (isRunning || !state.board) return;
  isRunning = true;
  catchUp()
    .catch(report)
    .finally(() => {
      isRunning = false;
    });
}

async function catchUp(): Promise<void> {
  while (isStale) {
    const { moves, corners, searches } = saved;
    const reply = engine.call("view", moves, corners, searches, state.step, isBoardStale);
    isStale = isBoardStale = false;
    const { board, frames } = await reply;
    state.board = board ?? state.board;
    state.frames = frames;
    changed();
  }
  if (!state.isDrawing) timer = setTimeout(recordNext, RECORDING_DELAY);
}

/** A search that shows only its path so far, if any does. */
export function unrecorded(): Search | undefined {
  const [search] = [...state.frames].find(([, frame]) => frame.result && !frame.progress) ?? [];
  return state.board?.canRecord ? search : undefined;
}

function recordNext(): void {
  const search = unrecorded();
  if (search) engine.call("record", search).then(() => refresh(), report);
}
