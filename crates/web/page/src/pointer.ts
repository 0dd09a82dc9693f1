// Mouse, pen and touch on a maze: one pointer draws or drags, and two fingers pan and zoom.

import { camera } from "./camera";
import { END_RADIUS } from "./canvas";
import { endStroke, stroke } from "./maze";
import { state } from "./state";
import { setCursor } from "./status";
import type { Point, Tool } from "./types";

/** How far a finger moves before it draws, in CSS pixels. Until then, a second one may join it. */
const TOUCH_SLOP = 8;

function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

/** The tool that a press would use. A start or a goal can be dragged with any tool. */
function toolAt(canvas: HTMLElement, event: PointerEvent): Tool {
  if (event.button === 1) return "pan";
  if (event.button === 2) return "erase";
  const at = camera.locate(canvas, [event.clientX, event.clientY]);
  const least = END_RADIUS * (event.pointerType === "touch" ? 2.5 : 1.5);
  const reach = Math.max(0.5, least / camera.transform(canvas).scale);
  if (state.board?.starts.some((end) => distance(end, at) <= reach)) return "start";
  if (state.board?.goals.some((end) => distance(end, at) <= reach)) return "goal";
  return state.tool;
}

export function attachPointer(canvas: HTMLCanvasElement): void {
  /** Where each pointer that is down last was, in the window. */
  const pointers = new Map<number, Point>();
  let tool: Tool = "pan";
  let isUndecided = false;

  function drag(from: Point, to: Point, other?: Point): void {
    const [before, after] = [camera.locate(canvas, from), camera.locate(canvas, to)];
    if (other) camera.zoom(canvas, distance(to, other) / (distance(from, other) || 1), other);
    if (tool !== "pan") stroke(tool, before, after);
    else {
      const share = other ? 0.5 : 1;
      camera.pan([(before[0] - after[0]) * share, (before[1] - after[1]) * share]);
    }
  }

  canvas.onpointerdown = (event) => {
    const at: Point = [event.clientX, event.clientY];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    endStroke();
    tool = pointers.size > 1 ? "pan" : toolAt(canvas, event);
    isUndecided = event.pointerType === "touch" && pointers.size === 1;
    if (!isUndecided) drag(at, at);
  };

  canvas.onpointermove = (event) => {
    const at: Point = [event.clientX, event.clientY];
    const last = pointers.get(event.pointerId);
    if (event.pointerType !== "touch") setCursor(camera.locate(canvas, at));
    if (!last) {
      const hovered = toolAt(canvas, event);
      canvas.style.cursor = hovered !== state.tool || hovered === "pan" ? "grab" : "";
    } else if (!isUndecided || distance(last, at) > TOUCH_SLOP) {
      isUndecided = false;
      pointers.set(event.pointerId, at);
      drag(last, at, [...pointers].find(([id]) => id !== event.pointerId)?.[1]);
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const last = pointers.get(event.pointerId);
    if (last && isUndecided && event.type === "pointerup") drag(last, last);
    pointers.delete(event.pointerId);
    endStroke();
  };

  canvas.onpointerleave = () => setCursor();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns of the wheel, with Ctrl.
    const factor = Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002));
    camera.zoom(canvas, factor, [event.clientX, event.clientY]);
  };
}
