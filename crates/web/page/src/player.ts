// Play, pause, step and scrub. Every search takes the same number of steps a second.

import { byId, formatNumber, part, setIcon } from "./dom";
import { refresh, unrecorded } from "./refresh";
import { changed, onChange, state } from "./state";

/** The steps a second for each speed, given the steps of the longest search. */
const SPEEDS: Record<string, (steps: number) => number> = {
  slowest: () => 2,
  slow: () => 10,
  normal: (steps) => Math.max(20, steps / 10),
  fast: (steps) => Math.max(80, steps / 2.5),
};

let animation: number | undefined;

function lastStep(): number {
  return Math.max(0, ...[...state.frames.values()].map((frame) => frame.progress?.steps ?? 0));
}

function goTo(step: number): void {
  state.step = step >= lastStep() ? Infinity : Math.max(0, step);
  refresh();
}

function setPlaying(isPlaying: boolean): void {
  if (animation !== undefined) cancelAnimationFrame(animation);
  animation = undefined;
  setIcon(byId("play"), isPlaying ? "pause" : "play");
  part(byId("play"), "span").textContent = isPlaying ? "Pause" : "Play";
  if (!isPlaying) return;
  if (state.step >= lastStep()) goTo(0);
  let [position, before] = [state.step, performance.now()];
  const tick = (): void => {
    const now = performance.now();
    const rate = SPEEDS[byId<HTMLSelectElement>("speed").value]?.(lastStep()) ?? 0;
    // A hidden tab gets no frames, and must not leap ahead when it is shown again.
    position += (rate * Math.min(now - before, 200)) / 1000;
    before = now;
    if (state.step < Math.floor(position)) goTo(Math.floor(position));
    if (state.step === Infinity) setPlaying(false);
    else animation = requestAnimationFrame(tick);
  };
  animation = requestAnimationFrame(tick);
}

function update(): void {
  const last = lastStep();
  const step = Math.min(state.step, last);
  Object.assign(byId("scrub"), { max: last, value: step, disabled: last === 0 });

  const position = last === 0 ? "" : `Step ${formatNumber(step)} of ${formatNumber(last)}`;
  byId("step").textContent = unrecorded() ? "Recording…" : position;
  for (const id of ["first", "back", "play", "next", "last"]) {
    byId<HTMLButtonElement>(id).disabled = last === 0;
  }
}

export function setUpPlayer(): void {
  const jump = (step: () => number) => (): void => {
    setPlaying(false);
    goTo(step());
    changed();
  };
  byId("first").onclick = jump(() => 0);
  byId("back").onclick = jump(() => Math.min(state.step, lastStep()) - 1);
  // A step forward from the end begins again, as Play does.
  byId("next").onclick = jump(() => (state.step === Infinity ? 1 : state.step + 1));
  byId("last").onclick = jump(() => Infinity);
  byId("scrub").oninput = jump(() => byId<HTMLInputElement>("scrub").valueAsNumber);
  byId("play").onclick = () => setPlaying(animation === undefined);
  onChange(update);
}
