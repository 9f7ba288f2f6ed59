// The board: the server's picture, and over it the cells that can be selected and read aloud.

import { $, element, showPicture } from "./dom.js";
import { game } from "./game.js";

const ZOOM_STEP = 1.25;
const ZOOMS = { least: -3, most: 6 };

// It sends "select". Rows and columns count from 0 here, and from 1 in the server's answers.
export const selection = Object.assign(new EventTarget(), { row: 0, column: 0 });

let cells = [];
let zoom = 0;

const named = ([row, column]) => cells[row - 1][column - 1];
export const selectedCell = () => cells[selection.row][selection.column];
export const holds = (places, { row, column }) => places.some((place) => place[0] === row + 1 && place[1] === column + 1);

export function draw(shown) {
  $("board").classList.toggle("plain", shown === game.view);
  showPicture($("picture"), shown.picture);
  showPicture($("legend"), shown.legend);
}

export function flag(className, places) {
  for (const place of places) named(place).classList.add(className);
}

// Scrolls so that the cells can be seen, or as many from the first on as there is room for.
export function reveal(places) {
  for (const place of places.length ? [places.at(-1), places[0]] : []) {
    named(place).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

export function select(row, column) {
  if (!cells[row]?.[column]) return;
  Object.assign(selection, { row, column });
  describeCells();
  selectedCell().focus();
  selection.dispatchEvent(new Event("select"));
}

function zoomTo(level) {
  zoom = Math.min(Math.max(level, ZOOMS.least), ZOOMS.most);
  $("board").style.setProperty("--zoom", ZOOM_STEP ** zoom);
}

function build() {
  const { givens, blocks, frame } = game.view;
  const cell = (row, column) => element("div", { role: "gridcell", onclick: () => select(row, column) });
  cells = givens.map((numbers, row) => numbers.map((_, column) => cell(row, column)));
  $("cells").replaceChildren(...cells.map((row) => element("div", { role: "row" }, ...row)));
  flag("block", blocks);
  zoomTo(0);
  $("board").style.setProperty("--width", frame.width);
  $("board").style.setProperty("--aspect", frame.width / frame.height);
  const share = (part, whole) => `${(100 * part) / whole}%`;
  Object.assign($("cells").style, {
    left: share(frame.left, frame.width),
    top: share(frame.top, frame.height),
    width: share(frame.cell * givens[0].length, frame.width),
    height: share(frame.cell * givens.length, frame.height),
  });
  const numbers = givens.flat();
  const first = Math.max(cells.flat().findIndex((each, index) => !numbers[index] && !each.matches(".block")), 0);
  Object.assign(selection, { row: Math.floor(first / givens[0].length), column: first % givens[0].length });
}

function contents(given, entry, marks) {
  if (given) return `${given}, given`;
  if (entry) return `${entry}`;
  return marks.length ? `empty, marks ${marks.join(" ")}` : "empty";
}

function describeCells() {
  const { givens, entries, marks, clashes, cell_names: names } = game.view;
  const numberAt = (row, column) => givens[row][column] || entries[row][column];
  const clashing = new Set(clashes.flatMap((clash) => clash.cells.map(named)));
  const [chosen, chosenNumber] = [selectedCell(), numberAt(selection.row, selection.column)];
  for (const [row, numbers] of givens.entries()) {
    for (const [column, given] of numbers.entries()) {
      const cell = cells[row][column];
      const isBlock = cell.classList.contains("block");
      const held = isBlock ? "block" : contents(given, entries[row][column], marks[row][column]);
      cell.ariaLabel = `${names[row * numbers.length + column]}: ${held}`;
      cell.ariaReadOnly = isBlock || given > 0;
      cell.ariaInvalid = clashing.has(cell);
      cell.ariaSelected = cell === chosen;
      cell.tabIndex = cell === chosen ? 0 : -1;
      cell.classList.toggle("same", chosenNumber > 0 && numberAt(row, column) === chosenNumber);
    }
  }
}

// Long rules and notices push the board down, and it shrinks so that its foot stays in the window.
const above = new ResizeObserver(() => $("board").style.setProperty("--above", `${$("window").offsetTop}px`));
for (const part of document.querySelectorAll(".heading, .stage > .notice")) above.observe(part);

$("zoom-in").onclick = () => zoomTo(zoom + 1);
$("zoom-out").onclick = () => zoomTo(zoom - 1);
game.addEventListener("start", build);
game.addEventListener("change", () => {
  if ($("walk").hidden) draw(game.view);
  describeCells();
});
