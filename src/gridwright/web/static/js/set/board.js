// The editor's board: the draft's picture, and over it the candidates and the highlights.

import { $, element, showPicture } from "../dom.js";
import { Grid } from "../grid.js";
import { desk } from "./desk.js";

const SVG = "http://www.w3.org/2000/svg";
const [GIVEN_RING, RING, DOT] = [0.4, 0.29, 0.055]; // radii, in cells
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const FEW = 4;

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

const circle = ([cy, cx], r) => shape("circle", { cx, cy, r });
const line = (places) => shape("polyline", { points: places.map(([row, column]) => `${column - 0.5},${row - 0.5}`).join(" ") });

// Cells that touch have one outline.
function area(places, isOutlined = true) {
  const all = new Map(places.map((place) => [String(place), place]));
  const sides = [...all.values()].flatMap(([row, column]) =>
    SIDES.filter(([down, right]) => !all.has(String([row + down, column + right]))).map(
      ([down, right]) => `M${column - 1 + (right > 0)} ${row - 1 + (down > 0)}${down ? "h1" : "v1"}`,
    ),
  );
  const ground = shape("path", { class: "ground", d: [...all.values()].map(([row, column]) => `M${column - 1} ${row - 1}h1v1h-1z`).join("") });
  return [ground, shape("path", { class: "rim", d: isOutlined ? sides.join("") : "" })];
}

// Of givens and clues, as the server lists them. A clue at a spot gets a ring, and its cells too if there are few such.
export function highlight(name, { cells = [], clues = [] } = {}) {
  const rings = cells.map(([row, column]) => circle([row - 0.5, column - 0.5], GIVEN_RING));
  const shapesOf = ({ cells, spot, is_path: isPath }) => {
    if (spot) return [...area(clues.length > FEW ? [] : cells, false), circle(spot, RING)];
    return isPath && cells.length > 1 ? [line(cells)] : area(cells);
  };
  layers[name].replaceChildren(...clues.flatMap(shapesOf), ...rings);
}

export const showPath = (cells) => layers.stroke.replaceChildren(line(cells.map(grid.placeOf)));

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
  const shapeOf = ({ width, height, left, top } = {}, ...sides) => String([width, height, left, top, sides]);
  if (shapeOf(frame, givens.length, givens[0].length) === shapeOf(grid.frame, grid.rows, grid.columns)) return;
  const labels = grid.cells.map((cell) => cell.ariaLabel);
  grid.layOut(frame, givens.length, givens[0].length);
  for (const [index, cell] of grid.cells.entries()) cell.ariaLabel = labels[index];
  overlay.setAttribute("viewBox", `0 0 ${grid.columns} ${grid.rows}`);
}

desk.addEventListener("change", layOut);
desk.addEventListener("view", () => {
  const { picture, selected, spots } = desk.view;
  layOut();
  grid.draw(picture);
  grid.board.dataset.gesture = toolInHand().gesture;
  highlight("selected", { clues: selected ? [selected] : [] });
  layers.spots.replaceChildren(...spots.map((spot) => circle(spot, toolInHand().gesture === "outside" ? 2 * DOT : DOT)));
});
