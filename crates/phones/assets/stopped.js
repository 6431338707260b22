// Taps that the hall has refused. Each stays until it is sent again or let go.

import { make } from "./dom.js";
import { sentence } from "./hall.js";
import { drop, send } from "./outbox.js";
import { box, button, closeSheet, field, form, halves, openSheet, remark } from "./widgets.js";

const CURED_BY_A_REASON = ["REFUSAL_CODE_NEEDS_REASON", "REFUSAL_CODE_RESULT_STANDS"];
const USUAL_REASONS = ["Scoresheets checked", "Both players agree", "I saw it"];

/**
 * A field for a reason, with the usual ones a tap away.
 * @param {boolean} required
 */
export function reasonField(required = true) {
  const label = field("reason", "Reason", { required, maxLength: 1000 });
  const input = /** @type {HTMLInputElement} */ (label.lastChild);
  return box(
    "",
    label,
    box(
      "chip-row",
      ...USUAL_REASONS.map((it) => button("chip", () => Object.assign(input, { value: it }), it)),
    ),
  );
}

/** @param {import("./outbox.js").Tap} tap */
export function settle(tap) {
  const { code = "", words = "", revision } = tap.refusal ?? {};
  // Someone else's result is overwritten only by an arbiter who has read it here, and says why.
  const insists = code === "REFUSAL_CODE_CONFLICT" && "enter_result" in tap.action;
  const seen = (insists && revision) || tap.seen;
  const again = (/** @type {Record<string, string>} */ { reason }) => {
    closeSheet();
    send({ ...tap, reason, seen, refusal: undefined });
    drop(tap);
  };
  const letGo = () => {
    closeSheet();
    drop(tap);
  };
  openSheet(
    make("h2", "", "Not done"),
    remark(halves(tap.words)),
    make("p", "lead", `${halves(sentence(words))}.`),
    (insists || CURED_BY_A_REASON.includes(code)) &&
      form([reasonField()], [insists ? "Enter mine instead" : "Go on", again]),
    button("big", letGo, insists ? "Keep theirs" : "Let it go"),
  );
}

/** @param {import("./outbox.js").Tap[]} taps */
export function stoppedRows(taps) {
  const about = (/** @type {import("./outbox.js").Tap} */ tap) =>
    box(
      "about",
      make("b", "", halves(tap.words)),
      remark(halves(sentence(tap.refusal?.words ?? ""))),
    );
  return taps
    .filter((it) => it.state === "stopped")
    .map((tap) => button("row alarm", () => settle(tap), about(tap)));
}
