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

/**
 * A player's points in each stage of a knockout's match, like `1, 1½`.
 * @param {Game[]} legs
 * @param {number} player
 */
function matchPoints(legs, player) {
  /** @type {Map<number, number>} */
  const halves = new Map();
  for (const { stage, result, white } of legs) {
    if (!stage || !result) continue;
    const score = scoresOf(result)[white.id === player ? 0 : 1];
    halves.set(
      stage.number,
      (halves.get(stage.number) ?? 0) + ({ 1: 2, "+": 2, "½": 1 }[score] ?? 0),
    );
  }
  const points = [...halves.values()].map((it) => (it % 2 ? `${(it - 1) / 2 || ""}½` : it / 2));
  return points.join(", ") || "0";
}

class Seat {
  title = make("b", "title");
  name = make("bdi", "name");
  about = make("small", "");
  team = make("bdi", "team");
  inMatch = make("span", "team");
  clock = make("span", "clock");
  score = make("b", "score");

  /**
   * @param {Side} side
   * @param {"a" | "span"} tag Whether the name is a link.
   */
  constructor(side, tag) {
    this.side = side;
    this.who = make(tag, "who", this.title, this.name, this.about);
    this.element = make(
      "div",
      `seat ${side}`,
      this.who,
      this.clock,
      this.score,
      this.team,
      this.inMatch,
    );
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

  /** @param {Game[]} legs The games of its match, if that is a knockout's. */
  showMatch(legs) {
    const { game } = this;
    if (!game?.stage) return;
    for (const { side, inMatch } of Object.values(this.seats))
      write(inMatch, `Match: ${matchPoints(legs, game[side].id)}`);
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
    const stage = game.stage?.kind === "armageddon" ? "Armageddon" : game.stage?.time_control;
    this.label.replaceChildren(
      make(
        "span",
        "",
        [`Board ${board}`, game.leg && `Game ${game.leg}`, stage].filter(Boolean).join(" · "),
      ),
      make("span", "last", game.last_move ? move + game.last_move.san : ""),
    );
    this.element.classList.toggle("over", game.result !== null);
    if (this.element instanceof HTMLAnchorElement) this.element.href = `game/${game.id}.html`;
  }
}
