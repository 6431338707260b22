// A tablet as a table's clock: two large faces, and a strip of buttons between them.

import { clockText } from "./clock.js";
import { make } from "./dom.js";
import { COLOURS, roundOf } from "./notation.js";
import { followTable } from "./reporter.js";
import { load, save } from "./store.js";
import {
  callArbiter,
  changeClock,
  clockNow,
  confirmResult,
  game,
  isHeld,
  propose,
  takeTable,
} from "./table-game.js";
import { at, delayOf, go, press, stop, takeBack } from "./timekeeper.js";
import {
  box,
  button,
  closeSheet,
  confirm,
  halves,
  main,
  named,
  openSheet,
  paint,
} from "./widgets.js";

const TICK_MS = 100;
const TENTHS_UNDER_MS = 20_000;

/** @typedef {import("./timekeeper.js").Clock} Clock */

const faces = [make("button", ""), make("button", "")];
const strip = box("strip");
let isSwapped = load("swapped", false);

/** @param {number} ms */
const timeText = (ms) =>
  clockText(ms) + (ms < TENTHS_UNDER_MS ? `.${Math.floor(ms / 100) % 10}` : "");

/** @param {number} side */
const nameOf = (side) => game.table?.assignment[side === 0 ? "white" : "black"]?.name ?? "";

/**
 * A stopped clock starts as a real one does, when the side that has not the move presses.
 * @param {number} side
 */
function pressFace(side) {
  const clock = clockNow();
  if (game.proposed) confirmResult(side);
  else if (!clock || isHeld() || game.result || clock.flag !== null) return;
  else if (clock.since === null && clock.turn !== side) changeClock(go);
  else if (clock.since !== null && clock.turn === side)
    changeClock((it, now) => press(it, side, now));
  draw();
}

function chooseResult() {
  changeClock(stop);
  const words = [[named(nameOf(0)), " wins"], ["Draw"], [named(nameOf(1)), " wins"]];
  const choose = (/** @type {string} */ result) => {
    closeSheet();
    propose(result);
  };
  const buttons = ["1-0", "1/2-1/2", "0-1"].map((it, index) =>
    button(
      "big score",
      () => choose(it),
      make("b", "", halves(it)),
      make("span", "", ...words[index]),
    ),
  );
  openSheet(make("h2", "", "How did the game end?"), ...buttons);
}

function swapSides() {
  isSwapped = !isSwapped;
  save("swapped", isSwapped);
}

/** @param {Clock} clock */
function more(clock) {
  const then = (/** @type {() => void} */ act) => () => {
    closeSheet();
    act();
  };
  const last = 1 - clock.turn;
  const giveBack = () =>
    confirm(
      `${nameOf(last)} has the move again, and loses what the last press added.`,
      "Take the press back",
      () => changeClock(takeBack),
    );
  openSheet(
    button("big", then(swapSides), "Swap sides"),
    document.fullscreenEnabled &&
      !document.fullscreenElement &&
      button(
        "big",
        then(() => document.documentElement.requestFullscreen()),
        "Fill the screen",
      ),
    !isHeld() &&
      clock.flag === null &&
      clock.presses[last] > 0 &&
      button("big", giveBack, "Take back the last press"),
  );
}

/**
 * @param {Clock} clock
 * @param {number} side
 */
function hint(clock, side) {
  const { finished, halted, started } = game.table?.assignment ?? {};
  if (finished) return "The arbiter has the result";
  if (game.proposed)
    return game.confirmed[side] ? "Confirmed" : `Press to confirm ${halves(game.proposed)}`;
  if (game.result) return `${halves(game.result)} waits for the arbiter`;
  if (clock.flag !== null) return clock.flag === side ? "Flag" : "";
  if (halted) return "Stopped by the arbiter";
  if (clock.since !== null) {
    const delayLeft = clock.turn === side ? delayOf(clock) - clock.delayUsed : 0;
    return delayLeft > 0
      ? `Delay ${Math.ceil(delayLeft / 1000)}`
      : `Move ${clock.presses[side] + 1}`;
  }
  if (clock.turn === side)
    return game.hasCalled
      ? "The arbiter is called"
      : started || game.hasBegun
        ? ""
        : "The round has not started";
  return game.hasBegun ? "Press to go on" : "Press to start";
}

/**
 * @param {Clock} clock
 * @param {number} side
 */
function drawFace(clock, side) {
  const isOn = game.proposed ? !game.confirmed[side] : clock.since !== null && clock.turn === side;
  const place = Number(isSwapped) === side ? "near" : "far";
  faces[side].className = ["face", place, isOn && "on", clock.flag === side && "fallen"]
    .filter(Boolean)
    .join(" ");
  const who = box(
    "seat-line",
    make("span", side === 0 ? "colour" : "colour black"),
    named(nameOf(side)),
  );
  paint(
    faces[side],
    who,
    make("span", "digits", timeText(clock.left[side])),
    make("span", "hint", hint(clock, side)),
  );
}

/** @param {Clock} clock */
function buttons(clock) {
  if (game.proposed) return [button("", () => propose(""), "Cancel")];
  const isOpen = !game.table?.assignment.finished;
  return [
    clock.since === null
      ? button("", () => more(clock), "More")
      : button("", () => changeClock(stop), "Pause"),
    isOpen && button("", callArbiter, "Arbiter"),
    isOpen && button("", chooseResult, "Result"),
  ];
}

function draw() {
  const [clock, table] = [clockNow(), game.table];
  const { table: number, section, game: id } = table?.assignment ?? {};
  for (const face of faces) face.hidden = !clock;
  if (!clock) {
    const why = id
      ? `${section} has no time control.`
      : "It takes the table's next game by itself.";
    return paint(
      strip,
      box(
        "middle",
        make("p", "short-code", table ? `Table ${number}` : ""),
        make("p", "lead", why),
      ),
    );
  }
  for (const side of [0, 1]) drawFace(clock, side);
  paint(
    strip,
    make(
      "p",
      "quiet",
      `Table ${number} · ${table && roundOf(table.assignment)} · ${table?.control}`,
    ),
    box("keys", ...buttons(clock)),
  );
}

/** The browser lets go of the screen whenever the page is hidden. */
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

export function start() {
  document.body.classList.add("table-clock");
  for (const [side, face] of faces.entries()) {
    face.dataset.side = COLOURS[side];
    face.onpointerdown = () => pressFace(side);
    face.onkeydown = ({ key, repeat }) => {
      if (!repeat && ["Enter", " "].includes(key)) pressFace(side);
    };
    face.oncontextmenu = () => false;
  }
  main.append(faces[1], strip, faces[0]);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("pointerup", stayAwake, { once: true });
  stayAwake();
  // Reports that come late say nothing of the present, so the hall gets a fresh one.
  followTable(takeTable, () => (game.clock?.since ?? null) === null || changeClock(at));
  setInterval(draw, TICK_MS);
  draw();
}
