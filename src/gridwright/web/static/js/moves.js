// The number pad and the tools beside it.

import { call } from "./api.js";
import { selection } from "./board.js";
import { $, element } from "./dom.js";
import { change, game, redo, retract, undo, unplayed } from "./game.js";
import { remark } from "./notices.js";
import { LAYERS, blank, isPlayable, toggleMark } from "./position.js";

const PAD_ACROSS = { 4: 4, 6: 6, 8: 4, 12: 6, 16: 8, 36: 6 };
const USUALLY_ACROSS = 5;
const MARK_LAYERS = ["candidates", "pencil_notes"];

export const isPencil = () => $("pencil").ariaPressed === "true";

const atFirst = (layer) => unplayed()[layer] ?? blank(layer, game.view);
const firstLayers = (layers) => Object.fromEntries(layers.map((layer) => [layer, atFirst(layer)]));

async function changeCell({ row, column }, edit) {
  return isPlayable(game.view, row, column) && change((position) => void edit(position, row, column));
}

async function mark(number, { row, column }) {
  let wasShown;
  const wasAMove = await changeCell({ row, column }, (position) => {
    wasShown = game.view.marks[row][column].includes(number);
    if (!position.entries[row][column]) toggleMark(position, row, column, number, game.view.numbers);
  });
  if (!wasAMove || wasShown || game.view.marks[row][column].includes(number)) return wasAMove;
  remark(`One of your entries rules out ${number} here.`);
  await retract(); // or a mark would have changed unseen
  return false;
}

// Says whether it was a move.
export function write(number, asMark, place = selection) {
  return asMark ? mark(number, place) : changeCell(place, ({ entries }, row, column) => (entries[row][column] = number));
}

export function erase() {
  changeCell(selection, (position, row, column) => {
    if (position.entries[row][column]) position.entries[row][column] = 0;
    else for (const layer of MARK_LAYERS) position[layer][row][column] = atFirst(layer)[row][column];
  });
}

// The marks are those that the givens leave. Entries only hide some, which come back if the entries go.
async function filledMarks() {
  const { candidates } = await call("marks", { ...game.record, entries: null });
  return { candidates, pencil_notes: blank("pencil_notes", game.view) };
}

export function togglePencil() {
  $("pencil").ariaPressed = !isPencil();
  $("pad").classList.toggle("pencil", isPencil());
  refresh();
}

function buildPad() {
  const { numbers } = game.view;
  const key = (number) =>
    element("button", { value: number, onclick: (event) => write(number, isPencil() || event.shiftKey) }, number);
  $("pad").replaceChildren(...numbers.map(key));
  $("pad").style.setProperty("--across", PAD_ACROSS[numbers.length] ?? USUALLY_ACROSS);
}

function refresh() {
  const marks = game.view.marks[selection.row][selection.column];
  for (const key of $("pad").children) key.ariaPressed = isPencil() ? marks.includes(Number(key.value)) : null;
  $("undo").disabled = !game.past.length;
  $("redo").disabled = !game.future.length;
}

$("pencil").onclick = togglePencil;
$("erase").onclick = erase;
$("undo").onclick = undo;
$("redo").onclick = redo;
$("fill-marks").onclick = () => change(filledMarks);
$("clear-marks").onclick = () => change(() => firstLayers(MARK_LAYERS));
$("restart").onclick = () => change(() => firstLayers(LAYERS));

game.addEventListener("start", buildPad);
game.addEventListener("change", refresh);
selection.addEventListener("select", refresh);
