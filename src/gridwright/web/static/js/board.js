// The board of a game: the server's picture of the position, or of a hint, with the player's marks over it.

import { $, element, showPicture } from "./dom.js";
import { game } from "./game.js";
import { Grid } from "./grid.js";
import { showMarks } from "./marks.js";

const ZOOM_STEP = 1.25;
const ZOOMS = { least: -3, most: 6 };
const WIDE_PICTURE = 900; // such a board needs the room of the column at its left

export const grid = new Grid($("board"), { id: "cells", ariaLabel: "The board" });
const paint = element("div", { className: "paint", ariaHidden: true });
grid.picture.id = "picture";
grid.picture.after(paint);

let zoom = 0;
let pinned = 0; // the number that the player has asked to have highlighted

// Rows and columns count from 0 here, and from 1 in the server's answers.
export const rowAndColumn = (cell) => grid.placeOf(cell).map((index) => index - 1);
const named = (place) => grid.cells[grid.indexOf(place)];
const numbers = () => game.view.givens.flatMap((row, index) => row.map((given, at) => given || game.view.entries[index][at]));

// An entry hides the marks that it rules out. The server has done the same for the centre marks.
const cornerMarks = () =>
  game.record.corner_marks.map((cells, row) =>
    cells.map((marks, column) => marks.filter((mark) => !game.view.ruled_out[row][column].includes(mark))),
  );

export function draw(shown) {
  $("board").classList.toggle("plain", shown === game.view);
  grid.draw(shown.picture);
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

export const pinnedNumber = () => pinned;

export function pin(number) {
  pinned = number === pinned ? 0 : number;
  grid.dispatchEvent(new Event("select"));
}

// The pinned number, or else the one that all the selected cells hold.
function highlight() {
  const held = numbers();
  const selected = new Set(grid.selected.map((cell) => held[cell]));
  const number = pinned || (selected.size === 1 && held[grid.selected[0]]);
  for (const [index, cell] of grid.cells.entries()) cell.classList.toggle("same", number > 0 && held[index] === number);
  for (const mark of grid.layer.querySelectorAll("i")) mark.classList.toggle("lit", Number(mark.textContent) === number);
}

// Selects the cells that share this one's number, or else its colours, centre marks or corner marks.
export function selectAlike(cell, { byColour, adding }) {
  const held = numbers().map((number) => (number ? [number] : []));
  const inEmpty = (marks) => marks.flat().map((list, index) => (held[index].length ? [] : list));
  const colours = game.record.colours.flat();
  const layers = [...(byColour ? [colours] : []), held, colours, inEmpty(game.view.marks), inEmpty(cornerMarks())];
  const layer = layers.find((lists) => lists[cell].length);
  const alike = [...grid.cells.keys()].filter((other) => layer?.[cell].every((each) => layer[other].includes(each)));
  if (layer) grid.select([...(adding ? grid.selected : []), ...alike], cell);
}

function zoomTo(level) {
  zoom = Math.min(Math.max(level, ZOOMS.least), ZOOMS.most);
  $("board").style.setProperty("--zoom", ZOOM_STEP ** zoom);
}

function build() {
  const { givens, blocks, frame } = game.view;
  grid.layOut(frame, givens.length, givens[0].length);
  paint.replaceChildren(...grid.cells.map(() => element("div")));
  flag("block", blocks);
  zoomTo(0);
  $("board").classList.toggle("crowded", frame.crowded);
  document.querySelector("main").classList.toggle("large", frame.width > WIDE_PICTURE);
  const first = numbers().findIndex((number, cell) => !number && !grid.cells[cell].matches(".block"));
  [pinned, grid.cursor] = [0, Math.max(first, 0)];
  grid.selected = [grid.cursor];
}

function describeCells() {
  const { view, record } = game;
  const corners = cornerMarks();
  const clashing = new Set(view.clashes.flatMap((clash) => clash.cells.map(named)));
  for (const [index, cell] of grid.cells.entries()) {
    const [row, column] = rowAndColumn(index);
    const [given, entry, isBlock] = [view.givens[row][column], view.entries[row][column], cell.matches(".block")];
    const [centre, corner] = [view.marks, corners].map((marks) => (given || entry ? [] : marks[row][column]));
    const marks = showMarks(cell, paint.children[index], { centre, corner, colours: record.colours[row][column] }, view);
    const contents = isBlock ? "block" : given ? `${given}, given` : entry || "empty";
    cell.ariaLabel = `${view.cell_names[index]}: ${[contents, ...marks].join(", ")}`;
    cell.ariaReadOnly = isBlock || given > 0;
    cell.ariaInvalid = clashing.has(cell);
  }
}

// Notices push the board down, and it shrinks so that its foot stays in the window.
// A board that does not fit is scrolled by one finger, which otherwise selects.
const fitting = new ResizeObserver(() =>
  requestAnimationFrame(() => {
    const { offsetTop, scrollWidth, clientWidth, scrollHeight, clientHeight } = $("window");
    $("board").style.setProperty("--above", `${offsetTop}px`);
    $("window").classList.toggle("scrolls", scrollWidth > clientWidth || scrollHeight > clientHeight);
  }),
);
for (const part of document.querySelectorAll("#board, #window, .stage > .notice")) fitting.observe(part);

$("zoom-in").onclick = () => zoomTo(zoom + 1);
$("zoom-out").onclick = () => zoomTo(zoom - 1);
grid.addEventListener("select", highlight);
game.addEventListener("start", build);
game.addEventListener("change", () => {
  if ($("walk").hidden) draw(game.view);
  describeCells();
  grid.select(grid.selected, grid.cursor);
});
