// A board between its two players, each with a clock or a score.

import { Board } from "./board.js";
import { setClock } from "./clock.js";
import { make, write } from "./dom.js";
import { placementOf, turnOf } from "./position.js";

/** @import {Game, Side} from "./feed.js" */

/**
 * White's and Black's.
 * @param {string?} result
 */
export function scoresOf(result) {
  if (!result) return ["", ""];
  const scores = result.replaceAll("1/2", "½");
  return scores.includes("/") ? scores.replaceAll("-", "−").split("/") : scores.split("-");
}

class Seat {
  title = make("b", "title");
  name = make("bdi", "name");
  about = make("small", "");
  team = make("bdi", "team");
  clock = make("span", "clock");
  score = make("b", "score");

  /**
   * @param {Side} side
   * @param {"a" | "span"} tag Whether the name is a link.
   */
  constructor(side, tag) {
    this.side = side;
    this.who = make(tag, "who", this.title, this.name, this.about);
    this.element = make("div", `seat ${side}`, this.who, this.clock, this.score, this.team);
  }

  /** @param {Game} game */
  show(game) {
    const { id, name, title, rating } = game[this.side];
    write(this.title, title ?? "");
    write(this.name, name);
    write(this.about, String(rating ?? ""));
    write(this.team, game.match?.[`${this.side}_team`].name ?? "");
    if (this.who instanceof HTMLAnchorElement) this.who.href = `player/${id}.html`;
    const score = scoresOf(game.result)[this.side === "white" ? 0 : 1];
    write(this.score, score);
    this.score.dataset.score = score;

    const { clock } = game;
    const ms = clock?.[`${this.side}_ms`] ?? null;
    const speed = clock?.running === this.side ? clock.speed_percent / 100 : 0;
    setClock(this.clock, ms === null ? null : { ms, sinceMs: clock?.at_ms ?? 0, speed });
  }
}

export class Card {
  board = new Board();
  label = make("p", "label");
  /** @type {Game | undefined} */
  game;

  /** @param {"a" | "div"} tag Whether the whole card is a link to its game. */
  constructor(tag) {
    const nameTag = tag === "a" ? "span" : "a";
    this.seats = { white: new Seat("white", nameTag), black: new Seat("black", nameTag) };
    const { white, black } = this.seats;
    this.element = make(tag, "card", this.label, black.element, this.board.element, white.element);
  }

  /** @param {Game} game */
  showPlayers(game) {
    this.seats.white.show(game);
    this.seats.black.show(game);
  }

  /** @param {Game} game */
  show(game) {
    if (game === this.game) return;
    this.game = game;
    this.showPlayers(game);
    const turn = turnOf(game.fen);
    this.board.show(placementOf(game.fen), game.last_move, turn);
    const number = Number(game.fen.split(" ")[5]);
    const move = turn === "black" ? `${number}. ` : `${number - 1}… `;
    const board = game.match ? `${game.match.number}.${game.match.board}` : game.board;
    this.label.replaceChildren(
      make("span", "", `Board ${board}${game.leg ? ` · Game ${game.leg}` : ""}`),
      make("span", "last", game.last_move ? move + game.last_move.san : ""),
    );
    this.element.classList.toggle("over", game.result !== null);
    if (this.element instanceof HTMLAnchorElement) this.element.href = `game/${game.id}.html`;
  }
}
