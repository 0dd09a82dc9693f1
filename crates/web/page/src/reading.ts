// The form "How to read the file", and the buttons of an error that fill it in.

import { byId, create, showDialog } from "./dom";
import { fillJudge } from "./judge";
import { open } from "./maze";
import { suggestions } from "./message";
import { saved, state } from "./state";
import { chooseRules, chooseTool } from "./toolbar";
import type { Catalogue, Search, Setting, Suggestion } from "./types";

/** The settings that take a list. In the form a space separates items, and ␣ is a real space. */
const LISTS = ["wall", "open", "start_mark", "goal_mark", "cost"];
/** The settings that have no value to choose. */
const SWITCHES = ["costs", "cells"];

function field(name: string): HTMLInputElement | null {
  return byId<HTMLFormElement>("reading-form").elements.namedItem(name) as HTMLInputElement | null;
}

function showForm(settings: Setting[], focus?: string): void {
  byId<HTMLFormElement>("reading-form").reset();
  for (const [name, value] of settings) {
    const input = field(name);
    if (!input) continue;
    input.value = LISTS.includes(name)
      ? `${input.value} ${value.replaceAll(" ", "␣")}`.trim()
      : value;
  }
  showDialog("reading-dialog");
  if (focus) field(focus)?.focus();
}

function readForm(form: HTMLFormElement): Setting[] {
  return [...new FormData(form)].flatMap(([name, text]) => {
    const values = LISTS.includes(name) ? String(text).split(" ") : [String(text).trim()];
    return values.filter(Boolean).map((value): Setting => [name, value.replaceAll("␣", " ")]);
  });
}

function follow(advice: Suggestion["settings"]): void {
  const { file } = state;
  const added: Setting[] = [];
  const unchosen: string[] = [];
  for (const [name, value] of advice) {
    if (value && (name === "moves" || name === "corners")) chooseRules({ [name]: value });
    else if (name === "search") {
      const others = saved.searches.filter((it) => it !== "dfs" && it !== value);
      chooseRules({ searches: [value as Search, ...others] });
    } else if (SWITCHES.includes(name)) added.push([name, "yes"]);
    else if (value !== null) added.push([name, value]);
    else unchosen.push(name);
  }
  const settings = [...(file?.settings ?? []), ...added];
  const [first] = unchosen;
  if (first === "from" || first === "to") chooseTool(first === "from" ? "start" : "goal");
  else if (first === "profile") fillJudge({ input: new TextDecoder().decode(file?.bytes) });
  else if (first && file) showForm(settings, first);
  else if (file && added.length > 0) readAgain(settings);
}

function readAgain(settings: Setting[]): void {
  // Ends that were placed on one reading may mean nothing on another.
  if (state.file) open({ ...state.file, settings, start: undefined, goal: undefined });
}

export function setUpReading({ controls }: Catalogue): void {
  for (const { setting: name, label, choices } of controls) {
    const options = ["", ...choices].map((choice) => new Option(choice));
    const input =
      choices.length > 0
        ? create("select", { name }, ...options)
        : create("input", { name, autocomplete: "off", autocapitalize: "off" });
    byId("reading-fields").append(
      create("label", {}, label[0]?.toUpperCase() + label.slice(1), input),
    );
  }
  const form = byId<HTMLFormElement>("reading-form");
  form.onsubmit = () => readAgain(readForm(form));
  byId("show-reading").onclick = () => showForm(state.file?.settings ?? []);
  suggestions.follow = follow;
}
