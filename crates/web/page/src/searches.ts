// What the page says about each search.

import type { Action, Search } from "./types";

export interface Description {
  name: string;
  title: string;
  frontier: "Queue" | "Stack";
  /** The heading over the frontier. */
  order: string;
  hasPriorities: boolean;
  /** Each line of pseudocode, after the action that it carries out, if any. */
  code: [Action | "", string][];
}

function withQueue(take: string, test: string, add: string): Description["code"] {
  return [
    ["start", "put the start in the queue"],
    ["", "while the queue is not empty:"],
    ["visit", `  take ${take}`],
    ["succeed", "  if it is a goal: return the path"],
    ["", `  for each neighbour ${test}:`],
    ["queue", `    ${add}`],
    ["fail", "return “no path”"],
  ];
}

export const SEARCHES: Record<Search, Description> = {
  dfs: {
    name: "DFS",
    title: "Depth-first search",
    frontier: "Stack",
    order: "The stack, from its top",
    hasPriorities: false,
    code: [
      ["", "function visit(cell):"],
      ["visit", "  mark the cell, and push it on the stack"],
      ["succeed", "  if it is a goal: stop; the stack is the path"],
      ["", "  for each neighbour not yet marked:"],
      ["", "    visit(neighbour)"],
      ["backtrack", "  pop the cell, and go back"],
      ["fail", "if visit(start) comes back: “no path”"],
    ],
  },
  bfs: {
    name: "BFS",
    title: "Breadth-first search",
    frontier: "Queue",
    order: "The queue, oldest first",
    hasPriorities: false,
    code: withQueue(
      "the oldest cell from the queue",
      "not yet seen",
      "put it at the back of the queue",
    ),
  },
  dijkstra: {
    name: "Dijkstra",
    title: "Dijkstra’s algorithm",
    frontier: "Queue",
    order: "The queue, by cost so far",
    hasPriorities: true,
    code: withQueue("the cell of least cost", "now cheaper to reach", "queue it with its new cost"),
  },
  astar: {
    name: "A*",
    title: "A* search",
    frontier: "Queue",
    order: "The queue, by cost so far + estimated cost to the goal",
    hasPriorities: true,
    code: withQueue(
      "the cell of least cost + estimate",
      "now cheaper to reach",
      "queue it with its new cost",
    ),
  },
  greedy: {
    name: "Greedy",
    title: "Greedy best-first search",
    frontier: "Queue",
    order: "The queue, by estimated distance to the goal",
    hasPriorities: true,
    code: withQueue("the cell of least estimate", "not yet seen", "queue it with its estimate"),
  },
};

export const SEARCH_NAMES = Object.keys(SEARCHES) as Search[];
