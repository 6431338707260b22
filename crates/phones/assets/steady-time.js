// A time that ignores the setting of the tablet's own clock, and goes on through sleep and a reload.

import { load, save } from "./store.js";

/** A smaller difference between the two clocks is no sleep. */
const SLEEP_MS = 1000;

let last = load("time", { steady: 0, wall: Date.now() });
let offset = last.steady + Math.max(0, Date.now() - last.wall) - performance.now();
let wasHidden = false;

export function now() {
  const [steady, wall] = [performance.now() + offset, Date.now()];
  // Some browsers stop performance.now() while the tablet sleeps, which it does only with the page hidden.
  const missed = wall - last.wall - (steady - last.steady);
  const slept = wasHidden && missed > SLEEP_MS ? missed : 0;
  offset += slept;
  [last, wasHidden] = [{ steady: steady + slept, wall }, document.hidden];
  return last.steady;
}

export function keepTime() {
  now();
  save("time", last);
}

document.addEventListener("visibilitychange", keepTime);
addEventListener("pagehide", keepTime);
