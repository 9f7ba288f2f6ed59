// The list of saved games.

import { capitalised, counted, labelOf } from "./dom.js";
import { game, games, resume } from "./game.js";
import { setUpShelf } from "./shelving.js";
import { load } from "./storage.js";
import { timeSpentOn } from "./timer.js";

function describe({ name, record = {}, solved, to_go: toGo }, key) {
  const progress = solved ? "solved" : toGo && `${counted(toGo, "cell")} to go`;
  return {
    name: `${name ?? capitalised(record.kind ?? "game")} ${labelOf(record)}`.trim(),
    details: [key === game.key && "on the board", record.grade, record.unread && "rules left out", progress, timeSpentOn(key)],
  };
}

// `replace` puts another game on the board, if the one there has been deleted.
export function setUpGames(replace) {
  const onClose = () => game.key && !load(game.key) && replace();
  setUpShelf("games-dialog", { heading: "Your games", shelf: games, describe, resume, onClose });
}
