// Shows an error or a note, with a button for each suggestion that the page can carry out.

import { byId, closeButton, create } from "./dom";
import { messageOf } from "./engine";
import type { Message, Suggestion } from "./types";

type Tone = "good" | "bad" | "plain";
type Follow = (settings: Suggestion["settings"]) => void;

/** What a suggestion's button does on the search page. */
export const suggestions: { follow: Follow } = { follow: () => {} };

/** Fills a box with a message, or hides it. With no `follow`, suggestions that need a button go. */
export function fill(
  box: HTMLElement,
  message?: Message | null,
  tone?: Tone,
  follow?: Follow,
): void {
  box.hidden = !message;
  box.dataset.tone = tone;
  box.replaceChildren();
  if (!message) return;
  box.append(create("p", {}, message.text));
  if (message.excerpt) box.append(create("pre", {}, message.excerpt));
  const items = (message.help ?? []).flatMap(({ text, button, settings }) => {
    if (!button) return [create("li", {}, text)];
    if (!follow) return [];
    return [
      create("li", {}, text, " ", create("button", { onclick: () => follow(settings) }, button)),
    ];
  });
  if (items.length > 0) box.append(create("ul", {}, ...items));
}

/** Shows a message above the panels or, with none, removes the one that is there. */
export function notify(message?: Message | null, tone: Tone = "plain"): void {
  fill(byId("notice"), message, tone, suggestions.follow);
  byId("notice").append(closeButton(() => notify()));
}

export function report(error: unknown): void {
  notify(messageOf(error), "bad");
}
