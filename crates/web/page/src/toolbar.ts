// The tools, undo, and the choice of searches and moves.

import { buttonsOf, byId, create } from "./dom";
import { redo, undo } from "./maze";
import { refresh } from "./refresh";
import { SEARCH_NAMES, SEARCHES } from "./searches";
import { changed, onChange, type Saved, saved, state } from "./state";
import { saveSettings } from "./storage";
import type { Search, Tool } from "./types";

export function chooseTool(tool: Tool): void {
  state.tool = tool;
  changed();
}

export function chooseRules(choice: Partial<Pick<Saved, "searches" | "moves" | "corners">>): void {
  Object.assign(saved, choice);
  saveSettings();
  refresh();
  changed();
}

function toggle(search: Search): void {
  const searches = SEARCH_NAMES.filter((it) => saved.searches.includes(it) !== (it === search));
  if (searches.length > 0) chooseRules({ searches });
}

function update(): void {
  for (const button of buttonsOf("tools")) {
    button.ariaPressed = String(button.value === state.tool);
    button.disabled =
      !!state.board?.isPicture && ["wall", "erase", "terrain"].includes(button.value);
  }
  for (const button of buttonsOf("searches")) {
    button.ariaPressed = String(saved.searches.includes(button.value as Search));
  }
  byId("cost").hidden = state.tool !== "terrain";
  byId<HTMLButtonElement>("undo").disabled = saved.history.length < 2;
  byId<HTMLButtonElement>("redo").disabled = state.future.length === 0;
  byId("corners").hidden = saved.moves === "4";
  for (const name of ["moves", "corners"] as const) {
    // Writing the value while the list is open would undo the user's choice.
    const select = byId<HTMLSelectElement>(name);
    if (select.dataset.shown !== saved[name]) select.dataset.shown = select.value = saved[name];
  }
}

export function setUpToolbar(): void {
  for (const button of buttonsOf("tools")) button.onclick = () => chooseTool(button.value as Tool);
  for (const value of SEARCH_NAMES) {
    const { name, title } = SEARCHES[value];
    byId("searches").append(create("button", { value, title, onclick: () => toggle(value) }, name));
  }
  const cost = byId<HTMLSelectElement>("cost");
  for (let value = 2; value <= 9; value++) {
    cost.add(new Option(`Cost ${value}`, String(value), false, value === state.cost));
  }
  cost.onchange = () => {
    state.cost = Number(cost.value);
  };
  for (const name of ["moves", "corners"] as const) {
    byId(name).onchange = () => chooseRules({ [name]: byId<HTMLSelectElement>(name).value });
  }
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  onChange(update);
}
