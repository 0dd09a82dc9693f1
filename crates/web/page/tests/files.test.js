import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { address, fixture, generate, LAPTOP, launch, paste, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const BFS = '[aria-label="Breadth-first search"] .result';
const MARKUP = "<img src=x onerror=alert(1)>";

/** Opens files, and waits until they have replaced a maze of two cells. */
async function openFiles(page, files) {
  await paste(page, "SG\n");
  await shows(page, BFS, "1 move");
  await page.setInputFiles("#file", files);
  return shows(page, BFS, /^\d+ (moves|pixels)|No path/);
}

async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await file.path());
}

test("every format opens", () =>
  visit(browser, LAPTOP, async (page) => {
    for (const folder of ["forms", "pictures"]) {
      for (const name of readdirSync(fixture(folder))) {
        const names = name.endsWith(".yaml") ? [name.replace("yaml", "pgm"), name] : [name];
        await paste(page, "SG\n");
        await shows(page, "#reading", /2×1/);
        await page.setInputFiles(
          "#file",
          names.map((name) => fixture(`${folder}/${name}`)),
        );
        if (name === "level.tmx") {
          await page.click("text=Choose the layer or sheet");
          await page.keyboard.type("Walls\n");
          await page.click("#notice li:has-text('every tile is a wall') button");
        }
        await shows(page, "#reading", /^(?!.*\b2×1\b)/);
      }
    }
  }));

test("a click on a photograph moves an end, and a reload keeps both", () =>
  visit(browser, LAPTOP, async (page) => {
    const whole = await openFiles(page, fixture("pictures/photo.jpg"));
    await page.locator("canvas").first().click();
    const shorter = await shows(page, BFS, new RegExp(`^(?!${whole})\\d+ pixels`));
    await page.reload();
    await shows(page, BFS, shorter);
    await shows(page, "#reading", /^A picture/);
  }));

test("a dropped file opens, and its name and text stay text", () =>
  visit(browser, LAPTOP, async (page) => {
    const dataTransfer = await page.evaluateHandle((markup) => {
      const data = new DataTransfer();
      data.items.add(new File([`S.#\n#.${markup}\n..G\n`], markup));
      return data;
    }, MARKUP);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    const text = await shows(page, "#notice", /Line \d/);
    assert.ok(text.startsWith(MARKUP) && !text.includes("--"), text);
    assert.equal(await page.locator("#notice img").count(), 0);
  }));

test("an error's button and the reading form open an unusual file", () =>
  visit(browser, LAPTOP, async (page) => {
    await paste(page, "3 7 2\n5 9 6\n8 2 7\n");
    await page.click("#notice li:has-text('cost') button");
    await shows(page, BFS, /^4 moves, cost/);
    await page.click("#show-reading");
    await page.fill("[name=wall]", "5 6");
    await page.click("text=Read it again");
    await shows(page, BFS, "4 moves, cost 25");
  }));

test("a link opens the same maze, over work that undo brings back", () =>
  visit(browser, LAPTOP, async (page) => {
    await generate(page, "hills", 40, 30);
    await page.selectOption("#moves", "8");
    const result = await shows(page, BFS, /^[3-5]\d moves, cost/);
    await page.click("#show-share");
    const link = await shows(page, "#link", /#.*maze=1\./);
    await visit(browser, LAPTOP, async (other) => {
      await other.goto(link);
      await shows(other, BFS, result);
      await other.reload();
      await shows(other, BFS, result);
      await other.click("#undo");
      await shows(other, "#reading", /^(?!40×30)\d/);
      await other.goto(link.slice(0, -9));
      await shows(other, "#notice", /link is damaged/);
      await other.goto(`${address}#maze=${MARKUP}`);
      await shows(other, "#notice", /link is damaged/);
    });
  }));

test("the maze downloads as text and as pictures", () =>
  visit(browser, LAPTOP, async (page) => {
    await paste(page, "S.#\n#.G\n");
    await shows(page, BFS, "3 moves");
    await page.click("#show-share");
    assert.equal(String(await download(page, "#download-text")), "S.#\n#.G\n");
    for (const [kind, start] of Object.entries({
      png: ".PNG",
      svg: "<svg",
      print: "<svg",
      gif: "GIF8",
    })) {
      const bytes = await download(page, `#pictures [value=${kind}]`);
      assert.match(bytes.toString("latin1", 0, 4), new RegExp(start));
    }
  }));
