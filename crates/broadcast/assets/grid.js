// Live boards side by side.

import { Card } from "./card.js";
import { make, query } from "./dom.js";
import { follow } from "./feed.js";

/**
 * The boards that the page's address asks for, as in `?boards=25-48`.
 * @param {number} usualCount
 */
export function boardsAsked(usualCount) {
  const [, from, to] =
    /^(\d+)(?:-(\d+))?$/.exec(query.get("boards") ?? query.get("board") ?? "") ?? [];
  const first = Number(from) || 1;
  return { first, last: from ? Math.max(first, Number(to ?? from)) : usualCount };
}

/**
 * Gives the function that keeps a card in `grid` for each of some games.
 * A knockout's board shows only the game that its match has come to.
 * @param {HTMLElement} grid
 * @param {boolean} isOneABoard Whether a double round's does so too.
 */
export function cardsIn(grid, isOneABoard = false) {
  /** @type {Map<number, Card>} */
  let cards = new Map();
  return (/** @type {import("./feed.js").Game[]} */ all) => {
    const legsAt = (/** @type {number} */ board) => all.filter((it) => it.board === board);
    const games = all.filter((game) => {
      if (!game.leg || !(game.stage || isOneABoard)) return true;
      const legs = legsAt(game.board);
      return game === (legs.find(({ result }) => !result) ?? legs.pop());
    });
    const areOthers = games.length !== cards.size || games.some(({ id }) => !cards.has(id));
    if (areOthers) {
      cards = new Map(games.map(({ id }) => [id, cards.get(id) ?? new Card("a")]));
      grid.replaceChildren(...[...cards.values()].map((card) => card.element));
    }
    for (const game of games) {
      cards.get(game.id)?.show(game);
      if (game.stage) cards.get(game.id)?.showMatch(legsAt(game.board));
    }
  };
}

/**
 * Links to pages of `each` boards, or of `each` matches of several `boards`, of which there are `count`.
 * @param {HTMLElement} pager
 * @param {{each: number, count: number, first: number, boards?: number}} paging
 */
export function offerPages(pager, { each, count, first, boards = 1 }) {
  for (let from = 1; from <= count && count > each; from += each) {
    const to = Math.min(count, from + each - 1);
    const link = pager.appendChild(make("a", "", from === to ? `${from}` : `${from}–${to}`));
    link.href = `${location.pathname}?boards=${(from - 1) * boards + 1}-${to * boards}`;
    if (from === first) link.setAttribute("aria-current", "page");
  }
}

/** `<live-boards data-section data-round data-boards>`, with `data-last` if it has pages. */
export class LiveBoards extends HTMLElement {
  following = new AbortController();

  connectedCallback() {
    const { section, round, boards, last } = this.dataset;
    const each = Number(boards);
    const range = last ? boardsAsked(each) : { first: 1, last: each };
    const pager = document.getElementById("pager");
    if (pager) offerPages(pager, { each, count: Number(last), first: range.first });
    this.following = new AbortController();
    const choice = { section: Number(section), round: Number(round), ...range };
    follow(choice, cardsIn(this), this.following.signal);
  }

  disconnectedCallback() {
    this.following.abort();
  }
}
