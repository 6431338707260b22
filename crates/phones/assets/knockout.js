// A knockout's match at the board: how it stands, its Armageddon bids, and the lot for colours.
import { clockText } from "./clock.js";
import { make } from "./dom.js";
import { becoming, floor, tap } from "./floor.js";
import { sentence } from "./hall.js";
import { msOf, TYPED_TIME } from "./notation.js";
import { box, button, closeSheet, field, form, named, openSheet, remark } from "./widgets.js";

/** @typedef {import("./floor.js").Game} Game */
/** @typedef {import("./floor.js").Match} Match */

/** @param {Game} game */
export const awaitsBids = (game) =>
  Boolean(game.match?.awaits_bids) && !becoming(`bids ${game.id}`);

/**
 * One line for a list. The score has the first-named player's points first.
 * @param {Game} game
 */
export function aboutMatch({ leg, match }) {
  if (!match) return "";
  return [`Game ${leg}`, match.stage, match.score && `match ${match.score}`]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Game} game */
export function openBids({ id, section, round, table, seats, match }) {
  if (!match?.most_bid_s) return;
  const seen = floor.revision;
  const fields = seats.map(({ name }, side) =>
    field(String(side), name, { ...TYPED_TIME, required: true, placeholder: "Like 3:30" }),
  );
  const enter = (/** @type {Record<string, string>} */ values) => {
    const bids = [0, 1].map((side) => msOf(values[side]));
    const bids_s = Object.fromEntries(
      match.players.map((player, side) => [player, bids[side] / 1000]),
    );
    const said = seats.map(({ name }, side) => `${name} bids ${clockText(bids[side])}`);
    closeSheet();
    tap({
      words: `Table ${table}: ${said.join("; ")}`,
      action: { knockout: { enter_bids: { section, round, board: match.board, bids_s } } },
      seen,
      subject: `bids ${id}`,
      shows: "entered",
      undoable: true,
    });
  };
  openSheet(
    make("h2", "", `Table ${table}: Armageddon bids`),
    remark(
      `White gets ${clockText(1000 * match.most_bid_s)}. The lower bid has Black with that time, and needs only a draw.`,
    ),
    form(fields, ["Enter the bids", enter]),
  );
}

/**
 * @param {Game} game
 * @param {Match} match
 */
function openColours({ id, table, leg, seats }, { players }) {
  const seen = floor.revision;
  const choices = seats.map(({ name }, side) => {
    const choose = () => {
      closeSheet();
      const action = { knockout: { choose_colours: { game: id, white: players[side] } } };
      if (side === 1)
        tap({
          words: `Table ${table}: ${name} has White in game ${leg}`,
          action,
          seen,
          undoable: true,
        });
    };
    return button(side === 0 ? "big main" : "big", choose, named(name), " has White");
  });
  openSheet(
    make("h2", "", `Table ${table}: colours`),
    remark(
      "The hall draws the first colour of each later stage. A lot at the board replaces that.",
    ),
    ...choices,
  );
}

/**
 * The part of a game's sheet that is about its match.
 * @param {Game} game
 */
export function matchFacts(game) {
  const { match, seats } = game;
  if (!match) return undefined;
  const standing = match.score && `Match: ${seats[0].name} ${match.score} ${seats[1].name}`;
  return box(
    "stack",
    box(
      "",
      make("p", "lead", sentence(match.stage)),
      match.armageddon && remark("A draw sends Black through."),
      standing && remark(standing),
      match.winner && make("p", "lead", named(match.winner), " has won the match."),
    ),
    match.most_bid_s !== null &&
      button(
        match.awaits_bids ? "big main" : "big small",
        () => openBids(game),
        match.awaits_bids ? "Enter the bids" : "Correct the bids",
      ),
    match.colours_open && button("big small", () => openColours(game, match), "Colours"),
  );
}
