// Opens what the user chooses, drops, pastes or types.

import { byId, isForField, showDialog } from "./dom";
import { fillJudge } from "./judge";
import { open } from "./maze";
import { notify, report } from "./message";
import { saved } from "./state";
import { showTab } from "./tabs";
import type { Bytes } from "./types";

/** The largest file that is read, in bytes. */
const MAX_FILE = 128 * 2 ** 20;

async function bytesOf(file: File): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

/** Opens the first file or, of a ROS map and its picture, the map. */
async function openFiles(files: File[]): Promise<void> {
  const map = files.find((file) => /\.ya?ml$/i.test(file.name));
  const file = map ?? files[0];
  if (!file) return;
  if (files.some(({ size }) => size > MAX_FILE)) {
    showTab("search");
    return notify({ text: `${file.name}: The page reads files of up to 128 MiB` }, "bad");
  }
  if (/\.toml$/i.test(file.name)) return fillJudge({ problem: "", profile: await file.text() });
  if (saved.tab === "judge") return fillJudge({ input: await file.text() });
  const picture = map && files.find((it) => it !== map);
  const neighbour = picture && (await bytesOf(picture));
  await open({ name: file.name, bytes: await bytesOf(file), neighbour, settings: [] });
}

function openText(text: string): void {
  if (text.trim()) open({ name: "", bytes: new TextEncoder().encode(text), settings: [] });
}

function receive(event: Event, data: DataTransfer | null): void {
  const files = [...(data?.files ?? [])];
  if (files.length === 0 && (isForField(event) || saved.tab === "judge")) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A spreadsheet copies its cells both as text and as a picture, and the text is exact.
  const text = data?.getData("text/plain") ?? "";
  const isTable = event.type === "paste" && text.includes("\t");
  if (files.length > 0 && !isTable) openFiles(files).catch(report);
  else openText(text);
}

export function setUpFiles(): void {
  const chooser = byId<HTMLInputElement>("file");
  byId("show-open").onclick = () => showDialog("open-dialog");
  byId("choose").onclick = () => chooser.click();
  chooser.onchange = () => {
    byId<HTMLDialogElement>("open-dialog").close();
    openFiles([...(chooser.files ?? [])]).catch(report);
    chooser.value = "";
  };
  const form = byId<HTMLFormElement>("open-form");
  form.onsubmit = () => openText(String(new FormData(form).get("text")));

  const hint = (isShown: boolean) => document.body.classList.toggle("dragging", isShown);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hint(!!event.dataTransfer?.types.includes("Files"));
  });
  addEventListener("dragleave", () => hint(false));
  addEventListener("drop", (event) => {
    hint(false);
    receive(event, event.dataTransfer);
  });
}
