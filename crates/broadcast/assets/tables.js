// What scripts add to the pages that work without them: fresh tables, local times and a search.

import { all, morph, query, write } from "./dom.js";
import { ask, rest } from "./link.js";

const REFRESH_MS = 5000;

/**
 * Runs now, and again after the page's tables have been replaced by newer ones.
 * @param {() => void} apply
 */
export function withEachRefresh(apply) {
  apply();
  addEventListener("refreshed", apply);
}

/** Brings each `data-fresh` part up to date from the page's own address, for as long as it is open. */
export async function keepFresh() {
  let shown = "";
  for (;;) {
    await rest(REFRESH_MS);
    const text = await ask(location.pathname).catch(() => null);
    if (!text || text === shown) continue;
    shown = text;
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const part of all("[data-fresh]")) {
      const next = page.getElementById(part.id);
      if (next) morph(part, next);
    }
    dispatchEvent(new Event("refreshed"));
  }
}

export function showStartTimes() {
  for (const line of all("[data-starts]")) {
    const start = new Date(Number(line.dataset.starts));
    const day = start.toDateString() === new Date().toDateString() ? undefined : "long";
    const time = start.toLocaleString([], { weekday: day, hour: "2-digit", minute: "2-digit" });
    write(line.querySelector("time"), time);
    line.hidden = false;
  }
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLInputElement} input */
export function findNames(input) {
  const narrow = () => {
    const words = plain(input.value).split(/[\s,]+/);
    const seats = all("#seats > li");
    for (const seat of seats) {
      const name = plain(seat.dataset.name ?? "");
      seat.hidden = !words.every((word) => name.includes(word));
    }
    all("#nobody")[0].hidden = seats.some((seat) => !seat.hidden);
  };
  input.value = query.get("name") ?? "";
  input.form?.removeAttribute("hidden");
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    input.blur();
  });
  input.addEventListener("input", () => {
    // A bookmark or a reload then finds the same player in the next round.
    history.replaceState(null, "", `${location.pathname}?name=${encodeURIComponent(input.value)}`);
    narrow();
  });
  withEachRefresh(narrow);
  if (!input.value) input.focus();
}
