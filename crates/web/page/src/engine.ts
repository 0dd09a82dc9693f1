// Calls a worker, shows when it is busy, and lets the user stop it.

import { byId } from "./dom";
import type { Message } from "./types";
import type { Api, Reply } from "./worker";

declare const WORKER_SOURCE: string;

/** How long a call may take before the page says that it is working, in milliseconds. */
const BUSY_DELAY = 400;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const slow = new Set<Engine>();

byId("stop").onclick = () => {
  for (const engine of slow) engine.restart({ text: "Stopped" });
};

/** An error that is meant for the user. */
export class Failure extends Error {
  constructor(readonly shown: Message) {
    super(shown.text);
  }
}

export function messageOf(error: unknown): Message {
  return error instanceof Failure ? error.shown : { text: String(error) };
}

export class Engine {
  /** Runs after a restart, since the new worker holds no maze. */
  onRestart = (): void => {};
  #worker?: Worker;
  #waiting: { resolve(value: unknown): void; reject(error: Failure): void }[] = [];
  #timer = 0;

  call<Name extends keyof Api>(
    name: Name,
    ...values: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const worker = this.#worker ?? this.#start();
    return new Promise((resolve, reject) => {
      worker.postMessage([name, values]);
      if (this.#waiting.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  /** Abandons the worker, and fails every call that it has not answered. */
  restart(reason: Message): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Failure(reason));
    this.#watch();
    this.onRestart();
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if (data.crashed) return this.restart({ text: "That failed, perhaps for lack of memory" });
      const call = this.#waiting.shift();
      if (data.error) call?.reject(new Failure(data.error));
      else call?.resolve(data.value);
      this.#watch();
    };
    this.#worker = worker;
    // If this fails, so does the call that follows it, and that one is reported.
    this.call("start", byId("wasm").textContent ?? "").catch(() => {});
    return worker;
  }

  /** Begins to time the oldest call that is waiting. */
  #watch(): void {
    const show = (isSlow: boolean): void => {
      slow[isSlow ? "add" : "delete"](this);
      byId("busy").hidden = slow.size === 0;
    };
    clearTimeout(this.#timer);
    show(false);
    if (this.#waiting.length > 0) this.#timer = setTimeout(() => show(true), BUSY_DELAY);
  }
}

/** The engine that holds the maze. */
export const engine = new Engine();
