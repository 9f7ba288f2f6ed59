// The list of saved games, to go back to and to delete from.

import { setUpDialog } from "./dialog.js";
import { $, capitalised, counted, element } from "./dom.js";
import { game, labelOf, resume } from "./game.js";
import { showError } from "./notices.js";
import { discard, load, save, savedGames } from "./saving.js";

const dialog = $("games-dialog");
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function details({ record, solved, to_go: toGo, played }, isCurrent) {
  const progress = solved ? "solved" : toGo && `${counted(toGo, "cell")} to go`;
  const leftOut = record?.unread && "rules left out";
  const parts = [isCurrent && "on the board", record?.grade, leftOut, progress, played && WHEN.format(played)];
  return capitalised(parts.filter(Boolean).join(" · "));
}

function goBackTo(key) {
  resume(key).then(
    () => dialog.close(),
    (error) => showError(error, dialog.querySelector("[role=alert]")),
  );
}

// A deleted game can be brought back for as long as its row is on show.
function row([key, saved]) {
  const name = `${saved.name ?? capitalised(saved.record?.kind ?? "game")} ${labelOf(saved.record ?? {})}`.trim();
  const text = [element("bdi", {}, name), element("small", {}, details(saved, key === game.key))];
  const opener = element("button", { type: "button", onclick: () => goBackTo(key) }, ...text);
  const deleter = element("button", { type: "button" }, "Delete");
  deleter.onclick = () => {
    opener.disabled = !opener.disabled;
    deleter.textContent = opener.disabled ? "Bring back" : "Delete";
    if (opener.disabled) {
      saved = load(key) ?? saved;
      discard(key);
    } else save(key, { version: 1, ...saved });
  };
  return element("li", {}, opener, deleter);
}

// `replace` puts another game on the board, if the one there has been deleted.
export function setUpGames(replace) {
  setUpDialog("games-dialog", { prepare: () => $("games").replaceChildren(...savedGames().map(row)) });
  dialog.addEventListener("close", () => game.key && !load(game.key) && replace());
}
