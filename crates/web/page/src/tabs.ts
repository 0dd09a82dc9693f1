// The header's choices: which page is shown, and in which theme.

import { byId } from "./dom";
import { systemDark, theme } from "./palette";
import { changed, type Saved, saved } from "./state";
import { saveSettings } from "./storage";

const TABS = ["search", "judge"] as const;

export function showTab(tab: Saved["tab"]): void {
  saved.tab = tab;
  for (const name of TABS) {
    byId(name).hidden = name !== tab;
    byId(`tab-${name}`).ariaPressed = String(name === tab);
  }
  saveSettings();
  changed();
}

function applyTheme(): void {
  document.documentElement.style.colorScheme = saved.theme ?? "";
  changed();
}

export function setUpTabs(): void {
  for (const name of TABS) byId(`tab-${name}`).onclick = () => showTab(name);
  byId("theme").onclick = () => {
    saved.theme = theme() === "dark" ? "light" : "dark";
    saveSettings();
    applyTheme();
  };
  systemDark.onchange = changed;
  applyTheme();
  showTab(saved.tab);
}
