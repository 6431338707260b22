// What an arbiter is called to a board for. The hall puts it before the Laws, and answers with an alert.

import { diagram } from "./alert.js";
import { make } from "./dom.js";
import { floor, tap } from "./floor.js";
import { COLOURS, msOf, SIDES, TYPED_TIME } from "./notation.js";
import { reasonField } from "./stopped.js";
import { button, choice, closeSheet, field, form, openSheet, remark } from "./widgets.js";

/** @typedef {import("./floor.js").Game} Game */

/** @type {[string, string][]} */
const OFFENCES = [
  ["distraction", "Distracts or annoys the opponent"],
  ["clock-handling", "Mishandles the clock"],
  ["clock-hand", "Presses with the other hand"],
  ["needless-pause", "Stops the clock with no reason"],
  ["knocked-pieces", "Knocks pieces over"],
  ["scoresheet", "Does not keep score"],
  ["leaving", "Leaves the playing area"],
  ["advice", "Uses notes or advice"],
  ["device", "Has a phone or another device"],
  ["refused-search", "Refuses a search"],
  ["refusal", "Refuses to obey the Laws"],
];

/**
 * @param {Game} game
 * @param {string} title
 * @param {object} situation
 */
function raise(game, title, situation) {
  closeSheet();
  tap({
    words: `Table ${game.table}: ${title}`,
    action: { laws: { raise: { game: game.id, situation } } },
    subject: "alert",
  });
}

/**
 * A form that is sent by saying whom it is about.
 * @param {Game} game
 * @param {string} title
 * @param {HTMLElement[]} fields
 * @param {(values: Record<string, string>) => object} situation
 */
function askWho(game, title, fields, situation) {
  /** @type {Parameters<typeof form>[1][]} */
  const ways = game.seats.map(({ name }, side) => [
    `${COLOURS[side]}: ${name}`,
    (values) => raise(game, `${title} ${name}`, { side: SIDES[side], ...situation(values) }),
  ]);
  openSheet(make("h2", "", `Table ${game.table}: ${title}…`), form(fields, ...ways));
}

const tick = (/** @type {string} */ name, /** @type {string} */ label) =>
  field(name, label, { type: "checkbox" });
const move = (/** @type {string} */ label) =>
  field("text", label, { autocapitalize: "none", spellcheck: false });

/** @param {Game} game */
function illegalMove(game) {
  const faults = choice("fault", "Fault", [
    ["move", "An illegal move"],
    ["0000", "The clock pressed with no move"],
    ["hands", "Two hands"],
  ]);
  const fields = [
    faults,
    tick("claimed", "The opponent claims it"),
    tick("answered", "The opponent has moved since"),
  ];
  askWho(game, "illegal move by", fields, ({ fault, claimed, answered }) => ({
    kind: fault === "hands" ? "SITUATION_KIND_TWO_HANDS" : "SITUATION_KIND_ILLEGAL_MOVE",
    text: fault === "0000" ? fault : "",
    qualified: Boolean(claimed),
    answered: Boolean(answered),
  }));
}

/** @param {Game} game */
function claim(game) {
  const grounds = choice("kind", "Ground", [
    ["SITUATION_KIND_REPETITION_CLAIM", "The same position three times"],
    ["SITUATION_KIND_FIFTY_MOVE_CLAIM", "50 moves"],
    ["SITUATION_KIND_QUICKPLAY_CLAIM", "Quickplay finish"],
  ]);
  const fields = [
    grounds,
    move("The move written down, if any"),
    tick("touched", "A piece had been touched"),
  ];
  askWho(game, "draw claim by", fields, ({ kind, text, touched }) => ({
    kind,
    text,
    qualified: Boolean(touched) && kind !== "SITUATION_KIND_QUICKPLAY_CLAIM",
  }));
}

