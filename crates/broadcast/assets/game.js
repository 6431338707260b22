// One game, to follow or to step through.

import { Card, scoresOf } from "./card.js";
import { setClock } from "./clock.js";
import { all, make } from "./dom.js";
import { follow } from "./feed.js";
import { after, placementOf, turnOf } from "./position.js";

/** @import {Game, Move, Side} from "./feed.js" */

/** @type {Record<string, string>} */
const STEP_BY_KEY = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  f: "flip",
};

/**
 * Who is to move after this many plies.
 * @param {string} startFen
 * @param {number} ply
 * @returns {Side}
 */
const turnAt = (startFen, ply) =>
  (ply % 2 === 0) === (turnOf(startFen) === "white") ? "white" : "black";

/**
 * Three cells a row: the number, White's move and Black's.
 * @param {Game} game
 */
function scoresheet({ start_fen = "", moves = [], result }) {
  let number = Number(start_fen.split(" ")[5]);
  /** @type {HTMLElement[]} */
  const cells = [];
  for (const [index, move] of moves.entries()) {
    const isWhites = turnAt(start_fen, index) === "white";
    if (isWhites || index === 0) cells.push(make("span", "number", String(number++)));
    if (!isWhites && index === 0) cells.push(make("span", "number", "…"));
    const button = make("button", "", move.san);
    button.dataset.ply = String(index + 1);
    button.tabIndex = -1;
    cells.push(button);
  }
  const ending = result ? scoresOf(result).join(" – ") : moves.length ? "" : "No moves yet";
  return ending ? [...cells, make("p", "ending", ending)] : cells;
}

class Viewer {
  card = new Card("div");
  /** @type {Game | undefined} */
  game;
  /** @type {number | null} How many plies are on the board, or `null` to keep up with the game. */
  ply = null;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.page = page;
    this.sheet = all("#moves", page)[0];
    this.card.board.addCoordinates();
    all("#stage", page)[0].append(this.card.element);
  }

  /** @param {Game | undefined} game */
  take(game) {
    if (!game) {
      this.game = undefined;
      this.sheet.replaceChildren(make("p", "ending", "This pairing has been withdrawn."));
    } else if (JSON.stringify(game) !== JSON.stringify(this.game)) {
      const scrolled = this.sheet.scrollTop;
      this.game = game;
      this.sheet.replaceChildren(...scoresheet(game));
      this.goTo(this.ply ?? Infinity);
      if (this.ply !== null) this.sheet.scrollTop = scrolled;
    }
  }

  /** @param {string} step */
  step(step) {
    const ply = this.ply ?? this.game?.moves?.length ?? 0;
    const target = { first: 0, back: ply - 1, forward: ply + 1, last: Infinity }[step];
    if (target === undefined) this.card.element.classList.toggle("flipped");
    else this.goTo(target);
  }

  /** @param {number} wanted */
  goTo(wanted) {
    if (!this.game) return;
    const { start_fen = "", moves = [] } = this.game;
    const played = moves.slice(0, Math.max(0, wanted));
    this.ply = played.length < moves.length ? played.length : null;
    const placement = played.reduce(after, placementOf(start_fen));
    this.card.board.show(placement, played[played.length - 1], turnAt(start_fen, played.length));
    this.card.showPlayers(this.game);
    if (this.ply !== null) this.showClocksAfter(start_fen, played);
    this.page.classList.toggle("behind", this.ply !== null && !this.game.result);

    all("[aria-current]", this.sheet)[0]?.removeAttribute("aria-current");
    const [current] = all(`[data-ply="${played.length}"]`, this.sheet);
    current?.setAttribute("aria-current", "step");
    this.sheet.scrollTop = current ? current.offsetTop - this.sheet.clientHeight / 2 : 0;
  }

  /**
   * @param {string} startFen
   * @param {Move[]} played
   */
  showClocksAfter(startFen, played) {
    for (const seat of Object.values(this.card.seats)) {
      const ms = played.filter((_, ply) => turnAt(startFen, ply) === seat.side).pop()?.clock_ms;
      setClock(seat.clock, typeof ms === "number" ? { ms, sinceMs: 0, speed: 0 } : null);
    }
  }
}

/** @param {HTMLElement} page */
export function viewGame(page) {
  const viewer = new Viewer(page);
  for (const button of all("[data-step]", page)) button.hidden = false;
  page.addEventListener("click", ({ target }) => {
    const { step, ply } = target instanceof HTMLElement ? target.dataset : {};
    if (step) viewer.step(step);
    if (ply) viewer.goTo(Number(ply));
  });
  addEventListener("keydown", (event) => {
    const step = STEP_BY_KEY[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    viewer.step(step);
  });
  follow({ game: Number(page.dataset.game) }, ([game]) => viewer.take(game));
}
