// The tablet as a device: its reports are numbered, and kept until the hall has them on disk.

import { call, ignore, link, noteHalls, pause } from "./hall.js";
import { now } from "./steady-time.js";
import { load, save } from "./store.js";

const REPORTS_IN_A_CALL = 200;

/**
 * @typedef {{name: string, rating: number}} Seat
 * @typedef {{clocks: {white_ms?: number, black_ms?: number}, presses: {white: number, black: number}}} Reading
 * @typedef {{table: number, game: number, section: string, round: number, leg: number, white?: Seat, black?: Seat, started: boolean,
 *   finished: boolean, halted: boolean, last_reading?: Reading, time_changes: import("./timekeeper.js").TimeChange[]}} Assignment
 * @typedef {{news: number, assignment: Assignment, control: string | null, periods: import("./timekeeper.js").Period[][] | null}} Table
 * @typedef {{number: number, game: number, device_time_ms: number}} Report
 * @typedef {[number, Pick<Assignment, "game" | "round" | "white" | "black">]} Heard A game, after the epoch of the hall that gave it.
 */

const newLog = () => 1 + Math.floor(Math.random() * 2 ** 48);

/** Acknowledged reports of the last two games stay too, for a standby that lacks them. */
const log = load("log", {
  id: newLog(),
  last: 0,
  through: 0,
  reports: /** @type {Report[]} */ ([]),
  games: /** @type {Heard[]} */ ([]),
});
let isSending = false;

export const unsent = () => log.last - log.through;

/**
 * @param {number} game
 * @param {object} seen The field of a `Report`.
 */
export function report(game, seen) {
  log.reports.push({ number: ++log.last, game, device_time_ms: Math.round(now()), ...seen });
  save("log", log);
  sendAll();
}

/** @param {Assignment} assignment */
export function beginGame({ game, round, white, black }) {
  const previous = log.games[log.games.length - 1]?.[1].game;
  // A hall that has taken over may give a lost game's id to other players, who must not get its reports.
  log.reports = log.reports.map((it) =>
    it.game === game && previous === game ? { ...it, game: game + 2 ** 31 } : it,
  );
  const first = log.reports.findIndex((it) => it.number > log.through || it.game === previous);
  log.reports = first < 0 ? [] : log.reports.slice(first);
  log.games = [
    ...log.games.filter(([, it]) => it.game !== game).slice(-7),
    [link.halls.epoch, { game, round, white, black }],
  ];
  save("log", log);
}

/** @param {object} body */
async function exchange(body) {
  const { id, through: before } = log;
  const answer = await call("clock", { log: id, ...body });
  const isNewHall = answer.halls.epoch !== link.halls.epoch;
  noteHalls(answer.halls);
  if (id !== log.id) return answer;
  // A waiting call's answer may be older than one that came meanwhile, so only another hall can go back.
  log.through =
    isNewHall || answer.through < before ? answer.through : Math.max(log.through, answer.through);
  if (log.through + 1 < (log.reports[0]?.number ?? log.last + 1)) {
    log.reports = log.reports.map((it, index) => ({ ...it, number: index + 1 }));
    Object.assign(log, { id: newLog(), last: log.reports.length, through: 0 });
  }
  save("log", log);
  return answer;
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (unsent() > 0) {
    const reports = log.reports.filter((it) => it.number > log.through).slice(0, REPORTS_IN_A_CALL);
    if (!(await exchange({ reports, games: log.games }).catch(ignore))) await pause();
  }
  isSending = false;
}

/**
 * @param {(table: Table) => void} take It gets the table's game, and then each change.
 * @param {() => void} onBack It is called whenever the hall is in reach again.
 */
export async function followTable(take, onBack) {
  for (let [has, wasInReach] = [0, false]; ; ) {
    const answer = await exchange({ has }).catch(ignore);
    if (answer?.table) {
      has = answer.table.news;
      take(answer.table);
    }
    if (answer && !wasInReach) onBack();
    wasInReach = Boolean(answer);
    if (answer) {
      sendAll();
    } else {
      has = 0;
      await pause();
    }
  }
}
