// Taps and drags on the board. The page only says where they went, and the server makes clues of them.

import { $ } from "../dom.js";
import { remark } from "../notices.js";
import { grid, showPath, toolInHand } from "./board.js";
import { desk, edit } from "./desk.js";

const LEAN = 0.3; // of a cell: how far a drag from outside the grid moves its spot, to choose between two diagonals

// What the next stroke does to the selected clue: it `adds` to it, or draws the field with this `key` anew.
export const next = { adds: false, key: null };

let pressed = null;

const spotOf = ({ x, y }) => [y, x];
const isPath = (key = next.key) => toolInHand().gesture === "path" || key;

// Going back over a path takes its last cells off again.
function trail(cells, key) {
  if (!isPath(key)) return cells;
  const kept = [];
  for (const cell of cells) {
    if (kept.at(-2) === cell) kept.pop();
    else kept.push(cell);
  }
  return kept;
}

// The tool is looked up when the edit's turn comes, since a change of tool may still be waiting for its own.
export function applyTool(cells, at, adds = false) {
  const { key } = next;
  adds ||= next.adds;
  next.key = null;
  if (key) remark("");
  const isOpenCell = cells.length > 1 || (cells.length && !desk.view.blocks.map(grid.indexOf).includes(cells[0]));
  return edit(() => {
    const [{ gesture }, places] = [toolInHand(), trail(cells, key).map(grid.placeOf)];
    const extendsClue = desk.view.selected?.id.startsWith("constraints") && (adds || key);
    if (gesture !== "numbers" || extendsClue || !isOpenCell) grid.select([]);
    if (extendsClue) return { action: "draw", cells: places, at, adds, key };
    if (gesture === "brush" && cells.length) return { action: "paint", cells: places };
    if (gesture === "numbers" && isOpenCell) return desk.view.selected && { action: "pick" };
    const isDrawn = toolInHand().group && (isOpenCell || gesture === "outside");
    return isDrawn ? { action: "draw", cells: places, at } : { action: "pick", at };
  });
}

grid.board.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary) return;
  pressed = { point: grid.pointAt(event), adds: event.shiftKey && toolInHand().gesture !== "numbers" };
  if (grid.cellAt(pressed.point) !== null) return;
  grid.board.setPointerCapture(event.pointerId);
  document.activeElement.blur(); // so that digits go to the clue, and not to a field that had the focus
});

grid.addEventListener("select", () => showPath(pressed && isPath() && grid.selected.length ? trail(grid.stroke) : []));
grid.addEventListener("stroke", () => pressed && applyTool(grid.stroke, spotOf(pressed.point), pressed.adds));

grid.board.addEventListener("pointerup", (event) => {
  const [from, to] = [pressed?.point, grid.pointAt(event)];
  pressed = null;
  if (!from || grid.cellAt(from) !== null) return;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const leant = (axis) => Math.floor(from[axis]) + 0.5 + (LEAN * (to[axis] - from[axis])) / length;
  applyTool([], length < 0.5 ? spotOf(from) : [leant("y"), leant("x")]);
});

// A long touch is only a slow tap.
grid.board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (event.pointerType !== "touch") edit({ action: "erase", at: spotOf(grid.pointAt(event)) });
});

$("extend").onclick = () => {
  next.adds = !next.adds;
  $("extend").ariaPressed = next.adds;
};

let selectedBefore;
desk.addEventListener("view", () => {
  if (desk.view.selected?.id !== selectedBefore) Object.assign(next, { adds: false, key: null });
  selectedBefore = desk.view.selected?.id;
  $("extend").ariaPressed = next.adds;
});
