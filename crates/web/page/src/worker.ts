// The worker, which runs the Rust half so that long work never freezes the page.

import init, { catalogue, type Download, Judge, Playground } from "mazeway";
import type * as T from "./types";

/** The longest side at which a picture is shown. */
const PICTURE_SIDE = 4096;

let maze: Playground;

/** Frees a Rust value once `read` has taken what it needs. */
function consume<Value extends { free(): void }, Result>(
  value: Value,
  read: (value: Value) => Result,
): Result {
  try {
    return read(value);
  } finally {
    value.free();
  }
}

function board(): T.Board {
  return consume(maze.board(), (it) => ({
    ...JSON.parse(it.facts),
    ground: it.ground,
    thinWalls: it.thin_walls,
  }));
}

/** Makes a maze the current one. */
async function adopt(next: Playground) {
  maze?.free();
  maze = next;
  const shown = board();
  const pixels = maze.picture();
  if (!pixels) return { board: shown };
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), shown.width);
  const shrink = Math.min(1, PICTURE_SIDE / Math.max(shown.width, shown.height));
  const resizeWidth = Math.ceil(shown.width * shrink);
  return { board: shown, picture: await createImageBitmap(image, { resizeWidth }) };
}

function frame(search: T.Search, step: number): T.Frame {
  try {
    return consume(maze.frame(search, Math.min(step, 2 ** 32 - 1)), (it) => ({
      ...JSON.parse(it.facts),
      cells: it.cells,
      costs: it.costs,
      line: it.line,
    }));
  } catch (error) {
    if (typeof error !== "string") throw error;
    return { error: JSON.parse(error) };
  }
}

function file(download: Download): { bytes: T.Bytes; note: T.Message | null } {
  return consume(download, (it) => ({ bytes: it.bytes as T.Bytes, note: JSON.parse(it.note) }));
}

const api = {
  /** `packed` is the base64 of the gzipped module. */
  async start(packed: string): Promise<void> {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    await init({ module_or_path: await new Response(stream).arrayBuffer() });
  },
  catalogue: (): T.Catalogue => JSON.parse(catalogue()),

  open(source: T.Source) {
    if (typeof source === "string") return adopt(Playground.decode(source));
    const next = Playground.open(source.bytes, JSON.stringify(source.settings), source.neighbour);
    for (const end of ["start", "goal"] as const) {
      const at = source[end];
      if (at) next.apply(end, 0, new Float64Array([...at, ...at]));
    }
    return adopt(next);
  },
  generate(recipe: T.Recipe) {
    const isEmpty = recipe.algorithm === "empty";
    return adopt(
      isEmpty ? Playground.empty(...recipe.size) : Playground.generate(JSON.stringify(recipe)),
    );
  },
  apply: (tool: T.Tool, cost: number, from: T.Point, to: T.Point) =>
    maze.apply(tool, cost, new Float64Array([...from, ...to])),
  view(moves: string, corners: string, searches: T.Search[], step: number, withBoard: boolean) {
    maze.set_rules(moves, corners);
    const frames = searches.map((search) => [search, frame(search, step)] as const);
    return { board: withBoard ? board() : undefined, frames: new Map(frames) };
  },
  record: (search: T.Search) => maze.record(search),
  describeCell: (at: T.Point) => maze.describe_cell(...at),
  encode: () => maze.encode(),
  convert: (format: string) => file(maze.convert(format)),
  draw: (format: string, searches: T.Search[]) => file(maze.draw(format, JSON.stringify(searches))),

  sample: (profile: string, seed: number) => consume(new Judge(profile), (it) => it.sample(seed)),
  judge: (profile: string, input: string, answer: string) =>
    consume(new Judge(profile), (it) => ({
      output: it.output(input),
      drawing: it.drawing(input) as T.Bytes | undefined,
      verdict: answer.trim() ? (JSON.parse(it.check(input, answer)) as T.Verdict) : undefined,
    })),
};

export type Api = typeof api;

/** One of a value, an error from the Rust half, or word that the module has crashed. */
export interface Reply {
  value?: unknown;
  error?: T.Message;
  crashed?: boolean;
}

async function answer(name: keyof Api, values: unknown[]): Promise<Reply> {
  try {
    return { value: await (api[name] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    if (typeof error === "string") return { error: JSON.parse(error) };
    console.error(error);
    return { crashed: true };
  }
}

// Calls are answered in order, even those that wait.
let previous = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<[keyof Api, unknown[]]>) => {
  previous = previous.then(async () => self.postMessage(await answer(...data)));
};
