// Starts the page with the game in its address, or else the saved one, or else a new one.

import { call, latest } from "./api.js";
import { $, say, showError } from "./dom.js";
import { game, resume, start } from "./game.js";
import "./keyboard.js";
import { labelOf, startNew } from "./opening.js";
import "./printing.js";
import { saved, takeLinked } from "./saving.js";
import "./sums.js";
import "./walk.js";

const FIRST_PUZZLE = { kind: "sudoku", grade: "easy" };

const newSignal = latest();

game.addEventListener("start", () => {
  newSignal(); // a first puzzle that is still being made must not replace this one
  say($("name"), game.view.name);
  say($("rule"), game.view.rule);
  say($("grade"), game.record.grade ?? "");
  say($("label"), labelOf(game.record));
  document.title = `${game.view.name} · Gridwright`;
  document.querySelector("main").hidden = $("share").disabled = false;
});

async function followLink() {
  const linked = takeLinked();
  if (linked) await start((await call("read", linked)).puzzles[0].record);
}

// A saved game that will not open is left as it is, until the player starts another.
async function begin() {
  const badLink = await followLink().catch((error) => error);
  if (!game.view) await (saved() ? resume(saved()) : startNew(FIRST_PUZZLE, newSignal()));
  if (badLink) throw badLink;
}

window.onhashchange = () => followLink().catch(showError);
begin().catch(showError);
