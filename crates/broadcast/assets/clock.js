// The hall's time, and clocks that run by it. A spectator's own clock may be minutes out.

import { all, write } from "./dom.js";

const TICK_MS = 200;
const LOW_MS = 60_000;
/** A `Date` header has whole seconds, so a smaller difference from it means nothing. */
const DATE_TOLERANCE_MS = 2000;

let aheadMs = 0;

export const hallNow = () => Date.now() + aheadMs;

/** @param {number} nowMs */
export function setHallTime(nowMs) {
  aheadMs = nowMs - Date.now();
}

/** @param {Response} response */
export function checkHallTime(response) {
  // A cache on the way may keep the date of the copy that it holds.
  const ageMs = Number(response.headers.get("age")) * 1000;
  const nowMs = Date.parse(response.headers.get("date") ?? "") + ageMs + 500;
  if (Math.abs(nowMs - hallNow()) > DATE_TOLERANCE_MS) setHallTime(nowMs);
}

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** @typedef {{ms: number, sinceMs: number, speed: number}} Reading A speed of 0 is a stopped clock. */

/** @type {WeakMap<HTMLElement, Reading>} */
const readings = new WeakMap();

/** @param {HTMLElement} face */
function tick(face) {
  const reading = readings.get(face);
  if (!reading) return;
  const leftMs = reading.ms - Math.max(0, hallNow() - reading.sinceMs) * reading.speed;
  write(face, clockText(leftMs));
  face.classList.toggle("low", leftMs < LOW_MS);
}

/**
 * @param {HTMLElement} face
 * @param {Reading | null} reading
 */
export function setClock(face, reading) {
  face.hidden = !reading;
  face.classList.toggle("running", Boolean(reading?.speed));
  if (!reading) return;
  readings.set(face, reading);
  tick(face);
}

setInterval(() => all(".clock.running").forEach(tick), TICK_MS);
