// What the page holds. Modules change it, and then say so with `changed`.

import type { Board, FileSource, Frame, Point, Recipe, Search, Source, Tool } from "./types";

/** The part of the state that survives a reload. */
export interface Saved {
  /** The maze now is the last one. Those before it are for undo. */
  history: Source[];
  searches: Search[];
  moves: string;
  corners: string;
  recipe?: Recipe;
  theme?: "light" | "dark";
  tab: "search" | "judge";
  judge: { problem: string; profile: string; input: string; answer: string };
}

export const saved: Saved = {
  history: [],
  searches: [],
  moves: "4",
  corners: "avoid",
  tab: "search",
  judge: { problem: "cses-labyrinth", profile: "", input: "", answer: "" },
};

export const state = {
  board: undefined as Board | undefined,
  picture: undefined as ImageBitmap | undefined,
  frames: new Map<Search, Frame>(),
  /** The mazes that have been undone. */
  future: [] as Source[],
  /** The file that was last tried, which may not have opened. */
  file: undefined as FileSource | undefined,
  tool: "wall" as Tool,
  cost: 5,
  isDrawing: false,
  /** The cell under the pointer or the keyboard's cursor. */
  cursor: undefined as Point | undefined,
  /** Infinity stays at the last step, however the maze changes. */
  step: Infinity,
};

/** The end that the user has yet to place, if any. */
export function missingEnd(): "start" | "goal" | undefined {
  if (state.board?.starts.length === 0) return "start";
  return state.board?.goals.length === 0 ? "goal" : undefined;
}

const listeners: (() => void)[] = [];
let isPending = false;

export function onChange(listener: () => void): void {
  listeners.push(listener);
}

/** Updates the page before it is next painted. */
export function changed(): void {
  if (isPending) return;
  isPending = true;
  requestAnimationFrame(() => {
    isPending = false;
    for (const listener of listeners) listener();
  });
}
