// Starts the page.

import { byId, closeButton, phone, setIcon, showDialog } from "./dom";
import { engine, messageOf } from "./engine";
import { setUpFiles } from "./files";
import { firstRecipe, setUpGenerator } from "./generator";
import { setUpJudge } from "./judge";
import { setUpShortcuts } from "./keyboard";
import { followLink } from "./link";
import { generate, reopen } from "./maze";
import { notify, report } from "./message";
import { setUpPanes } from "./panes";
import { setUpPlayer } from "./player";
import { setUpReading } from "./reading";
import { setUpShare } from "./share";
import { saved } from "./state";
import { setUpStatus } from "./status";
import { load } from "./storage";
import { setUpTabs } from "./tabs";
import { setUpToolbar } from "./toolbar";

function decorate(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    setIcon(element, element.dataset.icon ?? "");
    element.title = element.ariaLabel ?? "";
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.append(closeButton(() => dialog.close()));
  }
  byId("show-help").onclick = () => showDialog("help-dialog");
}

/** Opens the maze that the user last had or, failing that, a new one. */
async function restore(): Promise<void> {
  engine.onRestart = () => {};
  try {
    await (saved.history.length > 0 ? reopen() : generate(firstRecipe()));
  } catch (error) {
    await generate(firstRecipe());
    notify({ text: `Your last maze did not open. ${messageOf(error).text}` }, "bad");
  }
  engine.onRestart = () => restore().catch(report);
}

async function main(): Promise<void> {
  decorate();
  const starting = engine.call("catalogue");
  const canStore = await load().then(
    () => true,
    () => false,
  );
  if (saved.searches.length === 0) {
    saved.searches = phone.matches ? ["bfs", "astar"] : ["dfs", "bfs", "astar"];
  }
  setUpTabs();
  setUpToolbar();
  setUpPanes();
  setUpStatus();
  setUpPlayer();
  setUpShortcuts();
  const catalogue = await starting;
  setUpGenerator(catalogue);
  setUpReading(catalogue);
  setUpShare(catalogue);
  setUpJudge(catalogue);
  await restore();
  if (!canStore)
    notify({ text: "This browser lets the page store nothing, so a reload will lose your work." });
  setUpFiles();
  addEventListener("hashchange", followLink);
  await followLink();
}

main().catch(report);
