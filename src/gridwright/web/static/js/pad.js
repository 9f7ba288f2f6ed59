// The tools, the number pad and the buttons beside it.

import { grid, pinnedNumber, rowAndColumn, selectAlike } from "./board.js";
import { $, capitalised, element } from "./dom.js";
import { game, redo, undo } from "./game.js";
import { isAdding } from "./grid.js";
import { COLOURS, swatch } from "./marks.js";
import { clearMarks, erase, fillMarks, restart, write } from "./moves.js";

const PAD_ACROSS = 9; // at most
const CYCLE = ["digit", "corner", "centre", "colour"];

let chosen = "digit";
let held = null; // the tool that a modifier key stands for, while it is down

export function toolFor({ shiftKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) return shiftKey ? "colour" : "centre";
  return shiftKey ? "pencil" : chosen;
}

export function choose(tool) {
  chosen = tool;
  refresh();
}

export const togglePencil = () => choose(chosen === "centre" ? "digit" : "centre");
export const nextTool = () => choose(CYCLE[(CYCLE.indexOf(chosen) + 1) % CYCLE.length]);
export const toggleMany = () => ($("many").ariaPressed = grid.adding = !grid.adding);

export function followModifiers(event) {
  held = toolFor(event) === chosen ? null : toolFor(event).replace("pencil", "corner");
  if (game.view) refresh();
}

function buildPad(isColours) {
  const key = (value, properties, ...children) =>
    element("button", { value, onclick: (event) => write(value, toolFor(event)), ...properties }, ...children);
  const colourKey = (name, index) =>
    key(index + 1, { ariaLabel: capitalised(name) }, swatch(index + 1), element("small", {}, index + 1));
  const numberKey = (number) => key(number, {}, element("span", {}, number));
  const keys = isColours ? COLOURS.map(colourKey) : game.view.numbers.map(numberKey);
  $("pad").replaceChildren(...keys);
  $("pad").dataset.keys = keys.length;
  $("pad").style.setProperty("--across", Math.ceil(keys.length / Math.ceil(keys.length / PAD_ACROSS)));
}

// A key is shown as pressed if all the selected cells have its mark or its colour.
function refresh() {
  const [tool, { view, record }] = [held ?? chosen, game];
  if ((tool === "colour") !== ($("pad").className === "colour")) buildPad(tool === "colour");
  $("pad").className = tool;
  for (const button of $("tools").children) button.ariaPressed = button.value === tool;
  const lists = { centre: view.marks, corner: record.corner_marks, colour: record.colours }[tool];
  const places = grid.selected.map(rowAndColumn);
  const isInAll = (number) => places.length > 0 && places.every(([row, column]) => lists[row][column].includes(number));
  for (const key of $("pad").children) {
    const number = Number(key.value);
    key.ariaPressed = lists ? isInAll(number) : number === pinnedNumber() || (tool === "highlight" ? false : null);
    key.classList.toggle("used-up", tool !== "colour" && view.used_up.includes(number));
  }
  $("undo").disabled = !game.past.length;
  $("redo").disabled = !game.future.length;
}

for (const button of $("tools").children) button.onclick = () => choose(button.value);
// A click leaves the focus on the board, so that the next key is the board's.
for (const keys of document.querySelectorAll("#pad, #play .icons")) keys.onmousedown = (event) => event.preventDefault();
$("erase").onclick = (event) => erase(toolFor(event));
$("undo").onclick = undo;
$("redo").onclick = redo;
$("many").onclick = toggleMany;
$("fill-marks").onclick = fillMarks;
$("clear-marks").onclick = clearMarks;
$("restart").onclick = restart;

grid.layer.ondblclick = (event) =>
  selectAlike(grid.cursor, { byColour: chosen === "colour", adding: grid.adding || isAdding(event) });
grid.addEventListener("select", refresh);
game.addEventListener("start", () => {
  chosen = "digit";
  buildPad($("pad").className === "colour");
});
