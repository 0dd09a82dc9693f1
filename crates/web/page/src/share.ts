// The dialog that shares the maze as a link, a picture or text.

import { buttonsOf, byId, create, formatNumber, showDialog } from "./dom";
import { engine, messageOf } from "./engine";
import { makeLink } from "./link";
import { fill } from "./message";
import { saved, state } from "./state";
import type { Bytes, Catalogue, Message } from "./types";

/** The longest link that browsers open, and that most chat and mail programs keep whole. */
const MAX_LINK = 1_000_000;
const SAFE_LINK = 2000;

const EXTENSIONS: Record<string, string> = {
  csv: "csv",
  array: "json",
  hex: "hex",
  movingai: "map",
};

function tell(message?: Message | null, tone: "bad" | "plain" = "plain"): void {
  fill(byId("share-message"), message, tone, (settings) => {
    const format = settings[0]?.[1];
    if (format) downloadText(format);
  });
}

async function download(name: string, made: Promise<{ bytes: Bytes; note: Message | null }>) {
  try {
    const { bytes, note } = await made;
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    create("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    tell(note);
  } catch (error) {
    tell(messageOf(error), "bad");
  }
}

function downloadText(format: string): void {
  const extension = format === "npy" ? format : (EXTENSIONS[format] ?? "txt");
  download(`maze.${extension}`, engine.call("convert", format));
}

async function showLink(): Promise<void> {
  const link = await makeLink();
  const fits = link.length <= MAX_LINK;
  const notes = [
    !fits && "This maze is too large for a link: download it.",
    fits &&
      link.length > SAFE_LINK &&
      `It has ${formatNumber(link.length)} characters, so some programs will cut it short.`,
    fits && state.board?.isPicture && "It holds the walls, but not the picture.",
    fits &&
      location.protocol === "file:" &&
      "It opens this copy of the page. Put the page on any web host to share links with others.",
  ];
  byId<HTMLInputElement>("link").value = fits ? link : "";
  byId<HTMLButtonElement>("copy").disabled = !fits;
  byId("link-note").textContent = notes.filter(Boolean).join(" ");
}

export function setUpShare({ formats }: Catalogue): void {
  const link = byId<HTMLInputElement>("link");
  const format = byId<HTMLSelectElement>("text-format");
  format.append(...formats.map((name) => new Option(name)));
  byId("show-share").onclick = () => {
    link.value = "";
    byId("copy").textContent = "Copy";
    tell();
    showDialog("share-dialog");
    showLink().catch((error) => tell(messageOf(error), "bad"));
  };
  byId("copy").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      byId("copy").textContent = "Copied";
    } catch {
      tell({
        text: "The browser does not let this page copy. The link is selected: copy it yourself.",
      });
    }
  };
  byId("download-text").onclick = () => downloadText(format.value);
  for (const button of buttonsOf("pictures")) {
    const kind = button.value;
    button.onclick = () => {
      if (kind === "print") download("maze.svg", engine.call("draw", "svg", []));
      else download(`solved.${kind}`, engine.call("draw", kind, saved.searches));
    };
  }
}
