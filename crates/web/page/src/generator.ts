// The dialog for a new maze, and the button for another of the same kind.

import { byId, phone, showDialog } from "./dom";
import { generate } from "./maze";
import { report } from "./message";
import { saved } from "./state";
import { saveSettings } from "./storage";
import type { Catalogue, Recipe } from "./types";

export function randomSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

/** The maze that a first visit opens on. */
export function firstRecipe(): Recipe {
  return { algorithm: "kruskal", size: phone.matches ? [25, 13] : [23, 17], seed: 7, braid: 50 };
}

async function make(recipe: Recipe): Promise<void> {
  await generate(recipe);
  saved.recipe = recipe;
  saveSettings();
}

export function setUpGenerator({ carved }: Catalogue): void {
  const form = byId<HTMLFormElement>("new-form");
  const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const isCarved = (): boolean => carved.includes(field("algorithm").value);
  const enableFields = (): void => {
    field("braid").disabled = field("thin").disabled = !isCarved();
  };
  field("algorithm").onchange = enableFields;

  byId("show-new").onclick = () => {
    const { algorithm, size, braid = 0, thin_walls = false } = saved.recipe ?? firstRecipe();
    const values = { algorithm, width: size[0], height: size[1], seed: "", braid };
    for (const [name, value] of Object.entries(values)) field(name).value = String(value);
    field("thin").checked = thin_walls;
    enableFields();
    showDialog("new-dialog");
  };

  form.onsubmit = () => {
    const number = (name: string): number => field(name).valueAsNumber;
    make({
      algorithm: field("algorithm").value,
      size: [number("width"), number("height")],
      seed: field("seed").value ? number("seed") : randomSeed(),
      ...(isCarved() && { braid: number("braid"), thin_walls: field("thin").checked }),
    }).catch(report);
  };

  byId("shuffle").onclick = () => {
    const recipe = saved.recipe ?? firstRecipe();
    const algorithm = recipe.algorithm === "empty" ? "random" : recipe.algorithm;
    make({ ...recipe, algorithm, seed: randomSeed() }).catch(report);
  };
}
