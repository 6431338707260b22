// What one player can ask for, and what has become of it. A personal link and the door both show this.

import { make } from "./dom.js";
import { call, sentence } from "./hall.js";
import { COLOURS, RESULTS, roundOf, SIDES, winDrawLoss, written } from "./notation.js";
import { randomToken } from "./store.js";
import {
  box,
  button,
  choice,
  closeSheet,
  confirm,
  form,
  group,
  halves,
  named,
  openSheet,
  remark,
} from "./widgets.js";

/**
 * @typedef {{kind: string, round: number, half_point: boolean, game: number, result: string}} Ask
 * @typedef {{id: number, ask: Ask, state: string, waits: boolean}} OwnRequest
 * @typedef {{id: number, round: number, leg: number, table: number, side: string, opponent: string, stage: string}} OwnGame
 * @typedef {{event: string, player: import("./line-up.js").Named, section: string, checked_in: boolean, withdrawn: boolean,
 *   offered: string[], bye_rounds: number[], game?: OwnGame, requests: OwnRequest[],
 *   sections: import("./line-up.js").Named[], gives_notice: boolean}} PlayerPage
 */

/** @type {Record<string, string>} */
const STATES = {
  REQUEST_STATE_UNSPECIFIED: "Dealt with",
  REQUEST_STATE_GRANTED: "Granted",
  REQUEST_STATE_DECLINED: "Declined",
  REQUEST_STATE_TAKEN_BACK: "Taken back",
};

/**
 * The hall takes the same request only once while it waits, so one that got no answer can be sent again.
 * @param {object} requests The field of a `Command`.
 */
export const request = (requests) =>
  call("execute", { command: { request_id: randomToken(), requests } });

/**
 * @param {Ask} ask
 * @param {boolean} givesNotice
 */
function inWords({ kind, round, half_point, result }, givesNotice) {
  if (kind === "REQUEST_KIND_BYE" && givesNotice) return `Notice of absence for round ${round}`;
  if (kind === "REQUEST_KIND_BYE")
    return `${half_point ? "Half" : "Zero"}-point bye in round ${round}`;
  if (kind === "REQUEST_KIND_RESULT") return `Result ${halves(written(result))}`;
  return kind === "REQUEST_KIND_CHECK_IN" ? "Check-in" : "Withdrawal";
}

/**
 * @param {PlayerPage} page
 * @param {() => void} refresh
 */
export function playerPage(page, refresh) {
  const player = page.player.id;
  const send = (/** @type {object} */ requests) => {
    closeSheet();
    const failed = (/** @type {Error} */ error) =>
      openSheet(make("h2", "", "Not sent"), make("p", "lead", `${sentence(error.message)}.`));
    request(requests).then(refresh, failed);
  };
  const ask = (/** @type {string} */ kind, more = {}) =>
    send({ ask: { kind: `REQUEST_KIND_${kind}`, player, ...more } });
  const waits = (/** @type {string} */ kind) =>
    page.requests.some((it) => it.waits && it.ask.kind === `REQUEST_KIND_${kind}`);
  const offers = (/** @type {string} */ kind) => page.offered.includes(`REQUEST_KIND_${kind}`);

  const askForBye = () => {
    const rounds = choice(
      "round",
      "Round",
      page.bye_rounds.map((it) => [it, `Round ${it}`]),
    );
    const points = choice("half", "Points", [
      ["yes", "Half a point, if the rules allow"],
      ["", "No points"],
    ]);
    openSheet(
      make("h2", "", "Sit out a round"),
      form(
        [rounds, !page.gives_notice && points],
        [
          "Ask",
          ({ round, half }) => ask("BYE", { round: Number(round), half_point: Boolean(half) }),
        ],
      ),
    );
  };
  const reports = (/** @type {OwnGame} */ game) =>
    winDrawLoss(game.side).map((result, index) => {
      const words = ["I won", "Draw", "I lost"][index];
      const report = () => ask("RESULT", { game: game.id, result: RESULTS[result] });
      return button(
        "big main",
        () =>
          confirm(
            `${words} against ${game.opponent} in ${roundOf(game)}: ${result}`,
            "Report it",
            report,
          ),
        words,
      );
    });
  const row = (/** @type {OwnRequest} */ it) => {
    const about = box(
      "about",
      inWords(it.ask, page.gives_notice),
      remark(it.waits ? "Waits for an arbiter" : STATES[it.state]),
    );
    return box(
      "row",
      about,
      it.waits &&
        button("chip", () => send({ take_back: { request: it.id, player } }), "Take back"),
    );
  };

  const { game } = page;
  const state = page.withdrawn ? "withdrawn" : page.checked_in && "checked in";
  const withdraw = () =>
    confirm("Leave the tournament? You are paired in no more rounds.", "Ask to withdraw", () =>
      ask("WITHDRAWAL"),
    );
  return [
    make(
      "header",
      "top",
      make("h1", "", named(page.player.name)),
      remark([page.event, page.section, state].filter(Boolean).join(" · ")),
    ),
    box(
      "list",
      game &&
        make(
          "p",
          "lead",
          `Table ${game.table}, ${roundOf(game)}: ${COLOURS[SIDES.indexOf(game.side)]} against `,
          named(game.opponent),
        ),
      game?.stage && remark(sentence(game.stage)),
      game && offers("RESULT") && box("three", ...reports(game)),
      offers("CHECK_IN") &&
        !waits("CHECK_IN") &&
        button("big main", () => ask("CHECK_IN"), "I am here: check in"),
      offers("BYE") &&
        button("big", askForBye, page.gives_notice ? "I cannot come" : "Ask for a bye"),
      offers("WITHDRAWAL") && !waits("WITHDRAWAL") && button("big", withdraw, "Withdraw"),
      remark(
        page.offered.length > 0
          ? "Each of these is a request, which counts once an arbiter has granted it."
          : "There is nothing to ask for here now.",
      ),
      group("Your requests", page.requests.map(row)),
    ),
  ];
}
