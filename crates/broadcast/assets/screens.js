// The hall's screens and the overlay for video, which run all day untouched.

import { clockText, hallNow } from "./clock.js";
import { all, query, write } from "./dom.js";
import { askJson, follow } from "./feed.js";
import { boardsAsked, cardsIn } from "./grid.js";
import { ask, rest } from "./link.js";
import { followMatches, matchesAsked } from "./matches.js";
import { withEachRefresh } from "./tables.js";

const USUAL_SECONDS_A_PAGE = 12;
const USUAL_TOP_BOARDS = 8;
/** With the players' names above and below it. */
const CARD_HEIGHT_TO_WIDTH = 1.3;

/** Of a match, with its note, to the width of a card. */
const HEADING_TO_WIDTH = 0.28;

const caption = document.getElementById("page");

/** @param {HTMLElement} element */
const isAskedFor = ({ dataset }) => [null, dataset.section].includes(query.get("section"));

/** @param {(page: number) => void} show It takes a number that goes on rising. */
function turnPages(show) {
  let page = 0;
  withEachRefresh(() => show(page));
  addEventListener("resize", () => show(page));
  const seconds = Math.max(1, Number(query.get("seconds")) || USUAL_SECONDS_A_PAGE);
  setInterval(() => show(++page), 1000 * seconds);
}

/** @param {number} turn */
function showBracket(turn) {
  const trees = all("#trees > div").filter(isAskedFor);
  const shown = trees[turn % trees.length];
  for (const tree of all("#trees > div")) tree.hidden = tree !== shown;
  const count = trees.length > 1 && `${(turn % trees.length) + 1}/${trees.length}`;
  write(
    caption,
    shown ? [shown.dataset.name, count].filter(Boolean).join(" · ") : "No bracket yet",
  );
}

/** @param {number} turn */
function showPairings(turn) {
  const style = getComputedStyle(all("#wall")[0]);
  const count = (/** @type {string} */ name) => Number(style.getPropertyValue(name));
  const room = count("--rows") * count("--columns");
  const rows = all("#wall > li").filter(isAskedFor);
  const pages = Math.ceil(rows.length / room);
  const page = turn % Math.max(1, pages);
  const shown = rows.slice(page * room, (page + 1) * room);
  for (const row of all("#wall > li")) row.hidden = !shown.includes(row);
  // Teams come before players, and each has its own alphabet.
  const named = shown.filter((row) => row.className === shown[shown.length - 1].className);
  const initial = (/** @type {number} */ row) => named[row].dataset.name?.[0]?.toUpperCase();
  const range = () => `${initial(0)} – ${initial(named.length - 1)} · ${page + 1}/${pages}`;
  write(caption, pages > 1 ? range() : pages ? "" : "No pairings yet");
}

function countDown() {
  const show = () => {
    for (const face of all("[data-until]")) {
      const leftMs = Number(face.dataset.until) - hallNow();
      write(face, clockText(leftMs + 999));
    }
  };
  withEachRefresh(show);
  setInterval(show, 200);
  // For the hall's time, which comes with any answer.
  ask(location.pathname).catch(() => null);
}

/**
 * Chooses the number of columns that makes the boards largest.
 * @param {HTMLElement} grid
 */
function fit(grid) {
  const count = Math.max(1, grid.children.length);
  const widthWith = (/** @type {number} */ columns) =>
    Math.min(
      grid.clientWidth / columns,
      grid.clientHeight / Math.ceil(count / columns) / CARD_HEIGHT_TO_WIDTH,
    );
  const widths = Array.from({ length: count }, (_, index) => widthWith(index + 1));
  const widest = Math.max(...widths);
  grid.style.setProperty("--cell", `${Math.floor(widest)}px`);
  grid.style.setProperty("--columns", String(widths.indexOf(widest) + 1));
}

/**
 * Chooses how many matches stand side by side, and how many boards in each, to make the boards largest.
 * @param {HTMLElement} grid
 * @param {number} each How many boards a match has.
 */
function fitMatches(grid, each) {
  const count = Math.max(1, grid.children.length);
  let best = { cell: 0, across: 1, columns: 1 };
  for (let across = 1; across <= count; across++) {
    for (let columns = 1; columns <= each; columns++) {
      const height = Math.ceil(each / columns) * CARD_HEIGHT_TO_WIDTH + HEADING_TO_WIDTH;
      const cell = Math.min(
        grid.clientWidth / (across * (columns + 0.1)),
        grid.clientHeight / (Math.ceil(count / across) * height),
      );
      if (cell > best.cell) best = { cell, across, columns };
    }
  }
  grid.style.setProperty("--cell", `${Math.floor(best.cell)}px`);
  grid.style.setProperty("--columns", String(best.across));
  grid.style.setProperty("--boards", String(best.columns));
}

/** The section asked for, or else the first, once there is one. */
async function sectionToShow() {
  for (;;) {
    /** @type {import("./feed.js").Section[]} */
    const sections = (await askJson("api/event.json").catch(() => null))?.sections ?? [];
    const found = sections.find(({ id }) => [null, String(id)].includes(query.get("section")));
    if (found) return { ...found, name: sections.length > 1 ? `${found.name} · ` : "" };
    write(caption, "Waiting for the section");
    await rest(3000);
  }
}

/**
 * @param {HTMLElement} grid
 * @param {{id: number, name: string}} section
 * @param {number} each How many boards a match has.
 */
function showMatches(grid, { id, name }, each) {
  addEventListener("resize", () => fitMatches(grid, each));
  const drawn = (/** @type {import("./matches.js").Round?} */ round) => {
    write(caption, name + (round ? `Round ${round.round}` : "No matches yet"));
    fitMatches(grid, each);
  };
  followMatches(grid, { section: id, each, ...matchesAsked(each, USUAL_TOP_BOARDS) }, { drawn });
}

/** @param {number} usualCount */
async function showBoards(usualCount) {
  const [grid] = all("#live");
  const [section, showCards] = [await sectionToShow(), cardsIn(grid, true)];
  if (section.teams && usualCount > 1) return showMatches(grid, section, section.teams.boards);
  addEventListener("resize", () => fit(grid));
  follow({ section: section.id, ...boardsAsked(usualCount) }, (games) => {
    showCards(games);
    const round = games[0]?.round;
    const name = section.knockout?.round_names[round - 1] ?? `Round ${round}`;
    write(caption, section.name + (round ? name : "No games yet"));
    fit(grid);
  });
}

/** @param {DOMTokenList} kinds */
export function runScreen(kinds) {
  withEachRefresh(() => {
    for (const part of all("#rounds > *, #countdowns > *")) part.hidden = !isAskedFor(part);
  });
  if (kinds.contains("wall")) turnPages(showPairings);
  if (kinds.contains("brackets")) turnPages(showBracket);
  if (kinds.contains("countdown")) countDown();
  if (kinds.contains("top-boards")) showBoards(USUAL_TOP_BOARDS);
  if (kinds.contains("overlay")) showBoards(1);
}
