// The panels: one for each search, with its maze, counts, pseudocode and frontier.

import { draw, Layer } from "./canvas";
import { byId, create, formatNumber, part, phone } from "./dom";
import { attachCursor } from "./keyboard";
import { fill, suggestions } from "./message";
import { attachPointer } from "./pointer";
import { SEARCHES } from "./searches";
import { changed, missingEnd, onChange, saved, state } from "./state";
import type { Frame, Message, Progress, Search } from "./types";

/** The least width of a panel, and the least height for all its pseudocode, in CSS pixels. */
const PANE_WIDTH = 340;
const FULL_HEIGHT = 520;

class Pane {
  readonly element: HTMLElement;
  #canvas: HTMLCanvasElement;
  #layer = new Layer();
  #message = "";

  constructor(readonly search: Search) {
    const { title, frontier, order, code } = SEARCHES[search];
    const template = byId<HTMLTemplateElement>("pane").content.firstElementChild;
    this.element = document.importNode(template as HTMLElement, true);
    this.element.ariaLabel = title;
    this.#write("h2", title);
    this.#write(".frontier-name", frontier);
    this.#write(".frontier h3", order);
    part(this.element, ".code").append(...code.map(([, line]) => create("li", {}, line)));
    this.#canvas = part(this.element, "canvas");
    this.#canvas.ariaLabel = "The maze. Arrow keys move a cursor, and Enter uses the tool.";
    attachPointer(this.#canvas);
    attachCursor(this.#canvas);
  }

  show(frame: Frame): void {
    const { result, progress, error } = frame;
    const isDone = progress?.isDone ?? true;
    const outcome = part(this.element, ".result");
    const missing = missingEnd();
    if (missing) outcome.textContent = `Click to place the ${missing}`;
    else if (isDone) outcome.textContent = result?.text ?? "";
    else outcome.textContent = progress?.step ? "Searching…" : "Ready";
    outcome.dataset.tone = missing || result?.reason ? "bad" : "good";
    if (!isDone) outcome.dataset.tone = "plain";
    const reason = saved.searches[0] === this.search && isDone ? result?.reason : undefined;
    this.#showMessage(missing || state.isDrawing ? undefined : (error ?? reason));
    this.#showProgress(progress);
    if (state.board) draw(this.#canvas, state.board, error ? {} : frame, this.#layer);
  }

  /** Says why there is no path. The box is refilled only if that changes, so its buttons keep focus. */
  #showMessage(message?: Message): void {
    if (this.#message === JSON.stringify(message)) return;
    this.#message = JSON.stringify(message);
    fill(part(this.element, ".message"), message, "plain", suggestions.follow);
  }

  #showProgress(progress?: Progress): void {
    const { code, hasPriorities } = SEARCHES[this.search];
    const count = (value?: number): string => (value === undefined ? "–" : formatNumber(value));
    this.#write(".visited", count(progress?.visited));
    this.#write(".waiting", count(progress?.waiting));
    this.#write(".steps", count(progress?.step));
    const current = code.findIndex(([action]) => action === progress?.action);
    this.element.querySelectorAll(".code li").forEach((line, index) => {
      line.ariaCurrent = index === current ? "step" : null;
    });
    const entries = (progress?.frontier ?? []).map(({ cell, priority }) =>
      create("li", {}, cell.join(), hasPriorities ? create("b", {}, formatNumber(priority)) : ""),
    );
    part(this.element, ".frontier ol").replaceChildren(...entries);
  }

  #write(query: string, text: string): void {
    part(this.element, query).textContent = text;
  }
}

let panes: Pane[] = [];

function arrange(container: HTMLElement): void {
  const count = saved.searches.length;
  const fitting = phone.matches ? 1 : Math.max(1, Math.floor(container.clientWidth / PANE_WIDTH));
  const rows = Math.ceil(count / Math.min(fitting, 3));
  const isRoomy = !phone.matches && container.clientHeight / rows >= FULL_HEIGHT;
  const isWide = container.clientWidth >= 2.5 * PANE_WIDTH;
  container.style.setProperty("--columns", String(Math.ceil(count / rows)));
  if (state.board?.canRecord === false) container.dataset.layout = "bare";
  else if (count === 1 && isWide) container.dataset.layout = "single";
  else container.dataset.layout = isRoomy ? "full" : "compact";
}

function update(): void {
  const container = byId("panes");
  if (panes.map((pane) => pane.search).join() !== saved.searches.join()) {
    panes = saved.searches.map(
      (search) => panes.find((it) => it.search === search) ?? new Pane(search),
    );
    container.replaceChildren(...panes.map((pane) => pane.element));
  }
  if (saved.tab !== "search") return;
  arrange(container);
  for (const pane of panes) pane.show(state.frames.get(pane.search) ?? {});
}

export function setUpPanes(): void {
  onChange(update);
  new ResizeObserver(changed).observe(byId("panes"));
}
