// The keyboard and the number pad. Digits go to the selected clue or, if there is none, to the selected cells.

import { $, element, inDialog } from "../dom.js";
import { remark } from "../notices.js";
import { grid } from "./board.js";
import { desk, edit, redo, select, selectedId, undo } from "./desk.js";
import { applyTool } from "./strokes.js";

const JOIN_MS = 1200; // within this, a second digit goes on with a given
const NOTHING = { text: "", target: null, at: 0 };

let typed = NOTHING; // what has been typed since the last tap; each such run of keys is one step to undo

const fieldFor = (test) => desk.view.selected?.fields.find(test);
const numberField = () => fieldFor((field) => field.control === "number") ?? fieldFor((field) => field.control === "numbers");
const change = (field, text) => ({ action: "change", clue: selectedId(), key: field.key, text });

function goOn(target, isStale = false) {
  if (typed.target !== target || isStale) typed = { ...NOTHING, target };
  return typed;
}

// With no number above 9, each digit is an item of a list.
function intoClue(key) {
  const field = numberField();
  const run = goOn(selectedId(), typed.text.trim() !== field.text);
  const joint = field.control === "numbers" && desk.view.numbers.at(-1) < 10 ? " " : "";
  run.text = key === "Backspace" ? field.text.slice(0, -1).trim() : `${run.text}${joint}${key}`.trimStart();
  return change(field, run.text);
}

function intoCells(key, cells, now) {
  const give = (number) => ({ action: "give", cells: cells.map(grid.placeOf), number });
  const begins = (text) => desk.view.numbers.some((number) => String(number).startsWith(text));
  const run = goOn(String(cells), now - typed.at > JOIN_MS || !begins(typed.text + key));
  Object.assign(run, { text: run.text + key, at: now });
  if (["0", "Backspace"].includes(run.text)) return give(0);
  if (desk.view.numbers.includes(Number(run.text))) return give(Number(run.text));
  remark(begins(run.text) ? `${run.text}…` : `This puzzle has no ${run.text}.`);
}

function type(key) {
  const [cells, now] = [grid.selected, Date.now()];
  const request = () => {
    if (!desk.view.selected) return cells.length && key !== " " ? intoCells(key, cells, now) : null;
    if (key === "Backspace" && !numberField()?.text) return { action: "remove", clue: selectedId() };
    return numberField() && (key !== " " || numberField().control === "numbers") && intoClue(key);
  };
  edit(request, () => typed);
}

function choose(key) {
  edit(() => {
    const field = fieldFor(({ choices }) => choices.includes(key));
    return field && change(field, key);
  });
}

export function deleteSelected() {
  const cells = grid.selected.map(grid.placeOf);
  edit(() => (selectedId() ? { action: "remove", clue: selectedId() } : { action: "give", cells, number: 0 }));
  typed = NOTHING;
}

// From a sum to the next, and from any other clue to none.
export function goToNext() {
  select(() => {
    const sums = desk.view.clues.map((clue) => clue.id).filter((id) => id.startsWith("sums"));
    typed = NOTHING;
    return sums.includes(selectedId()) || !selectedId() ? sums[sums.indexOf(selectedId()) + 1] : undefined;
  });
}

function enter() {
  if (!grid.selected.length || desk.tool === "numbers") return goToNext();
  const [row, column] = grid.placeOf(grid.selected[0]);
  applyTool(grid.selected, [row - 0.5, column - 0.5]);
}

function actionFor(event) {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  const isOnButton = target.closest("button, summary, a, input");
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()] ?? grid.actionFor(event);
  if (/^\d$/.test(key) || key === "Backspace" || (key === " " && !isOnButton && selectedId())) return () => type(key);
  if (key === "Delete") return deleteSelected;
  if (key === "Enter") return !isOnButton && enter;
  const move = grid.actionFor(event);
  if (move) return () => (move(), select(() => undefined));
  return /^[^\w\s]$/.test(key) && (() => choose(key));
}

document.addEventListener("keydown", (event) => {
  const isInField = event.target.matches("input:not([type=checkbox]), textarea, select");
  const action = desk.view && !inDialog() && !isInField && !event.altKey && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
grid.board.addEventListener("pointerdown", () => edit(() => void (typed = NOTHING)));

const padKey = (text, onclick, ariaLabel = null) => element("button", { onclick, ariaLabel }, text);
const digits = (text) => [...text].map((digit) => padKey(digit, () => type(digit)));
$("pad").append(...digits("12345"), padKey("⌫", () => type("Backspace"), "Erase"), ...digits("67890"), padKey("Next", goToNext));
