// The judge: a problem's exact output for an input, and its verdict on the user's answer.

import { byId, create } from "./dom";
import { Engine, messageOf } from "./engine";
import { randomSeed } from "./generator";
import { fill } from "./message";
import { type Saved, saved } from "./state";
import { saveSettings } from "./storage";
import { showTab } from "./tabs";
import type { Bytes, Catalogue } from "./types";

/** How long typing must pause before the input is judged, in milliseconds. */
const TYPING_DELAY = 150;
const FIELDS = {
  problem: "problem",
  profile: "profile",
  input: "judge-input",
  answer: "judge-answer",
};

/** The judge has a worker of its own, so that stopping it leaves the maze alone. */
const engine = new Engine();
let profiles = new Map<string, string>();
let timer = 0;
/** Counts the requests, so that a reply to an old one can be dropped. */
let latest = 0;

function field(name: keyof typeof FIELDS): HTMLTextAreaElement {
  return byId(FIELDS[name]);
}

/** A built-in problem always has its current profile, whatever was stored. */
function profile(): string {
  return profiles.get(saved.judge.problem) ?? saved.judge.profile;
}

function showDrawing(svg?: Bytes): void {
  const image = byId<HTMLImageElement>("judge-drawing");
  URL.revokeObjectURL(image.src);
  byId("judge-figure").hidden = !svg;
  if (svg) image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

async function run(): Promise<void> {
  const { input, answer } = saved.judge;
  const request = ++latest;
  const reply = input.trim() ? engine.call("judge", profile(), input, answer) : undefined;
  const [result, error] = await Promise.resolve(reply).then(
    (result) => [result, undefined] as const,
    (error) => [undefined, messageOf(error)] as const,
  );
  if (request !== latest) return;
  byId<HTMLTextAreaElement>("judge-output").value = result?.output ?? "";
  fill(byId("judge-error"), error, "bad");
  fill(byId("verdict"), result?.verdict?.message, result?.verdict?.isAccepted ? "good" : "bad");
  showDrawing(result?.drawing);
}

function change(values: Partial<Saved["judge"]>): void {
  Object.assign(saved.judge, values);
  for (const [name, value] of Object.entries({ ...saved.judge, profile: profile() })) {
    const element = field(name as keyof typeof FIELDS);
    if (element.value !== value) element.value = value;
  }
  saveSettings();
  // An old verdict must not stand beside a new answer.
  fill(byId("verdict"));
  latest++;
  clearTimeout(timer);
  timer = setTimeout(run, TYPING_DELAY);
}

/** Shows the judge, with some of its fields filled in. */
export function fillJudge(values: Partial<Saved["judge"]>): void {
  showTab("judge");
  change(values);
}

export function setUpJudge({ problems }: Catalogue): void {
  profiles = new Map(problems.map(({ name, profile }) => [name, profile]));
  for (const label of new Set(problems.map(({ kind }) => kind))) {
    const ofKind = problems.filter(({ kind }) => kind === label);
    const options = ofKind.map(({ name, title }) => new Option(title, name));
    byId("problem").append(create("optgroup", { label }, ...options));
  }
  byId("problem").append(new Option("Your own profile", ""));
  for (const name of ["problem", "input", "answer"] as const) {
    field(name).oninput = () => change({ [name]: field(name).value });
  }
  field("profile").oninput = () => change({ problem: "", profile: field("profile").value });
  byId("sample").onclick = () =>
    engine.call("sample", profile(), randomSeed()).then(
      (input) => change({ input, answer: "" }),
      (error) => fill(byId("judge-error"), messageOf(error), "bad"),
    );
  change({});
}
