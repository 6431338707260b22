// Asking the hall for something, and saying so on the page when it does not answer.

import { checkHallTime } from "./clock.js";
import { write } from "./dom.js";

const TIMEOUT_MS = 15_000;

/** @param {boolean} isUp */
export function showLink(isUp) {
  write(document.getElementById("link-state"), isUp ? "" : "Reconnecting…");
}

/**
 * The browser sends the tag of the copy that it has, so what is unchanged costs a 304.
 * @param {string} address
 * @returns {Promise<string | null>} `null` if there is no such thing. Throws if the hall is away.
 */
export async function ask(address) {
  const asking = new AbortController();
  const timer = setTimeout(() => asking.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { cache: "no-cache", signal: asking.signal });
    if (!response.ok && response.status !== 404) throw new Error(`status ${response.status}`);
    const text = await response.text();
    checkHallTime(response);
    showLink(true);
    return response.ok ? text : null;
  } catch (error) {
    showLink(false);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits about this long, unevenly so that a crowd does not come back all at once, and then until
 * the page is in sight.
 * @param {number} ms
 */
export async function rest(ms) {
  if (!document.hidden)
    await new Promise((done) => setTimeout(done, ms * (0.75 + Math.random() / 2)));
  while (document.hidden) {
    await new Promise((done) => addEventListener("visibilitychange", done, { once: true }));
  }
}
