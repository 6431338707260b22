// An alert at the board: the diagram, the clocks, the article, and the rulings to choose from.

import { Board } from "./board.js";
import { clockText } from "./clock.js";
import { make } from "./dom.js";
import { becoming, floor, tap } from "./floor.js";
import { sentence } from "./hall.js";
import { RESULTS } from "./notation.js";
import { placementOf, turnOf } from "./position.js";
import { reasonField } from "./stopped.js";
import {
  box,
  button,
  choice,
  closeSheet,
  confirm,
  field,
  form,
  halves,
  named,
  openLiveSheet,
  openSheet,
  remark,
} from "./widgets.js";

/** @typedef {import("./floor.js").Alert} Alert */

/** @param {string} fen */
export function diagram(fen) {
  const board = new Board();
  board.addCoordinates();
  board.show(placementOf(fen), null, turnOf(fen));
  board.element.setAttribute("aria-label", `The position ${fen}`);
  return board.element;
}

/**
 * @param {Alert} alert
 * @param {string} words
 * @param {object} action
 * @param {string} reason
 */
function deal(alert, words, action, reason = "") {
  closeSheet();
  tap({
    words: `Table ${alert.table}: ${words}`,
    action,
    reason,
    subject: `alert ${alert.id}`,
    shows: "dealt with",
  });
}

/**
 * @param {Alert} alert
 * @param {"accept" | "choose" | "own"} how
 * @param {import("./floor.js").Ruling} ruling
 * @param {string} [reason]
 */
const rule = (alert, how, ruling, reason) =>
  deal(alert, ruling.sentence, { laws: { rule: { incident: alert.id, [how]: ruling } } }, reason);

/**
 * A ruling cannot be undone, so any but a mild one that is proposed is shown once more.
 * @param {Alert} alert
 * @param {import("./floor.js").Ruling} ruling
 */
function choose(alert, ruling) {
  if (ruling === alert.proposed) {
    return alert.grave
      ? confirm(ruling.sentence, "Give this ruling", () => rule(alert, "accept", ruling))
      : rule(alert, "accept", ruling);
  }
  if (!alert.proposed)
    return confirm(ruling.sentence, "Give this ruling", () => rule(alert, "choose", ruling));
  openSheet(
    make("p", "lead", halves(ruling.sentence)),
    form([reasonField()], ["Overrule", ({ reason }) => rule(alert, "choose", ruling, reason)]),
  );
}

/** @param {Alert} alert */
function ownRuling(alert) {
  const results = Object.keys(RESULTS)
    .filter((it) => it !== "*")
    .map((it) => /** @type {[string, string]} */ ([it, halves(it)]));
  const fields = [
    field("text", "Your ruling", { required: true }),
    choice("result", "Result", [["*", "None: play goes on"], ...results]),
    reasonField(),
  ];
  const give = (/** @type {Record<string, string>} */ { text, result, reason }) => {
    const own = {
      sentence: text,
      result: RESULTS[result],
      orders: result === "*" ? ["play-on"] : [],
    };
    rule(alert, "own", own, reason);
  };
  openSheet(
    make("h2", "", `Table ${alert.table}: your own ruling`),
    form(fields, ["Give this ruling", give]),
  );
}

/** @param {Alert} alert */
function dismiss(alert) {
  const close = () => deal(alert, "alert closed", { close_incident: { incident: alert.id } });
  confirm(`Close “${alert.summary}” with no ruling?`, "Close the alert", close);
}

/**
 * Black above the diagram, and White below.
 * @param {Alert} alert
 * @param {number} side
 */
function seat(alert, side) {
  const leftMs = alert.clocks?.[side === 0 ? "white_ms" : "black_ms"];
  const time = make("span", "time", leftMs === undefined ? "" : clockText(leftMs));
  return (
    alert.names &&
    box(
      "seat-line",
      make("span", side === 0 ? "colour" : "colour black"),
      named(alert.names[side]),
      time,
    )
  );
}

/** @param {number} id */
export function openAlert(id) {
  openLiveSheet(() => {
    const alert = floor.alerts[id];
    if (!alert || becoming(`alert ${id}`)) return undefined;
    const { proposed } = alert;
    // With no move on record the hall has only the starting position, which would mislead.
    const isSeen = Boolean(alert.fen) && Boolean(floor.readings[alert.game]?.fen);
    const offer = (/** @type {import("./floor.js").Ruling} */ ruling) =>
      button(
        ruling === proposed ? "big ruling main" : "big ruling",
        () => choose(alert, ruling),
        ruling === proposed && make("b", "", "Accept: "),
        halves(ruling.sentence),
      );
    return [
      box(
        "",
        make("h2", "", alert.table ? `Table ${alert.table}` : "Alert"),
        alert.citation && make("p", "article", alert.citation),
      ),
      make("p", "lead", `${halves(sentence(alert.summary))}.`),
      box("position", seat(alert, 1), isSeen && diagram(alert.fen), seat(alert, 0)),
      ...alert.evidence.map((it) => remark(halves(it))),
      alert.searching && remark("The hall is searching for a mate."),
      proposed && offer(proposed),
      ...alert.alternatives.map(offer),
      box(
        "side-by-side",
        alert.game > 0 && button("big small", () => ownRuling(alert), "Own ruling"),
        button("big small", () => dismiss(alert), "Dismiss"),
      ),
    ];
  });
}
