import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fixture, LAPTOP, launch, shows, visit } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("the judge gives the exact output, checks an answer, and keeps both over a reload", () =>
  visit(browser, LAPTOP, async (page) => {
    await page.click("#tab-judge");
    await page.selectOption("#problem", "bfs-steps");
    await page.fill("#judge-input", readFileSync(fixture("reference/bfs-steps.txt"), "utf8"));
    await shows(page, "#judge-output", "You can get out this maze by at least 8 step!\n");
    await page.selectOption("#problem", "cses-labyrinth");
    await page.fill("#judge-input", "2 2\nA.\n.B\n");
    await page.fill("#judge-answer", "YES\n2\nRR");
    await shows(page, "#verdict", /^Rejected: step 2/);
    await page.fill("#judge-answer", "YES\n2\nRD");
    await shows(page, "#verdict", "Accepted");
    await page.reload();
    await shows(page, "#verdict", "Accepted");
    await page.waitForFunction(() => document.getElementById("judge-drawing").naturalWidth > 0);
    await page.fill("#judge-input", "2 2\nA.\n");
    await shows(page, "#judge-error", /row/);
  }));

test("endless work leaves the page alive, and can be stopped", () =>
  visit(browser, LAPTOP, async (page) => {
    await page.click("#tab-judge");
    await page.click("summary");
    // Listing every path of this maze would take years.
    const profile = 'version = 1\n[search]\nquestion = "all-paths"\n[rules]\nwrap = true\n';
    await page.fill("#profile", `${profile}[output]\nanswer = "{steps}"\n`);
    await page.fill(
      "#judge-input",
      `S${".".repeat(59)}\n${`${".".repeat(60)}\n`.repeat(58)}${".".repeat(59)}G\n`,
    );
    await page.click("#stop");
    await shows(page, "#judge-error", "Stopped");
    await page.selectOption("#problem", "cses-labyrinth");
    await page.click("#sample");
    await shows(page, "#judge-output", /^YES/);
  }));
