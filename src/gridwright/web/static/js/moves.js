// What each tool does to the selected cells. However many there are, it is one move.

import { call } from "./api.js";
import { grid, pin, rowAndColumn } from "./board.js";
import { change, game, unplayed } from "./game.js";
import { remark } from "./notices.js";
import { LAYERS, blank, completed, isBlock, isFilledIn, isPlayable, positionOf, setCentreMark, withOrWithout } from "./position.js";

const CENTRE = ["candidates", "pencil_notes"];
const MARKS = [...CENTRE, "corner_marks"];
// What Erase tries in turn, until some selected cell has something to lose. It starts with the tool's own layers.
const ERASED = { digit: [["entries"], MARKS, ["colours"]], centre: [CENTRE], corner: [["corner_marks"]], colour: [["colours"]] };

const atFirst = (layer) => unplayed()[layer] ?? blank(layer, game.view);
const firstLayers = (layers) => Object.fromEntries(layers.map((layer) => [layer, atFirst(layer)]));
const playable = (places) => places.filter((place) => isPlayable(game.view, ...place));
const empty = (places) => playable(places).filter(([row, column]) => !game.view.entries[row][column]);
const holds = (lists, item) => ([row, column]) => lists[row][column].includes(item);

function setListed(lists, [row, column], item, isSet) {
  lists[row][column] = withOrWithout(lists[row][column], item, isSet).sort((a, b) => a - b);
}

// A mark is set in all the cells, unless all have it already. Where an entry rules it out, it would change unseen.
function toggleMark(number, places, onShow, set) {
  const cells = empty(places);
  const open = cells.filter((place) => !holds(game.view.ruled_out, number)(place));
  if (cells.length && !open.length) remark(`One of your entries rules out ${number} here.`);
  const isSet = !open.every(holds(onShow, number));
  for (const place of open) set(place, isSet);
}

const TOOLS = {
  digit({ entries }, number, places) {
    for (const [row, column] of playable(places)) entries[row][column] = number;
  },
  centre(position, number, places) {
    const set = (place, isSet) => setCentreMark(position, ...place, number, isSet, game.view.numbers);
    toggleMark(number, places, game.view.marks, set);
  },
  corner({ corner_marks: marks }, number, places) {
    toggleMark(number, places, marks, (place, isSet) => setListed(marks, place, number, isSet));
  },
  // What Shift asks for: a corner mark, but in cells whose candidates are filled in, a change to those.
  pencil(position, number, places) {
    const tool = empty(places).every((place) => isFilledIn(position, ...place)) ? "centre" : "corner";
    TOOLS[tool](position, number, places);
  },
  colour({ colours }, colour, places) {
    const cells = places.filter((place) => !isBlock(game.view, ...place));
    const isSet = !cells.every(holds(colours, colour));
    for (const place of cells) setListed(colours, place, colour, isSet);
  },
};

// Says whether it was a move. With no cell selected, a number is highlighted.
export async function write(number, tool, cells = grid.selected) {
  const places = cells.map(rowAndColumn);
  if (tool === "highlight" || (!places.length && tool !== "colour")) return void pin(number);
  return change((position) => void TOOLS[tool](position, number, places));
}

export function erase(tool) {
  const places = grid.selected.map(rowAndColumn);
  if (tool === "highlight") return pin(0);
  change((position) => {
    const isMark = (layer) => MARKS.includes(layer);
    for (const layers of [...(ERASED[tool] ?? []), ...ERASED.digit]) {
      const before = JSON.stringify(layers.map((layer) => position[layer]));
      for (const layer of layers) {
        const first = isMark(layer) ? atFirst(layer) : blank(layer, game.view);
        for (const [row, column] of isMark(layer) ? empty(places) : places) position[layer][row][column] = first[row][column];
      }
      if (JSON.stringify(layers.map((layer) => position[layer])) !== before) return;
    }
  });
}

// The marks are those that the givens, sums and cages leave. Entries only hide some, which come back if the entries go.
export const fillMarks = () =>
  change(async () => {
    const { candidates } = await call("marks", { ...game.record, entries: null }, { query: { action: "fit" } });
    return { candidates, pencil_notes: blank("pencil_notes", game.view) };
  });

export const clearMarks = () => change(() => firstLayers(MARKS));

// Practice starts in the middle of its puzzle.
export const restart = () => change(() => (game.first.practice ? positionOf(completed(game.first, game.view)) : firstLayers(LAYERS)));
