// The game on a tablet: what presses, the players and the arbiter do to it, and what is reported of that.

import { RESULTS, SIDES } from "./notation.js";
import { beginGame, report } from "./reporter.js";
import { keepTime, now } from "./steady-time.js";
import { load, save } from "./store.js";
import { at, carryOut, go, newClock, stop } from "./timekeeper.js";

/** @typedef {import("./timekeeper.js").Clock} Clock */

/** A long think is reported as it goes on, so that a tablet which takes over loses little of it. */
const REPORT_EVERY_MS = 20_000;

export const game = load("game", {
  table: /** @type {import("./reporter.js").Table | null} */ (null),
  /** Null while the table has no game, or the game no time control. */
  clock: /** @type {Clock | null} */ (null),
  hasBegun: false,
  /** How many of the arbiter's changes have been carried out. */
  changes: 0,
  /** The clock ran when the arbiter stopped play, and so runs again when play goes on. */
  ranWhenHalted: false,
  /** A result that waits for both players, and who has confirmed it. */
  proposed: "",
  confirmed: [false, false],
  /** The result that both have confirmed. */
  result: "",
  hasCalled: false,
});

export function keep() {
  keepTime();
  save("game", game);
}

/** @param {object} seen */
const tell = (seen) => report(game.table?.assignment.game ?? 0, seen);

/** Whether the arbiter has the game, so that the players can do nothing to the clock. */
export const isHeld = () =>
  Boolean(game.table?.assignment.halted || game.table?.assignment.finished);

/**
 * Changes the clock, stores it, and reports what it then shows.
 * @param {(clock: Clock, now: number) => Clock} change
 */
export function changeClock(change) {
  if (!game.clock) return;
  const [before, clock] = [game.clock, change(game.clock, now())];
  Object.assign(game, {
    clock,
    hasBegun: game.hasBegun || clock.since !== null,
    hasCalled: game.hasCalled && clock.since === null,
  });
  keep();
  const [white_ms, black_ms] = clock.left.map(Math.round);
  const running = clock.since === null ? "SIDE_UNSPECIFIED" : SIDES[clock.turn];
  tell({
    table_clock: {
      clocks: { white_ms, black_ms, running },
      presses: { white: clock.presses[0], black: clock.presses[1] },
    },
  });
  if (clock.flag !== null && before.flag === null) tell({ flag: SIDES[clock.flag] });
}

/** The clock as it stands now. A flag that has fallen is reported. */
export function clockNow() {
  const clock = game.clock && at(game.clock, now());
  const unreportedMs = (clock?.since ?? 0) - (game.clock?.since ?? 0);
  if (clock?.flag !== game.clock?.flag || unreportedMs > REPORT_EVERY_MS) changeClock(at);
  return clock;
}

export function callArbiter() {
  changeClock(stop);
  game.hasCalled = true;
  keep();
  tell({ call: {} });
}

/** @param {string} result Empty takes the proposal back. */
export function propose(result) {
  Object.assign(game, { proposed: result, confirmed: [false, false] });
  keep();
}

/** @param {number} side */
export function confirmResult(side) {
  game.confirmed[side] = true;
  if (game.confirmed.every(Boolean)) {
    tell({ result: RESULTS[game.proposed] });
    [game.result, game.proposed] = [game.proposed, ""];
  }
  keep();
}

/**
 * A clock that takes over in mid-game starts, stopped, from what the hall last heard.
 * @param {import("./reporter.js").Table} table
 */
function begin({ assignment: { game: id, last_reading: last, time_changes }, periods }) {
  const clock = id && periods ? newClock(periods) : null;
  const hasBegun = Boolean(last?.presses.white);
  if (clock && last && (hasBegun || time_changes.length > 0)) {
    clock.left = [last.clocks.white_ms ?? 0, last.clocks.black_ms ?? 0];
    clock.presses = [last.presses.white, last.presses.black];
    clock.turn = Number(last.presses.white > last.presses.black);
  }
  Object.assign(game, {
    clock,
    hasBegun,
    changes: time_changes.length,
    ranWhenHalted: false,
    proposed: "",
    result: "",
    hasCalled: false,
  });
}

/**
 * A corrected name leaves it the same game. Two other players, under an id that a takeover has freed, do not.
 * @param {import("./reporter.js").Assignment} known
 * @param {import("./reporter.js").Assignment} given
 */
function isSameGame(known, given) {
  const names = [given.white?.name, given.black?.name];
  return (
    known.game === given.game && [known.white, known.black].some((it) => names.includes(it?.name))
  );
}

/** @param {import("./reporter.js").Table} table */
export function takeTable(table) {
  const [before, { assignment }] = [game.table, table];
  const isNew = !before || !isSameGame(before.assignment, assignment);
  // The game before may come back, as when its result is undone.
  if (isNew && (game.clock?.since ?? null) !== null) changeClock(stop);
  game.table = table;
  if (isNew && assignment.game) beginGame(assignment);
  if (isNew || (!game.hasBegun && before.control !== table.control)) {
    begin(table);
    if (!assignment.finished) changeClock(at);
  }
  for (const change of assignment.time_changes.slice(game.changes)) {
    game.changes++;
    if (change.play_on || change.new_game)
      Object.assign(game, {
        proposed: "",
        result: "",
        hasBegun: game.hasBegun && !change.new_game,
      });
    changeClock((clock, time) => carryOut(clock, change, time));
  }
  game.changes = assignment.time_changes.length;
  const isRunning = (game.clock?.since ?? null) !== null;
  if (isHeld() && isRunning) {
    game.ranWhenHalted = !assignment.finished;
    changeClock(stop);
  } else if (!isHeld() && game.ranWhenHalted) {
    game.ranWhenHalted = false;
    changeClock(go);
  }
  keep();
}
