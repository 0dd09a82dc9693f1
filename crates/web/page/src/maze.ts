// Opens, changes and undoes the maze. The worker holds it, and the history can always open it again.

import { camera } from "./camera";
import { engine, messageOf } from "./engine";
import { notify, report } from "./message";
import { refresh } from "./refresh";
import { changed, missingEnd, saved, state } from "./state";
import { saveHistory, saveSettings } from "./storage";
import type { Board, FileSource, Point, Recipe, Source, Tool } from "./types";

const MAX_HISTORY = 100;

/** Settles once the latest change is in the history, which an undo must wait for. */
let remembering = Promise.resolve();

interface Opened {
  board: Board;
  picture?: ImageBitmap;
}

function show({ board, picture }: Opened): void {
  if (board.width !== state.board?.width || board.height !== state.board.height) camera.reset();
  const wasPicture = !!state.picture;
  state.picture?.close();
  Object.assign(state, { board, picture, frames: new Map(), step: Infinity, cursor: undefined });
  if (board.isPicture !== wasPicture) state.tool = board.isPicture ? "start" : "wall";
  state.tool = missingEnd() ?? state.tool;
  // Walls between cells allow no diagonal move.
  if (board.thinWalls.length > 0) saved.moves = "4";
  notify(board.warning);
  refresh();
  changed();
}

function remember(source: Source): void {
  if (source === saved.history.at(-1)) return;
  saved.history = [...saved.history, source].slice(-MAX_HISTORY);
  state.future = [];
  saveHistory();
  changed();
}

/** Opens a link's maze or a file, and says whether it could. If not, the old maze stays. */
export async function open(source: Source): Promise<boolean> {
  state.file = typeof source === "string" ? undefined : source;
  try {
    const opened = await engine.call("open", source);
    if (state.file) saved.moves = opened.board.moves;
    // A picture needs the whole window, and a depth-first search of pixels shows nothing useful.
    if (opened.board.isPicture) saved.searches = ["bfs"];
    show(opened);
    remember(source);
    saveSettings();
    return true;
  } catch (error) {
    const message = messageOf(error);
    const prefix = state.file?.name ? `${state.file.name}: ` : "";
    notify({ ...message, text: prefix + message.text }, "bad");
    return false;
  }
}

export async function generate(recipe: Recipe): Promise<void> {
  const opened = await engine.call("generate", recipe);
  state.file = undefined;
  show(opened);
  remembering = engine.call("encode").then(remember, report);
}

/** Opens the last maze of the history, as after an undo or in a new worker. */
export async function reopen(): Promise<void> {
  const source = saved.history.at(-1);
  if (source === undefined) return;
  state.file = typeof source === "string" ? undefined : source;
  show(await engine.call("open", source));
}

export async function undo(): Promise<void> {
  await remembering;
  if (saved.history.length > 1) move(saved.history, state.future);
}

export async function redo(): Promise<void> {
  await remembering;
  if (state.future.length > 0) move(state.future, saved.history);
}

function move(from: Source[], to: Source[]): void {
  if (state.isDrawing) return;
  to.push(...from.splice(-1));
  saveHistory();
  reopen().catch(report);
}

/** The ends that the current stroke has placed. */
let placed: Pick<FileSource, "start" | "goal"> = {};

/** Uses a tool along a line. It is part of one stroke, and one undo, until `endStroke`. */
export function stroke(tool: Tool, from: Point, to: Point): void {
  const isEnd = tool === "start" || tool === "goal";
  if (!state.board || tool === "pan" || (state.board.isPicture && !isEnd)) return;
  if (isEnd) placed[tool] = to;
  state.isDrawing = true;
  engine.call("apply", tool, state.cost, from, to).catch(report);
  refresh({ board: true });
}

export function endStroke(): void {
  if (!state.isDrawing) return;
  state.isDrawing = false;
  const source = saved.history.at(-1);
  if (state.board?.isPicture && typeof source === "object") {
    state.file = { ...source, ...placed };
    remember(state.file);
  } else {
    remembering = engine.call("encode").then(remember, report);
  }
  if (placed.start && state.board?.goals.length === 0) state.tool = "goal";
  else notify();
  placed = {};
  refresh();
}
