// What the player puts in a cell besides its number: centre marks, corner marks and colours.

import { element } from "./dom.js";

export const COLOURS = ["grey", "green", "purple", "orange", "red", "yellow", "blue", "teal", "pink"]; // 1 to 9

const MOST_FIXED = 9; // with more numbers than this, centre marks have no fixed places
const MOST_SHOWN = { centre: 25, corner: 10 };

// The cells of a grid of three rows and four columns that corner marks take, in turn. A clue keeps the first corner.
const SLOTS = { free: [0, 3, 8, 11, 1, 9, 4, 7, 2, 10], crowded: [3, 8, 11, 9, 10, 2, 7, 4, 1, 0] };

const shown = new WeakMap(); // most cells are as they were before a move

export const swatch = (colour) => element("span", { className: `swatch ${COLOURS[colour - 1]}` });

// Several colours share a cell like the slices of a cake.
function slice(colour, index, { length }) {
  const made = swatch(colour);
  if (length > 1) made.style.mask = `conic-gradient(from ${index / length + 0.07}turn, #000 ${1 / length}turn, #0000 0)`;
  return made;
}

function group(className, marks, { numbers, frame }) {
  const slots = SLOTS[frame.crowded ? "crowded" : "free"].slice(0, marks.length).sort((a, b) => a - b);
  const mark = (number, index) => {
    const made = element("i", {}, number);
    if (className === "centre") made.style.setProperty("--place", numbers.indexOf(number));
    else made.style.gridArea = `${Math.floor(slots[index] / 4) + 1} / ${(slots[index] % 4) + 1}`;
    return made;
  };
  const most = MOST_SHOWN[className];
  const made = element("span", { className }, ...marks.slice(0, most).map(mark));
  if (marks.length > most) made.lastChild.textContent = "…";
  made.classList.toggle("few", numbers.length <= MOST_FIXED);
  made.classList.toggle("spaced", numbers.at(-1) > 9);
  made.style.setProperty("--length", made.textContent.length + (numbers.at(-1) > 9) * 0.6 * made.children.length);
  return made;
}

// Draws the marks in the cell and the colours on its ground, and returns them in words.
export function showMarks(cell, ground, { centre, corner, colours }, view) {
  const state = JSON.stringify([centre, corner, colours]);
  if (shown.get(cell) !== state) {
    shown.set(cell, state);
    const groups = Object.entries({ centre, corner }).filter(([, marks]) => marks.length);
    cell.replaceChildren(...groups.map(([className, marks]) => group(className, marks, view)));
    ground.replaceChildren(...colours.map(slice));
  }
  return [
    centre.length && `marks ${centre.join(" ")}`,
    corner.length && `corner marks ${corner.join(" ")}`,
    colours.map((colour) => COLOURS[colour - 1]).join(" and "),
  ].filter(Boolean);
}
