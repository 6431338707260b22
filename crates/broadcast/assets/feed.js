// Following games: by the stream where there is one, and by polling on a copy of the site in
// plain files or when the hall has no room for another stream.

import { setHallTime } from "./clock.js";
import { ask, rest, showLink } from "./link.js";

/**
 * The shapes are those of docs/http-api.md.
 * @typedef {"white" | "black"} Side
 * @typedef {{id: number, name: string, title: string?, rating: number?, federation: string?}} Player
 * @typedef {{san: string, uci: string, clock_ms?: number?}} Move
 * @typedef {{white_ms: number?, black_ms: number?, running: Side?, at_ms: number?, speed_percent: number}} Clock
 * @typedef {{id: number, name: string, live_round: number?, teams?: {boards: number},
 *   knockout?: {round_names: string[]}}} Section
 * @typedef {{id: number, name: string}} Team
 * @typedef {object} Game
 * @property {number} id
 * @property {number} section
 * @property {number} round
 * @property {number} board
 * @property {number?} leg
 * @property {Player} white
 * @property {Player} black
 * @property {string?} result
 * @property {string} fen
 * @property {Move?} last_move
 * @property {Clock?} clock
 * @property {{number: number, board: number, white_team: Team, black_team: Team}} [match]
 * @property {{number: number, kind: string, time_control: string}} [stage]
 * @property {string} [start_fen]
 * @property {Move[]} [moves]
 */

/**
 * One game with its moves, or some boards of a section: in a round, or else in its live round.
 * @typedef {{game: number} | {section: number, round?: number, first: number, last: number}} Choice
 */

const RETRY_MS = 1500;
const POLL_MS = 3000;
const POLLS_BEFORE_ANOTHER_TRY = 10;
/** The hall says something every 15 seconds. */
const SILENCE_MS = 40_000;

/** @param {string} address */
export async function askJson(address) {
  return JSON.parse((await ask(address)) ?? "null");
}

/** @param {Choice} choice */
function streamAddress(choice) {
  if ("game" in choice) return `api/stream?game=${choice.game}&moves`;
  const round = choice.round ? `&round=${choice.round}` : "";
  return `api/stream?section=${choice.section}${round}&boards=${choice.first}-${choice.last}`;
}

/**
 * @param {Choice} choice
 * @param {Section[]} sections
 */
function roundOf(choice, sections) {
  if ("game" in choice) return null;
  return choice.round || sections.find(({ id }) => id === choice.section)?.live_round;
}

/**
 * @param {Choice} choice
 * @returns {Promise<Game[]>}
 */
async function poll(choice) {
  if ("game" in choice) return [await askJson(`api/game/${choice.game}.json`)].filter(Boolean);
  const round = choice.round || roundOf(choice, (await askJson("api/event.json")).sections);
  const found = round && (await askJson(`api/section/${choice.section}/round/${round}.json`));
  /** @type {Game[]} */
  const games = found?.games ?? [];
  return games.filter(({ board }) => board >= choice.first && board <= choice.last);
}

/**
 * Lasts as long as the stream does. A hidden page gives it up, as a browser allows a site only six
 * connections over all its tabs.
 * @param {Choice} choice
 * @param {(games: Game[]) => void} show
 * @param {AbortSignal} stop
 * @returns {Promise<boolean>} Whether there was a stream at all.
 */
function listen(choice, show, stop) {
  return new Promise((done) => {
    const [source, listening] = [new EventSource(streamAddress(choice)), new AbortController()];
    /** @type {Map<number, Game>} */
    const games = new Map();
    let [sections, selection] = [/** @type {Section[]} */ ([]), /** @type {number[]} */ ([])];
    let hasOpened = false;
    const end = () => {
      source.close();
      listening.abort();
      clearTimeout(silence);
      done(hasOpened);
    };
    let silence = setTimeout(end, SILENCE_MS);
    /** @type {<Data>(name: string, take: (data: Data) => void) => void} */
    const on = (name, take) => {
      source.addEventListener(name, ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MS);
        take(JSON.parse(data));
      });
    };
    const showWhenWhole = () => {
      const selected = selection.flatMap((id) => games.get(id) ?? []);
      if (selected.length < selection.length) return;
      const round = roundOf(choice, sections);
      const shown = selected.filter((game) => !round || game.round === round);
      show(shown.sort((a, b) => a.board - b.board || a.id - b.id));
    };
    on("time", (/** @type {number} */ nowMs) => {
      hasOpened = true;
      setHallTime(nowMs);
      showLink(true);
    });
    on("event", (/** @type {{sections: Section[]}} */ event) => {
      sections = event.sections;
    });
    on("selection", (/** @type {number[]} */ ids) => {
      selection = ids;
      games.clear();
      showWhenWhole();
    });
    on("game", (/** @type {Game} */ game) => {
      games.set(game.id, game);
      showWhenWhole();
    });
    const { signal } = listening;
    source.addEventListener("error", end);
    stop.addEventListener("abort", end, { signal });
    addEventListener("visibilitychange", () => document.hidden && end(), { signal });
  });
}

/**
 * Calls `show` with all the chosen games, in board order, whenever one may have changed.
 * @param {Choice} choice
 * @param {(games: Game[]) => void} show
 * @param {AbortSignal} stop
 */
export async function follow(choice, show, stop = new AbortController().signal) {
  await rest(0);
  while (!stop.aborted) {
    const hadStream = await listen(choice, show, stop);
    try {
      for (let polls = 0; !hadStream && polls < POLLS_BEFORE_ANOTHER_TRY; polls++) {
        if (stop.aborted) return;
        show(await poll(choice));
        await rest(POLL_MS);
      }
    } catch {
      // The page now says that the hall is away.
    }
    await rest(RETRY_MS);
  }
}
