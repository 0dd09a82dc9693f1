// Links. The maze is in the fragment, which a browser never sends to a server:
// #search=bfs,astar&moves=8&corners=cut&maze=TEXT

import { engine } from "./engine";
import { open } from "./maze";
import { SEARCH_NAMES } from "./searches";
import { saved } from "./state";
import { showTab } from "./tabs";
import { chooseRules } from "./toolbar";

export async function makeLink(): Promise<string> {
  const { searches, moves, corners } = saved;
  const rules = moves === "4" ? "" : `&moves=${moves}&corners=${corners}`;
  const maze = await engine.call("encode");
  return `${location.href.split("#")[0]}#search=${searches.join()}${rules}&maze=${maze}`;
}

/** Opens the maze in the address, and says whether there was one that opened. */
export async function followLink(): Promise<boolean> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const maze = fields.get("maze");
  if (maze === null) return false;
  // A reload must show the user's later changes, and not the link again.
  history.replaceState(null, "", location.href.split("#")[0]);
  showTab("search");
  if (!(await open(maze))) return false;
  const oneOf = (name: string, values: string[]) => values.find((it) => it === fields.get(name));
  const searches = SEARCH_NAMES.filter((it) => fields.get("search")?.split(",").includes(it));
  chooseRules({
    searches: searches.length > 0 ? searches : saved.searches,
    moves: oneOf("moves", ["8", "octile"]) ?? "4",
    corners: oneOf("corners", ["cut", "squeeze"]) ?? "avoid",
  });
  return true;
}
