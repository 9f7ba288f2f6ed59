// The end of a game: a wave across the board, the time, and the way to the next puzzle.

import { grid } from "./board.js";
import { $, say } from "./dom.js";
import { game } from "./game.js";
import { showError } from "./notices.js";
import { startNew } from "./opening.js";
import { resetTime, timeSpentOn } from "./timer.js";

const WAVE_MS = 700;

let wasSolved = false;

function wave() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [index, cell] of grid.cells.entries()) {
    const [row, column] = grid.placeOf(index);
    const delay = (WAVE_MS * (row + column)) / (grid.rows + grid.columns);
    cell.animate([{ backgroundColor: "#2fbf8788", offset: 0.3 }], { duration: WAVE_MS, delay });
  }
}

$("another").onclick = () =>
  game.recipe ? startNew(game.recipe).catch(showError) : document.querySelector("[data-opens=new-dialog]").click();
$("restart").addEventListener("click", () => game.view.solved && resetTime());

game.addEventListener("start", () => (wasSolved = game.view.solved));
game.addEventListener("change", () => {
  const { solved } = game.view;
  if (solved && !wasSolved) {
    grid.select([]);
    wave();
  }
  wasSolved = solved;
  $("finish").hidden = !solved;
  say($("final-time"), timeSpentOn(game.key) ?? "");
  say($("another"), game.recipe ? "Another like it" : "New puzzle");
});