/** @param {Game} game */
function touchMove(game) {
  const squares = field("squares", "Squares touched, in order", {
    required: true,
    autocapitalize: "none",
    placeholder: "e1 h1",
  });
  const [input, fen] = [
    /** @type {HTMLInputElement} */ (squares.lastChild),
    floor.readings[game.id]?.fen,
  ];
  const board = fen
    ? diagram(fen)
    : remark("No board has shown this game, so the hall knows only the starting position.");
  if (fen) {
    board.onclick = ({ clientX, clientY }) => {
      const { left, top, width } = board.getBoundingClientRect();
      const [file, row] = [clientX - left, clientY - top].map((it) =>
        Math.min(7, Math.floor((8 * it) / width)),
      );
      input.value = `${input.value} ${"abcdefgh"[file]}${8 - row}`.trim();
    };
  }
  const ask = (/** @type {Record<string, string>} */ { squares, unknown }) =>
    raise(game, "touch-move", {
      kind: "SITUATION_KIND_TOUCH_MOVE",
      list: squares.split(/[\s,]+/),
      qualified: Boolean(unknown),
    });
  openSheet(
    make("h2", "", `Table ${game.table}: touch-move`),
    board,
    form([squares, tick("unknown", "The order is not known")], ["What must be played?", ask]),
  );
}

/** @param {Game} game */
function setClock(game) {
  const fields = game.seats.map(({ name }, side) =>
    field(COLOURS[side], `${COLOURS[side]}: ${name}`, {
      ...TYPED_TIME,
      placeholder: "As it is, or like 4:30",
    }),
  );
  const set = (/** @type {Record<string, string>} */ values) => {
    const given = COLOURS.filter((colour) => values[colour]);
    if (given.length === 0) return;
    const clocks = Object.fromEntries(
      given.map((colour) => [`${colour.toLowerCase()}_ms`, msOf(values[colour])]),
    );
    const sentence = given
      .map((colour) => `Set ${colour}'s clock to ${values[colour].replace(/[.,]/g, ":")}.`)
      .join(" ");
    // Time given to a player whose flag is down takes the flag back.
    const left = floor.readings[game.id]?.left_ms;
    const orders = given.some((colour) => left?.[COLOURS.indexOf(colour)] === 0) ? ["play-on"] : [];
    closeSheet();
    tap({
      words: `Table ${game.table}: ${sentence}`,
      action: { laws: { rule: { game: game.id, own: { sentence, clocks, orders } } } },
      reason: values.reason,
    });
  };
  openSheet(
    make("h2", "", `Table ${game.table}: the clock`),
    form([...fields, reasonField()], ["Set the clock", set]),
  );
}

/** @param {Game} game */
function switchPause(game) {
  const action = { laws: { pause: { game: game.id, resume: game.paused } } };
  tap({
    words: `Table ${game.table}: ${game.paused ? "play goes on" : "play is stopped"}`,
    action,
  });
}

/** @param {Game} game */
export function callButtons(game) {
  const misconduct = () =>
    askWho(game, "conduct of", [choice("text", "What happened", OFFENCES)], ({ text }) => ({
      kind: "SITUATION_KIND_MISCONDUCT",
      text,
    }));
  const flag = () =>
    askWho(game, "flag of", [tick("claimed", "The opponent claims it")], ({ claimed }) => ({
      kind: "SITUATION_KIND_FLAG",
      qualified: Boolean(claimed),
    }));
  /** @type {[string, (game: Game) => void][]} */
  const inPlay = [
    ["Illegal move", illegalMove],
    ["Claim", claim],
    ["Touch-move", touchMove],
    ["Flag", flag],
    [game.paused ? "Resume" : "Pause", switchPause],
    ["Set clock", setClock],
  ];
  const calls = [
    .../** @type {typeof inPlay} */ ([["Warning", misconduct]]),
    ...(game.result ? [] : inPlay),
  ];
  return calls.map(([words, open]) => button("big small", () => open(game), words));
}
