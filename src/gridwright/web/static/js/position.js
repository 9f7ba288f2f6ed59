// A position is the layers of a record that playing changes, and a move is a patch to them.
//
// A cell's `candidates` are all that the player has not taken out, and the server may find a mistake in them. Its
// `pencil_notes` are the few numbers that the player wrote in. Where there are notes, they are the centre marks on show.

// Each layer, and its empty cell. A combination that is `struck_out` is kept in the first cell of its line or cage.
const BLANKS = { entries: 0, candidates: [], pencil_notes: [], corner_marks: [], colours: [], struck_out: [] };
export const LAYERS = Object.keys(BLANKS);

const eachCell = (grid, make) => grid.map((cells, row) => cells.map((cell, column) => make(cell, row, column)));

export const blank = (layer, view) => eachCell(view.givens, () => structuredClone(BLANKS[layer]));
export const positionOf = (record) => structuredClone(Object.fromEntries(LAYERS.map((layer) => [layer, record[layer]])));

// Less the layers of which the server takes no notice.
export const judged = ({ corner_marks, colours, struck_out, ...record }) => record;

export const isBlock = (view, row, column) => view.blocks.some((cell) => cell[0] === row + 1 && cell[1] === column + 1);
export const isPlayable = (view, row, column) => !view.givens[row][column] && !isBlock(view, row, column);

// The record with every layer. Marks from elsewhere count as candidates only if every empty cell has some.
export function completed(record, view) {
  const whole = { ...record, ...Object.fromEntries(LAYERS.map((layer) => [layer, record[layer] ?? blank(layer, view)])) };
  if (record.pencil_notes || !record.givens) return whole;
  const isUnmarked = (marks, row, column) => !marks.length && !whole.entries[row][column] && isPlayable(view, row, column);
  if (!whole.candidates.some((cells, row) => cells.some((marks, column) => isUnmarked(marks, row, column)))) return whole;
  return { ...whole, pencil_notes: whole.candidates, candidates: blank("candidates", view) };
}

// For a link. Blank layers are left out, but for notes beside candidates: their absence would mean marks from elsewhere.
export function shortened(record) {
  const isUsed = (layer) => record[layer].flat(2).some(Boolean);
  const isKept = (key) => !LAYERS.includes(key) || isUsed(key) || (key === "pencil_notes" && isUsed("candidates"));
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== "struck_out" && (isKept(key) || !record.givens)));
}

// What turns one position into another, as [layer, row, column, value] for each difference.
export function patchFrom(before, after) {
  const changes = (layer) => eachCell(after[layer], (value, row, column) => [layer, row, column, value]).flat();
  return LAYERS.flatMap(changes).filter(([layer, row, column, value]) => `${value}` !== `${before[layer][row][column]}`);
}

export function patched(record, patch) {
  const position = positionOf(record);
  for (const [layer, row, column, value] of patch) position[layer][row][column] = value;
  return { ...record, ...position };
}

export const withOrWithout = (list, item, isSet) => [...list.filter((other) => other !== item), ...(isSet ? [item] : [])];

// Whether a cell's centre marks are all its candidates, and not just notes.
export const isFilledIn = ({ candidates, pencil_notes: notes }, row, column) =>
  candidates[row][column].length > 0 && !notes[row][column].length;

export function setCentreMark(position, row, column, number, isSet, numbers) {
  const { candidates, pencil_notes: notes } = position;
  const isNoted = !isFilledIn(position, row, column);
  const marks = (isNoted ? notes : candidates)[row][column];
  if (marks.includes(number) === isSet) return;
  const changed = (list) => numbers.filter((other) => (other === number ? isSet : list.includes(other)));
  if (isNoted) notes[row][column] = changed(marks);
  const left = changed(candidates[row][column].length ? candidates[row][column] : numbers);
  const saysNothing = isNoted && (left.length === numbers.length || !notes[row][column].length);
  candidates[row][column] = saysNothing ? [] : left;
}
