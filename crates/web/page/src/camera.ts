// Which part of the maze is in view. Every panel shares it, whatever its size.

import { changed, state } from "./state";
import type { Point } from "./types";

/** The space round a whole maze, and the largest that a cell is drawn, in CSS pixels. */
const MARGIN = 10;
const MAX_CELL = 96;

/** Cell location `x, y` is at `left + scale * x, top + scale * y` in a canvas, in CSS pixels. */
export interface Transform {
  scale: number;
  left: number;
  top: number;
}

let zoom = 1;
/** The location in the middle of each panel, as fractions of the maze's sides. */
let middle: Point = [0.5, 0.5];

function size(): Point {
  return [state.board?.width ?? 1, state.board?.height ?? 1];
}

function fittingScale({ clientWidth, clientHeight }: HTMLElement): number {
  const [width, height] = size();
  const fit = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
  return Math.min(Math.max(fit, 1e-6), MAX_CELL);
}

function clamp(value: number, least: number, greatest: number): number {
  return Math.min(Math.max(value, least), greatest);
}

export const camera = {
  transform(canvas: HTMLElement): Transform {
    const [width, height] = size();
    const exact = fittingScale(canvas) * zoom * devicePixelRatio;
    // Cells and edges on whole device pixels are crisp and even.
    const scale = (exact >= 6 ? Math.floor(exact) : exact) / devicePixelRatio;
    const snap = (value: number): number => Math.round(value * devicePixelRatio) / devicePixelRatio;
    return {
      scale,
      left: snap(canvas.clientWidth / 2 - middle[0] * width * scale),
      top: snap(canvas.clientHeight / 2 - middle[1] * height * scale),
    };
  },

  /** The location in cells under a point of the window. */
  locate(canvas: HTMLElement, [x, y]: Point): Point {
    const { scale, left, top } = this.transform(canvas);
    const box = canvas.getBoundingClientRect();
    return [(x - box.left - left) / scale, (y - box.top - top) / scale];
  },

  /** Moves the view by so many cells, but not off the maze. */
  pan([right, down]: Point): void {
    const [width, height] = size();
    const reach = 0.5 / zoom;
    middle = [
      clamp(middle[0] + right / width, reach, 1 - reach),
      clamp(middle[1] + down / height, reach, 1 - reach),
    ];
    changed();
  },

  /** Zooms, and keeps what is under a point of the window in place. */
  zoom(canvas: HTMLElement, factor: number, at?: Point): void {
    const before = at && this.locate(canvas, at);
    zoom = clamp(zoom * factor, 1, MAX_CELL / fittingScale(canvas));
    const after = at && this.locate(canvas, at);
    this.pan(before && after ? [before[0] - after[0], before[1] - after[1]] : [0, 0]);
  },

  /** Pans just enough to show a cell. */
  reveal(canvas: HTMLElement, [x, y]: Point): void {
    const box = canvas.getBoundingClientRect();
    const [left, top] = this.locate(canvas, [box.left, box.top]);
    const [right, bottom] = this.locate(canvas, [box.right, box.bottom]);
    this.pan([x - clamp(x, left, right - 1), y - clamp(y, top, bottom - 1)]);
  },

  reset(): void {
    zoom = 1;
    this.pan([0, 0]);
  },
};
