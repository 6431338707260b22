// A chess clock's arithmetic. It is told the time and never counts ticks, so a throttled tab loses nothing.

/**
 * @typedef {{moves: number | null, ms: number, increment_ms: number, delay_ms: number}} Period
 * @typedef {{new_game: boolean, play_on: boolean, white_ms?: number, black_ms?: number, white_added_ms: number,
 *   black_added_ms: number}} TimeChange
 *
 * @typedef {object} Clock Each pair is White's and then Black's.
 * @property {Period[][]} periods
 * @property {number[]} left As of `since`, or of the last stop.
 * @property {number[]} presses
 * @property {number} turn The side that has the move.
 * @property {number | null} since When it was last started or pressed. Null while it is stopped.
 * @property {number} delayUsed How much of this move's delay had gone by then.
 * @property {number | null} flag The side whose time has run out.
 */

/**
 * The period that a side is in after so many moves, and whether it has just begun. A last one with a count repeats.
 * @param {Period[]} periods
 * @param {number} moves
 */
function periodAfter(periods, moves) {
  for (let [index, rest] = [0, moves]; ; index++) {
    const period = periods[Math.min(index, periods.length - 1)];
    if (!period.moves || rest < period.moves) return { ...period, begins: index > 0 && rest === 0 };
    rest -= period.moves;
  }
}

/**
 * What completing that many moves adds to a side's time (Art. 6.3).
 * @param {Period[]} periods
 * @param {number} moves
 */
function gain(periods, moves) {
  const period = periodAfter(periods, moves);
  return period.increment_ms + (period.begins ? period.ms : 0);
}

/**
 * The first move's increment is on it from the start.
 * @param {Period[][]} periods
 * @returns {Clock}
 */
export function newClock(periods) {
  const left = periods.map(([first]) => first.ms + first.increment_ms);
  return { periods, left, presses: [0, 0], turn: 0, since: null, delayUsed: 0, flag: null };
}

/** @param {Clock} clock */
export const delayOf = ({ periods, presses, turn }) =>
  periodAfter(periods[turn], presses[turn]).delay_ms;

/**
 * The same clock as of `now`, with its flag down if the time has run out.
 * @param {Clock} clock
 * @param {number} now
 * @returns {Clock}
 */
export function at(clock, now) {
  if (clock.since === null) return clock;
  const [{ turn }, delay, thought] = [clock, delayOf(clock), clock.delayUsed + now - clock.since];
  const left = clock.left.map((ms, side) =>
    side === turn ? Math.max(0, ms - Math.max(0, thought - delay)) : ms,
  );
  const hasFallen = left[turn] === 0 && thought >= delay;
  return {
    ...clock,
    left,
    delayUsed: Math.min(thought, delay),
    since: hasFallen ? null : now,
    flag: hasFallen ? turn : null,
  };
}

/**
 * @param {Clock} before
 * @param {number} side
 * @param {number} now
 * @returns {Clock}
 */
export function press(before, side, now) {
  const clock = at(before, now);
  if (clock.since === null || clock.turn !== side) return clock;
  const presses = clock.presses.map((count, own) => count + Number(own === side));
  const left = clock.left.map(
    (ms, own) => ms + (own === side ? gain(clock.periods[side], presses[side]) : 0),
  );
  return { ...clock, left, presses, turn: 1 - side, delayUsed: 0 };
}

/**
 * Takes back the last press of a stopped clock with all that it added, as after an illegal move.
 * @param {Clock} clock
 * @returns {Clock}
 */
export function takeBack(clock) {
  const side = 1 - clock.turn;
  const left = clock.left.map((ms, own) =>
    own === side ? Math.max(0, ms - gain(clock.periods[side], clock.presses[side])) : ms,
  );
  return {
    ...clock,
    left,
    presses: clock.presses.map((count, own) => count - Number(own === side)),
    turn: side,
    delayUsed: 0,
  };
}

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {Clock}
 */
export const stop = (clock, now) => ({ ...at(clock, now), since: null });

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {Clock}
 */
export const go = (clock, now) => (clock.flag === null ? { ...at(clock, now), since: now } : clock);

/**
 * @param {Clock} before
 * @param {TimeChange} change
 * @param {number} now
 * @returns {Clock}
 */
export function carryOut(before, change, now) {
  const clock = change.new_game ? newClock(before.periods) : at(before, now);
  const [white, black] = clock.left;
  const left = [
    (change.white_ms ?? white) + change.white_added_ms,
    (change.black_ms ?? black) + change.black_added_ms,
  ];
  return {
    ...clock,
    left: left.map((ms) => Math.max(0, ms)),
    flag: change.play_on ? null : clock.flag,
  };
}
