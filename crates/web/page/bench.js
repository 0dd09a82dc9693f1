// Times the page in Chromium, from an action until its result is on the page.

import { drag, generate, LAPTOP, launch, locator, shows, visit } from "./tests/browser.js";

const browser = await launch();

/** Runs in the page: the milliseconds from each of some strokes until the first result changes. */
async function timeStrokes([from, ...targets]) {
  const canvas = document.querySelector("canvas");
  const result = document.querySelector(".result");
  canvas.setPointerCapture = () => {};
  const send = (type, [clientX, clientY]) =>
    canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY }));
  send("pointerdown", from);
  const times = [];
  for (const target of targets) {
    await new Promise((resolve) => setTimeout(resolve, 300));
    const [before, began] = [result.textContent, performance.now()];
    send("pointermove", target);
    while (result.textContent === before && performance.now() < began + 2000) {
      await new Promise(requestAnimationFrame);
    }
    times.push(performance.now() - began);
  }
  send("pointerup", from);
  return times.sort((one, other) => one - other);
}

await visit(browser, LAPTOP, async (page) => {
  const row = (name, time) => console.log(`${name}: ${Math.round(time)} ms`);
  const now = () => page.evaluate(() => performance.now());
  row("From opening the file to a solved maze", await now());
  await page.click("#tools [value=goal]");
  for (const [algorithm, side] of [
    ["kruskal", 51],
    ["random", 1000],
    ["backtracker", 1000],
    ["hills", 1000],
  ]) {
    await generate(page, algorithm, side, side);
    await shows(page, "#step", /^Step/);
    await page.click("#tools [value=goal]");
    const at = await locator(page, side, side);
    const targets = [0.99, 0.9, 0.97, 0.85, 0.95, 0.8].map((part) => at(side * part, side * part));
    const times = await page.evaluate(timeStrokes, targets);
    row(`${algorithm} ${side}×${side}, three paths after the goal moves (median)`, times[2]);
    const began = await now();
    await drag(page, targets[1], targets[1]);
    await page.waitForTimeout(side > 100 ? 200 : 0);
    await shows(page, "#step", /^Step/);
    row(`${algorithm} ${side}×${side}, three searches ready to play`, (await now()) - began);
  }
});
await browser.close();
