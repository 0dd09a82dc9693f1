import assert from "node:assert/strict";
import { after, test } from "node:test";
import { drag, generate, LAPTOP, launch, locator, PHONE, paste, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const ROOM = ".....\nS...G\n.....\n";
const BFS = '[aria-label="Breadth-first search"]';
const ASTAR = '[aria-label="A* search"]';

async function openRoom(page) {
  await paste(page, ROOM);
  await shows(page, `${BFS} .result`, "4 moves");
  return locator(page, 5, 3);
}

test("the path follows walls, terrain and dragged ends, and undo takes them back", () =>
  visit(browser, LAPTOP, async (page) => {
    const at = await openRoom(page);
    await drag(page, at(2, 0), at(2, 1));
    await shows(page, `${BFS} .result`, "6 moves");
    await page.click("#tools [value=terrain]");
    await page.mouse.click(...at(2, 2));
    await shows(page, `${ASTAR} .result`, "6 moves, cost 10");
    await drag(page, at(4, 1), at(1, 1));
    await shows(page, `${ASTAR} .result`, "1 move, cost 1");
    for (const expected of ["6 moves, cost 10", "6 moves", "4 moves"]) {
      await page.keyboard.press("Control+z");
      await shows(page, `${ASTAR} .result`, expected);
    }
    await page.click("#redo");
    await shows(page, `${ASTAR} .result`, "6 moves");
  }));

test("the keyboard alone can draw, and no path comes with its reason", () =>
  visit(browser, LAPTOP, async (page) => {
    await openRoom(page);
    await page.locator("canvas").first().focus();
    for (const key of ["ArrowRight", "ArrowUp", "Enter", "Shift+ArrowDown", "Shift+ArrowDown"]) {
      await page.keyboard.press(key);
    }
    await shows(page, ".result", "No path");
    await shows(page, ".pane .message", /The start is shut in/);
    await page.keyboard.press("2");
    await page.keyboard.press("Enter");
    await shows(page, `${BFS} .result`, "6 moves");
  }));

test("one finger draws, and two only zoom", () =>
  visit(browser, PHONE, async (page) => {
    const at = await openRoom(page);
    await page.touchscreen.tap(...at(2, 1));
    await shows(page, `${BFS} .result`, "6 moves");
    const picture = () => page.evaluate(() => document.querySelector("canvas").toDataURL());
    const before = await picture();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...cells) => {
      const touchPoints = cells.map(([x, y], id) => ({ x, y, id }));
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", at(2, 0));
    await touch("touchStart", at(2, 0), at(2, 2));
    await touch("touchMove", at(1, 0), at(3, 2));
    await touch("touchEnd");
    await page.waitForFunction(
      (old) => document.querySelector("canvas").toDataURL() !== old,
      before,
    );
    await page.tap("#undo");
    await shows(page, `${BFS} .result`, "4 moves");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }));

test("stepping shows the line of pseudocode, the counts and the frontier", () =>
  visit(browser, LAPTOP, async (page) => {
    await openRoom(page);
    await page.click("#first");
    await shows(page, "#step", /^Step 0 of/);
    for (let step = 0; step < 4; step++) await page.keyboard.press(".");
    await shows(page, `${BFS} [aria-current]`, /put it at the back of the queue/);
    assert.deepEqual(await page.locator(`${BFS} .frontier li`).allTextContents(), ["0,2", "1,1"]);
    await shows(page, `${BFS} .visited`, "1");
    await page.fill("#scrub", "2");
    await shows(page, `${BFS} [aria-current]`, /take the oldest cell/);
    await page.click("#play");
    await shows(page, `${BFS} [aria-current]`, /return the path/);
    await shows(page, "#play span", "Play");
  }));

test("any searches run side by side, on up to a million cells", () =>
  visit(browser, LAPTOP, async (page) => {
    await page.click("#searches [value=dfs]");
    await page.click("#searches [value=greedy]");
    await generate(page, "empty", 1000, 1000);
    assert.equal(await page.locator(".pane").count(), 3);
    await shows(page, `${BFS} .result`, "667 moves");
    const at = await locator(page, 1000, 1000);
    await drag(page, at(500, -5), at(500, 1005));
    await shows(page, `${BFS} .result`, "No path");
    await shows(page, `${ASTAR} .visited`, /^\d{3},\d{3}$/);
  }));
