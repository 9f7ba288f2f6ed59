// A board for any view: the server's picture, under clear cells that can be selected, focused and read aloud.
// A cell is its index, row after row from 0. The server's places are [row, column], from 1.

import { element, showPicture } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const REACH = 0.46; // of a cell's side, from its centre; a drag misses the corners, and so can go diagonally
const SAMPLES_PER_CELL = 4; // so that a quick drag skips no cell

export const isAdding = (event) => event.ctrlKey || event.metaKey || event.shiftKey;
const isDrawing = ({ touches, currentTarget }) => touches.length === 1 && getComputedStyle(currentTarget).touchAction === "pinch-zoom";

// It sends "select" whenever `selected` changes, and "stroke" when a click or a drag ends, with `stroke` holding its
// cells in order. While `adding` is set, a stroke adds to the selection as it does with Ctrl.
// While `selecting` is unset, the pointer is left to the view, which can ask `pointAt` and `cellAt`.
export class Grid extends EventTarget {
  cells = [];
  selected = [];
  cursor = 0;
  stroke = [];
  adding = false;
  selecting = true;
  #drag = null;

  // `board` is an empty element of class "board", and `label` has the ARIA properties that name the grid.
  constructor(board, label = {}) {
    super();
    this.board = board;
    this.picture = element("div", { className: "picture", ariaHidden: true });
    this.layer = element("div", { className: "cells", role: "grid", ariaMultiSelectable: true, ...label });
    board.append(this.picture, this.layer);
    this.layer.onpointerdown = (event) => this.#press(event);
    this.layer.onpointermove = (event) => this.#move(event);
    this.layer.onpointerup = () => this.#release();
    this.layer.onpointercancel = () => (this.#drag = null);
    // Or Chrome takes a quick drag for a fling, and the next tap only for its end.
    this.layer.addEventListener("touchmove", (event) => isDrawing(event) && event.preventDefault(), { passive: false });
  }

  // Makes new cells, of which none is selected, over pictures with this frame.
  layOut(frame, rows, columns) {
    Object.assign(this, { frame, rows, columns, selected: [], cursor: 0 });
    this.cells = Array.from({ length: rows * columns }, () => element("div", { role: "gridcell" }));
    const row = (_, index) => element("div", { role: "row" }, ...this.cells.slice(index * columns, (index + 1) * columns));
    this.layer.replaceChildren(...Array.from({ length: rows }, row));
    const { width, height, left, top, cell } = frame;
    for (const [name, value] of Object.entries({ width, height, left, top, cell, rows, columns })) {
      this.board.style.setProperty(`--${name}`, value);
    }
    this.#showSelection();
  }

  draw(svg) {
    showPicture(this.picture, svg);
  }

  indexOf = ([row, column]) => (row - 1) * this.columns + column - 1;
  placeOf = (cell) => [Math.floor(cell / this.columns) + 1, (cell % this.columns) + 1];

  // Where a pointer is, in cells from the grid's top left corner. It may be outside.
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.layer.getBoundingClientRect();
    return { x: ((clientX - left) / width) * this.columns, y: ((clientY - top) / height) * this.rows };
  }

  // Null outside the grid.
  cellAt({ x, y }) {
    const isInside = x >= 0 && x < this.columns && y >= 0 && y < this.rows;
    return isInside ? Math.floor(y) * this.columns + Math.floor(x) : null;
  }

  select(cells, cursor = cells.at(-1) ?? this.cursor) {
    Object.assign(this, { selected: [...new Set(cells)], cursor });
    this.#showSelection();
    this.dispatchEvent(new Event("select"));
  }

  // What a key does to the selection, as a function, or else undefined. The view decides when keys are the board's.
  actionFor(event) {
    const all = () => this.select([...this.cells.keys()], this.cursor);
    const none = () => this.select([]);
    if (event.key in ARROWS) return () => this.#step(ARROWS[event.key], isAdding(event));
    if (event.key === "Escape") return none;
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "a") return event.shiftKey ? none : all;
  }

  #step([down, across], adding) {
    const [row, column] = this.placeOf(this.cursor);
    const next = this.selected.length ? this.cellAt({ x: column - 1 + across, y: row - 1 + down }) : null;
    this.select([...(adding ? this.selected : []), next ?? this.cursor]);
    this.cells[this.cursor].focus();
  }

  // A stroke that adds, but starts on a selected cell, takes cells away.
  #press(event) {
    const point = this.pointAt(event);
    const cell = this.cellAt(point);
    if (!this.selecting || event.button || !event.isPrimary || cell === null) return;
    const before = this.adding || isAdding(event) ? this.selected : [];
    this.#drag = { point, before, removing: before.includes(cell) };
    this.stroke = [];
    this.layer.setPointerCapture(event.pointerId);
    event.preventDefault(); // or the focus would go back to the cell where the drag began
    this.#reach(cell);
  }

  #move(event) {
    if (!this.#drag || !event.isPrimary) return;
    const [from, to] = [this.#drag.point, this.pointAt(event)];
    const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * SAMPLES_PER_CELL);
    for (let sample = 1; sample <= samples; sample++) {
      const [x, y] = ["x", "y"].map((axis) => from[axis] + ((to[axis] - from[axis]) * sample) / samples);
      const cell = this.cellAt({ x, y });
      if (cell !== null && cell !== this.stroke.at(-1) && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH) this.#reach(cell);
    }
    this.#drag.point = to;
  }

  #reach(cell) {
    const { before, removing } = this.#drag;
    this.stroke.push(cell);
    this.select(removing ? before.filter((each) => !this.stroke.includes(each)) : [...before, ...this.stroke], cell);
    this.cells[cell].focus({ preventScroll: true, focusVisible: false });
  }

  #release() {
    if (!this.#drag) return;
    this.#drag = null;
    this.dispatchEvent(new Event("stroke"));
  }

  // Selected cells that touch have one outline, so each is told on which sides it is at the edge.
  #showSelection() {
    const selected = new Set(this.selected);
    for (const [index, cell] of this.cells.entries()) {
      const [row, column] = this.placeOf(index);
      const isEdge = ([, [down, across]]) => !selected.has(this.cellAt({ x: column - 1 + across, y: row - 1 + down }));
      const edges = selected.has(index) ? Object.entries(ARROWS).filter(isEdge) : [];
      cell.dataset.edges = edges.map(([arrow]) => arrow.replace("Arrow", "")).join(" ");
      cell.ariaSelected = selected.has(index);
      cell.tabIndex = index === this.cursor ? 0 : -1;
    }
  }
}
