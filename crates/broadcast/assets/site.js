// Starts whatever the page has a place for.

import { viewGame } from "./game.js";
import { LiveBoards } from "./grid.js";
import { LiveMatches } from "./matches.js";
import { runScreen } from "./screens.js";
import { findNames, keepFresh, showStartTimes, withEachRefresh } from "./tables.js";

const [game, find] = [document.getElementById("game"), document.getElementById("find")];
const kinds = document.documentElement.classList;

customElements.define("live-boards", LiveBoards);
customElements.define("live-matches", LiveMatches);
if (game) viewGame(game);
if (find instanceof HTMLInputElement) findNames(find);
if (kinds.contains("screen")) runScreen(kinds);
withEachRefresh(showStartTimes);
keepFresh();
