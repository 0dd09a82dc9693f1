// Keeps the user's work in the browser. IndexedDB, unlike localStorage, has room for a photograph.

import { saved } from "./state";

/** How many mazes of the history are stored. */
const STORED_MAZES = 10;

let database: IDBDatabase | undefined;

function done<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Fills `saved` with the stored work. It fails if the browser allows no storage. */
export async function load(): Promise<void> {
  const request = indexedDB.open("mazeway", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  database = await done(request);
  const store = database.transaction("work").objectStore("work");
  const [settings, history] = await Promise.all(
    ["settings", "history"].map((key) => done(store.get(key))),
  );
  Object.assign(saved, settings, { history: history ?? [] });
}

function put(key: string, value: unknown): void {
  const transaction = database?.transaction("work", "readwrite");
  transaction?.objectStore("work").put(value, key);
  transaction?.commit();
}

export function saveSettings(): void {
  put("settings", { ...saved, history: undefined });
}

export function saveHistory(): void {
  put("history", saved.history.slice(-STORED_MAZES));
}
