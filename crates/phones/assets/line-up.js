// Handing in a team's line-up: a choice of player for each board.

import { make } from "./dom.js";
import { call, sentence } from "./hall.js";
import { COLOURS, SIDES } from "./notation.js";
import { send } from "./outbox.js";
import { choice, closeSheet, form, named, openSheet, remark } from "./widgets.js";

/**
 * @typedef {{id: number, name: string, detail: string}} Named
 * @typedef {{round: number, opponent: string, due_at_ms: number, players: number[], handed_in: boolean, sides: string[]}} NextLineUp
 * @typedef {{player?: Named, opponent: string, side: string, game: number, result: string, reported: string}} OwnBoard
 * @typedef {{round: number, opponent: string, boards: OwnBoard[], own_points: number, other_points: number}} OwnMatch
 * @typedef {{revision: number, team: Named, squad: Named[], next?: NextLineUp, latest?: OwnMatch}} MatchSheet
 */

/** @param {NextLineUp} next */
export function aboutLineUp({ round, opponent, due_at_ms }) {
  const due = new Date(due_at_ms).toLocaleString([], {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  return `Round ${round}${opponent && ` against ${opponent}`}${due_at_ms ? `, due ${due}` : ""}`;
}

/** @param {MatchSheet} sheet */
export function editLineUp({ revision, team, squad, next }) {
  if (!next) return;
  const options = squad.map(
    ({ id, name, detail }) => /** @type {[number, string]} */ ([id, `${name} ${detail}`]),
  );
  const boards = next.players.map((player, board) => {
    const colour = COLOURS[SIDES.indexOf(next.sides[board])];
    return choice(
      String(board),
      `Board ${board + 1}${colour ? `, ${colour}` : ""}`,
      [...options, [0, "Nobody"]],
      player,
    );
  });
  const handIn = (/** @type {Record<string, string>} */ values) => {
    closeSheet();
    const set_line_up = {
      team: team.id,
      round: next.round,
      line_up: { players: Object.values(values).map(Number) },
    };
    send({
      words: `${team.name}: line-up for round ${next.round}`,
      action: { teams: { set_line_up } },
      seen: revision,
    });
  };
  openSheet(
    make("h2", "", named(team.name)),
    remark(aboutLineUp(next)),
    form(boards, ["Hand in", handIn]),
  );
}

/** @param {number} team */
export function openLineUp(team) {
  call("match-sheet", { team }).then(editLineUp, (error) =>
    openSheet(make("p", "lead", `${sentence(error.message)}.`)),
  );
}
