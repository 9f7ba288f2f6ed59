// The number pad and the tools beside it.

import { call } from "./api.js";
import { selection } from "./board.js";
import { $, element } from "./dom.js";
import { change, game, redo, undo, unplayed } from "./game.js";

const PAD_ACROSS = { 4: 4, 6: 6, 8: 4, 12: 6, 16: 8, 36: 6 };
const USUALLY_ACROSS = 5;

export const isPencil = () => $("pencil").ariaPressed === "true";

function changeCell({ row, column }, edit) {
  if (!game.view.givens[row][column]) change((position) => edit(position, row, column));
}

export function write(number, asMark, place = selection) {
  changeCell(place, (position, row, column) => {
    const { entries, candidates } = position;
    const marks = candidates[row][column];
    if (asMark) {
      if (entries[row][column]) return position;
      candidates[row][column] = marks.includes(number) ? marks.filter((mark) => mark !== number) : [...marks, number];
      return position;
    }
    entries[row][column] = number;
    const hasMarks = candidates.flat(2).length > 0;
    return hasMarks ? call("marks", { ...game.record, ...position }, { query: { action: "tidy" } }) : position;
  });
}

export function erase() {
  changeCell(selection, ({ entries, candidates }, row, column) => {
    if (entries[row][column]) entries[row][column] = 0;
    else candidates[row][column] = firstMarks()[row][column];
  });
}

const firstEntries = () => unplayed().entries ?? game.view.givens.map((row) => row.map(() => 0));
const firstMarks = () => unplayed().candidates ?? game.view.givens.map((row) => row.map(() => []));

export function togglePencil() {
  $("pencil").ariaPressed = !isPencil();
  $("pad").classList.toggle("pencil", isPencil());
  refresh();
}

function buildPad() {
  const { numbers } = game.view;
  const key = (number) => element("button", { value: number, onclick: () => write(number, isPencil()) }, number);
  $("pad").replaceChildren(...numbers.map(key));
  $("pad").style.setProperty("--across", PAD_ACROSS[numbers.length] ?? USUALLY_ACROSS);
}

function refresh() {
  const marks = game.view.candidates[selection.row][selection.column];
  for (const key of $("pad").children) key.ariaPressed = isPencil() ? marks.includes(Number(key.value)) : null;
  $("undo").disabled = !game.past.length;
  $("redo").disabled = !game.future.length;
}

$("pencil").onclick = togglePencil;
$("erase").onclick = erase;
$("undo").onclick = undo;
$("redo").onclick = redo;
$("fill-marks").onclick = () => change(() => call("marks", game.record));
$("clear-marks").onclick = () => change(({ entries }) => ({ entries, candidates: firstMarks() }));
$("restart").onclick = () => change(() => ({ entries: firstEntries(), candidates: firstMarks() }));

game.addEventListener("start", buildPad);
game.addEventListener("change", refresh);
selection.addEventListener("select", refresh);
