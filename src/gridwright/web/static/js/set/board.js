// The editor's board: the draft's picture, and over it the candidates and the highlights.

import { $, element, showPicture } from "../dom.js";
import { Grid } from "../grid.js";
import { desk } from "./desk.js";

const SVG = "http://www.w3.org/2000/svg";
const [INSET, RING, DOT] = [0.04, 0.27, 0.055]; // in cells

function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export const grid = new Grid($("board"), { ariaLabel: "The draft" });
const candidates = element("div", { id: "candidates", className: "over", ariaHidden: true });
const overlay = shape("svg", { class: "over", "aria-hidden": true });
const layers = {};
for (const name of ["spots", "fault", "counsel", "selected", "stroke"]) {
  overlay.append((layers[name] = shape("g", { class: `highlight ${name}` })));
}
grid.layer.before(candidates, overlay);

function squares(places, style = "") {
  const size = { width: 1 - 2 * INSET, height: 1 - 2 * INSET, rx: 0.1, class: style };
  const distinct = [...new Set(places.map(grid.indexOf))].map(grid.placeOf);
  return distinct.map(([row, column]) => shape("rect", { x: column - 1 + INSET, y: row - 1 + INSET, ...size }));
}

const circle = ([cy, cx], r) => shape("circle", { cx, cy, r });

// Of cells and clues, as the server lists them. A clue that is drawn at a spot gets a ring there.
export function highlight(name, { cells = [], clues = [] } = {}) {
  const [atSpots, inCells] = [clues.filter((clue) => clue.spot), clues.filter((clue) => !clue.spot)];
  const outlined = squares([...cells, ...inCells.flatMap((clue) => clue.cells)]);
  const pale = name === "counsel" && clues.length > 1 ? [] : squares(atSpots.flatMap((clue) => clue.cells), "pale");
  layers[name].replaceChildren(...pale, ...outlined, ...atSpots.map((clue) => circle(clue.spot, RING)));
}

export function showPath(cells) {
  const points = cells.map((cell) => grid.placeOf(cell)).map(([row, column]) => `${column - 0.5},${row - 0.5}`);
  layers.stroke.replaceChildren(shape("polyline", { points: points.join(" ") }));
}

export function showCandidates({ picture, candidates: lists } = {}) {
  showPicture(candidates, picture);
  const [givens, marks] = [desk.draft.givens.flat(), lists?.flat() ?? []];
  const blocks = new Set(desk.view.blocks.map(grid.indexOf));
  for (const [index, cell] of grid.cells.entries()) {
    const open = marks[index]?.length ? `can be ${marks[index].join(" ")}` : "empty";
    cell.ariaLabel = `${desk.view.cell_names[index]}: ${blocks.has(index) ? "block" : givens[index] || open}`;
  }
}

export const toolInHand = () => desk.view.tools.find((tool) => tool.name === desk.tool) ?? desk.view.tools[0];

function layOut() {
  const [{ frame }, { givens }] = [desk.view, desk.draft];
  const shapeOf = (...parts) => JSON.stringify(parts);
  if (shapeOf(frame, givens.length, givens[0].length) === shapeOf(grid.frame, grid.rows, grid.columns)) return;
  const labels = grid.cells.map((cell) => cell.ariaLabel);
  grid.layOut(frame, givens.length, givens[0].length);
  for (const [index, cell] of grid.cells.entries()) cell.ariaLabel = labels[index];
  overlay.setAttribute("viewBox", `0 0 ${grid.columns} ${grid.rows}`);
}

desk.addEventListener("change", layOut);
desk.addEventListener("view", () => {
  const { picture, selected, clues } = desk.view;
  const taken = new Set(clues.map((clue) => String(clue.spot)));
  const spots = desk.view.spots.filter((spot) => !taken.has(String(spot)));
  layOut();
  grid.draw(picture);
  grid.board.dataset.gesture = toolInHand().gesture;
  highlight("selected", { clues: selected ? [selected] : [] });
  layers.spots.replaceChildren(...spots.map((spot) => circle(spot, toolInHand().gesture === "outside" ? 2 * DOT : DOT)));
});
